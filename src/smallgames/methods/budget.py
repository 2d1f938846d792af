"""Decide when plain Python should give way to a compiled kernel."""


class PlainBudget:
    """The seconds that a process spends in a game's plain Python before it loads Numba instead.

    One small question never waits for the compiler, and a job of many soon turns to it.
    """

    def __init__(self, seconds: float = 0.5) -> None:
        self.left = seconds

    def covers(self, seconds: float) -> bool:
        self.left -= seconds
        return self.left >= 0
