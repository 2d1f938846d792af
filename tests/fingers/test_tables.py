"""The paper's tables: their checks, the source's claims and the strategies."""

from types import SimpleNamespace

import pytest
from fingers.variants import basic, variants

from smallgames.games.fingers import solve, verify
from smallgames.games.fingers.questions import Lesson, SourcePosition
from smallgames.games.fingers.rules import PLAYGROUND, Advice, Rules, name
from smallgames.games.fingers.studies import STRATEGY
from smallgames.games.fingers.verify.defences import card_is_safe
from smallgames.sections.fingers import claims as source
from smallgames.study.errors import Disagreement
from smallgames.study.table import Row


@pytest.fixture
def table():
    points = [SourcePosition(position=name(position)) for position in Rules().positions()]
    return {point: solve.entry(point) for point in points}


def falsify(table, position, **cells):
    point = SourcePosition(position=position)
    table[point] = table[point].model_copy(update=cells)
    return point


def refuted(table):
    tables = SimpleNamespace(rows=lambda _: [Row(point, entry, None) for point, entry in table.items()])
    return {claim.id: claim.counterexample for claim in source.claims(tables) if claim.verdict == "refuted"}


def test_the_table_is_locally_consistent(table):
    assert {point: verify.entry(point, table) for point in table} == table


@pytest.mark.parametrize(
    ("position", "cells"),
    [
        ("1111", {"value": "win", "plies": 9}),
        ("3121", {"plies": 7}),
        ("1030", {"value": "draw", "plies": None}),
        ("0011", {"value": "win"}),
        ("2111", {"moves": []}),
    ],
)
def test_a_false_row_fails_its_own_check(table, position, cells):
    point = falsify(table, position, **cells)
    assert verify.entry(point, table) != table[point]


def test_a_missing_row_is_named(table):
    del table[SourcePosition(position="2111")]
    with pytest.raises(Disagreement, match="2111"):
        verify.entry(SourcePosition(position="1111"), table)


def test_only_the_claim_about_opening_moves_is_refuted(table):
    assert refuted(table) == {"fingers.opening-moves": {"move": "h1l", "to": "1121"}}


def test_verdicts_follow_the_table(table):
    falsify(table, "1111", value="win", plies=9)
    falsify(table, "2111", moves=table[SourcePosition(position="1111")].moves)
    assert len(refuted(table)) == 5


@pytest.mark.parametrize(
    ("data", "claim", "change"),
    [
        ("source_grids", "fingers.stage-grids", {"value": "loss"}),
        ("source_grids", "fingers.stage-grids", {"move": "l2l"}),
        ("source_listing", "fingers.move-listing", {"to": "4444"}),
    ],
)
def test_a_fault_in_the_source_would_be_found(table, monkeypatch, data, claim, change):
    rows = getattr(source, data)()
    next(row for row in rows if row["position"] == "4010" and row["value"] == "win").update(change)
    monkeypatch.setattr(source, data, lambda: rows)
    assert refuted(table)[claim]["position"] == "4010"


def test_a_move_missing_from_the_source_would_be_found(table, monkeypatch):
    rows = [row for row in source.source_listing() if (row["position"], row["move"]) != ("2111", "l1h")]
    monkeypatch.setattr(source, "source_listing", lambda: rows)
    assert refuted(table)["fingers.move-listing"] == {"position": "2111", "missing_move": "l1h"}


@pytest.mark.parametrize("rules", variants(5, [False], [False])[::3], ids=lambda rules: str(tuple(rules)))
def test_strategies_are_judged_alike_with_and_without_the_table(rules):
    point = Lesson(**basic(rules))
    assert solve.strategy(point) == STRATEGY.verify(point, {})


@pytest.mark.parametrize("rules", [Rules(), PLAYGROUND])
def test_the_tips_hold_and_would_not_without_the_first(rules, monkeypatch):
    point, tips = Lesson(**basic(rules)), Advice.tips
    assert solve.strategy(point).tips_hold
    monkeypatch.setattr(
        Advice, "tips", lambda advice, after: tips(advice, after)[:1] + tips(advice, after)[2:]
    )
    assert not solve.strategy(point).tips_hold
    assert not STRATEGY.verify(point, {}).tips_hold


def test_a_card_is_safe_and_would_not_be_if_it_were_empty_or_promised_a_win():
    card = solve.strategy(Lesson()).card
    assert card_is_safe(Rules(), card, "draw")
    assert not card_is_safe(Rules(), [], "draw")
    assert not card_is_safe(Rules(), card, "win")
