"""The moves of Tri na Coillte, in words."""

from knotdice.core.words import counted, possessive
from knotdice.engine.match import Event
from knotdice.engine.moves import Roll
from knotdice.engine.pushing import Push, lane
from knotdice.games.coillte.rules import SIZE, Chase, CoillteState, Corner, Phase, Step
from knotdice.games.duels.narrator import DuelNarrator
from knotdice.table.history.narrator import Told, a_face


class CoillteNarrator(DuelNarrator[CoillteState]):
    def tell(self, before: CoillteState, event: Event[CoillteState]) -> Told:
        move = event.move
        if isinstance(move, Corner):
            return Told("chose where to start", path=(move.cell,))
        if isinstance(move, Chase):
            return Told(f"picked {a_face(event.state.chase.top)} as the chase die")
        if isinstance(move, Roll) and before.phase is not Phase.FIRST_ROLL:
            return Told(f"rolled the chase, and got {self.faces_rolled(event)}")
        if isinstance(move, Step):
            if not (route := before.reach[move.cell]):
                return Told("stayed put")
            words = f"took {counted(len(route), 'step')}{', and made the catch' if event.state.ended else ''}"
            return Told(words, path=(before.tokens[event.seat], *route[:-1]), goes_on=True)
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
