"""The moves that the duels share, in words."""

from knotdice.core.faces import Side
from knotdice.engine.match import Event
from knotdice.engine.pushing import Push, lane
from knotdice.games.duels.rules import AgreeDraw, Resign, S
from knotdice.table.history.narrator import MoveDescription, Narrator, a_face

_WAY = {Side.N: "down", Side.E: "left along", Side.S: "up", Side.W: "right along"}


class DuelNarrator(Narrator[S]):
    def tell(self, before: S, event: Event[S]) -> MoveDescription:
        move = event.move
        if isinstance(move, Push):
            cell = lane(before.grid.size, move.side, move.line)[0]
            die = event.state.grid.placed.get(cell)
            line = f"{'column' if move.side in (Side.N, Side.S) else 'row'} {move.line + 1}"
            words = f"pushed {a_face(move.glyph)} {_WAY[move.side]} {line}{self.effect(before, event)}"
            return MoveDescription(words, die and die.number, (cell, move.side))
        if isinstance(move, Resign | AgreeDraw):
            return MoveDescription("resigned" if isinstance(move, Resign) else "agreed a draw")
        return super().tell(before, event)

    def effect(self, before: S, event: Event[S]) -> str:
        """What a push did, to follow its words."""
        return ""
