# `smallgames report --config config.yaml` makes the note. `smallgames config --reference` lists all keys.
paper: paper.qmd
sections: []                    # none of the sections of our own paper
sweeps:
  loaded-coin:
    study: penney
    patterns: [HHH, THH]
    p: 1/10..9/10 by 1/10       # the chance of heads
    simulate: 10_000            # games at each point
    columns:                    # formulas of each row's keys and answer
      predicted: 1 - p^3
      error: abs(estimate_2 - win_2)
    plot: win_2
