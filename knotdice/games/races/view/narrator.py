"""The moves of a race, in words."""

from knotdice.core.faces import FACE_OF
from knotdice.core.messages import Message, Text, msg, msg_n
from knotdice.core.nouns import a_face, dice
from knotdice.core.strands import loops
from knotdice.engine.match import Event
from knotdice.engine.moves import Reroll, Roll
from knotdice.games.races.goal import CallFault
from knotdice.games.races.rules import (
    Call,
    Deal,
    KnotCall,
    RerollLoose,
    S,
    Slide,
    Start,
    TakeBack,
    Turn,
)
from knotdice.table.history.narrator import MoveDescription, Narrator


class RaceNarrator(Narrator[S]):
    """A race's moves in words. A roll is told while its dice are in the air, so it gives no faces."""

    def describe(self, before: S, event: Event[S]) -> MoveDescription:
        move, mat, name = event.move, before.mats[event.seat], self.mover(event)
        if isinstance(move, Start | Deal):
            return MoveDescription(msg("{name} began a round.", name=name), clears=True)
        if isinstance(move, Slide | Turn | Reroll):
            return MoveDescription(self._handling(before, event, move), move.die)
        if isinstance(move, TakeBack):
            die = mat.spots[-1].die
            words = msg("{name} took back {a_face}.", name=name, a_face=a_face(FACE_OF[die.top]))
            return MoveDescription(words, die.number)
        if isinstance(move, Roll | RerollLoose):
            return MoveDescription(msg("{name} rerolled {dice}.", name=name, dice=dice(len(event.rolled))))
        if isinstance(move, Call) and (call := event.state.last_call):
            return MoveDescription(_called(name, call), clears=True)
        return super().describe(before, event)

    def _handling(self, before: S, event: Event[S], move: Slide | Turn | Reroll) -> Message:
        name, face = self.mover(event), a_face(FACE_OF[self.die(before, move.die).top])
        if isinstance(move, Turn):
            return msg("{name} turned {a_face}.", name=name, a_face=face)
        if isinstance(move, Reroll):
            return msg("{name} rerolled {a_face}.", name=name, a_face=face)
        if there := before.mats[event.seat].by_cell.get(move.cell):
            other = a_face(FACE_OF[there.die.top])
            return msg("{name} swapped {a_face} with {another}.", name=name, a_face=face, another=other)
        return msg("{name} moved {a_face}.", name=name, a_face=face)


def _called(name: Text, call: KnotCall) -> Message:
    if call.correct:
        return msg("{name} closed a knot of {dice}.", name=name, dice=dice(len(call.board)))
    if call.fault is CallFault.CLASH:
        return msg("{name} called, but a path ran into a closed side.", name=name)
    if call.fault is CallFault.OPEN_END:
        return msg("{name} called, but a path was left open.", name=name)
    if call.fault is CallFault.OFF_THE_OUTLINE:
        return msg("{name} called, but the knot did not fill the outline.", name=name)
    if call.fault is CallFault.SEVERAL_LOOPS:
        return msg_n(
            "{name} called, but that was {count} loop, not one.",
            "{name} called, but that was {count} loops, not one.",
            len(loops(call.board)),
            name=name,
        )
    return msg_n(
        "{name} called, but that was {count} knot, not one.",
        "{name} called, but that was {count} knots, not one.",
        len(call.board.designs),
        name=name,
    )
