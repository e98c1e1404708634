"""The moves of the Story, in words."""

from knotdice.core.faces import FACE_OF
from knotdice.core.messages import msg
from knotdice.core.nouns import a_face
from knotdice.engine.match import Event
from knotdice.engine.moves import Place
from knotdice.games.story.rules import Conclude, RollDice, StoryState
from knotdice.table.history.narrator import MoveDescription, Narrator


class StoryNarrator(Narrator[StoryState]):
    """The narrator of its rolls and parts."""

    def describe(self, before: StoryState, event: Event[StoryState]) -> MoveDescription:
        move, name = event.move, self.mover(event)
        if isinstance(move, RollDice):
            return MoveDescription(msg("{name} rolled {faces}.", name=name, faces=self.faces_rolled(event)))
        assert isinstance(move, Place)
        face, part = a_face(FACE_OF[move.glyph]), len(event.state.tellers)
        if isinstance(move, Conclude) or before.in_epilogue:
            return MoveDescription(msg("{name} ended the tale with {face}.", name=name, face=face), move.die)
        words = msg("{name} began part {number} with {face}.", name=name, number=part, face=face)
        return MoveDescription(words, move.die)
