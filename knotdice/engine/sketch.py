"""Moves that are tried ahead of a match. They use only what all can see, and no die is rolled for them."""

from dataclasses import fields
from typing import NamedTuple, TypeAlias

from knotdice.core.cube import Die, Orientation
from knotdice.core.messages import msg
from knotdice.engine.game import Game, Refusal, State
from knotdice.engine.match import Event, IllegalMoveError, Match
from knotdice.engine.moves import Move


class Ply(NamedTuple):
    """One seat's move, in a line of play."""

    seat: int
    move: Move
    supposed: Orientation | None = None  # How the die that it rolls is taken to land.


Line: TypeAlias = tuple[Ply, ...]


class _Supposing:
    """A `Chance` that lands every die one way, and counts what it is asked for."""

    def __init__(self, orientation: Orientation) -> None:
        self.orientation = orientation
        self.dice: list[int] = []
        self.numbers = 0

    def roll(self, die: Die) -> Die:
        self.dice.append(die.number)
        return Die(die.number, self.orientation)

    def below(self, limit: int) -> int:
        self.numbers += 1
        return 0


def are_alike(first: Move, second: Move) -> bool:
    """They are the same move, though perhaps with different dice that show the face that it names."""
    if type(first) is not type(second) or not hasattr(first, "glyph"):
        return first == second
    return all(
        getattr(first, at.name) == getattr(second, at.name) for at in fields(first) if at.name != "die"
    )


class Sketch(Match[State]):
    """A match that goes on from another, and changes nothing in it."""

    def __init__(self, match: Match[State], seat: int) -> None:
        """`seat` has the move."""
        vars(self).update(vars(match.until(len(match.log))))
        self.start = len(self.log)
        self.line: Line = ()
        self.befores: list[State] = []  # The state that each ply was made in.
        self.supposed_dice: dict[int, int] = {}  # By the ply that supposes each.
        self._state = self._ready(match.state, seat)

    @classmethod
    def of(cls, match: Match[State], line: Line) -> "Sketch[State]":
        """As much of the line as can be played. Partners' moves stand alone, but a reply does not."""
        sketch = cls(match, min(match.game.active(match.state), default=0))
        for ply in line:
            if not sketch.add(ply) and not match.game.info.cooperative:
                break
        return sketch

    @property
    def state(self) -> State:
        return self._state

    def before(self, index: int) -> State:
        is_sketched = self.start <= index < len(self.log)
        return self.befores[index - self.start] if is_sketched else super().before(index)

    @property
    def can_go_on(self) -> bool:
        """Whoever has the move has one that can be sketched."""
        moves = (
            (seat, move)
            for seat in self.game.active(self.state)
            for move in self.game.moves(self.state, seat)
        )
        return any(not self.refusal(*each) for each in moves)

    def may_move(self, seat: int) -> bool:
        return not self.outcome and self.game.handed_to(self.state, seat) is not None

    def hand_to(self, seat: int) -> None:
        self._state = self._ready(self.state, seat)

    def rolled_by(self, seat: int, move: Move) -> list[int]:
        """The dice that a legal move would roll."""
        chance = _Supposing(0)
        self.game.apply(self.state, seat, move, chance)
        return chance.dice

    def refusal(self, seat: int, move: Move) -> Refusal | None:
        """Why a move cannot be sketched. One that rolls a single die can, with a face supposed for it."""
        game, state = self.game, self.state
        if refusal := game.refusal(state, seat, move):
            return refusal
        if game.is_secret(move) or game.is_between_rounds(state) or move in game.concessions(state, seat):
            return Refusal(msg("That can be done only in the game itself."))
        game.apply(state, seat, move, chance := _Supposing(0))
        if chance.numbers or len(chance.dice) > 1:
            return Refusal(msg("A sketch never rolls, so it goes no further."))
        return None

    def play(self, seat: int, move: Move, time: int | None = None) -> None:
        if not self.add(Ply(seat, move)):
            raise IllegalMoveError(self.refusal(seat, move) or Refusal(msg("A sketch never rolls.")))

    def add(self, ply: Ply) -> bool:
        """False if it cannot be made here, even with another die of the same face."""
        seat, move, supposed = ply
        if not self.may_move(seat):
            return False
        was, self._state = self._state, self._ready(self.state, seat)
        legal = self.game.moves(self.state, seat)
        if move not in legal:
            move = next((each for each in legal if are_alike(each, move)), move)
        if self.refusal(seat, move) or bool(self.rolled_by(seat, move)) != (supposed is not None):
            self._state = was
            return False
        after = self.game.apply(self.state, seat, move, chance := _Supposing(supposed or 0))
        self.supposed_dice |= {len(self.line): die for die in chance.dice}
        self.log.append(Event(seat, move, 0, (), (), after))
        self.line += (Ply(seat, move, supposed),)
        self.befores.append(self.state)
        self._state = self._ready(after, min(self.game.active(after), default=seat))
        return True

    @property
    def undoable(self) -> list[Event[State]]:
        return self.log[self.start :][::-1]

    def undo(self) -> None:
        if not self.line:
            raise IllegalMoveError(Refusal(msg("There is nothing to take back.")))
        self.log.pop()
        self.line, self._state = self.line[:-1], self.befores.pop()

    def _ready(self, state: State, seat: int) -> State:
        """The move passes over a seat whose dice have all been sketched."""
        seats = () if self.game.outcome(state) else self.game.seats_from(seat)
        return next(filter(None, (self.game.handed_to(state, each) for each in seats)), state)


def still_ahead(game: Game[State], line: Line, before: State, event: Event[State]) -> Line:
    """What is left of a line of play once a real move has been made. Its plies may no longer be legal."""
    at = next((at for at, ply in enumerate(line) if ply.seat == event.seat), None)
    if at is not None and are_alike(line[at].move, event.move):
        return (*line[:at], *line[at + 1 :])
    is_in_turns = not game.info.cooperative and len(game.active(before)) == 1
    return () if game.is_between_rounds(before) or (is_in_turns and not event.move.is_roll) else line
