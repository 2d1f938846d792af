"""Check the chances of players who slip, by three equations for each position. No state names a seat.

- The chance that the game ends is the mean of that chance in the next positions. It is 1 at an end.
- The plies left are one more than their mean in the next positions. They are 0 at an end.
- The mover's lead, their chance less the opponent's, is minus its mean in the next positions, since the
  seats swap. It is −1 at an end that the mover has lost, and 1 at one that they have won.

Where no end can be reached, the first and the last are 0. From every other position some run of moves ends
the game, so each set of equations has only one solution.
"""

from collections import Counter
from fractions import Fraction
from math import gcd

from flint import fmpz_mat

from smallgames.games.fingers.questions import Fingers, Slipping
from smallgames.games.fingers.rules import Position
from smallgames.games.fingers.verify.stages import Picks, picks
from smallgames.study.errors import Disagreement

#: For each position, whole numbers in proportion to the chances of the next positions.
Weights = dict[Position, Counter[Position]]
#: The mover's lead where the game is over. Where it is not, the lead is an unknown and no constant.
LEAD_AT = {"win": 1, "loss": -1, None: 0}


def chances(point: Fingers, slip: Fraction) -> Slipping:
    rules, start = point.rules, point.start
    going_on = picks(rules, start, point.random, always_slips=slip == 1)
    weights = {position: _weights(each, slip) for position, each in going_on.items()}
    if start in weights:
        to_any = [row.total() for row in weights.values()]
        to_an_end = [sum(row[after] for after in row if rules.ending(after)) for row in weights.values()]
        ends, plies = _worth(start, weights, +1, [to_an_end, to_any])
        lead_from_ends = [
            -sum(weight * LEAD_AT[rules.ending(after)] for after, weight in row.items())
            for row in weights.values()
        ]
        (lead,) = _worth(start, weights, -1, [lead_from_ends])
    else:
        ends, plies = Fraction(1 if rules.ending(start) else 0), Fraction(0)
        lead = Fraction(LEAD_AT[rules.ending(start)])
    return Slipping(
        chance=[(ends + lead) / 2, (ends - lead) / 2],
        endless=1 - ends,
        mean_plies=plies if ends == 1 else None,
    )


def _weights(options: Picks, slip: Fraction) -> Counter[Position]:
    slips, takes_care = slip.numerator, slip.denominator - slip.numerator
    weights: Counter[Position] = Counter()
    for after in options.slipping:
        weights[after] += slips * len(options.careful)
    for after in options.careful:
        weights[after] += takes_care * len(options.slipping)
    common = gcd(*weights.values())
    return Counter({after: weight // common for after, weight in weights.items()})


def _worth(start: Position, weights: Weights, sign: int, constants: list[list[int]]) -> list[Fraction]:
    """Find v(start) for each list of constants: total weight · v(p) = sign · Σ weight · v(next) + constant.

    FLINT only proposes a solution. It counts once it has been put back into every equation.
    """
    index = {position: number for number, position in enumerate(weights)}
    equations = [
        [(index[position], row.total())]
        + [(index[after], -sign * weight) for after, weight in row.items() if after in index]
        for position, row in weights.items()
    ]
    worth = []
    for wanted, (numerators, denominator) in zip(constants, _proposed(equations, constants), strict=True):
        for terms, constant in zip(equations, wanted, strict=True):
            if sum(factor * numerators[unknown] for unknown, factor in terms) != constant * denominator:
                raise Disagreement("the chances of the players who slip do not satisfy their equations")
        worth.append(Fraction(numerators[index[start]], denominator))
    return worth


def _proposed(
    equations: list[list[tuple[int, int]]], constants: list[list[int]]
) -> list[tuple[list[int], int]]:
    """Ask FLINT for the unknowns, as numerators over one denominator, for each list of constants."""
    matrix = fmpz_mat(len(equations), len(equations))
    for row, terms in enumerate(equations):
        for unknown, factor in terms:
            matrix[row, unknown] += factor
    numerators, denominator = matrix.solve(fmpz_mat(constants).transpose()).numer_denom()
    return [([int(each) for each in column], int(denominator)) for column in numerators.transpose().tolist()]
