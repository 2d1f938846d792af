"""Finders Keepers, drawn."""

import numpy as np
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Patch, Rectangle

from smallgames.sections.common.reader import Reader
from smallgames.sections.common.style import INK, ORANGE, PALE, VALUES, canvas
from smallgames.sections.keepers.tables import CUBIC_PILES, DRAWN_T, POSITIONS, RANGES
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


def cubic(tables: Reader) -> Figure:
    """Draw the lost odd and even piles of one cubic game, in lines as wide as the odd piles' period."""
    game, found, _ = tables.row(CUBIC_PILES)
    lost, a = found.lost or [], 2 * DRAWN_T + 1
    width, period = 3 * a + 2, 3 * a**2 - 4
    lines, columns = range((game.list_to or 0) // (2 * width)), range(-1, width - 1)
    pairs = np.add.outer(np.multiply(lines, width), columns)
    figure, axes = canvas(1.55, columns=2, sharey=True)
    for ax, parity, title in zip(axes, (1, 0), ("odd piles", "even piles"), strict=True):
        is_lost = np.ma.masked_where(pairs < 0, np.isin(2 * pairs + parity, lost))
        ax.pcolormesh(columns, lines, is_lost, cmap=ListedColormap([PALE, ORANGE]), ec="white", lw=0.5)
        ax.set(title=title, xlabel="column", ylim=(len(lines) - 0.5, -0.5), yticks=lines[::2])
        ax.tick_params(length=0)
        ax.spines[:].set_visible(False)
    line, column = divmod(period, width)
    axes[1].plot(column, line, "o", ms=10, mfc="none", mec=INK, mew=1.3)
    axes[0].set_ylabel("line")
    return figure


FIGURES = {"keepers-piles": piles, "keepers-cubic": cubic}
