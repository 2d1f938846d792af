"""The one style of all figures. Colours are Okabe and Ito's, and never the only cue."""

from collections.abc import Callable
from io import StringIO
from typing import Any

import matplotlib as mpl
from cycler import cycler
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.transforms import Bbox

BLUE, ORANGE, GREEN, VERMILION = "#0072B2", "#E69F00", "#009E73", "#D55E00"
SKY, PURPLE, INK, GREY, PALE = "#56B4E9", "#CC79A7", "#222222", "#777777", "#EEEEEE"
SERIES = (BLUE, VERMILION, GREEN, ORANGE, PURPLE, SKY, INK)
MARKERS = ("o", "s", "^", "D", "v", "P", "X")
#: For the player to move. They differ in lightness too, and take dark text.
VALUES = {"win": "#6FB3E0", "loss": "#F2C063", "draw": "#F4F4F4"}
DIVERGING = LinearSegmentedColormap.from_list("diverging", [ORANGE, "#FFFFFF", "#3D9BD4"])
SEQUENTIAL = LinearSegmentedColormap.from_list("sequential", ["#F4F9FC", SKY, "#003D61"])
WIDTH = 6.3  # inches: the paper's text width, so that labels print at their true size

_STYLE: dict[Any, Any] = {
    "font.size": 8.5,
    "axes.titlesize": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.prop_cycle": cycler(color=SERIES),
    "axes.axisbelow": True,
    "grid.color": PALE,
    "legend.frameon": False,
    "lines.linewidth": 1.4,
    "lines.markersize": 4,
    "svg.hashsalt": "smallgames",
}


def canvas(height: float = 2.8, rows: int = 1, columns: int = 1, **options: Any) -> tuple[Figure, Any]:
    """A figure of the text's width, and its axes."""
    figure = Figure(figsize=(WIDTH, height), layout="constrained")
    return figure, figure.subplots(rows, columns, **options)


class _SteadyLayout(ConstrainedLayoutEngine):
    """Matplotlib's layout, rounded. Its solver's last digits vary between runs, and would reach the SVG."""

    def execute(self, fig: Figure) -> None:
        super().execute(fig)
        for part in fig.subfigs:
            part.bbox_relative.set_points(part.bbox_relative.get_points().round(6))
        for ax in fig.axes:
            is_in_layout = ax.get_in_layout()
            ax.set_position(Bbox(ax.get_position(original=True).get_points().round(6)))
            ax.set_in_layout(is_in_layout)


def svg(draw: Callable[[], Figure]) -> str:
    """The same bytes every time, whatever the user's matplotlibrc says."""
    with mpl.rc_context():
        mpl.rcdefaults()
        mpl.rcParams.update(_STYLE)
        text, figure = StringIO(), draw()
        if layout := figure.get_layout_engine():
            figure.set_layout_engine(_SteadyLayout(**layout.get()))
        figure.savefig(text, format="svg", metadata={"Date": None, "Creator": None})
    return text.getvalue()
