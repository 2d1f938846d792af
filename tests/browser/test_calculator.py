import random
import re
from fractions import Fraction

import pytest
from playwright.sync_api import expect
from scipy.stats import binomtest

REPORT = r"B won ([\d,]+) of ([\d,]+) games: .* interval of (\d\.\d+) to (\d\.\d+)"


@pytest.fixture
def widget(page):
    return page.locator("#odds-calculator")


def enter(widget, a, b):
    widget.get_by_label("Pattern A").fill(a)
    widget.get_by_label("Pattern B").fill(b)


def random_pairs(count):
    draw = random.Random(1)
    while count:
        a, b = ("".join(draw.choices("HT", k=draw.randint(1, 12))) for _ in "ab")
        if a not in b and b not in a:
            count -= 1
            yield a, b


def test_exact_answers_agree_with_python(widget, solved):
    for a, b in [("H", "T"), ("H" * 12, "T" + "H" * 11), *random_pairs(12)]:
        enter(widget, a, b)
        answer = solved("penney", patterns=[a, b])
        shown = widget.evaluate(
            """(root) => ({
                cells: [...root.querySelectorAll("tbody td")].map((cell) => cell.textContent),
                names: [...root.querySelectorAll(".sg-leading")].map((line) => line.textContent),
                sums: [...root.querySelectorAll(".sg-overlaps svg")].map((drawing) =>
                    [...drawing.querySelectorAll(".sg-worth")].reduce((sum, at) => sum + +at.textContent, 0)),
                text: root.textContent,
            })"""
        )
        cells = [Fraction(cell.split()[0].replace(",", "")) for cell in shown["cells"]]
        assert (cells[::2], cells[1::2]) == (answer.win, answer.waits)
        (aa, ab), (ba, bb) = answer.leading_numbers
        assert shown["names"] == [f"AA = {aa}", f"AB = {ab}", f"BB = {bb}", f"BA = {ba}"]
        assert shown["sums"] == [aa, ab, bb, ba]
        assert f"= {aa - ab} : {bb - ba}" in shown["text"]
        assert Fraction(re.search(r"in a game is ([\d/]+)", shown["text"])[1]) == answer.mean_flips


def test_the_simulation_pauses_and_closes_in_by_keyboard(page, widget, clock, solved):
    enter(widget, "HHTH", "THH")
    status = widget.get_by_role("status")

    def reading():
        wins, games, low, high = re.match(REPORT, status.text_content()).groups()
        wins, games = (int(count.replace(",", "")) for count in (wins, games))
        wilson = binomtest(wins, games).proportion_ci(method="wilson")
        assert (float(low), float(high)) == pytest.approx(wilson, abs=6e-5)
        return wins, games

    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    clock(500)
    page.keyboard.press("Enter")
    paused = reading()
    clock(500)
    assert reading() == paused
    expect(widget.get_by_role("button", name="Carry on")).to_be_focused()

    page.keyboard.press("Enter")
    clock(10_000)
    wins, games = reading()
    assert paused[1] < games == 100_000
    assert binomtest(wins, games, float(solved("penney", patterns=["HHTH", "THH"]).win[1])).pvalue > 0.001

    page.keyboard.press("Enter")
    clock(500)
    widget.get_by_role("button", name="Start again").click()
    clock(500)
    expect(status).not_to_contain_text("B won")

    widget.get_by_role("button", name="Simulate").click()
    enter(widget, "HH", "TT")
    expect(status).not_to_contain_text("B won")


def test_bad_patterns_get_a_message(widget):
    for a, b, message in (
        ("HXT", "TT", "“HXT” is not a pattern"),
        ("<img src=x>", "TT", "“<img src=x>” is not a pattern"),
        ("HH", "", "An empty box is not a pattern"),
        ("H" * 13, "TT", "at most 12"),
        ("HTH", "hth", "the same"),
        ("TH", "HTHH", "HTHH contains TH"),
    ):
        enter(widget, a, b)
        expect(widget.get_by_role("alert")).to_contain_text(message)
        expect(widget.locator("[inert] table")).to_have_count(1)
    enter(widget, " h h h ", "(Tails, Heads, Heads)")
    expect(widget.get_by_role("alert", include_hidden=True)).to_be_empty()
    expect(widget.locator("[inert]")).to_have_count(0)
    expect(widget.locator("table")).to_contain_text("7/8")


def test_the_answer_is_next_to_the_boxes_on_a_phone(page, widget):
    enter(widget, "HT" * 6, "H" * 12)
    box, answer = widget.get_by_label("Pattern A").bounding_box(), widget.locator("table").bounding_box()
    assert 0 < answer["y"] + answer["height"] - box["y"] < 300  # above a phone's keyboard
