import pytest

from smallgames.games.penney.questions.race import Race
from smallgames.study.errors import BadInput, NoGame
from smallgames.study.patterns import read_pattern, read_symbols, refuse_nested

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


@pytest.mark.parametrize(
    "written",
    [
        "tht",
        "T H T",
        "T,H,T",
        "(T, H, T)",
        "[THT]",
        "{T; H; T}",
        "T-H-T",
        "['T', 'H', 'T']",
        "THT,",
        "TailsHeadsTails",
        "Tails, Heads, Tails",
        "tail head tail",
        ["Tails", "H", "t"],
    ],
)
def test_a_pattern_as_people_write_it(written):
    assert read_pattern(written, "HT") == "THT"


@pytest.mark.parametrize(
    ("written", "symbols", "pattern"),
    [("RED RED BLACK", "RB", "RRB"), ("heads", LETTERS, "HEADS"), (65, "123456", "65"), ("0, 1", "01", "01")],
)
def test_words_belong_to_their_alphabet(written, symbols, pattern):
    assert read_pattern(written, symbols) == pattern


@pytest.mark.parametrize(
    ("written", "symbols", "words"),
    [
        ("HHH,THH", "HT", "one pattern or several"),
        ("1 12", "123456", "one pattern or several"),
        ("RED", "HT", "only H and T"),
        ("[]", "HT", "only H and T"),
        ("H?T", "HT", "only H and T"),
        ("ß", LETTERS, "not a pattern"),
    ],
)
def test_nothing_is_guessed(written, symbols, words):
    with pytest.raises(BadInput, match=words):
        read_pattern(written, symbols)


def test_separators_join_only_within_an_item():
    assert Race(patterns="H, T").patterns == ("H", "T")
    assert Race(patterns=["H, T"]).patterns == ("HT",)
    assert Race(patterns="(H, T), (T, T)").patterns == ("HT", "TT")


@pytest.mark.parametrize(
    "written", [123, "123", "1,2,3", "{1, 2, 3}", [1, 2, 3], range(1, 4), {"3", "1", "2"}, "1-3"]
)
def test_an_alphabet_as_people_write_it(written):
    assert read_symbols(written) == "123"


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ("1..6", "not an"),
        ("9,10", "not an"),
        ("6", "one symbol"),
        ("aA", "twice"),
    ],
)
def test_what_is_no_alphabet(written, words):
    with pytest.raises(BadInput, match=words):
        read_symbols(written)


def test_a_pattern_is_not_found_across_two_others():
    refuse_nested(["HT", "TTH", "THH"])
    with pytest.raises(NoGame, match="'THTT' contains 'HT'"):
        refuse_nested(["HHH", "THTT", "HT"])
