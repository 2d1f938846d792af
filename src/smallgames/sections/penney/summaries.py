from smallgames.sections.penney.tables import CLUMPS
from smallgames.sections.penney.values import CYCLE, duels, recurrence, replies  # noqa: F401


def clumps(tables):
    return {row.point.pattern: row.answer for row in tables.rows(CLUMPS)}
