"""A sweep in a paper: its figure, an excerpt of its table, and its write-up."""

from typing import TYPE_CHECKING

from smallgames.config.sweep import Sweep
from smallgames.paper.sweeps.excerpt import Excerpt, listing
from smallgames.paper.sweeps.prose import WriteUp, write_up
from smallgames.sections.common.reader import Reader

if TYPE_CHECKING:
    from matplotlib.figure import Figure

__all__ = ["Excerpt", "WriteUp", "draw", "listing", "write_up"]


def draw(sweep: Sweep, tables: Reader) -> "Figure":
    """Draw a sweep's figure. Matplotlib loads only here, so that a text is filled in without it."""
    from smallgames.paper.sweeps import figure

    return figure.draw(sweep, tables)
