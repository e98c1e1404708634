"""The moves of Distance, in words."""

from knotdice.core.faces import FACE_OF
from knotdice.core.messages import msg, msg_n
from knotdice.core.nouns import a_face
from knotdice.engine.match import Event
from knotdice.engine.moves import NextRound, Pass
from knotdice.games.distance.journeys import landing
from knotdice.games.distance.rules import Distance, DistanceState, Travel
from knotdice.table.history.narrator import MoveDescription, Narrator


class DistanceNarrator(Narrator[DistanceState]):
    """A describer of the moves of Distance."""

    def describe(self, before: DistanceState, event: Event[DistanceState]) -> MoveDescription:
        game, move, seat, name = self.match.game, event.move, event.seat, self.mover(event)
        assert isinstance(game, Distance)
        if isinstance(move, Travel):
            bounces = tuple(map(landing, game.travels(before)[move][:-1]))
            apart = len(event.state.chain(seat))
            if bounces:
                words = msg_n(
                    "{name} moved a child, with {count} bounce: now {distance} apart.",
                    "{name} moved a child, with {count} bounces: now {distance} apart.",
                    len(bounces),
                    name=name,
                    distance=apart,
                )
            else:
                words = msg("{name} moved a child: now {distance} apart.", name=name, distance=apart)
            # The ring goes where it arrived, since the other child may still be where it set out.
            return MoveDescription(
                words, path=(move.cell, before.children[seat][move.child], *bounces), goes_on=True
            )
        if isinstance(move, Pass) and before.held:
            face = a_face(FACE_OF[before.held.top])
            words = msg("{name} passed, with no place for {a_face}.", name=name, a_face=face)
            return MoveDescription(words, before.held.number)
        if isinstance(move, NextRound):
            return MoveDescription(msg("{name} began the second game.", name=name), clears=True)
        return super().describe(before, event)
