"""The moves of Tri na Coillte, in words."""

from knotdice.core.faces import FACE_OF, Side
from knotdice.core.messages import Message, msg, msg_of
from knotdice.core.nouns import a_face
from knotdice.engine.match import Event
from knotdice.engine.moves import Roll
from knotdice.engine.pushing import Push, lane
from knotdice.games.coillte.nouns import steps
from knotdice.games.coillte.rules import SIZE, Chase, CoilltePhase, CoillteState, Corner, Step
from knotdice.games.duels.narrator import DuelNarrator
from knotdice.table.history.narrator import MoveDescription


class CoillteNarrator(DuelNarrator[CoillteState]):
    """A describer of the moves of Tri na Coillte."""

    def describe(self, before: CoillteState, event: Event[CoillteState]) -> MoveDescription:
        move, name = event.move, self.mover(event)
        if isinstance(move, Corner):
            return MoveDescription(msg("{name} chose where to start.", name=name), path=(move.cell,))
        if isinstance(move, Chase):
            face = a_face(FACE_OF[event.state.chase.top])
            return MoveDescription(msg("{name} picked {a_face} as the chase die.", name=name, a_face=face))
        if isinstance(move, Roll) and before.phase is not CoilltePhase.FIRST_ROLL:
            got = self.faces_rolled(event)
            return MoveDescription(msg("{name} rolled the chase, and got {a_face}.", name=name, a_face=got))
        if isinstance(move, Step):
            if not (route := before.reach[move.cell]):
                return MoveDescription(msg("{name} stayed put.", name=name))
            if event.state.ended:
                words = msg("{name} took {steps}, and made the catch.", name=name, steps=steps(len(route)))
            else:
                words = msg("{name} took {steps}.", name=name, steps=steps(len(route)))
            return MoveDescription(words, path=(before.tokens[event.seat], *route[:-1]), goes_on=True)
        return super().describe(before, event)

    def push_sentence(self, before: CoillteState, event: Event[CoillteState], push: Push) -> Message:
        """A token that is pushed off the edge turns up far away, which needs saying."""
        last = lane(SIZE, push.side, push.line)[-1]
        if last not in before.tokens:
            return super().push_sentence(before, event, push)
        side, mover, face, line = self.parts_of(event, push)
        owner = self.match.players[before.tokens.index(last)].name
        return {
            Side.N: msg_of(
                owner,
                "{mover} pushed {a_face} down column {line}, and {name}'s token came round to it.",
                "{mover} pushed {a_face} down column {line}, and {whose} token came round to it.",
                mover=mover,
                a_face=face,
                line=line,
            ),
            Side.E: msg_of(
                owner,
                "{mover} pushed {a_face} left along row {line}, and {name}'s token came round to it.",
                "{mover} pushed {a_face} left along row {line}, and {whose} token came round to it.",
                mover=mover,
                a_face=face,
                line=line,
            ),
            Side.S: msg_of(
                owner,
                "{mover} pushed {a_face} up column {line}, and {name}'s token came round to it.",
                "{mover} pushed {a_face} up column {line}, and {whose} token came round to it.",
                mover=mover,
                a_face=face,
                line=line,
            ),
            Side.W: msg_of(
                owner,
                "{mover} pushed {a_face} right along row {line}, and {name}'s token came round to it.",
                "{mover} pushed {a_face} right along row {line}, and {whose} token came round to it.",
                mover=mover,
                a_face=face,
                line=line,
            ),
        }[side]
