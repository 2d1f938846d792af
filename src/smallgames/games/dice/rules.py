"""The dice are rolled and the highest face wins. Equal faces win for neither."""

Die = tuple[int, ...]

EFRON: tuple[Die, ...] = ((4, 4, 4, 4, 0, 0), (3, 3, 3, 3, 3, 3), (6, 6, 2, 2, 2, 2), (5, 5, 5, 1, 1, 1))


def name(die: Die) -> str:
    return ",".join(map(str, die))


def circle(count: int) -> list[tuple[int, int]]:
    """Pair each die with the next, and the last with the first."""
    return [(index, (index + 1) % count) for index in range(count)]
