"""The moves of Snakes, in words."""

from knotdice.core.faces import FACE_OF
from knotdice.core.messages import Message, figures, msg
from knotdice.core.nouns import a_face, dice
from knotdice.engine.match import Event
from knotdice.engine.moves import Pass, Place, Roll
from knotdice.games.snakes.rules import CHOSEN, Bite, Done, SnakesState
from knotdice.table.history.narrator import MoveDescription, Narrator


class SnakesNarrator(Narrator[SnakesState]):
    """A describer of the moves of Snakes."""

    def is_secret(self, index: int, shown: int) -> bool:
        """A choice is known once everyone has made theirs."""
        log = self.match.log
        seat = log[index].seat
        return super().is_secret(index, shown) and all(
            log[later].state.snakes[seat].status in CHOSEN for later in range(index, shown)
        )

    def describe(self, before: SnakesState, event: Event[SnakesState]) -> MoveDescription:
        die = event.move.die if isinstance(event.move, Place) else None
        return MoveDescription(self._words(before, event), die)

    def _words(self, before: SnakesState, event: Event[SnakesState]) -> Message:
        move, name = event.move, self.mover(event)
        if isinstance(move, Roll):
            return msg("{name} rolled for everyone, in round {number}.", name=name, number=before.round)
        if isinstance(move, Place):
            snake = event.state.snakes[event.seat]
            face, row = a_face(FACE_OF[move.glyph]), figures(snake.distance)
            if snake.ahead is None:
                return msg("{name} capped the snake, in row {row}.", name=name, row=row)
            return msg("{name} added {a_face}, in row {row}.", name=name, a_face=face, row=row)
        if isinstance(move, Bite):
            if lost := before.snakes[event.seat].at_risk:
                return msg("{name} was bitten, and lost {dice}.", name=name, dice=dice(lost))
            return msg("{name} was bitten, and lost nothing.", name=name)
        if isinstance(move, Done):
            return msg("{name} placed no more.", name=name)
        if isinstance(move, Pass):
            return msg("{name} passed.", name=name)
        return msg("{name} chose to roll again.", name=name)
