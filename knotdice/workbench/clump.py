"""Dice that are handled together: lifted out of a build, moved, turned or mirrored, and set down again."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from itertools import count

from knotdice.core.board import Board, Cell, Extent
from knotdice.core.build import Build, Position
from knotdice.core.cube import FRONT, TOP, Die, Orientation, Vector, View, showing, spun
from knotdice.core.net import position_seen
from knotdice.workbench.mirrors import Reflection
from knotdice.workbench.shaping import supplied


def without(build: Build, numbers: Collection[int]) -> Build:
    """Those above are let down, unless they are glued."""
    return build.with_dice({at: None for at, die in build if die.number in numbers})


@dataclass(frozen=True)
class Clump:
    """A group of dice, each at its position, apart from any build."""

    dice: Mapping[Position, Die]
    locked: frozenset[int] = frozenset()
    tokens: Mapping[int, Cell] = field(default_factory=dict)  # The columns of those that ride on it.

    @classmethod
    def of(cls, build: Build, numbers: Collection[int]) -> "Clump":
        dice = {at: die for at, die in build if die.number in numbers}
        tokens = {
            number: column
            for number, (column, _) in build.tokens.items()
            if Position(*column, build.height(column) - 1) in dice
        }
        return cls(dice, build.locked.intersection(numbers), tokens)

    @classmethod
    def laid_out(cls, board: Board, stands: bool, number: Callable[[], int]) -> "Clump":
        """A design round the middle of the table, lying on it or standing to face the front."""
        (left, top, right, bottom), view = Extent.of(board), FRONT if stands else TOP
        x, y = (left + right) // 2, bottom if stands else (top + bottom) // 2
        return cls(
            {
                position_seen((across - x, down - y), view, 0): Die(number(), showing(glyph, view))
                for (across, down), glyph in board.items()
            }
        )

    @property
    def hangs(self) -> bool:
        floor = self.floor
        return any(at.level > floor and at.below not in self.dice for at in self.dice)

    @property
    def numbers(self) -> frozenset[int]:
        return frozenset(die.number for die in self.dice.values())

    @property
    def extent(self) -> Extent:
        return Extent.of(at.column for at in self.dice)

    @property
    def middle(self) -> Cell:
        left, top, right, bottom = self.extent
        return ((left + right) // 2, (top + bottom) // 2)

    @property
    def floor(self) -> int:
        return min((at.level for at in self.dice), default=0)

    def copied(self, number: Callable[[], int]) -> "Clump":
        """There are no more tokens, so a copy has none."""
        new = {old: number() for old in sorted(self.numbers)}
        dice = {at: Die(new[die.number], die.orientation) for at, die in self.dice.items()}
        return Clump(dice, frozenset(map(new.__getitem__, self.locked)))

    def moved(self, by: Vector) -> "Clump":
        return self._mapped(lambda at: at.moved(by), lambda orientation: orientation)

    def turned(self) -> "Clump":
        """A quarter clockwise about its middle, rounded so that four turns bring it back."""
        left, top, _, bottom = extent = self.extent
        slack = int((extent.width - extent.height) / 2)
        return self._mapped(
            lambda at: Position(left + slack + bottom - at.z, top - slack + at.x - left, at.level), spun
        )

    def reflected(self, mirror: Reflection, view: View) -> "Clump":
        """The faces that are exactly right are those that this view saw."""
        return self._mapped(mirror.position, lambda orientation: mirror.orientation(orientation, view))

    def mirrored(self, east_to_west: bool, view: View) -> "Clump":
        """Where it stands."""
        left, top, right, bottom = self.extent
        mirror = Reflection(left + right, None) if east_to_west else Reflection(None, top + bottom)
        return self.reflected(mirror, view)

    def with_images(self, mirrors: Reflection, view: View, number: Callable[[], int]) -> "Clump":
        """With a copy in each mirror. Where it lies across a mirror, its own dice stay."""
        images = [self.reflected(each, view).copied(number) for each in mirrors.images[:-1]]
        dice = {at: die for each in (*images, self) for at, die in each.dice.items()}
        return Clump(dice, self.locked.union(*(each.locked for each in images)), self.tokens)

    def landing(self, build: Build) -> dict[Position, Die]:
        """Where its dice would be, once set down.

        With glue it keeps its shape, and rises clear of what is in its way. Without, each die goes on top,
        unless they fill the very places that they left.
        """
        if self._is_in_place(build):
            return dict(self.dice)
        rest = without(build, self.numbers)
        if build.is_glued:
            raised = (self.moved((0, rise, 0)).dice for rise in count(max(0, -self.floor)))
            return dict(next(each for each in raised if rest.places.keys().isdisjoint(each)))
        levels = {at.column: count(rest.height(at.column)) for at in self.dice}
        return {Position(*at.column, next(levels[at.column])): self.dice[at] for at in sorted(self.dice)}

    def set_down(self, build: Build) -> Build:
        """Its dice leave the build, if they are in it, and go where they land."""
        rest = build if self._is_in_place(build) else without(build, self.numbers)
        build = rest.with_dice(self.landing(build))
        for number, column in self.tokens.items():
            build = build.with_token(number, build.tokens[number]._replace(column=column))
        return supplied(replace(build, locked=build.locked | self.locked.intersection(self.numbers)))

    def _is_in_place(self, build: Build) -> bool:
        return Clump.of(build, self.numbers).dice.keys() == self.dice.keys()

    def _mapped(
        self, place: Callable[[Position], Position], turn: Callable[[Orientation], Orientation]
    ) -> "Clump":
        dice = {place(at): Die(die.number, turn(die.orientation)) for at, die in self.dice.items()}
        tokens = {number: place(Position(*column)).column for number, column in self.tokens.items()}
        return Clump(dice, self.locked, tokens)
