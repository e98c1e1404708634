"""The moves of Osbox, in words."""

from knotdice.core.faces import Side
from knotdice.core.messages import Message, msg
from knotdice.core.nouns import points
from knotdice.engine.match import Event
from knotdice.engine.pushing import Push
from knotdice.games.duels.narrator import DuelNarrator
from knotdice.games.osbox.rules import OsboxState


class OsboxNarrator(DuelNarrator[OsboxState]):
    """A describer of the moves of Osbox."""

    def push_sentence(self, before: OsboxState, event: Event[OsboxState], push: Push) -> Message:
        gain = event.state.scores[event.seat] - before.scores[event.seat]
        if not gain:
            return super().push_sentence(before, event, push)
        side, name, face, line = self.parts_of(event, push)
        return {
            Side.N: msg(
                "{name} pushed {a_face} down column {line}, for {points}.",
                name=name,
                a_face=face,
                line=line,
                points=points(gain),
            ),
            Side.E: msg(
                "{name} pushed {a_face} left along row {line}, for {points}.",
                name=name,
                a_face=face,
                line=line,
                points=points(gain),
            ),
            Side.S: msg(
                "{name} pushed {a_face} up column {line}, for {points}.",
                name=name,
                a_face=face,
                line=line,
                points=points(gain),
            ),
            Side.W: msg(
                "{name} pushed {a_face} right along row {line}, for {points}.",
                name=name,
                a_face=face,
                line=line,
                points=points(gain),
            ),
        }[side]
