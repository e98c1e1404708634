"""The moves of Kells and its campaigns, in words."""

from knotdice.core.words import counted
from knotdice.engine.match import Event
from knotdice.engine.moves import Draw, NextRound, Place, Reroll
from knotdice.games.illumination.campaign import Campaign, Close
from knotdice.games.illumination.rules import Discard, Illumination, IlluminationState
from knotdice.table.history.narrator import MoveDescription, Narrator, a_face


class IlluminationNarrator(Narrator[IlluminationState]):
    def tell(self, before: IlluminationState, event: Event[IlluminationState]) -> MoveDescription:
        game, move, board = self.match.game, event.move, event.state.page.board
        assert isinstance(game, Illumination)
        if isinstance(move, Place):
            closes = any(move.cell in design for design in board.complete_designs)
            effect = "closing a knot" if closes else f"leaving {counted(len(board.open_ends), 'open end')}"
            return MoveDescription(f"placed {a_face(move.glyph)}, {effect}", move.die)
        if isinstance(move, Discard):
            what = "a die" if game.rule.upright else a_face(self.die(before, move.die).top)
            return MoveDescription(f"discarded {what}", move.die)
        if isinstance(game, Campaign) and isinstance(move, NextRound | Close):
            words = f"finished the {game.whole}" if isinstance(move, Close) else f"began a new {game.part}"
            return MoveDescription(words, clears=True)
        if game.rule.upright and isinstance(move, Draw | Reroll):  # A wall has no use for the top face.
            return MoveDescription("rolled a die" if isinstance(move, Draw) else "rerolled a die")
        return super().tell(before, event)
