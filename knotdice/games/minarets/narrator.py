"""The moves of Minarets, in words."""

from knotdice.core.faces import FACE_OF
from knotdice.core.messages import msg_of
from knotdice.core.nouns import a_face
from knotdice.engine.match import Event
from knotdice.games.minarets.picture import LETTERS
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
        mover, face, letter = self.mover(event), a_face(FACE_OF[move.glyph]), LETTERS[move.building]
        if owner == event.seat:
            words = msg_of(
                mover,
                "{name} added {a_face} to {letter}, from their own pool.",
                "{name} added {a_face} to {letter}, from {whose} own pool.",
                a_face=face,
                letter=letter,
            )
        else:
            words = msg_of(
                self.match.players[owner].name,
                "{mover} added {a_face} to {letter}, from {name}'s pool.",
                "{mover} added {a_face} to {letter}, from {whose} pool.",
                mover=mover,
                a_face=face,
                letter=letter,
            )
        return MoveDescription(words, move.die)
