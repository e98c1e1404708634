"""The end of Snakes."""

from itertools import pairwise

from knotdice.core.messages import Message, Text, msg, msg_n, sentences
from knotdice.core.nouns import dice
from knotdice.games.snakes.nouns import rows
from knotdice.games.snakes.rules import ROUNDS, Bite, SnakesState, Status
from knotdice.stage.layout import CLEAR, Layout
from knotdice.table.endings.ending import Ending, ScoreLine, lit_knotwork


class SnakesEnding(Ending[SnakesState]):
    """The ending of Snakes, which counts the rows of each round."""

    def amount(self, score: int) -> Message:
        return rows(score)

    def unit(self, score: int) -> Message:
        # For translators: it stands under a large number.
        return msg_n("row", "rows", score)

    def reasons(self, seat: int) -> list[ScoreLine]:
        # A move belongs to the round of the state before it, and the last of each round gives its distance.
        states = (self.match.first_state, *(event.state for event in self.match.log))
        reached = {before.round: after.snakes[seat].distance for before, after in pairwise(states)}
        return [
            ScoreLine(msg("Round {number}", number=number), distance - reached.get(number - 1, 0))
            for number, distance in reached.items()
        ]

    def setback(self, seat: int) -> Text:
        states = (self.match.first_state, *(event.state for event in self.match.log))
        moves = list(zip(states, self.match.log, strict=False))
        bites = [
            before.snakes[seat].at_risk
            for before, event in moves
            if event.seat == seat and event.move == Bite()
        ]
        caps = (before.round for before, event in moves if event.state.snakes[seat].status is Status.CAPPED)
        capped = next(caps, ROUNDS)
        if capped < ROUNDS:
            why = msg("The snake was capped, and sat out from round {number}.", number=capped + 1)
        elif sum(bites):
            why = msg_n(
                "{count} bite took {dice}: pass sooner when much is at risk.",
                "{count} bites took {dice}: pass sooner when much is at risk.",
                len(bites),
                dice=dice(sum(bites)),
            )
        else:
            why = msg("No bite took a die, so there was room to roll again more often.")
        return sentences(super().setback(seat), why)

    def decorate(self, layout: Layout) -> None:
        for seat in self.outcome.winners:
            snake = self.state.snakes[seat]
            numbers = {cell: die.number for cell, die in snake.body}
            layout.change_dice(numbers.values(), tint=CLEAR)
            layout.lights += lit_knotwork(snake.board, numbers, numbers, self.glow(seat))
