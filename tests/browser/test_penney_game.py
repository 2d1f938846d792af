import re
from fractions import Fraction
from itertools import combinations

import pytest
from playwright.sync_api import expect
from scipy.stats import binomtest

from smallgames.games.deck.rules import scores
from smallgames.study.patterns import all_patterns

AS_CARDS = str.maketrans("HT", "RB")
RESULTS = ("You win.", "The computer wins.")


@pytest.fixture
def widget(page):
    return page.locator("#play-penney")


def patterns(widget):
    return widget.locator(".sg-picks > div > div").all_text_contents()


def turned(widget):
    return "".join(widget.locator(".sg-turns .sg-token").all_text_contents())


def pick(widget, pattern):
    for index, (now, wanted) in enumerate(zip(patterns(widget)[0], pattern, strict=True)):
        if now != wanted:
            widget.get_by_role("button", name=f"Symbol {index + 1}").click()


def switch(widget, *labels):
    for label in labels:
        widget.get_by_label(label, exact=True).check()


def tally(widget):
    return [int(cell.split()[0]) for cell in widget.locator("tbody td:nth-child(2)").all_text_contents()]


@pytest.mark.parametrize("length", [3, 4])
@pytest.mark.parametrize("source", ["coin", "tricks", "cards"])
def test_chances_and_best_choices_agree_with_python(module, solved, source, length):
    every = list(all_patterns(length, "HT"))
    chance = {}
    for a, b in combinations(every, 2):
        if source == "coin":
            answer = solved("penney", patterns=[a, b])
        else:
            answer = solved("deck", patterns=f"{a} {b}".translate(AS_CARDS), scoring=source)
        chance[a, b], chance[b, a] = answer.win
    chances, replies, openings = module("match-logic.js").evaluate(
        """({ bestOpenings, bestReplies, chances }, [source, pairs, every]) => [
            pairs.map(([a, b]) => `${chances(source, a, b)[0]}`),
            every.map((first) => bestReplies(source, first)),
            bestOpenings(source, every[0].length),
        ]""",
        [source, [list(pair) for pair in chance], every],
    )
    assert list(map(Fraction, chances)) == list(chance.values())
    conceded = {a: max(chance[b, a] for b in every if b != a) for a in every}
    assert replies == [[b for b in every if b != a and chance[b, a] == conceded[a]] for a in every]
    assert openings == [a for a in every if conceded[a] == min(conceded.values())]


def test_a_game_a_flip_at_a_time_by_keyboard(page, widget, solved):
    widget.get_by_role("button", name="Symbol 3").focus()
    page.keyboard.press("Space")
    chosen = patterns(widget)
    assert chosen == ["HHT", *solved("penney", patterns=["HHT"]).best_replies]
    page.keyboard.press("Tab")
    flips = ""
    while not flips.endswith(tuple(chosen)):
        assert tally(widget) == [0, 0]
        page.keyboard.press("Enter")
        before, flips = flips, turned(widget)
        assert flips[:-1] == before
    winner = chosen.index(flips[-3:])
    expect(widget.get_by_role("status")).to_contain_text(RESULTS[winner])
    assert tally(widget) == [1 - winner, winner]
    expect(widget.get_by_role("button", name="Flip")).to_be_focused()


@pytest.mark.parametrize("scoring", ["tricks", "cards"])
def test_whole_deals_are_scored_by_the_rules(widget, scoring):
    switch(widget, "Deck", scoring.title())
    pick(widget, "RBR")
    widget.get_by_role("button", name="Turn a card").click()
    assert len(turned(widget)) == 1
    for _ in range(4):
        widget.get_by_role("button", name="Play to the end").click()
        cards = turned(widget)
        assert sorted(cards) == sorted("RB" * 26)
        you, it = scores(cards, patterns(widget), scoring)
        result = "A draw." if you == it else RESULTS[it > you]
        expect(widget.get_by_role("status")).to_contain_text(f"you {you}, the computer {it}. {result}")
    assert sum(tally(widget)) == 4


@pytest.mark.parametrize(
    ("switches", "command", "options"),
    [(["Coin"], "penney", {}), (["Deck"], "deck", {}), (["Deck", "Cards"], "deck", {"scoring": "cards"})],
)
def test_the_computer_picks_first_and_hundreds_of_games_follow_the_odds(
    widget, solved, switches, command, options
):
    switch(widget, *switches, "Computer")
    its = patterns(widget)[1]
    pick(widget, its)
    expect(widget.get_by_role("alert")).to_contain_text("the same")
    widget.get_by_role("button", name="Pick the best for me").click()
    expect(widget.get_by_role("alert", include_hidden=True)).to_be_empty()
    assert patterns(widget)[1] == its

    for _ in range(5):
        widget.get_by_role("button", name="Play 100 games").click()
    exact = float(solved(command, patterns=patterns(widget), **options).win[0])
    assert sum(tally(widget)) == 500
    assert exact > 0.5
    assert binomtest(tally(widget)[0], 500, exact).pvalue > 0.001
    shown = re.search(r"([\d.]+)%", widget.locator("tbody td:nth-child(3)").first.text_content())[1]
    assert float(shown) == pytest.approx(100 * exact, abs=0.05)


def test_no_switch_loses_the_readers_pattern(widget):
    pick(widget, "THH")
    for label, kept in (
        ("Deck", "BRR"),
        ("Cards", "BRR"),
        ("Computer", "BRR"),
        ("Coin", "THH"),
        ("4", "THHH"),
    ):
        switch(widget, label)
        assert patterns(widget)[0] == kept
        assert widget.locator(".sg-problem").text_content() == ""


def test_a_score_outlasts_a_second_hint_and_a_look_at_another_game(widget):
    hint = widget.get_by_role("button", name="Pick the best for me")
    hint.click()
    widget.get_by_role("button", name="Play 100 games").click()
    before = patterns(widget), tally(widget), turned(widget)
    for _ in range(4):
        hint.click()
        assert (patterns(widget), tally(widget), turned(widget)) == before
    switch(widget, "Deck")
    assert tally(widget) == [0, 0, 0]
    switch(widget, "Coin")
    assert (patterns(widget), tally(widget), turned(widget)) == before


def test_a_near_certainty_is_not_rounded_to_a_certainty(module):
    shares = [0, 0.00002, 0.5, 0.99998, 1]
    shown = module("text.js").evaluate(
        "({percent}, shares) => shares.map((each) => percent(each, 2))", shares
    )
    assert shown == ["0.00%", "0.002%", "50.00%", "99.998%", "100.00%"]
