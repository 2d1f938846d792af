"""Judge the tips and find a short card, by looking up each of a pupil's moves in the solved table."""

from collections.abc import Mapping, Sequence
from functools import cache, partial
from graphlib import CycleError, TopologicalSorter

from smallgames.games.fingers.questions import Strategy
from smallgames.games.fingers.rules import START, Advice, Outcome, Position, Rank, Rules, name

#: From each position that the pupil can be faced with, the positions that they may hand over.
Play = dict[Position, list[Position]]
FIRST, SECOND = 1, 2
#: The value of the start at which each seat is lost.
LOST_AT = {FIRST: "loss", SECOND: "win"}


def strategy(rules: Rules, table: Mapping[Position, Outcome]) -> Strategy:
    pupil = Pupil(rules, table)
    tips = pupil.play(pupil.advice.tips, pupil.seats)
    return Strategy(
        value=pupil.value,
        tips_hold=pupil.is_sound(tips),
        tips_meet=len(tips),
        card=[name(position) for position in pupil.short_card()],
        seat_meets=[len(pupil.play(pupil.advice.tips, pupil.seats & {seat})) for seat in (FIRST, SECOND)],
    )


class Pupil:
    """A player who follows a strategy, in every seat that is not lost and against any opponent."""

    def __init__(self, rules: Rules, table: Mapping[Position, Outcome]) -> None:
        self.table, self.value = table, table[START][0]
        self.advice = Advice(rules)
        self.successors = self.advice.replies
        self.seats = {seat for seat in (FIRST, SECOND) if self.value != LOST_AT[seat]}

    def play(self, rank: Rank, seats: set[int]) -> Play:
        rank = cache(rank)
        first_faced = {FIRST: [START], SECOND: self.successors[START]}
        waiting = [position for seat in seats for position in first_faced[seat]]
        play = Play()
        while waiting:
            position = waiting.pop()
            if position not in play:
                options = self.successors[position]
                best = max(map(rank, options), default=None)
                play[position] = [after for after in options if rank(after) == best]
                waiting += self._faced_next(play[position])
        return play

    def is_sound(self, play: Play) -> bool:
        """Check that no move worsens the pupil's result, and that a won game cannot go round in circles."""
        handed_over = {self.table[after][0] for options in play.values() for after in options}
        if self.value == "draw":
            return "win" not in handed_over
        try:
            TopologicalSorter({faced: self._faced_next(play[faced]) for faced in play}).prepare()
        except CycleError:
            return False
        return handed_over == {"loss"}

    def short_card(self) -> list[Position]:
        """List the lost positions, quickest first. From the end, strike out each that can be spared."""
        lost = [position for position, (value, plies) in self.table.items() if value == "loss" and plies]
        card = sorted(lost, key=lambda position: (self.table[position][1], position))
        for position in card[::-1]:
            shorter = [other for other in card if other != position]
            if self.is_sound(self._with_card(shorter)):
                card = shorter
        return card

    def _with_card(self, card: Sequence[Position]) -> Play:
        order = {position: index for index, position in enumerate(card)}
        return self.play(partial(self.advice.card, order), self.seats)

    def _faced_next(self, handed_over: list[Position]) -> list[Position]:
        return [reply for after in handed_over for reply in self.successors[after]]
