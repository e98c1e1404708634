"""The moves that the duels share, in words."""

from knotdice.core.faces import Side
from knotdice.engine.match import Event
from knotdice.engine.pushing import Push, lane
from knotdice.games.duels.rules import AgreeDraw, Resign, S
from knotdice.table.history.narrator import Narrator, Told, a_face

_FROM = {Side.N: "the top", Side.E: "the right", Side.S: "the bottom", Side.W: "the left"}


class DuelNarrator(Narrator[S]):
    def tell(self, before: S, event: Event[S]) -> Told:
        move = event.move
        if isinstance(move, Push):
            cell = lane(before.grid.size, move.side, move.line)[0]
            die = event.state.grid.placed.get(cell)
            words = f"pushed {a_face(move.glyph)} in from {_FROM[move.side]}{self.effect(before, event)}"
            return Told(words, die and die.number, (cell, move.side))
        if isinstance(move, Resign | AgreeDraw):
            return Told("resigned" if isinstance(move, Resign) else "agreed a draw")
        return super().tell(before, event)

    def effect(self, before: S, event: Event[S]) -> str:
        """What a push did, to follow its words."""
        return ""
