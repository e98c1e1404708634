"""The moves of Snakes, in words."""

from knotdice.core.words import dice
from knotdice.engine.match import Event
from knotdice.engine.moves import Pass, Place, Roll
from knotdice.games.snakes.rules import CHOSEN, Bite, Done, SnakesState
from knotdice.table.history.narrator import MoveDescription, Narrator, a_face


class SnakesNarrator(Narrator[SnakesState]):
    def is_secret(self, index: int, shown: int) -> bool:
        """A choice is known once everyone has made theirs."""
        log = self.match.log
        seat = log[index].seat
        return super().is_secret(index, shown) and all(
            log[later].state.snakes[seat].status in CHOSEN for later in range(index, shown)
        )

    def tell(self, before: SnakesState, event: Event[SnakesState]) -> MoveDescription:
        move, was, snake = event.move, before.snakes[event.seat], event.state.snakes[event.seat]
        if isinstance(move, Roll):
            return MoveDescription(f"rolled for everyone, in round {before.round}")
        if isinstance(move, Place):
            what = "capped the snake" if snake.ahead is None else f"added {a_face(move.glyph)}"
            return MoveDescription(f"{what}, in row {snake.distance}".replace("row -", "row −"), move.die)
        if isinstance(move, Bite):
            return MoveDescription(f"was bitten, and lost {dice(was.at_risk) if was.at_risk else 'nothing'}")
        if isinstance(move, Done):
            return MoveDescription("placed no more")
        return MoveDescription("passed" if isinstance(move, Pass) else "chose to roll again")
