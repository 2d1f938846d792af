"""The two tables that the text on Penney's game prints."""

from smallgames.sections.common.reader import Reader
from smallgames.sections.common.section import Line, separately
from smallgames.sections.common.traced import explained, worked_out
from smallgames.sections.penney.tables import DICE, DIE, DIE_GAMES, PAIRS, REPLIES
from smallgames.study.patterns import all_patterns
from smallgames.study.text import decimal, listed


def best_replies(tables: Reader) -> list[Line]:
    """List the first choices of lengths 2 and 4 that start with H. Swapping H and T gives the rest."""
    firsts = [first for length in (2, 4) for first in all_patterns(length, "HT") if first.startswith("H")]
    return [_reply_line(tables, first) for first in firsts]


@separately
def _reply_line(tables: Reader, first: str) -> Line:
    answer = tables.row(REPLIES, first=first).answer
    reply = answer.best_replies[0]
    wins = explained(answer.best, f"The chance that a best reply beats {first}.")
    shares = [
        decimal(explained(each.estimate, f"The share of simulated games in which {reply} beat {first}."))
        for each in tables.select(PAIRS, first=first, second=reply).estimates()
    ]
    return {
        "First choice": first,
        "Best reply": listed(answer.best_replies, "or"),
        "It wins": wins,
        "As a decimal": decimal(wins),
        "Simulated": shares[0] if shares else "–",
    }


def dice(tables: Reader) -> list[Line]:
    """List best play with each fair die, beside the simulated duel that the proof names."""
    return [_die_line(tables, faces, length) for faces, length in DICE]


@separately
def _die_line(tables: Reader, faces: str, length: int) -> Line:
    choice, optimum, _ = tables.row(DIE, symbols=faces, length=length)
    duel = tables.select(DIE_GAMES, symbols=faces).where(lambda race: len(race.patterns[0]) == length)
    first, reply = duel.only().point.patterns
    (share,) = duel.estimates()
    wins = explained(
        optimum.second_player_wins,
        f"The second player's chance at length {length} when both choose best, with {len(faces)} faces.",
    )
    return {
        "Faces": explained(worked_out(len(faces), choice.symbols), "The number of the die's faces."),
        "Length": choice.length,
        "Value": wins,
        "As a decimal": decimal(wins),
        "Duel played": f"{reply} against {first}",
        "Simulated": decimal(
            explained(share.estimate, f"The share of simulated games in which {reply} beat {first}.")
        ),
    }


LISTINGS = {"penney-replies": best_replies, "penney-die": dice}
