"""One racer's dice: those on the mat, and those that wait in a tray."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from knotdice.core.board import Board, Cell, Extent
from knotdice.core.cube import Die
from knotdice.engine.game import Chance
from knotdice.games.races.goal import ANY_KNOT, Goal

ROLL_MILLISECONDS, SLOW_ROLL_MILLISECONDS = 450, 1200
_LONGEST_SIDE = 9


class MatDie(NamedTuple):
    """A die that lies on a mat."""

    cell: Cell
    die: Die
    lands: int = 0  # When its last roll is over.
    slot: int = 0  # Its place in the tray, which it goes back to.


class TrayDie(NamedTuple):
    """A die that waits in a tray."""

    slot: int
    die: Die
    lands: int = 0


@dataclass(frozen=True)
class Mat:
    """A racer's dice. Without a tray they are rolled where they lie; with one, set down in turn to fit."""

    spots: tuple[MatDie, ...] = ()  # With a tray, in the order in which they were set down.
    began: int = 0  # When work on this design began.
    tray: tuple[TrayDie, ...] = ()  # In the order of their slots.
    has_tray: bool = False
    goal: Goal = ANY_KNOT
    roll_time: int = ROLL_MILLISECONDS
    knots_tied: int = 0  # Since the round began, by a racer whose handicap asks for more than one.
    knots_asked: int = 1

    @classmethod
    def gathered(cls, dice: Sequence[Die], in_tray: bool = False) -> "Mat":
        """In the tray, or else in a block in the middle of the mat, where a knot needs the least moving."""
        if in_tray:
            return cls(tray=tuple(TrayDie(slot, die) for slot, die in enumerate(dice)), has_tray=True)
        left, top, columns = _block(len(dice))
        return cls(
            tuple(MatDie((left + at % columns, top + at // columns), die) for at, die in enumerate(dice))
        )

    @property
    def dice(self) -> tuple[Die, ...]:
        return (*(spot.die for spot in self.spots), *(each.die for each in self.tray))

    @property
    def count(self) -> int:
        return len(self.spots) + len(self.tray)

    @property
    def is_tied(self) -> bool:
        """A call would be true, once the dice have landed."""
        return not self.tray and self.goal.fault(self.knot) is None

    @property
    def is_on_the_last_knot(self) -> bool:
        return self.knots_tied + 1 >= self.knots_asked

    @cached_property
    def home(self) -> Extent:
        """The block in which the dice are gathered, with a border to work in."""
        left, top, columns = _block(self.count)
        return Extent(left - 1, top - 1, left + columns + 1, top + columns)

    @cached_property
    def area(self) -> Extent:
        """Where a cursor may go. It follows the dice, so there is always an empty space on every side."""
        if not self.spots:
            return self.home
        left, top, right, bottom = Extent.of(self.by_cell)
        needed = Extent.of([(left - 1, top - 1), (right + 1, bottom + 1), *self.goal.outline])
        return covering(self.home, needed)

    @cached_property
    def reach(self) -> Extent:
        """Where a die may be slid. Records of format 1 use the whole of a fixed frame."""
        (width, height), (left, top, right, bottom) = _frame(self.count), self.area
        return Extent(min(left, 0), min(top, 0), max(right, width - 1), max(bottom, height - 1))

    @cached_property
    def by_cell(self) -> dict[Cell, MatDie]:
        return {spot.cell: spot for spot in self.spots}

    @cached_property
    def knot(self) -> Board:
        """The dice on the mat, whether or not they have landed."""
        return Board((spot.cell, spot.die.top) for spot in self.spots)

    def find(self, number: int) -> MatDie | None:
        return next((spot for spot in self.spots if spot.die.number == number), None)

    def in_tray(self, number: int) -> TrayDie | None:
        return next((each for each in self.tray if each.die.number == number), None)

    def board(self, now: int) -> Board:
        """The dice on the mat that have landed."""
        if all(spot.lands <= now for spot in self.spots):
            return self.knot
        return Board((spot.cell, spot.die.top) for spot in self.spots if spot.lands <= now)

    def is_rolling(self, now: int) -> bool:
        return any(each.lands > now for each in self.spots) or any(each.lands > now for each in self.tray)

    def unjoined(self, now: int) -> list[int]:
        """The dice that have landed and are joined to no other."""
        board = self.board(now)
        return [self.by_cell[cell].die.number for cell in board if not board.joined_to(cell)]

    def rolled(self, numbers: Collection[int], now: int, chance: Chance) -> "Mat":
        lands = now + self.roll_time
        spots = tuple(
            MatDie(spot.cell, chance.roll(spot.die), lands) if spot.die.number in numbers else spot
            for spot in self.spots
        )
        tray = tuple(
            TrayDie(each.slot, chance.roll(each.die), lands) if each.die.number in numbers else each
            for each in self.tray
        )
        return replace(self, spots=spots, tray=tray)

    def afresh(self, now: int, chance: Chance) -> "Mat":
        """All its dice are gathered and rolled, for the same task."""
        gathered = Mat.gathered(self.dice, self.has_tray)
        mat = replace(self, spots=gathered.spots, tray=gathered.tray)
        return mat.rolled([die.number for die in self.dice], now, chance)


def covering(window: Extent, needed: Extent) -> Extent:
    """The window, moved as little as it can be to cover what is needed, and stretched if it must be."""

    def span(low: int, high: int, needed_low: int, needed_high: int) -> tuple[int, int]:
        length = max(high - low, needed_high - needed_low)
        low = max(min(low, needed_low), needed_high - length)
        return low, low + length

    left, right = span(window.left, window.right, needed.left, needed.right)
    top, bottom = span(window.top, window.bottom, needed.top, needed.bottom)
    return Extent(left, top, right, bottom)


def holds(extent: Extent, cell: Cell) -> bool:
    return extent.left <= cell[0] <= extent.right and extent.top <= cell[1] <= extent.bottom


def _frame(dice: int) -> tuple[int, int]:
    """Records give cells from the corner of this, so it is fixed for good."""
    side = math.ceil(math.sqrt(dice))
    return (max(side + 3, min(dice, _LONGEST_SIDE)), side + 2)


def _block(dice: int) -> tuple[int, int, int]:
    """Its left, its top and its columns."""
    columns, (width, height) = math.ceil(math.sqrt(dice)), _frame(dice)
    return (width - columns) // 2, (height - math.ceil(dice / max(columns, 1))) // 2, columns
