"""The dice, drawn."""

from matplotlib.figure import Figure

from smallgames.games.dice.rules import circle
from smallgames.sections.common.reader import Reader
from smallgames.sections.common.style import BLUE, INK, canvas
from smallgames.sections.dice.tables import LETTERS, ROLLS


def cycle(tables: Reader) -> Figure:
    """Every roll of each duel: a square of the two dice's faces, filled where the first wins."""
    (efron,) = tables.rows(ROLLS)
    dice, beats = efron.point.faces, efron.answer.beats
    figure, axes = canvas(1.35, columns=len(dice))
    for ax, (die, rival) in zip(axes, circle(len(dice)), strict=True):
        mine, theirs = sorted(dice[die]), sorted(dice[rival])
        for row, face in enumerate(mine):
            fills = [BLUE if face > other else "white" for other in theirs]
            ax.scatter(range(len(theirs)), [row] * len(theirs), s=70, marker="s", c=fills, ec=INK, lw=0.5)
        ax.set_xticks(range(len(theirs)), theirs)
        ax.set_yticks(range(len(mine)), mine)
        ax.set(xlabel=f"die {LETTERS[rival]}", ylabel=f"die {LETTERS[die]}", aspect="equal")
        ax.set_title(f"{LETTERS[die]} beats {LETTERS[rival]}: {beats[die][rival]}")
        ax.margins(0.12)
        ax.tick_params(length=0)
        ax.spines[:].set_visible(False)
    return figure


FIGURES = {"dice-cycle": cycle}
