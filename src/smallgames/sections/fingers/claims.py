"""What the fingers source says, held against the table of all positions.

The two CSV files beside this one hold the facts of Charlie's solution to Sam's puzzle "Fingers game"
(perplexus.info, 2004-07-11). They are judged here, and never used for a result.
"""

import csv
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from smallgames.games.fingers.questions import Entry
from smallgames.sections.common.reader import Reader
from smallgames.sections.common.section import Claim, judged
from smallgames.sections.fingers.values import entries
from smallgames.study.text import counted, listed

Rows = dict[str, Entry]
#: The plies within which each of the source's three grids decides a position.
STAGES = {1: 2, 2: 4, 3: float("inf")}


def source_grids() -> list[dict[str, str]]:
    """Read a row for each cell: stage, position, value (`open` if not decided) and one winning move."""
    return _read("source_grids.csv")


def source_listing() -> list[dict[str, str]]:
    """Read a row for each move: position, value, move, to and to_value. A won position shows one move."""
    return _read("source_listing.csv")


def _read(file: str) -> list[dict[str, str]]:
    return list(csv.DictReader(Path(__file__).with_name(file).read_text(encoding="utf-8").splitlines()))


def claims(tables: Reader) -> Iterator[Claim]:
    rows = entries(tables)
    for claim in _start, _grids, _listing, _opening, _blunder:
        yield claim(rows)


def _start(rows: Rows) -> Claim:
    start = rows["1111"]
    return judged(
        "fingers.start-draw",
        "The start, 1111, is neither won nor lost: best play never ends.",
        basis="exhaustive",
        scope=f"all {len(rows)} positions",
        evidence=f"The start is a {start.value} (fingers-positions.csv).",
        counterexamples=[] if start.value == "draw" else [{"position": "1111", "value": start.value}],
    )


def _grids(rows: Rows) -> Claim:
    cells, wrong = source_grids(), []
    for cell in cells:
        row = rows[cell["position"]]
        decided = row.plies is not None and row.plies <= STAGES[int(cell["stage"])]
        value = row.value if decided else "open"
        winning = [move.move for move in row.moves if move.value == "loss"]
        if cell["value"] != value or (value == "win" and cell["move"] not in winning):
            wrong.append({**cell, "true_value": value, "winning_moves": winning})
    return judged(
        "fingers.stage-grids",
        "Every cell of the three grids has the right value, and every move shown wins.",
        basis="exhaustive",
        scope=f"all {len(cells)} cells",
        evidence=f"{len(cells) - len(wrong)} of the {len(cells)} cells agree with fingers-positions.csv.",
        counterexamples=wrong,
        correction="The true values and moves are those of fingers-positions.csv.",
    )


def _listing(rows: Rows) -> Claim:
    lines = source_listing()
    wrong: list[dict[str, Any]] = []
    for line in lines:
        row = rows[line["position"]]
        true = {
            (move.move, move.to, move.value)
            for move in row.moves
            if row.value != "win" or move.value == "loss"
        }
        if line["value"] != row.value or (line["move"], line["to"], line["to_value"]) not in true:
            wrong.append({**line, "true_value": row.value})
    shown = {(line["position"], line["move"]) for line in lines}
    missing = [
        {"position": position, "missing_move": move.move}
        for position, row in rows.items()
        for move in row.moves
        if row.value != "win" and (position, move.move) not in shown
    ]
    return judged(
        "fingers.move-listing",
        "Every row of the listing is right, and no move of a lost or drawn position is missing.",
        basis="exhaustive",
        scope=f"all {len(lines)} rows",
        evidence=f"{len(lines) - len(wrong)} of the {len(lines)} rows agree with fingers-positions.csv, "
        f"and the listing lacks {counted(len(missing), 'move') if missing else 'no move'}.",
        counterexamples=sorted([*wrong, *missing], key=lambda example: example["position"]),
        correction="The true values and moves are those of fingers-positions.csv.",
    )


def _opening(rows: Rows) -> Claim:
    moves = rows["1111"].moves
    others = [move for move in moves if move.to != "2111"]
    left = listed(dict.fromkeys(move.to for move in others), "or")
    values = listed(sorted({move.value for move in moves}), "or")
    return judged(
        "fingers.opening-moves",
        "Every move from 1111 leaves the opponent 2111.",
        basis="exhaustive",
        scope=f"all {len(moves)} moves",
        evidence=f"Of the {len(moves)} opening moves, {len(moves) - len(others)} leave 2111 "
        "(fingers-positions.csv).",
        counterexamples=[{"move": move.move, "to": move.to} for move in others],
        correction=f"The remark on the fingers game's opening is an oversight: pointing at one's own "
        f"hand leaves {left}, as the source's own listing shows. Every opening move leaves a {values}.",
    )


def _blunder(rows: Rows) -> Claim:
    moves = rows["2111"].moves
    losing = [move for move in moves if move.value == "win"]
    drawing = [move for move in moves if move.value == "draw"]
    handed_over = listed(dict.fromkeys(move.to for move in losing), "or")
    return judged(
        "fingers.blunder-2111",
        "At 2111 the high hand pointing at the opponent loses, and every other move holds the draw.",
        basis="exhaustive",
        scope=f"all {len(moves)} moves",
        evidence=f"Of the {len(moves)} moves, {len(losing)} lose, by handing over {handed_over}, "
        f"and {len(drawing)} hold the draw (fingers-positions.csv).",
        counterexamples=[
            dict(move) for move in moves if move.value != ("win" if move.move.startswith("h2") else "draw")
        ],
    )
