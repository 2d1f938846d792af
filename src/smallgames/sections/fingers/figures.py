"""The fingers game, drawn."""

from fractions import Fraction

from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import PercentFormatter

from smallgames.games.fingers.questions import Among, Entry
from smallgames.games.fingers.rules import Rules
from smallgames.sections.common.reader import Reader
from smallgames.sections.common.section import Draw
from smallgames.sections.common.style import GREY, INK, MARKERS, SERIES, VALUES, canvas
from smallgames.sections.fingers import values
from smallgames.sections.fingers.claims import STAGES
from smallgames.sections.fingers.tables import LEAD, READINGS, SLIPS

PAIRS = [f"{high}{low}" for high, low in Rules().pairs()]
SMALL = 7.5  # points


def grids(tables: Reader) -> Figure:
    entries = values.entries(tables)
    figure, axes = canvas(2.8, columns=len(STAGES), sharey=True, gridspec_kw={"wspace": 0.1})
    for ax, (stage, most_plies) in zip(axes, STAGES.items(), strict=True):
        _grid(ax, entries, most_plies)
        ax.set_title("in the end" if stage == len(STAGES) else f"within {most_plies} plies")
    axes[0].set_ylabel("mover's hands")
    axes[1].set_xlabel("opponent's hands, the high above the low")
    patches = [Patch(fc=colour, ec=GREY, lw=0.4) for colour in VALUES.values()]
    words = ["the mover wins (odd)", "the mover loses (even)", "not decided"]
    figure.legend(patches, words, loc="outside lower center", ncols=len(words))
    return figure


def _grid(ax: Axes, entries: dict[str, Entry], most_plies: float) -> None:
    """A row for each pair of the mover's, and a column for each live pair of the opponent's."""
    live = PAIRS[1:]
    colours = [[to_rgb(VALUES["draw"])] * len(live) for _ in PAIRS]
    for row, mine in enumerate(PAIRS):
        for column, theirs in enumerate(live):
            entry = entries[mine + theirs]
            if entry.plies is not None and entry.plies <= most_plies:
                colours[row][column] = to_rgb(VALUES[entry.value])
                label = ax.text(column, row, str(entry.plies), ha="center", va="center_baseline")
                label.set(fontsize=SMALL, color=INK, in_layout=False)
    ax.imshow(colours, interpolation="none", aspect="auto")
    ax.hlines([row - 0.5 for row in range(1, len(PAIRS))], -0.5, len(live) - 0.5, color="white", lw=0.6)
    ax.vlines([column - 0.5 for column in range(1, len(live))], -0.5, len(PAIRS) - 0.5, color="white", lw=0.6)
    ax.set_xticks(range(len(live)), ["\n".join(pair) for pair in live], fontsize=SMALL)
    ax.set_yticks(range(len(PAIRS)), PAIRS, fontsize=SMALL)
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)


def slips(tables: Reader) -> Figure:
    figure, ax = canvas(2.0)
    for among, colour, marker, dashes in zip(READINGS, SERIES, MARKERS, ("-", "--"), strict=False):
        curve = _second_players_chance(tables, among)
        label = "among named moves" if among == "moves" else "among next positions"
        ax.plot([*map(float, curve)], [*map(float, curve.values())], dashes, color=colour, label=label)
        played = [(row.point, each) for row, each in tables.estimates(SLIPS) if row.point.random == among]
        rates = [float(point.slip or 0) for point, _ in played]
        estimates = [each.estimate for _, each in played]
        below = [each.estimate - each.low for _, each in played]
        above = [each.high - each.estimate for _, each in played]
        ax.errorbar(rates, estimates, [below, above], fmt=marker, color=colour, ms=3, lw=0.7)
    ax.axhline(0.5, color=GREY, lw=0.7)
    ax.yaxis.set_major_formatter(PercentFormatter(xmax=1))
    ax.set(xlabel="chance of a slip, ε", ylabel="second player's chance", xlim=(0, 1.02))
    figure.legend(loc="outside right center", title="a slip picks")
    return figure


def _second_players_chance(tables: Reader, among: Among) -> dict[Fraction, Fraction]:
    """Exactly, by the rate of slips. A folder without the lead's formula has only the simulated rates."""
    if not tables.holds(LEAD):
        rows = [row for row in tables.rows(SLIPS) if row.point.random == among]
        return {row.point.slip or Fraction(0): row.answer.chances()[1] for row in rows}
    lead = values.leads(tables)[among]
    rates = [Fraction(step, 100) for step in range(101)]
    return {slip: (1 + values.lead_at(lead, slip)) / 2 for slip in rates}


FIGURES: dict[str, Draw] = {"fingers-grids": grids, "fingers-slips": slips}
