"""Find the optimal strategies when both choose at once, by exact linear programming.

The game is fair, so a strategy is optimal exactly when no pattern beats it.
"""

from fractions import Fraction
from itertools import combinations, count

from flint import fmpq, fmpq_mat

from smallgames.games.penney.solve.leading import second_wins
from smallgames.games.penney.variants.questions import Mixed, Strategies, in_order
from smallgames.games.penney.variants.rules import HALF, choices
from smallgames.methods.progress import track

Vector = list[fmpq]


def strategies(point: Mixed) -> Strategies:
    patterns = choices(point.length)
    edges = [[_edge(a, b, point.p) for b in patterns] for a in track(patterns, "patterns")]
    used = _usable(edges)
    usable = [patterns[index] for index in used]
    rows = [[row[index] for index in used] for row in edges]
    corners = []
    # An optimal strategy is level with each usable pattern, and no worse than level with the rest.
    for ray in extreme_rays([rows[index] for index in used], rows):
        total = sum(ray)
        shares = zip(usable, (weight / total for weight in ray), strict=True)
        corners.append({pattern: Fraction(int(x.p), int(x.q)) for pattern, x in shares if x})
    mean = {pattern: sum(corner.get(pattern, 0) for corner in corners) / len(corners) for pattern in usable}
    return Strategies(strategy=mean, usable=usable, usable_count=len(usable), corners=in_order(corners))


def _edge(a: str, b: str, p: Fraction) -> fmpq:
    """Return the chance that b beats a, less a half."""
    return fmpq(*(second_wins(a, b, p) - HALF).as_integer_ratio()) if a != b else fmpq(0)


def _usable(edges: list[Vector]) -> list[int]:
    """Find the patterns that some optimal strategy uses, from an optimal one that beats all the others."""
    used_or_beaten = [[edge + (a == b) for b, edge in enumerate(row)] for a, row in enumerate(edges)]
    weights = least_point(edges + used_or_beaten, [0] * len(edges) + [1] * len(edges))
    return [index for index, weight in enumerate(weights) if weight]


def dot(one: Vector, other: Vector) -> fmpq:
    return sum((a * b for a, b in zip(one, other, strict=True)), fmpq(0))


def _units(size: int) -> list[Vector]:
    return [[fmpq(int(i == j)) for j in range(size)] for i in range(size)]


def least_point(rows: list[Vector], floors: list[int]) -> Vector:
    """Find an x ≥ 0 of least sum with rows · x ≥ floors, by the dual simplex method. There must be one."""
    size = len(rows[0])
    rows = _units(size) + rows
    floors = [0] * size + floors
    matrix, bounds = fmpq_mat(rows), fmpq_mat([[floor] for floor in floors])
    tight = list(range(size))
    stalled = False
    for _ in track(count(), "pivots"):
        basis = fmpq_mat([rows[row] for row in tight])
        x = basis.solve(fmpq_mat([[floors[row]] for row in tight]))
        slacks = (matrix * x - bounds).entries()
        broken = [row for row, slack in enumerate(slacks) if slack < 0]
        if not broken:
            break
        # The worst row is quicker, but only Bland's rule, the first row, is sure not to go round in a circle.
        enter = broken[0] if stalled else min(broken, key=lambda row: slacks[row])
        # For each tight row, its price and how fast that falls as the new row comes in.
        duals = basis.transpose().solve(fmpq_mat([[1, term] for term in rows[enter]])).tolist()
        step, leave = min(
            (price / rate, row) for row, (price, rate) in zip(tight, duals, strict=True) if rate > 0
        )
        tight[tight.index(leave)] = enter
        stalled = step == 0
    return list(x.entries())


def extreme_rays(equations: list[Vector], inequalities: list[Vector]) -> list[Vector]:
    """Find the edges of the cone x ≥ 0, equations · x = 0, inequalities · x ≥ 0, by double description."""
    size = len(equations[0])
    reduced, rank = fmpq_mat(equations).rref()
    # Each equation now gives one coordinate, its first that is not zero, from the free ones.
    pivots = {next(j for j in range(size) if row[j]): row for row in reduced.tolist()[:rank]}
    free = [j for j in range(size) if j not in pivots]
    units = _units(size)
    # Start from the cone in which only the free coordinates must be non-negative, and cut it down.
    rays = [[-pivots[j][i] if j in pivots else units[i][j] for j in range(size)] for i in free]
    cuts = [units[i] for i in free]
    for cut in [*(units[j] for j in pivots), *inequalities]:
        if any(dot(cut, ray) < 0 for ray in rays):
            rays = _cut_down(rays, cuts, cut)
            cuts.append(cut)
    return rays


def _cut_down(rays: list[Vector], earlier_cuts: list[Vector], cut: Vector) -> list[Vector]:
    """Keep the rays on the right side, and add one wherever the cut passes between two neighbours."""
    heights = [dot(cut, ray) for ray in rays]
    kept = [ray for ray, height in zip(rays, heights, strict=True) if height >= 0]
    faces = [{index for index, old in enumerate(earlier_cuts) if dot(old, ray) == 0} for ray in rays]
    for i, j in combinations(range(len(rays)), 2):
        shared = faces[i] & faces[j]
        # No third ray lies on every face that neighbours share.
        are_neighbours = sum(shared <= face for face in faces) == 2
        if are_neighbours and heights[i] * heights[j] < 0:
            pairs = zip(rays[i], rays[j], strict=True)
            kept.append([abs(heights[j]) * a + abs(heights[i]) * b for a, b in pairs])
    return kept
