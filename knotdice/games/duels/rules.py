"""What the three duels share: taking turns to push, resigning, and agreeing a draw."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache
from typing import TypeVar

from knotdice.core.cube import Die
from knotdice.core.faces import Glyph, Side
from knotdice.core.messages import Message, msg
from knotdice.engine.game import Chance, Game, Outcome, Refusal
from knotdice.engine.moves import Move
from knotdice.engine.pushing import Grid, Push


@dataclass(frozen=True, slots=True)
class Resign(Move):
    verb = "resign"


@dataclass(frozen=True, slots=True)
class AgreeDraw(Move):
    verb = "agree-draw"


class Concession(Enum):
    """A way for a duel to end by its players' choice."""

    RESIGNED = auto()
    DRAW_AGREED = auto()


_CONCESSIONS: dict[Enum, Message] = {
    Concession.RESIGNED: msg("The game was resigned."),
    Concession.DRAW_AGREED: msg("The players agreed a draw."),
}


@dataclass(frozen=True, slots=True, kw_only=True)
class DuelState:
    """The part of a position that every duel has."""

    grid: Grid
    turn: int
    ended: Outcome | None = None


S = TypeVar("S", bound=DuelState)


def victory(seat: int, reason: Enum) -> Outcome:
    return Outcome((int(seat == 0), int(seat == 1)), (seat,), reason)


class Duel(Game[S]):
    """The rules of a game for two, who take turns to push dice into a square."""

    @abstractmethod
    def sides(self, seat: int) -> tuple[Side, ...]:
        """Where this seat may push from."""

    @abstractmethod
    def glyphs(self, state: S) -> tuple[Glyph, ...]:
        """The turned faces that the mover can push in. There are none when it is not time to push."""

    @abstractmethod
    def die_to_push(self, state: S) -> Die | None:
        """The die that goes in next, if the mover holds one."""

    @abstractmethod
    def _other_moves(self, state: S, seat: int) -> Iterable[Move]:
        """The legal moves that are neither pushes nor concessions."""

    @abstractmethod
    def _why_not(self, state: S, seat: int, move: Move) -> Refusal:
        """Why a move that is not on offer is refused."""

    @abstractmethod
    def _play(self, state: S, seat: int, move: Move, chance: Chance) -> S:
        """As `apply`, for any move but a concession."""

    @abstractmethod
    def _explain(self, state: S) -> Message:
        """Why a game ended that was played out."""

    def explain(self, state: S, outcome: Outcome) -> Message:
        return _CONCESSIONS.get(outcome.reason) or self._explain(state)

    def entry_refusal(self, state: S, side: Side, line: int) -> Refusal | None:
        if not 0 <= line < state.grid.size:
            return Refusal(msg("There is no such row or column."))
        if side not in self.sides(state.turn):
            return Refusal(msg("You may push only from the two sides that your tokens mark."))
        return None

    def entries(self, state: S) -> list[tuple[Side, int]]:
        every = ((side, line) for side in self.sides(state.turn) for line in range(state.grid.size))
        return [entry for entry in every if not self.entry_refusal(state, *entry)]

    def outcome(self, state: S) -> Outcome | None:
        return state.ended

    def concessions(self, state: S, seat: int) -> list[Move]:
        return [Resign(), AgreeDraw()] if seat in self.active(state) else []

    def handed_to(self, state: S, seat: int) -> S | None:
        """So that a sketch can show what is threatened."""
        if seat == state.turn:
            return state
        return replace(state, turn=seat) if self._could_swap_turns(state) else None

    def _could_swap_turns(self, state: S) -> bool:
        """The other player could begin a turn with the table just as it is."""
        return True

    def tries_for_a_win(self, state: S) -> Iterable[Move]:
        """The mover's legal moves, less rolls and any that plainly lead to no win this turn."""
        return (move for move in self.moves(state, state.turn) if isinstance(move, Push))

    def progress(self, state: S) -> object:
        """Whatever changes when the end comes nearer. In a game of sudden wins, nothing does."""
        return None

    def _points(self, state: S) -> tuple[int, ...] | None:
        """The running score, in a game that keeps one."""
        return None

    def _to_act(self, state: S) -> Iterable[int]:
        return (state.turn,)

    def _moves(self, state: S, seat: int) -> Iterator[Move]:
        if glyphs := self.glyphs(state):
            for side, line in self.entries(state):
                yield from _pushes(side, line, glyphs)
        yield from self._other_moves(state, seat)

    def _refusal(self, state: S, seat: int, move: Move) -> Refusal | None:
        if isinstance(move, Push) and (glyphs := self.glyphs(state)):
            if move.glyph not in glyphs:
                return Refusal(msg("The die cannot show that face without being rolled."))
            return self.entry_refusal(state, move.side, move.line)
        if isinstance(move, Resign | AgreeDraw) or move in self._other_moves(state, seat):
            return None
        return self._why_not(state, seat, move)

    def apply(self, state: S, seat: int, move: Move, chance: Chance) -> S:
        if isinstance(move, Resign):
            outcome = victory(1 - seat, Concession.RESIGNED)
        elif isinstance(move, AgreeDraw):
            outcome = Outcome((0, 0), (), Concession.DRAW_AGREED)
        else:
            return self._play(state, seat, move, chance)
        return replace(state, ended=replace(outcome, scores=self._points(state) or outcome.scores))


@cache
def _pushes(side: Side, line: int, glyphs: tuple[Glyph, ...]) -> tuple[Push, ...]:
    return tuple(Push(side, line, glyph) for glyph in glyphs)
