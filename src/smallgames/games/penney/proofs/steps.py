"""What each step of each proof states about one first choice.

The proofs are of the lemma of the shifted replies, for any chances; of Csirik's theorem and of the die's
value, for equally likely symbols; and of the value for a loaded coin whose heads are the likelier.
"""

from collections.abc import Iterator
from enum import StrEnum
from fractions import Fraction

from smallgames.games.penney.proofs.terms import Check, Game, borders, equal, is_run, is_tight, replies_to


class Lemma(StrEnum):
    AA = "AA by borders"
    AB = "AB by borders"
    BB = "BB by borders"
    BA = "BA by borders"
    SUM_OF_N = "the sum of N"
    SUM_OF_D = "the sum of D"
    SOME_REPLY = "some shifted reply has the ratio of the sums"


def lemma(game: Game, first: str) -> Iterator[Check]:
    if not is_run(first):
        yield from _by_borders(game, first)
        yield from _sums(game, first)


def _by_borders(game: Game, first: str) -> Iterator[Check]:
    w, y = first[:-1], first[-1]
    found = borders(w)

    def worth(overlaps: list[str]) -> Fraction:
        return sum((1 / game.chance_of(overlap) for overlap in overlaps), Fraction(0)) / len(game.chances)

    of_a = [first] + [u + y for u, _, after in found if after == y]
    yield equal(Lemma.AA, game.leading(first, first), worth(of_a))
    of_b_with_a = worth([w] + [u for u, _, _ in found if u])
    for x in game.symbols:
        reply = x + w
        of_b = [reply] + [x + u for u, before, _ in found if before == x]
        of_a_with_b = [x + u + y for u, before, after in found if (before, after) == (x, y)]
        if x == y:
            of_a_with_b.append(y)
        yield equal(Lemma.AB, game.leading(first, reply), worth(of_a_with_b))
        yield equal(Lemma.BB, game.leading(reply, reply), worth(of_b))
        yield equal(Lemma.BA, game.leading(reply, first), of_b_with_a)


def _sums(game: Game, first: str) -> Iterator[Check]:
    w, q = first[:-1], len(game.chances)
    odds = [(p, *game.odds(first, x + w)) for x, p in game.chances.items()]
    sum_of_n = 1 / game.chance_of(first) - 1
    sum_of_d = (q - 1) / game.chance_of(w) + 1
    yield equal(Lemma.SUM_OF_N, q * sum((p * n for p, n, _ in odds), Fraction(0)), sum_of_n)
    yield equal(Lemma.SUM_OF_D, q * sum((p * d for p, _, d in odds), Fraction(0)), sum_of_d)
    best = max(n / d for _, n, d in odds)
    yield Check(Lemma.SOME_REPLY, best, best >= sum_of_n / sum_of_d)


class Shortfall(StrEnum):
    BY_BORDERS = "the shortfall by borders"  # and N and D, from which it follows
    SUM = "the shortfalls add up to 2q − 1"


class Coin(StrEnum):
    RUN = "a run concedes all but its opening"
    NO_BORDER = "only the empty border: S is 1 or −2"
    GAP = "no border one shorter than the longest: S is 2 or more in size"
    OTHER_SYMBOL = "the longest border is a run, and y is the other symbol: S is neither 0 nor −1"
    SAME_SYMBOL = "the longest border is a run of y: S is neither 0 nor −1 unless the stem is tight"
    CONCEDES_MORE = "any but a best first choice concedes 2 : 1"
    CSIRIKS_ODDS = "the better shifted reply to a best first choice has Csirik's odds"
    OTHER_SHIFTED = "the other shifted reply has less"
    OTHER_REPLIES = "no other reply has a greater N or a smaller D"
    COUNT = "a stem HT…TH that is not tight has a tight border, whose copies share at most a symbol"


class Die(StrEnum):
    RUN = "a run concedes q : (q − 1)"
    NO_BORDER = "only the empty border: no shortfall for any x but two"
    BORDER = "a longer border: the symbol before it has a shortfall above q"
    SOME_REPLY = "some shifted reply has q : (q − 1)"
    NO_MORE = "against one symbol and then a run, no reply has a greater N or a smaller D"


def _shortfalls(game: Game, first: str) -> Iterator[Check]:
    w, y, k, q = first[:-1], first[-1], len(first), len(game.chances)
    found = borders(w)
    for x in game.symbols:
        n = q ** (k - 1) - (x == y)
        q_times_d = (q - 1) * q ** (k - 1) + 1
        e = 1 + (q - 1) * (x == y)
        for u, before, after in found:
            term = (q - 1 if before == x else -1) * q ** len(u)
            q_times_d += term
            if after == y:
                n -= term
            e += q * term if after == y else term
        shortfall = game.shortfall(first, x)
        as_stated = game.odds(first, x + w) == (n, Fraction(q_times_d, q)) and shortfall == e
        yield Check(Shortfall.BY_BORDERS, shortfall, as_stated)
    total = sum((game.shortfall(first, x) for x in game.symbols), Fraction(0))
    yield equal(Shortfall.SUM, total, 2 * q - 1)


