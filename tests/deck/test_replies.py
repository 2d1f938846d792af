"""Best replies and the guaranteed edge, against dealing every order; and that each check can fail."""

import json
from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from smallgames.games.deck import solve, verify
from smallgames.games.deck.questions import Choice, Deal
from smallgames.games.deck.rules import COLOURS, SCORINGS, scores
from smallgames.games.deck.studies import DECK, GUARANTEE, MINIMAX
from smallgames.methods.budget import PlainBudget
from smallgames.study.cells import as_cells, spread
from smallgames.study.checking import faults
from smallgames.study.limits import Limits
from smallgames.study.patterns import all_pairs


@pytest.fixture(autouse=True)
def nothing_remembered():
    """A planted fault must meet no earlier answer, and leave none behind."""
    solve.forget(), verify.forget()
    yield
    solve.forget(), verify.forget()


def use_bounds(monkeypatch, bounds=True):
    for method in solve, verify:
        monkeypatch.setattr(method, "PLAIN", PlainBudget(0 if bounds else 1e9))


def dealt(pair, red, black, scoring="tricks"):
    """The second player's chances of winning and of losing."""
    places = range(red + black)
    decks = [["BR"[place in reds] for place in places] for reds in combinations(places, red)]
    results = [scores(deck, pair, scoring) for deck in decks]
    wins, losses = (
        sum(second > first for first, second in results),
        sum(second < first for first, second in results),
    )
    return Fraction(wins, len(decks)), Fraction(losses, len(decks))


def found_faults(study, point, answer):
    return [fault for _, fault in faults(study, [(point, as_cells(spread(answer)))], [0])]


@pytest.mark.parametrize("scoring", SCORINGS)
@pytest.mark.parametrize("first", ["R", "BR", "BRB", "RRBR"])
def test_one_pattern_gets_the_replies_that_win_most_orders(first, scoring):
    pairs = [pair for pair in all_pairs(len(first), COLOURS) if pair[0] == first]
    wins = {pair[1]: dealt(pair, 4, 5, scoring)[0] for pair in pairs}
    deal = Deal(patterns=first, red=4, black=5, scoring=scoring)
    answer = DECK.solve(deal)
    assert answer.reply_wins == max(wins.values())
    assert answer.best_replies == sorted(reply for reply in wins if wins[reply] == answer.reply_wins)
    assert not found_faults(DECK, deal, answer)


@pytest.mark.parametrize(("length", "size"), [(2, 3), (3, 1), (3, 4), (4, 4)])
@pytest.mark.parametrize("bounds", [False, True])
def test_the_guarantee_is_the_least_of_the_best_edges(length, size, bounds, monkeypatch):
    use_bounds(monkeypatch, bounds)
    best = {}
    for pair in all_pairs(length, COLOURS):
        wins, loses = dealt(pair, size, size)
        best[pair[0]] = max(best.get(pair[0], -1), wins - loses)
    choice = Choice(length=length, size=size)
    for study in GUARANTEE, MINIMAX:
        answer = study.solve(choice)
        assert answer.edge == min(best.values()) == best[answer.first]
        assert not found_faults(study, choice, answer)


DUELS = st.integers(2, 6).flatmap(
    lambda length: st.lists(
        st.text("RB", min_size=length, max_size=length), min_size=2, max_size=2, unique=True
    )
)


