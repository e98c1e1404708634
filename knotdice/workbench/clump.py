"""Dice that are handled together: lifted out of a build, moved, turned or mirrored, and set down again."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace

from knotdice.core.board import Cell, Extent
from knotdice.core.build import Build, Position
from knotdice.core.cube import Die, View, spun
from knotdice.workbench.mirrors import Reflection
from knotdice.workbench.shaping import supplied


def without(build: Build, numbers: Collection[int]) -> Build:
    """Those above are let down."""
    stacks = {
        cell: tuple(die for die in stack if die.number not in numbers) for cell, stack in build.stacks.items()
    }
    return replace(
        build,
        stacks={cell: stack for cell, stack in stacks.items() if stack},
        locked=build.locked.difference(numbers),
    )


@dataclass(frozen=True)
class Clump:
    """A group of dice, each at its position, apart from any build."""

    dice: Mapping[Position, Die]
    locked: frozenset[int] = frozenset()

    @classmethod
    def of(cls, build: Build, numbers: Collection[int]) -> "Clump":
        return cls(
            {at: die for at, die in build if die.number in numbers}, build.locked.intersection(numbers)
        )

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

    def copied(self, number: Callable[[], int]) -> "Clump":
        new = {old: number() for old in sorted(self.numbers)}
        dice = {at: Die(new[die.number], die.orientation) for at, die in self.dice.items()}
        return Clump(dice, frozenset(map(new.__getitem__, self.locked)))

    def moved(self, start: Cell, end: Cell) -> "Clump":
        by = (end[0] - start[0], 0, end[1] - start[1])
        return replace(self, dice={at.moved(by): die for at, die in self.dice.items()})

    def turned(self) -> "Clump":
        """A quarter clockwise about its middle, rounded so that four turns bring it back."""
        extent = self.extent
        slack = int((extent.width - extent.height) / 2)
        dice = {
            Position(
                extent.left + slack + extent.bottom - at.z, extent.top - slack + at.x - extent.left, at.level
            ): Die(die.number, spun(die.orientation))
            for at, die in self.dice.items()
        }
        return replace(self, dice=dice)

    def mirrored(self, east_to_west: bool, view: View) -> "Clump":
        """Where it stands. The faces that are exactly right are those that this view saw."""
        left, top, right, bottom = self.extent
        mirror = Reflection(left + right, None) if east_to_west else Reflection(None, top + bottom)
        dice = {
            mirror.position(at): Die(die.number, mirror.orientation(die.orientation, view))
            for at, die in self.dice.items()
        }
        return replace(self, dice=dice)

    def set_down(self, build: Build) -> Build:
        """Its dice leave the build, if they are in it, and go on top.

        If they fill the very places that they left, they stay under whatever was on them.
        """
        in_place = Clump.of(build, self.numbers).dice.keys() == self.dice.keys()
        rest = without(build, self.numbers)
        stacks = {cell: list(stack) for cell, stack in rest.stacks.items()}
        for at in sorted(self.dice, key=lambda each: each.level):
            stack = stacks.setdefault(at.column, [])
            stack.insert(at.level if in_place else len(stack), self.dice[at])
        whole = {cell: tuple(stack) for cell, stack in stacks.items()}
        return supplied(replace(rest, stacks=whole, locked=rest.locked | self.locked))
