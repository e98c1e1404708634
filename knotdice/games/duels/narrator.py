"""The moves that the duels share, in words."""

from knotdice.core.faces import FACE_OF, Side
from knotdice.core.messages import Message, msg
from knotdice.core.nouns import a_face
from knotdice.engine.match import Event
from knotdice.engine.pushing import Push, lane
from knotdice.games.duels.rules import AgreeDraw, Resign, S
from knotdice.table.history.narrator import MoveDescription, Narrator


class DuelNarrator(Narrator[S]):
    """A describer of pushes and concessions."""

    def describe(self, before: S, event: Event[S]) -> MoveDescription:
        move, name = event.move, self.mover(event)
        if isinstance(move, Push):
            cell = lane(before.grid.size, move.side, move.line)[0]
            die = event.state.grid.placed.get(cell)
            return MoveDescription(
                self.push_sentence(before, event, move), die and die.number, (cell, move.side)
            )
        if isinstance(move, Resign):
            return MoveDescription(msg("{name} resigned.", name=name))
        if isinstance(move, AgreeDraw):
            return MoveDescription(msg("{name} agreed a draw.", name=name))
        return super().describe(before, event)

    def push_sentence(self, before: S, event: Event[S], push: Push) -> Message:
        """A game has sentences of its own for a push that did something more."""
        side, name, face, line = self.parts_of(event, push)
        return {
            Side.N: msg("{name} pushed {a_face} down column {line}.", name=name, a_face=face, line=line),
            Side.E: msg("{name} pushed {a_face} left along row {line}.", name=name, a_face=face, line=line),
            Side.S: msg("{name} pushed {a_face} up column {line}.", name=name, a_face=face, line=line),
            Side.W: msg("{name} pushed {a_face} right along row {line}.", name=name, a_face=face, line=line),
        }[side]

    def parts_of(self, event: Event[S], push: Push) -> tuple[Side, str, Message, int]:
        """Its side, who pushed, the face, and the row or column as a player counts them."""
        return push.side, self.mover(event), a_face(FACE_OF[push.glyph]), push.line + 1
