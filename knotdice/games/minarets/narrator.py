"""The moves of Minarets, in words."""

from knotdice.core.words import own, possessive
from knotdice.engine.match import Event
from knotdice.games.minarets.picture import LETTERS
from knotdice.games.minarets.rules import AddToBuilding, MinaretsState
from knotdice.table.history.narrator import MoveDescription, Narrator, a_face


class MinaretsNarrator(Narrator[MinaretsState]):
    def tell(self, before: MinaretsState, event: Event[MinaretsState]) -> MoveDescription:
        move = event.move
        if not isinstance(move, AddToBuilding):
            return super().tell(before, event)
        owner = before.owner(move.die)
        assert owner is not None
        name = self.match.players[owner].name
        whose = own(name) if owner == event.seat else possessive(name)
        return MoveDescription(
            f"added {a_face(move.glyph)} to {LETTERS[move.building]}, from {whose} pool", move.die
        )
