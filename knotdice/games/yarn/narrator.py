"""The moves of A Celtic Yarn, in words."""

from knotdice.core.faces import FACE_OF, Side
from knotdice.core.messages import Message, msg
from knotdice.core.nouns import a_face
from knotdice.engine.match import Event
from knotdice.engine.pushing import Push
from knotdice.games.duels.narrator import DuelNarrator
from knotdice.games.yarn.rules import StepUp, YarnState
from knotdice.table.history.narrator import MoveDescription


class YarnNarrator(DuelNarrator[YarnState]):
    """A describer of the moves of A Celtic Yarn."""

    def describe(self, before: YarnState, event: Event[YarnState]) -> MoveDescription:
        if isinstance(event.move, StepUp):
            name, face = self.mover(event), a_face(FACE_OF[event.move.glyph])
            return MoveDescription(msg("{name} stepped the end-cap up to {a_face}.", name=name, a_face=face))
        return super().describe(before, event)

    def push_sentence(self, before: YarnState, event: Event[YarnState], push: Push) -> Message:
        if not event.state.ended:
            return super().push_sentence(before, event, push)
        side, name, face, line = self.parts_of(event, push)
        return {
            Side.N: msg(
                "{name} pushed {a_face} down column {line}, and freed a strand.",
                name=name,
                a_face=face,
                line=line,
            ),
            Side.E: msg(
                "{name} pushed {a_face} left along row {line}, and freed a strand.",
                name=name,
                a_face=face,
                line=line,
            ),
            Side.S: msg(
                "{name} pushed {a_face} up column {line}, and freed a strand.",
                name=name,
                a_face=face,
                line=line,
            ),
            Side.W: msg(
                "{name} pushed {a_face} right along row {line}, and freed a strand.",
                name=name,
                a_face=face,
                line=line,
            ),
        }[side]
