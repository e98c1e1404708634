"""The moves of a race, in words."""

from knotdice.core.words import dice
from knotdice.engine.match import Event
from knotdice.engine.moves import Reroll, Roll
from knotdice.games.races.rules import Call, Deal, RerollLoose, S, Slide, Start, TakeBack, Turn
from knotdice.games.races.view.words import fault_of
from knotdice.table.history.narrator import MoveDescription, Narrator, a_face


class RaceNarrator(Narrator[S]):
    """A roll is told while the dice are in the air, so what they will show is left out."""

    def tell(self, before: S, event: Event[S]) -> MoveDescription:
        move, mat = event.move, before.mats[event.seat]
        if isinstance(move, Start | Deal):
            return MoveDescription("began a round", clears=True)
        if isinstance(move, Slide | Turn | Reroll):
            face = a_face(self.die(before, move.die).top)
            if isinstance(move, Slide) and (other := mat.by_cell.get(move.cell)):
                return MoveDescription(f"swapped {face} with {a_face(other.die.top)}", move.die)
            verb = {Slide: "moved", Turn: "turned", Reroll: "rerolled"}[type(move)]
            return MoveDescription(f"{verb} {face}", move.die)
        if isinstance(move, TakeBack):
            die = mat.spots[-1].die
            return MoveDescription(f"took back {a_face(die.top)}", die.number)
        if isinstance(move, Roll | RerollLoose):
            return MoveDescription(f"rerolled {dice(len(event.rolled))}")
        if isinstance(move, Call) and (call := event.state.last_call):
            if call.correct:
                return MoveDescription(f"closed a knot of {dice(len(call.board))}", clears=True)
            return MoveDescription(f"called, but {fault_of(call)}", clears=True)
        return super().tell(before, event)
