"""Finders Keepers, drawn."""

from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Patch, Rectangle

from smallgames.sections.common.reader import Reader
from smallgames.sections.common.style import INK, VALUES, canvas
from smallgames.sections.keepers.tables import POSITIONS, RANGES
from smallgames.sections.keepers.values import mistakes

#: The largest pile that is drawn. The settings' bounds keep the picture inside the table.
PILES = 40


def piles(tables: Reader) -> Figure:
    (start,), takes = POSITIONS["normal"].piles, POSITIONS["normal"].takes
    rows = tables.select(RANGES, remainder="take", misere=False, most=takes.most).plain()
    least = [row.point.least for row in rows]
    won = [[letter == "W" for letter in row.answer.outcomes[1 : PILES + 1]] for row in rows]
    wrong = [each for each in mistakes(tables, misere=False, most=takes.most) if each.pile <= PILES]

    figure, ax = canvas(1.85)
    colours = ListedColormap([VALUES["loss"], VALUES["win"]])
    ax.pcolormesh(range(1, PILES + 1), least, won, cmap=colours, ec="white", lw=0.5)
    (crosses,) = ax.plot(
        [each.pile for each in wrong],
        [each.a for each in wrong],
        "x",
        color=INK,
        label="the source's rule is wrong",
    )
    for first, count in (start, 1), (start - takes.most, len(takes)):
        corner = (first - 0.5, takes.least - 0.5)
        box = ax.add_patch(Rectangle(corner, count, 1, fill=False, ec=INK, lw=1.2))
    box.set_label("its example")

    ax.set(xlabel="coins in the pile", ylabel="least take, a", yticks=least, ylim=(takes.most + 0.5, 0.5))
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    fills = [Patch(color=VALUES["win"], label="won"), Patch(color=VALUES["loss"], label="lost")]
    figure.legend(handles=[*fills, crosses, box], loc="outside lower center", ncols=4)
    return figure


FIGURES = {"keepers-piles": piles}
