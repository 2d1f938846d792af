# The long edition, `make report-full`: what it changes in config.yaml.

fingers:
  slips: [1/100, 1/50, 1/20..1 by 1/20]
  games: 2_000_000
  atlas_up_to: 40
  source_up_to: 200

keepers:
  takes_up_to: 30
  piles_up_to: 400
  survey_up_to: 58
  cubic_up_to: 30

penney:
  csirik_up_to: 34
  all_pairs_up_to: 12
  counts_up_to: 34

penney_variants:
  loaded_up_to: 7
  mixed_up_to: 7
  three_up_to: 6

deck:
  lengths: 3..5
  games: 10_000_000
  sizes: [2..10, 13, 16, 20, 26, 32, 39, 45, 52, 65, 78, 91, 104]
  guarantee_up_to: 8
  guarantee_sizes: [6, 13, 26, 52, 78]
