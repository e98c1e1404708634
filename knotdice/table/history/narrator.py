"""A game's moves in words. It needs only the match, so play and replays say the same."""

from typing import Generic, NamedTuple

from knotdice.core.board import Cell
from knotdice.core.cube import Die
from knotdice.core.faces import FACE_OF, Glyph, Side
from knotdice.core.messages import Message, Text, msg
from knotdice.core.words import dice, listed
from knotdice.engine.game import State
from knotdice.engine.match import Event, Match
from knotdice.engine.moves import Draw, NextRound, Pass, Place, Reroll, Roll

_MOST_NAMED = 3


class MoveDescription(NamedTuple):
    """What a move did, and where."""

    words: Text  # A whole sentence.
    die: int | None = None  # The die that it set down.
    entry: tuple[Cell, Side] | None = None  # Where a die was pushed in.
    path: tuple[Cell, ...] = ()  # A token's places. The first is ringed, and the others have beads.
    goes_on: bool = False  # It is one with the move before it.
    clears: bool = False  # The table is laid afresh, and no earlier move is still on it.

    @property
    def is_marked(self) -> bool:
        return self.die is not None or bool(self.entry or self.path)


def a_face(glyph: Glyph) -> str:
    label = FACE_OF[glyph].label
    return f"{'an' if label[0] in 'aeiou' else 'a'} {label}"


class Narrator(Generic[State]):
    """This one knows the moves that games share, and gives the verb of any other."""

    def __init__(self, match: Match[State]) -> None:
        self.match = match

    def told(self, index: int) -> MoveDescription:
        log = self.match.log
        return self.tell(log[index - 1].state if index else self.match.first_state, log[index])

    def sentence(self, index: int, shown: int) -> Text:
        """`shown` is how many moves the table has shown."""
        name = self.mover(self.match.log[index])
        if self.is_secret(index, shown):
            return msg("{name} chose in secret.", name=name)
        words = self.told(index).words
        return words if isinstance(words, Message) else f"{name} {words}."

    def mover(self, event: Event[State]) -> str:
        return self.match.players[event.seat].name

    def is_secret(self, index: int, shown: int) -> bool:
        """The other players may not know this move yet."""
        return self.match.game.is_secret(self.match.log[index].move)

    def tell(self, before: State, event: Event[State]) -> MoveDescription:
        move = event.move
        if isinstance(move, Place):
            return MoveDescription(f"placed {a_face(move.glyph)}", move.die)
        if isinstance(move, Reroll):
            was = self.die(before, move.die).top
            return MoveDescription(f"rerolled {a_face(was)}, and got {self.faces_rolled(event)}")
        if isinstance(move, Draw | Roll) and event.rolled:
            return MoveDescription(f"rolled {self.faces_rolled(event)}")
        if isinstance(move, NextRound):
            return MoveDescription("began the next round", clears=True)
        return MoveDescription(
            "passed" if isinstance(move, Pass) else f"played “{move.verb.replace('-', ' ')}”"
        )

    def die(self, state: State, number: int) -> Die:
        return next(die for die in self.match.game.dice(state) if die.number == number)

    def faces_rolled(self, event: Event[State]) -> str:
        if len(event.rolled) > _MOST_NAMED:
            return dice(len(event.rolled))
        return listed(a_face(self.die(event.state, number).top) for number in event.rolled)
