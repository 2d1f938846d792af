"""Draw exact values as curves or dashes, with each simulated estimate and its interval beside them."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import cycle
from math import isfinite
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import SubFigure
from matplotlib.lines import Line2D
from matplotlib.transforms import offset_copy

from smallgames.paper.sweeps.axes import SMALL, Scale, point_words, set_scale, text, value_scale, value_words
from smallgames.paper.sweeps.data import MOST_LINES, Series
from smallgames.paper.sweeps.layout import Kind, Panel
from smallgames.paper.sweeps.naming import in_order
from smallgames.sections.common.style import (
    BLUE,
    GREEN,
    GREY,
    INK,
    MARKERS,
    ORANGE,
    PURPLE,
    SERIES,
    SKY,
    VERMILION,
)
from smallgames.study.estimates import Comparison

MOST_NAMED = 32
#: Vermilion is kept for the misses.
_BESIDE_MISSES = (BLUE, GREEN, ORANGE, PURPLE, SKY, GREY)


class Curve(NamedTuple):
    words: str
    series: Series
    indices: list[int]  # of its points, from left to right


def shows_errors(panel: Panel) -> bool:
    """Tell whether the intervals need a second chart, about zero: a varying exact value dwarfs them."""
    return panel.simulated and len({value for each in panel.data.series for value in each.known}) > 1


def draw(figure: SubFigure, panel: Panel) -> None:
    axes = figure.subplots(1 + shows_errors(panel), sharex=True, squeeze=False)[:, 0]
    ax = axes[0]
    places = _numbered(axes[-1], panel) if panel.kind is Kind.LINES else _slots(axes[-1], panel)
    scale = value_scale(panel)
    curves = list(_curves(panel, places))
    colours = cycle(_BESIDE_MISSES if panel.simulated else SERIES)
    legend: dict[str, Line2D] = {}
    for number, (curve, colour, mark) in enumerate(zip(curves, colours, cycle(MARKERS), strict=False)):
        centred = number - (len(curves) - 1) / 2
        shift = 0.7 * centred / len(curves) if panel.kind is Kind.DOTS else 0  # side by side in their slot
        xs = [places[index] + shift for index in curve.indices]
        ys = [scale.at(curve.series.values[index]) for index in curve.indices]
        if panel.kind is Kind.DOTS:
            ax.plot(xs, ys, "_", color=colour, ms=14 if len(xs) <= MOST_NAMED else 4)
        elif panel.scattered:
            ax.plot(xs, ys, color=colour, marker="_" if panel.simulated else mark, ms=3.5, ls="none")
        elif panel.simulated:
            ax.plot(xs, ys, color=colour, lw=1)
        else:
            ax.plot(xs, ys, color=colour, marker=mark, ms=3.5, markevery=_marked(ys))
        played = curve.series.estimates
        estimates = [(places[index] + shift, played[index]) for index in curve.indices if index in played]
        if estimates:
            # Curves of equal values would hide each other's intervals.
            aside = centred * min(3, 9 / len(curves)) if panel.kind is Kind.LINES else 0
            _intervals(ax, estimates, colour, mark, scale, aside * (len(axes) == 1))
            if len(axes) > 1:
                _intervals(axes[1], estimates, colour, mark, None, aside)
        if 1 < len(curves) <= MOST_LINES:
            legend[text(curve.words, 24)] = Line2D([], [], color=colour, marker=mark)
    whole = all(isinstance(value, int) for each in panel.data.series for value in each.known)
    set_scale(ax, "y", scale, value_words(panel), whole, width=22 if len(axes) > 1 else 36)
    ax.update_datalim([(np.nanmin(places), 1), (np.nanmax(places), 1)], updatey=False)
    if len(axes) > 1:
        axes[1].axhline(0, color=INK, lw=0.6)
        axes[1].set_ylabel("simulated − exact")
    for each in axes:
        each.grid(axis="both" if panel.kind is Kind.LINES else "y")
    if legend:
        by_keys = panel.kind is Kind.LINES and len(set(panel.rests)) > 1
        title = text(panel.rest_words, 24) if by_keys else None
        place = {"loc": "upper left", "bbox_to_anchor": (1.01, 1), "alignment": "left"}
        ax.legend(legend.values(), legend.keys(), title=title, **place)
    if panel.simulated:
        _key(figure, panel)


def _marked(ys: list[float]) -> list[int]:
    """Choose the points that get a marker: enough to tell curves apart, and any that no line reaches."""
    padded = [np.nan, *ys, np.nan]
    step = 1 if len(ys) <= 60 else len(ys) // 25
    return [
        at
        for at in range(len(ys))
        if at % step == 0 or not (isfinite(padded[at]) or isfinite(padded[at + 2]))
    ]


def _curves(panel: Panel, places: list[float]) -> Iterator[Curve]:
    rests = panel.rests if panel.kind is Kind.LINES else [()] * len(places)
    from_left = sorted((index for index, x in enumerate(places) if isfinite(x)), key=places.__getitem__)
    several = len(panel.data.series) > 1
    for series in panel.data.series:
        for rest in sorted(set(rests), key=in_order):
            words = [series.words] * several + [point_words(rest)] * bool(rest)
            yield Curve(": ".join(words), series, [index for index in from_left if rests[index] == rest])


def _numbered(ax: Axes, panel: Panel) -> list[float]:
    """Set up a numeric horizontal axis, and return each point's place on it."""
    scale = Scale.of(panel.xs, panel.is_log(panel.x_key, panel.xs))
    set_scale(
        ax, "x", scale, panel.data.key_words(panel.x_key), all(isinstance(x, int | None) for x in panel.xs)
    )
    return [scale.at(x) for x in panel.xs]


