"""The verdicts on the source and the comparison with the coin, and that they follow the tables."""

from fractions import Fraction

import pytest

from smallgames.sections.common.reader import Reader
from smallgames.sections.deck import claims, values
from smallgames.sections.deck import tables as section
from smallgames.study.cells import as_cells, spread
from smallgames.study.estimates import Inference
from smallgames.study.table import Table

SETTINGS = section.Settings(lengths=3, games=2, sizes=4, guarantee_up_to=4, guarantee_sizes=4)


@pytest.fixture(scope="module")
def solved():
    return [
        (spec, [as_cells(spread(point) | spread(spec.study.solve(point))) for point in spec.points])
        for spec in section.tables(SETTINGS)
    ]


@pytest.fixture
def tables(solved):
    return Reader({spec.name: Table(spec, list(map(dict, rows)), Inference(0.95)) for spec, rows in solved})


def test_both_claims_are_confirmed(tables):
    assert [claim.verdict for claim in claims.claims(tables)] == ["confirmed"] * 2


def test_a_false_chance_refutes_both(tables):
    where = {"patterns_1": "BBB", "patterns_2": "RBB", "scoring": "tricks"}
    (row,) = (row for row in tables.tables["deck-pairs"].cells if where.items() <= row.items())
    row["win_2"] = "7/8"
    assert [claim.verdict for claim in claims.claims(tables)] == ["refuted"] * 2


def test_only_scoring_by_cards_changes_a_reply_at_length_three(tables):
    assert values.changes(tables, "tricks", 3) == []
    assert values.changes(tables, "cards", 3) == [("BRB", "BBR", "RRB"), ("RBR", "RRB", "BBR")]


def test_a_small_deck_stops_helping_sooner(tables):
    assert [values.coin_edge(tables, length) for length in (3, 4)] == [Fraction(1, 3), Fraction(2, 7)]
    assert [values.stops_helping(tables, cards) for cards in (8, 52)] == [3, None]


def test_every_pair_of_length_four_is_simulated_up_to_symmetry():
    specs = section.tables(SETTINGS.model_copy(update={"lengths": (4,)}))
    (fours,) = (spec for spec in specs if spec.name == section.FOURS.name)
    pairs = {frozenset(deal.patterns) for deal in fours.points if deal.simulate}
    swapped = {frozenset(each.translate(str.maketrans("RB", "BR")) for each in pair) for pair in pairs}
    assert (len(pairs), len(pairs | swapped)) == (64, 16 * 15 // 2)
