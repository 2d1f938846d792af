"""List every play with its chain's answer, and strike out those that a player would turn away from."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import combinations, permutations

from smallgames.games.penney.variants.questions import LikelyPlay, Outcome, Play, Three
from smallgames.games.penney.variants.rules import SEATS, Ties, choices
from smallgames.games.penney.verify.chain import play

Chosen = tuple[str, ...]
Races = dict[Chosen, list[Fraction]]


def outcome(point: Three, table: Mapping[Three, Outcome]) -> Outcome:
    races = _races(point.length, point.p)
    plays = dict.fromkeys(races, Fraction(1))  # under the rule for ties, with their chances
    possible = list(races)  # under some rule without chance
    seats = range(len(SEATS))
    for seat in reversed(seats):
        plays = _picked(plays, races, seat, point.ties)
        possible = _defensible(possible, races, seat)
    return Outcome(
        win=[sum(chance * races[chosen][seat] for chosen, chance in plays.items()) for seat in seats],
        plays=[LikelyPlay(patterns=list(each), win=races[each], chance=plays[each]) for each in plays],
        lowest=[min(races[chosen][seat] for chosen in possible) for seat in seats],
        highest=[max(races[chosen][seat] for chosen in possible) for seat in seats],
        possible=[Play(patterns=list(chosen), win=races[chosen]) for chosen in possible],
    )


@lru_cache(maxsize=1)  # neighbouring rows often differ only in the rule for ties
def _races(length: int, p: Fraction) -> Races:
    races = {}
    for trio in combinations(choices(length), len(SEATS)):
        chances = play(trio, p).chances
        races.update({chosen: [chances[pattern] for pattern in chosen] for chosen in permutations(trio)})
    return dict(sorted(races.items()))


def _picked(plays: dict[Chosen, Fraction], races: Races, seat: int, ties: Ties) -> dict[Chosen, Fraction]:
    """Keep the plays that this seat picks, each with its chance given the choices before."""
    worth: dict[Chosen, dict[str, Fraction]] = defaultdict(lambda: defaultdict(Fraction))
    for chosen, chance in plays.items():
        worth[chosen[:seat]][chosen[seat]] += chance * races[chosen][seat]
    picks = {}
    for before, options in worth.items():
        most = max(options.values())
        best = [pattern for pattern in options if options[pattern] == most]
        picks[before] = best if ties == "even" else [min(best)]
    return {
        chosen: chance / len(picks[chosen[:seat]])
        for chosen, chance in plays.items()
        if chosen[seat] in picks[chosen[:seat]]
    }


def _defensible(possible: list[Chosen], races: Races, seat: int) -> list[Chosen]:
    """Keep a play if each other choice at this seat has a sequel that is no better for the chooser."""
    sequels: dict[Chosen, dict[str, list[Fraction]]] = defaultdict(lambda: defaultdict(list))
    for chosen in possible:
        sequels[chosen[:seat]][chosen[seat]].append(races[chosen][seat])
    return [
        chosen
        for chosen in possible
        if all(min(wins) <= races[chosen][seat] for wins in sequels[chosen[:seat]].values())
    ]