def coin(game: Game, first: str) -> Iterator[Check]:
    w, y, k = first[:-1], first[-1], len(first)
    other = game.symbols.replace(y, "")
    if is_run(first):
        yield equal(Coin.RUN, game.wins(first, other + w), 1 - Fraction(1, 2**k))
        return
    yield from _shortfalls(game, first)
    yield _case(first, s=game.shortfall(first, y) - 2)
    if is_tight(w) and y == w[0]:
        yield from _best_choice(game, first)
    else:
        best = max(game.wins(first, x + w) for x in game.symbols)
        yield Check(Coin.CONCEDES_MORE, best, best >= Fraction(2, 3))
    if w[0] == w[-1] != w[1] == w[-2] and not is_tight(w):
        shortest = next(u for u, _, _ in borders(w) if len(u) > 1)
        shared = 2 * len(shortest) - len(w)
        yield Check(Coin.COUNT, Fraction(shared), is_tight(shortest) and shared <= 1)


def _case(first: str, s: Fraction) -> Check:
    """Check the proof's case for this choice.

    Both shifted replies fall short of 2 : 1 just if S is 0 or −1.
    """
    w, y = first[:-1], first[-1]
    *shorter, longest = (u for u, _, _ in borders(w))
    if not longest:
        return equal(Coin.NO_BORDER, s, 1 if y == w[-1] else -2)
    if len(shorter[-1]) < len(longest) - 1:
        return Check(Coin.GAP, s, abs(s) >= 2)
    if y != longest[0]:
        return Check(Coin.OTHER_SYMBOL, s, is_run(longest) and s not in (0, -1))
    return Check(Coin.SAME_SYMBOL, s, is_run(longest) and (s == 0 if is_tight(w) else s not in (0, -1)))


def _best_choice(game: Game, first: str) -> Iterator[Check]:
    w, y, k = first[:-1], first[-1], len(first)
    csirik_n, csirik_d = 2 ** (k - 1) + 1, 2 ** (k - 2) + 1
    n, d = game.odds(first, game.symbols.replace(y, "") + w)
    yield Check(Coin.CSIRIKS_ODDS, n / d, (n, d) == (csirik_n, csirik_d))
    n, d = game.odds(first, y + w)
    yield Check(Coin.OTHER_SHIFTED, n / d, (n, d) == (csirik_n - 3, csirik_d - 1))
    for reply in replies_to(first, game.symbols):
        if not reply.endswith(w):
            n, d = game.odds(first, reply)
            yield Check(Coin.OTHER_REPLIES, n / d, n <= csirik_n and d >= csirik_d)


def die(game: Game, first: str) -> Iterator[Check]:
    w, y, k, q = first[:-1], first[-1], len(first), len(game.chances)
    value = Fraction(q, 2 * q - 1)
    if is_run(first):
        wins = game.wins(first, game.symbols.replace(y, "")[0] + w)
        yield Check(Die.RUN, wins, wins >= value)
        return
    yield from _shortfalls(game, first)
    longest, z, _ = borders(w)[-1]
    if longest:
        shortfall = game.shortfall(first, z)
        yield Check(Die.BORDER, shortfall, shortfall > q)
    else:
        shortfall = max(game.shortfall(first, x) for x in game.symbols if x not in (y, z))
        yield Check(Die.NO_BORDER, shortfall, shortfall <= 0)
    best = max(game.wins(first, x + w) for x in game.symbols)
    yield Check(Die.SOME_REPLY, best, best >= value)
    if is_run(first[1:]):
        for reply in replies_to(first, game.symbols):
            n, d = game.odds(first, reply)
            yield Check(Die.NO_MORE, n / d, n <= q ** (k - 1) and d >= q ** (k - 1) - q ** (k - 2))


class Loaded(StrEnum):
    HEADS = "the run of heads concedes 1 − p^k"
    TAILS = "the run of tails concedes 1 − r^k"
    ENDS_IN_TAILS = "the lemma beats a choice that ends in T"
    TWO_TAILS = "the lemma beats a choice with two T's"
    UNLIKELY = "the lemma beats a choice with one T while p^(k−1) < 1/2"
    TAIL_INSIDE = "the run of heads beats a choice with one T inside"
    TAIL_FIRST = "HTH…H beats TH…H"


def loaded(game: Game, first: str) -> Iterator[Check]:
    k, p, r = len(first), game.chances["H"], game.chances["T"]
    if "T" not in first:
        replies = ["T" + first[:-1], *replies_to(first, game.symbols)]
        wins = [game.wins(first, reply) for reply in replies]
        yield Check(Loaded.HEADS, wins[0], wins[0] == max(wins) == 1 - p**k)
    elif "H" not in first:
        yield equal(Loaded.TAILS, game.wins(first, "H" + first[:-1]), 1 - r**k)
    elif first.endswith("T"):
        yield _by_the_lemma(Loaded.ENDS_IN_TAILS, game, first)
    elif first.count("T") > 1:
        yield _by_the_lemma(Loaded.TWO_TAILS, game, first)
    elif p ** (k - 1) < Fraction(1, 2):
        yield _by_the_lemma(Loaded.UNLIKELY, game, first)
    elif first.startswith("H"):
        chance = game.wins(first, "H" * k)
        yield Check(Loaded.TAIL_INSIDE, chance, chance > p ** (k - 1))
    else:
        chance, stated = game.wins(first, "H" + first[:-1]), (1 - r * p ** (k - 2)) / (1 + r)
        yield Check(Loaded.TAIL_FIRST, chance, chance == stated and chance > Fraction(1, 2))


def _by_the_lemma(step: Loaded, game: Game, first: str) -> Check:
    at_once, last = game.chance_of(first), game.chances[first[-1]]
    promised = (1 - at_once) / (last + at_once)
    best = max(n / d for n, d in (game.odds(first, x + first[:-1]) for x in game.symbols))
    return Check(step, best, best >= promised > 1)
