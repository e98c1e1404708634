"""The moves of Minarets, in words."""

from knotdice.core.faces import FACE_OF
from knotdice.core.messages import msg_of
from knotdice.core.nouns import a_face
from knotdice.engine.match import Event
from knotdice.games.minarets.builders import partner
from knotdice.games.minarets.rules import AddToBuilding, MinaretsState
from knotdice.table.history.narrator import MoveDescription, Narrator


class MinaretsNarrator(Narrator[MinaretsState]):
    """The narrator of Minarets, which says whose pool each die came from."""

    def describe(self, before: MinaretsState, event: Event[MinaretsState]) -> MoveDescription:
        move = event.move
        if not isinstance(move, AddToBuilding):
            return super().describe(before, event)
        owner = before.owner(move.die)
        assert owner is not None
        mover, face = self.mover(event), a_face(FACE_OF[move.glyph])
        other = partner(self.match, move.building, event.seat)
        if owner == event.seat:
            words = msg_of(
                mover,
                "{name} built with {partner}: {a_face} from their own pool.",
                "{name} built with {partner}: {a_face} from {whose} own pool.",
                a_face=face,
                partner=other,
            )
        else:
            words = msg_of(
                self.match.players[owner].name,
                "{mover} built with {partner}: {a_face} from {name}'s pool.",
                "{mover} built with {partner}: {a_face} from {whose} pool.",
                mover=mover,
                a_face=face,
                partner=other,
            )
        return MoveDescription(words, move.die)
