"""What all of a sweep's charts share: axes for exact numbers of any size, and text that stays text."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import floor, nan
from textwrap import fill, shorten
from typing import Literal

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import FuncFormatter, MaxNLocator

from smallgames.paper.sweeps.layout import Panel
from smallgames.paper.sweeps.naming import exponent, label

Number = int | Fraction
#: Matplotlib's own arithmetic overflows well before a float does.
FARTHEST = 100
SMALL = 7.5  # points
POWERS = FuncFormatter(lambda power, _: f"$10^{{{power:g}}}$")


@dataclass(frozen=True)
class Scale:
    """Turns exact numbers into the floats that Matplotlib draws."""

    kind: Literal["linear", "log", "symlog", "powers"]  # the last is a linear axis of exponents
    origin: Number = 0
    power: int = 0  # a linear axis counts in units of 10 to this power
    least: float = 1  # a symlog axis is linear up to here, to give 0 a place

    @staticmethod
    def of(values: Iterable[Number | None], log: bool) -> "Scale":
        known = [value for value in values if value is not None]
        positive = [value for value in known if value > 0]
        ends = low, high = min(known, default=0), max(known, default=0)
        if log and positive:
            if max(abs(exponent(value)) for value in (*filter(None, ends), min(positive))) > FARTHEST:
                return Scale("powers")
            return Scale("log" if len(positive) == len(known) else "symlog", least=float(min(positive)))
        origin = low if 0 < (high - low) * 10**9 < low else 0  # or they would all be one float
        reach = max(high - origin, origin - low)
        size = exponent(reach) if reach else 0
        return Scale("linear", origin, floor(size) if abs(size) > FARTHEST else 0)

    def at(self, value: Number | float | None) -> float:
        if value is None or (self.kind == "powers" and value <= 0):
            return nan
        if self.kind == "powers":
            return exponent(Fraction(value))
        if self.origin or self.power:
            return float((Fraction(value) - self.origin) / Fraction(10) ** self.power)
        return float(value)

    def worded(self, words: str) -> str:
        """Add to an axis's label what was done to its numbers."""
        less = f", less {label(self.origin)}" if self.origin else ""
        return words + less + (f", in units of 1e{self.power}" if self.power else "")


def text(words: str, width: int = 90) -> str:
    """Wrap words to three lines, and escape the dollar signs that Matplotlib would read as mathematics."""
    return fill(words, width, max_lines=3, placeholder="…").replace("$", r"\$")


def value_scale(panel: Panel) -> Scale:
    """Choose the scale of the values, with room for an interval that reaches down to 0."""
    values = [value for series in panel.data.series for value in series.known]
    lows = [Fraction(each.low) for series in panel.data.series for each in series.estimates.values()]
    return Scale.of([*values, *lows], panel.is_log(panel.data.series[0].column, values))


def value_words(panel: Panel) -> str:
    """Label the axis that the panel's series share."""
    first, *others = panel.data.series
    if not others:
        return first.words
    return "chance" if first.is_chance and first.column not in panel.data.names.own else "value"


def point_words(point: tuple[object, ...]) -> str:
    return (
        shorten("; ".join(label(value) for value in point), 44, placeholder="…")
        if len(point) != 1
        else label(point[0])
    )


def set_scale(ax: Axes, side: str, scale: Scale, words: str, whole: bool = False, width: int = 60) -> None:
    """Set the x or the y axis. An axis of `whole` numbers gets no ticks between them."""
    axis: Axis = ax.xaxis if side == "x" else ax.yaxis
    set_kind = ax.set_xscale if side == "x" else ax.set_yscale
    if scale.kind == "symlog":
        set_kind("symlog", linthresh=scale.least, linscale=0.5)
    elif scale.kind == "log":
        set_kind("log")
    elif whole or scale.kind == "powers":
        axis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    if scale.kind == "powers":
        axis.set_major_formatter(POWERS)
    axis.set_label_text(text(scale.worded(words), width))
