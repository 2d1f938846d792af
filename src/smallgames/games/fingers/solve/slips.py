"""Find the chances of players who slip: at one rate by a Markov chain, and at all rates by determinants."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from math import lcm, prod

from flint import fmpq, fmpz, fmpz_mat, fmpz_poly, nmod_mat, nmod_poly

from smallgames.games.fingers.questions import RATE_STEPS, Among, EverySlip, Fingers, Lead, Leaders, Slipping
from smallgames.games.fingers.rules import START, Outcome, Position, Rules, merit
from smallgames.methods.chains import absorb

#: A state of the chain: a position, and the seat of its mover.
State = tuple[Position, int]
Matrix = list[list[int]]


def choices(
    rules: Rules, among: Among, table: Mapping[Position, Outcome], position: Position
) -> tuple[list[Position], list[Position]]:
    """List the next positions that a player picks among: if they slip, and if they take care."""
    named = [after for _, after in rules.moves(position)]
    options = rules.successors(position) if among == "positions" else named
    top = max((merit(table[after]) for after in options), default=None)
    best = [after for after in options if merit(table[after]) == top]
    mistakes = [after for after in options if after not in best]
    return (mistakes if among == "mistakes" and mistakes else options), best


def chances(point: Fingers, slip: Fraction, table: Mapping[Position, Outcome]) -> Slipping:
    def step(state: State) -> Iterator[tuple[State, Fraction]]:
        position, mover = state
        options, best = choices(point.rules, point.random, table, position)
        for after in options:
            yield (after, 1 - mover), slip / len(options)
        for after in best:
            yield (after, 1 - mover), (1 - slip) / len(best)

    ends = absorb((point.start, 0), step)
    chance = [Fraction(0), Fraction(0)]
    for (position, mover), share in ends.chances.items():
        winner = mover if point.rules.ending(position) == "win" else 1 - mover
        chance[winner] += share
    return Slipping(chance=chance, endless=ends.endless, mean_plies=ends.mean)


def lead(point: EverySlip, table: Mapping[Position, Outcome]) -> Lead:
    """Find the second player's lead at every rate of slips, by Cramer's rule.

    The mover's lead in a position is minus the mean of the leads in the next ones. With x for the odds of a
    slip, these equations have the matrix `careful + x · slipping`.
    """
    rules = point.rules
    column = {position: index for index, position in enumerate(_going_on(rules))}

    # Each row ends in its constant term, and says that its terms add up to 0.
    careful: Matrix = []
    slipping: Matrix = []
    for position in column:
        options, best = choices(rules, point.random, table, position)
        scale = lcm(len(options), len(best))
        for matrix, picks in (careful, best), (slipping, options):
            row = [0] * (len(column) + 1)
            row[column[position]] = scale
            for after in picks:
                if after in column:
                    row[column[after]] += scale // len(picks)
                else:
                    row[-1] -= scale // len(picks)  # with two fists the lead is −1
            matrix.append(row)

    # The constants in place of the start's column give the second player's lead. Adding twice that column
    # gives the lead plus 2 instead, which is never 0, as `_determinant` requires.
    def plain(matrix: Matrix) -> Matrix:
        return [row[:-1] for row in matrix]

    def with_constants(matrix: Matrix) -> Matrix:
        return [[row[-1] + 2 * row[0], *row[1:-1]] for row in matrix]

    denominator = _determinant(plain(careful), plain(slipping))
    numerator = _determinant(with_constants(careful), with_constants(slipping)) - 2 * denominator
    common = numerator.gcd(denominator)
    return Lead(
        equations=len(column),
        numerator=[int(each) for each in (numerator // common).coeffs()],
        denominator=[int(each) for each in (denominator // common).coeffs()],
    )


def leaders(lead: Lead) -> Leaders:
    """Place the changes of the lead at the numerator's positive roots, which FLINT encloses rigorously."""
    numerator = fmpz_poly(lead.numerator)
    roots = [root.real for root, _ in numerator.complex_roots() if root.imag == 0 and root.real > 0]
    steps = sorted(int((odds / (1 + odds) * RATE_STEPS).floor().unique_fmpz()) for odds in roots)
    # The denominator is positive, so the numerator's sign says who leads: before each change, and at the end.
    signs = [numerator(fmpq(step, RATE_STEPS - step)) for step in steps] + [numerator.leading_coefficient()]
    return Leaders(
        **dict(lead),
        changes=[(Fraction(step, RATE_STEPS), Fraction(step + 1, RATE_STEPS)) for step in steps],
        leaders=["second" if sign > 0 else "first" for sign in signs],
    )


def _going_on(rules: Rules) -> list[Position]:
    """List the positions with a move that play can reach, the start first."""
    found = [START]
    for position in found:
        found += [after for after in rules.successors(position) if after not in found and after[0]]
    return found


def _determinant(constant: Matrix, linear: Matrix) -> fmpz_poly:
    """Find det(A + xB) from its remainders by many primes. M = A + B must be invertible.

    With y = x − 1 it is det M · det(1 + yB / M), and the second factor is the characteristic polynomial of
    −B / M with its coefficients reversed.
    """
    # No coefficient is larger than the product of the rows' absolute sums.
    bound = prod(sum(map(abs, one + other)) for one, other in zip(constant, linear, strict=True))
    b = fmpz_mat(linear)
    m = fmpz_mat(constant) + b
    coefficients, modulus = [0] * (len(constant) + 1), 1
    for prime in _primes():
        m_mod, b_mod = nmod_mat(m, prime), nmod_mat(b, prime)
        in_y = m_mod.solve(-b_mod).charpoly().reverse() * m_mod.det()
        in_x = in_y.compose(nmod_poly([-1, 1], prime))
        # The Chinese remainder theorem: add the multiple of the modulus that gives the new residue.
        inverse = pow(modulus, -1, prime)
        for power, known in enumerate(coefficients):
            coefficients[power] += modulus * ((int(in_x[power]) - known) * inverse % prime)
        modulus *= prime
        if modulus > 2 * bound:
            break
    return fmpz_poly([each - modulus if each > bound else each for each in coefficients])


def _primes() -> Iterator[int]:
    return (number for number in range(2**59 - 1, 2, -2) if fmpz(number).is_prime())
