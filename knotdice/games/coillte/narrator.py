"""The moves of Tri na Coillte, in words."""

from knotdice.core.words import counted, possessive
from knotdice.engine.match import Event
from knotdice.engine.moves import Roll
from knotdice.engine.pushing import Push, lane
from knotdice.games.coillte.rules import SIZE, Chase, CoilltePhase, CoillteState, Corner, Step
from knotdice.games.duels.narrator import DuelNarrator
from knotdice.table.history.narrator import MoveDescription, a_face


class CoillteNarrator(DuelNarrator[CoillteState]):
    def tell(self, before: CoillteState, event: Event[CoillteState]) -> MoveDescription:
        move = event.move
        if isinstance(move, Corner):
            return MoveDescription("chose where to start", path=(move.cell,))
        if isinstance(move, Chase):
            return MoveDescription(f"picked {a_face(event.state.chase.top)} as the chase die")
        if isinstance(move, Roll) and before.phase is not CoilltePhase.FIRST_ROLL:
            return MoveDescription(f"rolled the chase, and got {self.faces_rolled(event)}")
        if isinstance(move, Step):
            if not (route := before.reach[move.cell]):
                return MoveDescription("stayed put")
            words = f"took {counted(len(route), 'step')}{', and made the catch' if event.state.ended else ''}"
            return MoveDescription(words, path=(before.tokens[event.seat], *route[:-1]), goes_on=True)
        return super().tell(before, event)

    def effect(self, before: CoillteState, event: Event[CoillteState]) -> str:
        """A token that is pushed off the edge turns up far away, which needs saying."""
        assert isinstance(event.move, Push)
        last = lane(SIZE, event.move.side, event.move.line)[-1]
        if last not in before.tokens:
            return ""
        return (
            f", and {possessive(self.match.players[before.tokens.index(last)].name)} token came round to it"
        )
