"""Private. What is true of each game. This is the one place where a game is registered.

A command loads only its own game, since start-up is most of a small question's time.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from smallgames.study.model import AnyStudy

#: The studies that are commands and can be swept, each with the package whose `studies.py` has it.
COMMANDS = {
    "fingers": "fingers",
    "keepers": "keepers",
    "penney": "penney",
    "penney-minimax": "penney",
    "penney-loaded": "penney.variants",
    "penney-mixed": "penney.variants",
    "penney-three": "penney.variants",
    "deck": "deck",
    "deck-minimax": "deck",
    "dice": "dice",
}


def _studies_in(package: str) -> list["AnyStudy"]:
    return list(import_module(f"{__name__}.{package}.studies").STUDIES)


def studies() -> list["AnyStudy"]:
    """List every study, with those that only serve the paper."""
    return [each for package in dict.fromkeys(COMMANDS.values()) for each in _studies_in(package)]


def study(name: str) -> "AnyStudy":
    among = _studies_in(COMMANDS[name]) if name in COMMANDS else studies()
    return next(each for each in among if each.name == name)