@settings(max_examples=40, deadline=None)
@given(DUELS, st.integers(1, 45), st.sampled_from([None, 1, 3]))
def test_one_pass_bounds_the_exact_edge_of_every_smaller_deck(duel, largest, window):
    first, reply = duel
    solve.forget(), verify.forget()
    with pytest.MonkeyPatch.context() as patch:
        if window:  # so narrow that many orders leave it
            patch.setattr(Choice, "window", lambda _: window)
        for size in range(largest, 0, -1):
            choice = Choice(length=len(first), size=size)
            edge, (low, high) = (
                solve.exact_edge(choice, first, reply),
                solve.edge_bounds(choice, first, reply),
            )
            floor, ceiling = (
                -verify.upper_bound(choice, reply, first),
                verify.upper_bound(choice, first, reply),
            )
            assert edge == verify.exact_edge(choice, first, reply)
            assert low <= edge <= high
            assert floor <= edge <= ceiling
            assert window or max(high - low, ceiling - floor) < 1e-6
    loses, wins = DECK.solve(Deal(patterns=duel, red=1 + largest // 2, black=1 + largest // 2)).win
    assert solve.exact_edge(Choice(length=len(first), size=1 + largest // 2), first, reply) == wins - loses


@pytest.mark.parametrize("window", [None, 1])
def test_bounds_change_no_answer_and_no_witness(monkeypatch, window):
    choices = [Choice(length=length, size=size) for length in (4, 5) for size in (16, 9, 5, 3, 2, 1)]
    use_bounds(monkeypatch, False)
    exactly = [GUARANTEE.solve(choice) for choice in choices]
    use_bounds(monkeypatch)
    if window:
        monkeypatch.setattr(Choice, "window", lambda _: window)
    assert [GUARANTEE.solve(choice) for choice in choices] == exactly
    assert [GUARANTEE.verify(each, dict(zip(choices, exactly, strict=True))) for each in choices] == exactly


@pytest.mark.parametrize(("length", "cards"), [(3, 14), (4, 18), (5, 46), (6, 88)])
def test_where_the_deck_overtakes_the_coin(monkeypatch, length, cards):
    use_bounds(monkeypatch)
    for size in cards // 2, cards // 2 - 1:
        choice = Choice(length=length, size=size)
        answer = MINIMAX.solve(choice)
        assert (answer.edge > answer.coin_edge) == (2 * size == cards)
        assert not found_faults(MINIMAX, choice, answer)
    assert len(solve.exact_edge.by_size) < 10 > len(verify.exact_edge.by_size)


def test_the_coins_edge_is_that_of_csiriks_theorem():
    edges = [MINIMAX.solve(Choice(length=length, size=1)).coin_edge for length in (2, 3, 5, 6)]
    chances = [Fraction(2 ** (k - 1) + 1, 3 * 2 ** (k - 2) + 2) for k in (5, 6)]
    assert edges == [0, Fraction(1, 3), *(2 * chance - 1 for chance in chances)]


def test_length_8_with_344_cards_is_within_the_default_limits():
    Limits().admit(Choice(length=8, size=172))


@pytest.mark.parametrize("bounds", [False, True])
@pytest.mark.parametrize(
    "lie", [{"edge": Fraction(1, 2)}, {"first": "BBBB"}, {"first": "BB"}, {"coin_edge": Fraction(1, 3)}]
)
def test_a_false_minimax_is_found(monkeypatch, lie, bounds):
    use_bounds(monkeypatch, bounds)
    choice = Choice(length=4, size=12)
    assert found_faults(MINIMAX, choice, MINIMAX.solve(choice).model_copy(update=lie))


def test_a_poor_first_choice_is_found_even_with_its_true_edge(monkeypatch):
    use_bounds(monkeypatch)
    choice = Choice(length=4, size=12)
    lie = {"first": "BBBB", "edge": solve.exact_edge(choice, "BBBB", "RBBB")}
    (fault,) = found_faults(MINIMAX, choice, MINIMAX.solve(choice).model_copy(update=lie))
    assert "the edge that BBBB concedes" in fault


def test_false_bounds_in_the_solver_are_found(monkeypatch):
    use_bounds(monkeypatch)
    honest, choice = solve.edge_bounds, Choice(length=4, size=12)
    with monkeypatch.context() as patch:
        patch.setattr(solve, "edge_bounds", lambda choice, first, reply: honest(choice, reply, first))
        answer = MINIMAX.solve(choice)
    assert found_faults(MINIMAX, choice, answer)


@pytest.mark.parametrize(
    "lie",
    [
        {"edge": Fraction(1, 2)},
        {"first": "BBB"},
        {"first": "BB"},
        {"replies": {"BRB": "BBR"}},
        {"replies": {"BBB": "RRR", "BBR": "RBB", "BRB": "BBR", "BRR": "BBR"}},
        {"replies": {"BBB": "RB", "BBR": "RBB", "BRB": "BBR", "BRR": "BBR"}},
    ],
)
def test_a_false_guarantee_or_witness_is_found(lie):
    choice = Choice(length=3, size=6)
    assert found_faults(GUARANTEE, choice, GUARANTEE.solve(choice).model_copy(update=lie))


@pytest.mark.parametrize("side", ["solver", "verifier"])
@pytest.mark.parametrize(
    ("study", "point"),
    [
        (DECK, Deal(patterns="BBB RBB", red=6, black=6)),
        (DECK, Deal(patterns="BBB RBB", red=6, black=6, scoring="cards")),
        (DECK, Deal(patterns="BRB", red=6, black=6)),
        (GUARANTEE, Choice(length=3, size=6)),
        (MINIMAX, Choice(length=3, size=6)),
    ],
)
def test_a_fault_in_either_method_is_found(study, point, side, monkeypatch):
    if side == "solver":
        monkeypatch.setitem(solve.GAIN, 0, 0)  # the first player never scores
    else:
        monkeypatch.setattr(verify, "_reds", lambda deal, turned: range(min(turned, deal.red) + 1)[-3:])
    assert found_faults(study, point, study.solve(point))


def test_the_command(cli):
    status, out, _ = cli("deck", "BRB", "--scoring", "cards", "--json")
    answer = json.loads(out)
    assert (status, answer["best_replies"]) == (0, ["RRB"])
    assert not {"win", "draw"} & set(answer)
    assert "RBB is the best reply to BBB" in cli("deck", "BBB")[1]
    assert "no reply of its length ever beats BBB" in cli("deck", "BBB", "--red", 1, "--black", 1)[1]


def test_the_command_for_the_guaranteed_edge(cli):
    status, out, _ = cli("deck-minimax", 3, "--json")
    answer = json.loads(out)
    assert (status, answer["size"], answer["first"], answer["coin_edge"]) == (0, 26, "BRB", "1/3")
    assert "With 7 red and 7 black cards" in cli("deck-minimax", 3, "--size", 7)[1]
    for too_much in [10**12], [40], [3, "--size", "1e400"]:
        assert "past the limit" in cli("deck-minimax", *too_much)[2]
