"""The deck, drawn."""

from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from smallgames.sections.common.reader import Reader
from smallgames.sections.common.style import GREY, INK, MARKERS, ORANGE, canvas
from smallgames.sections.deck.tables import SOURCE_LENGTH
from smallgames.sections.deck.values import best_replies, coin_edges, deck_edges, duels
from smallgames.study.text import percent

#: A level duel is grey, so that it cannot be taken for the blank diagonal.
EDGES = LinearSegmentedColormap.from_list("edges", [ORANGE, "#DDDDDD", "#3D9BD4"])


def by_tricks(tables: Reader) -> Figure:
    figure, (left, right) = canvas(2.6, columns=2, width_ratios=[1.15, 1])
    figure.set_layout_engine("constrained", wspace=0.06)
    _every_duel(tables, left)
    _guarantees(tables, right)
    return figure


def _every_duel(tables: Reader, ax: Axes) -> None:
    every, best = duels(tables, "tricks", SOURCE_LENGTH), best_replies(tables, "tricks", SOURCE_LENGTH)
    patterns = sorted({first for first, _ in every})
    for duel in every.values():
        x, y = patterns.index(duel.second), patterns.index(duel.first)
        shade = EDGES(float(1 + duel.edge) / 2)
        ax.add_patch(Rectangle((x - 0.5, y - 0.5), 1, 1, fc=shade, ec="white", lw=0.5))
        if duel in best:
            ax.add_patch(Rectangle((x - 0.46, y - 0.45), 0.92, 0.9, fill=False, ec=INK, lw=1.1))
        ax.text(x, y, percent(duel.wins).removesuffix("%"), ha="center", va="center_baseline", size=7.5)
    for index in range(len(patterns)):
        ax.text(index, index, "–", ha="center", va="center", color=GREY)
    ax.set_xticks(range(len(patterns)), patterns, size=7.5)
    ax.set_yticks(range(len(patterns)), patterns, size=7.5)
    ax.set(xlabel="second player", ylabel="first player")
    ax.set(xlim=(-0.5, len(patterns) - 0.5), ylim=(len(patterns) - 0.5, -0.5))
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)


def _guarantees(tables: Reader, ax: Axes) -> None:
    coin = coin_edges(tables)
    for index, (cards, edges) in enumerate(sorted(deck_edges(tables).items(), reverse=True)):
        marker = MARKERS[index % len(MARKERS)]
        ax.plot(list(edges), list(map(float, edges.values())), marker=marker, label=f"{cards} cards")
    ax.plot(list(coin), list(map(float, coin.values())), "o--", color=INK, mfc="white", label="the coin")
    ax.set(xlabel="length of the patterns", ylabel="guaranteed edge", xticks=list(coin))
    ax.set_ylim(top=1.05)
    ax.grid(axis="y")
    ax.legend(loc="upper right", fontsize=7.5, labelspacing=0.25, borderaxespad=0)


FIGURES = {"deck-edges": by_tricks}
