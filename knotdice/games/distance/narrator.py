"""The moves of Distance, in words."""

from knotdice.core.words import counted
from knotdice.engine.match import Event
from knotdice.engine.moves import NextRound, Pass
from knotdice.games.distance.journeys import landing
from knotdice.games.distance.rules import Distance, DistanceState, Travel
from knotdice.table.history.narrator import MoveDescription, Narrator, a_face


class DistanceNarrator(Narrator[DistanceState]):
    def tell(self, before: DistanceState, event: Event[DistanceState]) -> MoveDescription:
        game, move, seat = self.match.game, event.move, event.seat
        assert isinstance(game, Distance)
        if isinstance(move, Travel):
            bounces = tuple(map(landing, game.travels(before)[move][:-1]))
            how = f", with {counted(len(bounces), 'bounce')}" if bounces else ""
            words = f"moved a child{how}: now {len(event.state.chain(seat))} apart"
            # The ring goes where it arrived, since the other child may still be where it set out.
            return MoveDescription(
                words, path=(move.cell, before.children[seat][move.child], *bounces), goes_on=True
            )
        if isinstance(move, Pass) and before.held:
            return MoveDescription(f"passed, with no place for {a_face(before.held.top)}", before.held.number)
        if isinstance(move, NextRound):
            return MoveDescription("began the second game", clears=True)
        return super().tell(before, event)
