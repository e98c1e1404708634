"""Free building: stacks of dice on a grid, and the eight tokens. A build is immutable, and no die floats."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from knotdice.core.board import Board, Cell
from knotdice.core.cube import SET_SIZE, Die, Orientation, Vector, showing
from knotdice.core.errors import KnotDiceError
from knotdice.core.messages import msg, msg_n

MAX_DICE = 200  # The most that a player can ask for.
LARGEST_SUPPLY = 5_000  # What a game has built may bring more with it.
REACH = 10_000  # How far from the middle of the table anything may be.
TOKEN_COLOURS = ("yellow", "yellow", "blue", "blue", "white", "white", "black", "black")


class Position(NamedTuple):
    """A place for a die in a build: its column, and how many dice are under it."""

    x: int
    z: int
    level: int = 0

    @property
    def column(self) -> Cell:
        return (self.x, self.z)

    def moved(self, by: Vector) -> "Position":
        """A vector is east, up and south, which is not the order of a position's own fields."""
        return Position(self.x + by[0], self.z + by[2], self.level + by[1])


class Token(NamedTuple):
    """A token on top of a column of a build."""

    column: Cell
    face_up: bool = True


def supply_for(dice: int) -> int:
    return next(
        (each for each in (SET_SIZE, 2 * SET_SIZE) if each >= dice), min(max(dice, MAX_DICE), LARGEST_SUPPLY)
    )


@dataclass(frozen=True)
class Build:
    """A set of stacks of dice and tokens, with the size of the supply that they come from."""

    stacks: Mapping[Cell, tuple[Die, ...]] = field(default_factory=dict)
    # By their place in TOKEN_COLOURS, lowest first.
    tokens: Mapping[int, Token] = field(default_factory=dict)
    supply: int = SET_SIZE
    locked: frozenset[int] = frozenset()  # The numbers of the dice that the solver may not turn.

    @classmethod
    def of(cls, dice: Iterable[tuple[Position, Orientation]], supply: int = 0) -> "Build":
        """With no supply given, it is the fewest whole sets that will do."""
        placed = sorted(dice, key=lambda each: each[0].level)
        if len(placed) > (supply or MAX_DICE):
            raise KnotDiceError(
                msg_n(
                    "it has {number} die, and there is room for {most}",
                    "it has {number} dice, and there is room for {most}",
                    len(placed),
                    number=f"{len(placed):,}",
                    most=supply or MAX_DICE,
                )
            )
        stacks: dict[Cell, tuple[Die, ...]] = {}
        for number, (position, orientation) in enumerate(placed):
            if max(map(abs, position)) > REACH:
                raise KnotDiceError(
                    msg("a die is too far out: the table reaches {reach} cells each way", reach=f"{REACH:,}")
                )
            below = stacks.get(position.column, ())
            x, z, level = position
            if 0 <= level < len(below):
                raise KnotDiceError(
                    msg("the die at {x}, {z}, level {level} shares its place", x=x, z=z, level=level)
                )
            if level != len(below):
                raise KnotDiceError(
                    msg("the die at {x}, {z}, level {level} rests on nothing", x=x, z=z, level=level)
                )
            stacks[position.column] = (*below, Die(number, orientation))
        return cls(stacks, {}, supply or supply_for(len(placed)))

    @classmethod
    def flat(cls, board: Board) -> "Build":
        return cls.of((Position(x, y), showing(glyph)) for (x, y), glyph in board.items())

    def __iter__(self) -> Iterator[tuple[Position, Die]]:
        return (
            (Position(*cell, level), die)
            for cell, stack in self.stacks.items()
            for level, die in enumerate(stack)
        )

    @property
    def dice(self) -> int:
        return sum(map(len, self.stacks.values()))

    @property
    def most_dice(self) -> int:
        """How large its supply may be made."""
        return max(MAX_DICE, self.supply)

    def height(self, column: Cell) -> int:
        return len(self.stacks.get(column, ()))

    def die_at(self, position: Position) -> Die | None:
        return (
            self.stacks[position.column][position.level]
            if 0 <= position.level < self.height(position.column)
            else None
        )

    def tokens_on(self, column: Cell) -> list[int]:
        return [number for number, token in self.tokens.items() if token.column == column]

    def with_die(self, column: Cell, die: Die) -> "Build":
        """On top of whatever dice are there."""
        return self._with_stack(column, (*self.stacks.get(column, ()), die))

    def replaced(self, position: Position, die: Die | None) -> "Build":
        """Taking a die out lets those above it down."""
        stack = self.stacks[position.column]
        return self._with_stack(
            position.column, (*stack[: position.level], *filter(None, [die]), *stack[position.level + 1 :])
        )

    def with_token(self, number: int, token: Token | None) -> "Build":
        others = {each: self.tokens[each] for each in self.tokens if each != number}
        return replace(self, tokens=others | ({number: token} if token else {}))

    def _with_stack(self, column: Cell, stack: tuple[Die, ...]) -> "Build":
        return replace(
            self, stacks={cell: each for cell, each in {**self.stacks, column: stack}.items() if each}
        )