def _slots(ax: Axes, panel: Panel) -> list[float]:
    """Give each point a slot on the horizontal axis, by name, or if they are many, by exact value."""
    data, count = panel.data, len(panel.data.points)
    ax.set_xlim(0.4 - count / 100, count * 1.01 + 0.6)
    if count <= MOST_NAMED:
        names = [point_words(point) for point in data.points]
        upright = count * max(map(len, names)) > 70
        ax.set_xticks(range(1, count + 1), names, size=SMALL, rotation=90 if upright else 0)
        ax.set_xlabel(text("; ".join(map(data.key_words, data.keys))))
        return list(range(1, count + 1))
    ranked = sorted(range(count), key=lambda index: data.series[-1].values[index] or 0)
    rank = {index: place for place, index in enumerate(ranked, 1)}
    set_scale(ax, "x", Scale("linear"), f"the {count:,} points, in order of exact value", whole=True)
    return [rank[index] for index in range(count)]


def _intervals(
    ax: Axes,
    estimates: list[tuple[float, Comparison]],
    colour: str,
    mark: str,
    scale: Scale | None,
    aside: float = 0,
) -> None:
    """Draw estimates and intervals, moved sideways by `aside` points.

    If `scale` is None, plot estimate minus exact.
    """

    def place(value: float, exact: Fraction) -> float:
        return scale.at(value) if scale else value - float(exact)

    size = 3.5 if len(estimates) <= 60 else 2
    hit: dict[str, Any] = {"color": colour, "marker": mark, "ms": size}
    miss: dict[str, Any] = {"color": VERMILION, "marker": "x", "ms": size + 2.5, "zorder": 3}
    for covered, look in ((True, hit), (False, miss)):
        chosen = [(x, each) for x, each in estimates if each.covered == covered]
        if not chosen:
            continue
        xs = [x for x, _ in chosen]
        ends = [[place(each.low, each.exact), place(each.high, each.exact), np.nan] for _, each in chosen]
        bars = ax.plot(np.repeat(xs, 3), np.ravel(ends), color=look["color"], lw=size / 4)
        dots = ax.plot(xs, [place(each.estimate, each.exact) for _, each in chosen], ls="none", **look)
        for line in (*bars, *dots):
            line.set_transform(offset_copy(ax.transData, ax.get_figure(root=True), x=aside, units="points"))


def _key(figure: SubFigure, panel: Panel) -> None:
    estimates = [each for series in panel.data.series for each in series.estimates.values()]
    misses = sum(not each.covered for each in estimates)
    key = {
        "exact": Line2D([], [], color=GREY, lw=1),
        f"simulated, with its {panel.data.confidence} interval": Line2D(
            [], [], color=GREY, marker="o", ls="none"
        ),
        f"interval misses the exact value ({misses:,} of {len(estimates):,})": Line2D(
            [], [], color=VERMILION, marker="x", ls="none"
        ),
    }
    figure.legend(key.values(), key.keys(), loc="outside lower center", ncols=3, fontsize=SMALL)
