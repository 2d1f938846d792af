import subprocess
import sys

import pytest
from fingers.variants import compiled_variants, variants
from hypothesis import given, settings
from hypothesis import strategies as st

from smallgames.games.fingers import describe, solve, verify
from smallgames.games.fingers.questions import Fingers
from smallgames.games.fingers.rules import PLAYGROUND, START, Rules, Survey, name
from smallgames.games.fingers.solve import compiled
from smallgames.games.fingers.verify import forward, stages
from smallgames.methods import retrograde
from smallgames.methods.budget import PlainBudget

games = st.integers(2, 9).flatmap(lambda fingers: st.sampled_from(compiled_variants(fingers)))


class Graph(dict):
    """Any game will do for the plain solver: each position has its successors, or its value."""

    def positions(self):
        return self

    def successors(self, position):
        return self[position]

    def ending(self, position):
        return self[position] if isinstance(self[position], str) else None


def test_the_winner_hurries_the_loser_delays_and_a_circle_is_a_draw():
    game = Graph(
        end="loss", a=["end", "end"], b=["a"], c=["b", "end"], d=["b"], e=["a", "d"], f=["g", "a"], g=["f"]
    )
    assert retrograde.solve(game) == {
        **{"end": ("loss", 0), "a": ("win", 1), "b": ("loss", 2), "c": ("win", 1)},
        **{"d": ("win", 3), "e": ("loss", 4), "f": ("draw", None), "g": ("draw", None)},
    }


@pytest.mark.parametrize("fingers", [2, 5, 6])
def test_every_method_that_knows_the_rules_agrees_on_every_position(fingers):
    for rules in variants(fingers) if fingers < 6 else variants(6, [False], [False]):
        plain = Survey.of(retrograde.solve(rules))
        assert Survey.of(stages.staged(rules)) == plain, rules
        if not rules.sudden_death:
            everything = list(rules.positions())
            assert compiled.survey(rules, everything) == plain, rules
            assert forward.survey(rules, everything) == plain, rules


def test_sudden_death_never_goes_to_a_compiled_method(monkeypatch):
    point = Fingers(fingers=6, sudden_death=True)
    for method in solve, verify:
        monkeypatch.setattr(method, "PLAIN", PlainBudget(0))
        assert method.analysis(point).wins == Survey.of(retrograde.solve(point.rules)).wins


@settings(max_examples=25, deadline=None)
@given(games, st.data())
def test_compiled_and_plain_answers_are_the_same(rules, data):
    position = data.draw(st.sampled_from(list(rules.positions())))
    watched, table = [position, *rules.successors(position)], retrograde.solve(rules)
    expected = Survey.of(table)._replace(outcomes={each: table[each] for each in watched})
    assert compiled.survey(rules, watched) == forward.survey(rules, watched) == expected
    assert (
        compiled.reachable(rules, position)
        == forward.count_reached(rules, position)
        == len(stages.reached(rules, position))
    )


@pytest.mark.parametrize("band", [1, 4, 13])
def test_the_flood_reaches_the_same_in_narrow_bands(monkeypatch, band):
    monkeypatch.setattr(compiled, "BAND", band)
    for rules in compiled_variants(6)[::7]:
        assert compiled.reachable(rules, START) == len(stages.reached(rules, START))


@pytest.mark.parametrize("rules", [Rules(64, misere=True), Rules(65, "rollover", "suicide"), Rules(70)])
def test_the_compiled_methods_agree_where_a_row_outgrows_a_word(rules):
    top = rules.fingers - 1
    watched = [START, (top, top, top, 1), (top, 0, 63, 63), (2, 1, top, top - 1), (63, 2, 5, 0)]
    assert compiled.survey(rules, watched) == forward.survey(rules, watched)


@pytest.mark.parametrize("seconds", [0, 100])
def test_the_command_gives_one_answer_by_every_path(seconds, monkeypatch):
    point = Fingers(position="6123", fingers=7, overflow="rollover", split="any")
    monkeypatch.setattr(solve, "PLAIN", PlainBudget(seconds))
    monkeypatch.setattr(verify, "PLAIN", PlainBudget(100 - seconds))
    answer = solve.analysis(point)
    assert answer == verify.analysis(point)
    assert not {"chance", "endless", "mean_plies"} & answer.model_fields_set


def test_the_playground_game_as_squivix_reports_it():
    """From "Chopsticks: What Optimal Play Actually Looks Like", github.com/squivix/chopsticks-game."""
    lost = {
        name(p) for p, (value, plies) in retrograde.solve(PLAYGROUND).items() if value == "loss" and plies
    }
    assert lost == {"1030", "1033", "3033", "2044", "3044", "4044", "1044"}
    tables = (retrograde.solve(PLAYGROUND._replace(fingers=n)) for n in (6, 7, 8, 9, 10))
    assert [max(plies or 0 for _, plies in table.values()) for table in tables] == [35, 7, 55, 9, 79]
    starts = {
        n: compiled.survey(PLAYGROUND._replace(fingers=n), [START]).outcomes[START][0] for n in range(4, 24)
    }
    assert starts == {4: "win", **dict.fromkeys(range(5, 24), "draw")}


def test_suicide_splits_as_hanseuljo_reports_them():
    """From github.com/HanseulJo/Chopsticks_Game_strategy."""
    values = [retrograde.solve(Rules(n, split="suicide", self_tap=False))[START][0] for n in (4, 5, 6)]
    assert values == ["win", "loss", "draw"]


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"position": "2111"}, ["2111 is a draw", "high hand at their low hand", "loses in 6 plies"]),
        ({"position": "2010"}, ["won for the player to move", "share the fingers anew"]),
        ({"passing": True}, ["pass", "leave all hands as they are"]),
        ({"fingers": 2, "slip": "1/2", "random": "mistakes"}, ["among the moves that are not best"]),
        ({"position": "0011", "misere": True}, ["won for the player to move, already"]),
        ({"fingers": 2, "slip": "1/2"}, ["slip with chance 1/2", "mean length in plies"]),
    ],
)
def test_the_answer_in_words(given, words):
    point = Fingers(**given)
    text = describe.analysis(point, solve.analysis(point))
    assert [each for each in words if each not in text] == []


def test_a_small_question_loads_no_heavy_library():
    code = (
        "import sys; from smallgames.games.fingers import describe, solve, questions as studies;"
        "solve.analysis(studies.Fingers(fingers=10)); print({'numpy', 'numba', 'flint'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
