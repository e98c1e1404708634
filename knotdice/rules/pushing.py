"""What the three duels share: a square of dice, pushing into it, resigning and agreeing a draw."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import TypeVar

from knotdice.core.board import Board, Cell, beside
from knotdice.core.cube import ORIENTATIONS, Die, shown
from knotdice.core.faces import Glyph, Side
from knotdice.rules.game import Chance, Game, Outcome, Refusal
from knotdice.rules.moves import Move

ACROSS, DOWN = (Side.W, Side.E), (Side.N, Side.S)
_TOPS = tuple(map(shown, ORIENTATIONS))


@dataclass(frozen=True, slots=True)
class Push(Move):
    """A die goes in from one side, along a row or column."""

    side: Side
    line: int
    glyph: Glyph


@dataclass(frozen=True, slots=True)
class Resign(Move):
    pass


@dataclass(frozen=True, slots=True)
class AgreeDraw(Move):
    pass


@cache
def lane(size: int, side: Side, line: int) -> tuple[Cell, ...]:
    """The cells that a push runs along, from where it enters."""
    entry = {Side.N: (line, 0), Side.E: (size - 1, line), Side.S: (line, size - 1), Side.W: (0, line)}[side]
    return tuple(beside(entry, side.opposite, steps) for steps in range(size))


@cache
def _cells(size: int) -> tuple[Cell, ...]:
    return tuple((x, y) for y in range(size) for x in range(size))


@dataclass(frozen=True)
class Grid:
    size: int
    slots: tuple[Die | None, ...]  # Row by row.

    @classmethod
    def empty(cls, size: int) -> "Grid":
        return cls(size, (None,) * size**2)

    @cached_property
    def placed(self) -> dict[Cell, Die]:
        return {cell: die for cell, die in zip(_cells(self.size), self.slots, strict=True) if die}

    @cached_property
    def board(self) -> Board:
        slots = zip(_cells(self.size), self.slots, strict=True)
        return Board({cell: _TOPS[die.orientation] for cell, die in slots if die})

    @property
    def cells(self) -> list[Cell]:
        return list(_cells(self.size))

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.size and 0 <= cell[1] < self.size

    def changed(self, changes: Iterable[tuple[Cell, Die | None]]) -> "Grid":
        slots = list(self.slots)
        for (x, y), die in changes:
            slots[y * self.size + x] = die
        return Grid(self.size, tuple(slots))

    def is_full(self, side: Side, line: int) -> bool:
        return all(cell in self.placed for cell in lane(self.size, side, line))

    def pushed(self, push: Push, die: Die) -> tuple["Grid", Die | None]:
        """The run of dice in front moves up into the first gap. With no gap, the last one falls out."""
        moving: Die | None = die.showing(push.glyph)
        slots = list(self.slots)
        for x, y in lane(self.size, push.side, push.line):
            index = y * self.size + x
            slots[index], moving = moving, slots[index]
            if moving is None:
                break
        return Grid(self.size, tuple(slots)), moving


@dataclass(frozen=True, slots=True, kw_only=True)
class DuelState:
    grid: Grid
    turn: int
    ended: Outcome | None = None


S = TypeVar("S", bound=DuelState)


def victory(seat: int, reason: str) -> Outcome:
    return Outcome((int(seat == 0), int(seat == 1)), (seat,), reason)


class Duel(Game[S]):
    @abstractmethod
    def sides(self, seat: int) -> tuple[Side, ...]:
        """Where this seat may push from."""

    @abstractmethod
    def glyphs(self, state: S) -> tuple[Glyph, ...]:
        """The turned faces that the mover can push in. There are none when it is not time to push."""

    @abstractmethod
    def _other_moves(self, state: S, seat: int) -> Iterable[Move]: ...

    @abstractmethod
    def _why_not(self, state: S, seat: int, move: Move) -> Refusal:
        """Why a move that is not on offer is refused."""

    @abstractmethod
    def _play(self, state: S, seat: int, move: Move, chance: Chance) -> S: ...

    def entry_refusal(self, state: S, side: Side, line: int) -> Refusal | None:
        if not 0 <= line < state.grid.size:
            return Refusal("There is no such row or column.")
        if side not in self.sides(state.turn):
            return Refusal("You may push only from the two sides that your tokens mark.")
        return None

    def entries(self, state: S) -> list[tuple[Side, int]]:
        every = ((side, line) for side in self.sides(state.turn) for line in range(state.grid.size))
        return [entry for entry in every if not self.entry_refusal(state, *entry)]

    def outcome(self, state: S) -> Outcome | None:
        return state.ended

    def concessions(self, state: S, seat: int) -> list[Move]:
        return [Resign(), AgreeDraw()] if seat in self.active(state) else []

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
                return Refusal("The die cannot show that face without being rolled.")
            return self.entry_refusal(state, move.side, move.line)
        if isinstance(move, Resign | AgreeDraw) or move in self._other_moves(state, seat):
            return None
        return self._why_not(state, seat, move)

    def apply(self, state: S, seat: int, move: Move, chance: Chance) -> S:
        if isinstance(move, Resign):
            outcome = victory(1 - seat, "The other player resigned.")
        elif isinstance(move, AgreeDraw):
            outcome = Outcome((0, 0), (), "The players agreed a draw.")
        else:
            return self._play(state, seat, move, chance)
        return replace(state, ended=replace(outcome, scores=self._points(state) or outcome.scores))


@cache
def _pushes(side: Side, line: int, glyphs: tuple[Glyph, ...]) -> tuple[Push, ...]:
    return tuple(Push(side, line, glyph) for glyph in glyphs)
