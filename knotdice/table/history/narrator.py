"""A game's moves in words. It needs only the match, so play and replays say the same."""

from typing import Generic, NamedTuple

from knotdice.core import nouns
from knotdice.core.board import Cell
from knotdice.core.cube import Die
from knotdice.core.faces import FACE_OF, Side
from knotdice.core.messages import Message, Text, all_of, msg
from knotdice.engine.game import State
from knotdice.engine.match import Event, Match
from knotdice.engine.moves import Draw, NextRound, Pass, Place, Reroll, Roll
from knotdice.engine.sketch import Sketch

_MOST_NAMED = 3


class MoveDescription(NamedTuple):
    """The words and the marks for one move."""

    words: Message  # A whole sentence.
    die: int | None = None  # The die that it set down.
    entry: tuple[Cell, Side] | None = None  # Where a die was pushed in.
    path: tuple[Cell, ...] = ()  # A token's places, from where it set out.
    goes_on: bool = False  # It is one with the move before it.
    clears: bool = False  # The table is laid afresh, and no earlier move is still on it.

    @property
    def is_marked(self) -> bool:
        return self.die is not None or bool(self.entry or self.path)


class Narrator(Generic[State]):
    """A describer of moves. This one knows those that games share, and gives the verb of any other."""

    def __init__(self, match: Match[State]) -> None:
        self.match = match

    def description(self, index: int) -> MoveDescription:
        return self.describe(self.match.before(index), self.match.log[index])

    def sentence(self, index: int, shown: int) -> Message:
        """`shown` is how many moves the table has shown."""
        name = self.mover(self.match.log[index])
        if self.is_secret(index, shown):
            return msg("{name} chose in secret.", name=name)
        if isinstance(self.match, Sketch) and index >= self.match.start:
            supposed = self.match.line[index - self.match.start].supposed
            if supposed is not None:
                face = nouns.a_face(FACE_OF[Die(0, supposed).top])
                return msg("Suppose that {name} rolled {a_face}.", name=name, a_face=face)
        return self.description(index).words

    def mover(self, event: Event[State]) -> str:
        return self.match.players[event.seat].name

    def is_secret(self, index: int, shown: int) -> bool:
        """The other players may not know this move yet."""
        return self.match.game.is_secret(self.match.log[index].move)

    def describe(self, before: State, event: Event[State]) -> MoveDescription:
        move, name = event.move, self.mover(event)
        if isinstance(move, Place):
            face = nouns.a_face(FACE_OF[move.glyph])
            return MoveDescription(msg("{name} placed {a_face}.", name=name, a_face=face), move.die)
        if isinstance(move, Reroll):
            was, got = nouns.a_face(FACE_OF[self.die(before, move.die).top]), self.faces_rolled(event)
            return MoveDescription(
                msg("{name} rerolled {a_face}, and got {faces}.", name=name, a_face=was, faces=got)
            )
        if isinstance(move, Draw | Roll) and event.rolled:
            return MoveDescription(msg("{name} rolled {faces}.", name=name, faces=self.faces_rolled(event)))
        if isinstance(move, NextRound):
            return MoveDescription(msg("{name} began the next round.", name=name), clears=True)
        if isinstance(move, Pass):
            return MoveDescription(msg("{name} passed.", name=name))
        return MoveDescription(msg("{name} played “{move}”.", name=name, move=move.verb.replace("-", " ")))

    def die(self, state: State, number: int) -> Die:
        return next(die for die in self.match.game.dice(state) if die.number == number)

    def faces_rolled(self, event: Event[State]) -> Text:
        """A noun phrase: "a chain and a branch", or "5 dice"."""
        if len(event.rolled) > _MOST_NAMED:
            return nouns.dice(len(event.rolled))
        return all_of(nouns.a_face(FACE_OF[self.die(event.state, number).top]) for number in event.rolled)
