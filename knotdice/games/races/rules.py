"""What the two races share: each racer's mat, the timed roll, and the call."""

import math
from abc import abstractmethod
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, NamedTuple, TypeVar

from knotdice.core.board import Board, Cell
from knotdice.core.cube import Die, spun
from knotdice.engine.game import Chance, Game, Refusal
from knotdice.engine.moves import Move, Reroll
from knotdice.engine.pieces import with_item

ROLL_MILLISECONDS = 450


@dataclass(frozen=True, slots=True)
class Start(Move):
    """Everyone who is in this round rolls all their dice."""

    verb = "start"


@dataclass(frozen=True, slots=True)
class Slide(Move):
    """A die that is already at the cell takes the other's place."""

    verb = "slide"
    die: int
    cell: Cell


@dataclass(frozen=True, slots=True)
class Turn(Move):
    verb = "turn"
    die: int


@dataclass(frozen=True, slots=True)
class RerollLoose(Move):
    verb = "reroll-loose"


@dataclass(frozen=True, slots=True)
class Call(Move):
    verb = "call"


class MatDie(NamedTuple):
    cell: Cell
    die: Die
    lands: int = 0  # When its last roll is over.


@dataclass(frozen=True)
class Mat:
    spots: tuple[MatDie, ...] = ()
    began: int = 0  # When work on this design began.

    @classmethod
    def gathered(cls, dice: Sequence[Die]) -> "Mat":
        """Dice in a block in the middle of the mat, where a knot needs the least moving."""
        columns = math.ceil(math.sqrt(len(dice)))
        width, height = mat_size(len(dice))
        left, top = (width - columns) // 2, (height - math.ceil(len(dice) / max(columns, 1))) // 2
        return cls(
            tuple(MatDie((left + at % columns, top + at // columns), die) for at, die in enumerate(dice))
        )

    @property
    def dice(self) -> tuple[Die, ...]:
        return tuple(spot.die for spot in self.spots)

    @property
    def size(self) -> tuple[int, int]:
        return mat_size(len(self.spots))

    @cached_property
    def by_cell(self) -> dict[Cell, MatDie]:
        return {spot.cell: spot for spot in self.spots}

    def find(self, number: int) -> MatDie | None:
        return next((spot for spot in self.spots if spot.die.number == number), None)

    def board(self, now: int) -> Board:
        """The dice that have landed."""
        return Board((spot.cell, spot.die.top) for spot in self.spots if spot.lands <= now)

    def is_rolling(self, now: int) -> bool:
        return any(spot.lands > now for spot in self.spots)

    def loose(self, now: int) -> list[int]:
        """The dice that have landed and are joined to no other."""
        board = self.board(now)
        return [self.by_cell[cell].die.number for cell in board if not board.joined_to(cell)]

    def rolled(self, numbers: Collection[int], now: int, chance: Chance) -> "Mat":
        spots = (
            MatDie(spot.cell, chance.roll(spot.die), now + ROLL_MILLISECONDS)
            if spot.die.number in numbers
            else spot
            for spot in self.spots
        )
        return Mat(tuple(spots), self.began)


def mat_size(dice: int) -> tuple[int, int]:
    """Room for up to nine dice in one line, and for any number in a block with a border to work in."""
    side = math.ceil(math.sqrt(dice))
    return (max(side + 3, min(dice, 9)), side + 2)


def fresh_mat(dice: Sequence[Die], now: int, chance: Chance) -> Mat:
    return replace(Mat.gathered(dice).rolled([die.number for die in dice], now, chance), began=now)


class KnotCall(NamedTuple):
    seat: int
    board: Board
    time: int
    took: int

    @property
    def correct(self) -> bool:
        return self.board.is_complete


@dataclass(frozen=True, slots=True, kw_only=True)
class RaceState:
    mats: tuple[Mat, ...]
    racers: tuple[int, ...]  # The seats in this round, or in the next if none is running.
    running: bool = False
    now: int = 0
    last_call: KnotCall | None = None


S = TypeVar("S", bound=RaceState)


class RaceRules(Game[S]):
    move_kinds = (Start, Slide, Turn, Reroll, RerollLoose, Call)
    in_pairs: ClassVar[bool] = False  # Two race at a time, and the pair changes from round to round.

    @abstractmethod
    def _dealt(self, state: S) -> tuple[S, list[Sequence[Die]]]:
        """The state as a round starts, and each seat's dice for it."""

    @abstractmethod
    def _called(self, state: S, call: KnotCall, chance: Chance) -> S:
        """The state after a call, true or false, which is already its `last_call`."""

    def is_between_rounds(self, state: S) -> bool:
        return not state.running

    def at_time(self, state: S, milliseconds: int) -> S:
        return state if milliseconds == state.now else replace(state, now=milliseconds)

    def _to_act(self, state: S) -> Iterable[int]:
        return state.racers

    def _moves(self, state: S, seat: int) -> Iterator[Move]:
        mat = state.mats[seat]
        width, height = mat.size
        moves: list[Move] = [Start(), RerollLoose(), Call()]
        for die in mat.dice if state.running else ():
            moves += [Turn(die.number), Reroll(die.number)]
            moves += [Slide(die.number, (x, y)) for x in range(width) for y in range(height)]
        return (move for move in moves if not self._refusal(state, seat, move))

    def _refusal(self, state: S, seat: int, move: Move) -> Refusal | None:
        if isinstance(move, Start):
            return Refusal("The round has begun.") if state.running else None
        if not state.running:
            return Refusal("Wait for the round to begin.")
        mat = state.mats[seat]
        if isinstance(move, Call):
            return Refusal("Your dice are still rolling.") if mat.is_rolling(state.now) else None
        if isinstance(move, RerollLoose):
            return None if mat.loose(state.now) else Refusal("No die is loose.")
        assert isinstance(move, Slide | Turn | Reroll)
        spot = mat.find(move.die)
        if spot is None:
            return Refusal("That die is not yours.")
        if spot.lands > state.now:
            return Refusal("That die is still rolling.")
        if isinstance(move, Slide):
            if move.cell == spot.cell or not all(
                0 <= at < end for at, end in zip(move.cell, mat.size, strict=True)
            ):
                return Refusal("Slide it to another space on your mat.")
            if mat.by_cell.get(move.cell, spot).lands > state.now:
                return Refusal("The die there is still rolling.")
        return None

    def apply(self, state: S, seat: int, move: Move, chance: Chance) -> S:
        if isinstance(move, Start):
            state, shares = self._dealt(state)
            mats = tuple(
                fresh_mat(dice, state.now, chance) if each in state.racers else Mat.gathered(dice)
                for each, dice in enumerate(shares)
            )
            return replace(state, mats=mats, running=True, last_call=None)
        mat = state.mats[seat]
        if isinstance(move, Call):
            call = KnotCall(seat, mat.board(state.now), state.now, state.now - mat.began)
            return self._called(replace(state, last_call=call), call, chance)
        return replace(state, mats=with_item(state.mats, seat, _worked(mat, move, state.now, chance)))


def _worked(mat: Mat, move: Move, now: int, chance: Chance) -> Mat:
    if isinstance(move, RerollLoose):
        return mat.rolled(mat.loose(now), now, chance)
    if isinstance(move, Reroll):
        return mat.rolled((move.die,), now, chance)
    assert isinstance(move, Slide | Turn)
    moving = mat.find(move.die)
    assert moving is not None
    if isinstance(move, Turn):
        changes = {moving.cell: moving._replace(die=Die(move.die, spun(moving.die.orientation)))}
    else:
        changes = {moving.cell: moving._replace(cell=move.cell)}
        if move.cell in mat.by_cell:
            changes[move.cell] = mat.by_cell[move.cell]._replace(cell=moving.cell)
    return Mat(tuple(changes.get(spot.cell, spot) for spot in mat.spots), mat.began)
