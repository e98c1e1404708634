"""The moves of Kells and its campaigns, in words."""

from knotdice.core.faces import FACE_OF
from knotdice.core.messages import msg
from knotdice.core.nouns import a_face, open_ends
from knotdice.engine.match import Event
from knotdice.engine.moves import Draw, NextRound, Place, Reroll
from knotdice.games.illumination.campaign import Campaign, Close
from knotdice.games.illumination.rules import Discard, Illumination, IlluminationState
from knotdice.table.history.narrator import MoveDescription, Narrator


class IlluminationNarrator(Narrator[IlluminationState]):
    """The narrator of all three games."""

    def describe(self, before: IlluminationState, event: Event[IlluminationState]) -> MoveDescription:
        game, move, board = self.match.game, event.move, event.state.page.board
        assert isinstance(game, Illumination)
        name = self.mover(event)
        if isinstance(move, Place):
            face, ends = a_face(FACE_OF[move.glyph]), open_ends(len(board.open_ends))
            if any(move.cell in design for design in board.complete_designs):
                words = msg("{name} placed {a_face}, closing a knot.", name=name, a_face=face)
            elif self.match.least_help.keeps_books:
                words = msg("{name} placed {a_face}, leaving {ends}.", name=name, a_face=face, ends=ends)
            else:
                return super().describe(before, event)
            return MoveDescription(words, move.die)
        if isinstance(game, Campaign) and isinstance(move, NextRound):
            return MoveDescription(game.words.began_page(name), clears=True)
        if isinstance(game, Campaign) and isinstance(move, Close):
            return MoveDescription(game.words.finished_by(name), clears=True)
        if game.rule.upright:  # A wall has no use for the top face.
            if isinstance(move, Draw):
                return MoveDescription(msg("{name} rolled a die.", name=name))
            if isinstance(move, Reroll):
                return MoveDescription(msg("{name} rerolled a die.", name=name))
            if isinstance(move, Discard):
                return MoveDescription(msg("{name} discarded a die.", name=name), move.die)
        if isinstance(move, Discard):
            face = a_face(FACE_OF[self.die(before, move.die).top])
            return MoveDescription(msg("{name} discarded {a_face}.", name=name, a_face=face), move.die)
        return super().describe(before, event)
