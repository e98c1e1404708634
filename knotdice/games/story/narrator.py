"""The moves of the Story, in words."""

from knotdice.engine.match import Event
from knotdice.engine.moves import Place
from knotdice.games.story.rules import Conclude, RollDice, StoryState
from knotdice.table.history.narrator import MoveDescription, Narrator, a_face


class StoryNarrator(Narrator[StoryState]):
    def tell(self, before: StoryState, event: Event[StoryState]) -> MoveDescription:
        move = event.move
        if isinstance(move, RollDice):
            return MoveDescription(f"rolled {self.faces_rolled(event)}")
        assert isinstance(move, Place)
        ends = isinstance(move, Conclude) or before.in_epilogue
        what = "ended the tale" if ends else f"began part {len(event.state.tellers)}"
        return MoveDescription(f"{what} with {a_face(move.glyph)}", move.die)
