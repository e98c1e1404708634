"""Small immutable parts that states are made of."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import TypeVar

from knotdice.core.board import Board, Cell
from knotdice.core.cube import Die
from knotdice.core.faces import Glyph
from knotdice.engine.game import Chance

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Page:
    """Placed dice, in the order of placing, and the faces that they show."""

    placed: tuple[tuple[Cell, Die], ...] = ()
    board: Board = field(default_factory=Board)

    def with_die(self, cell: Cell, die: Die, glyph: Glyph) -> "Page":
        return Page((*self.placed, (cell, die)), self.board.with_die(cell, glyph))

    @property
    def numbers(self) -> dict[Cell, int]:
        return {cell: die.number for cell, die in self.placed}

    @property
    def dice(self) -> tuple[Die, ...]:
        return tuple(die for _, die in self.placed)


def with_item(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def find_die(dice: Iterable[Die], number: int) -> Die | None:
    return next((die for die in dice if die.number == number), None)


def holder_of(hands: Iterable[Iterable[Die]], number: int) -> int | None:
    return next((seat for seat, hand in enumerate(hands) if find_die(hand, number)), None)


def without(dice: Iterable[Die], number: int) -> tuple[Die, ...]:
    return tuple(die for die in dice if die.number != number)


def rerolled(dice: Iterable[Die], numbers: Collection[int], chance: Chance) -> tuple[Die, ...]:
    return tuple(chance.roll(die) if die.number in numbers else die for die in dice)


def sole_leader(scores: tuple[int, ...]) -> tuple[int, ...]:
    """The seat with the highest score, or no seat if that score is shared."""
    return (scores.index(max(scores)),) if scores.count(max(scores)) == 1 else ()
