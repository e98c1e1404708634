"""Free building: dice on a grid, and the eight tokens. A build is immutable. Without glue, no die floats."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from knotdice.core.board import Board, Cell
from knotdice.core.cube import SET_SIZE, Die, Orientation, Vector, showing
from knotdice.core.errors import KnotDiceError
from knotdice.core.messages import figures, msg, msg_n

MAX_DICE = 200  # The most that a player can ask for.
LARGEST_SUPPLY = 5_000  # What a game has built may bring more with it.
REACH = 10_000  # How far from the middle of the table anything may be.
TOKEN_COLOURS = ("yellow", "yellow", "blue", "blue", "white", "white", "black", "black")


class Position(NamedTuple):
    """A place for a die in a build: its column, and its height above the table."""

    x: int
    z: int
    level: int = 0

    @property
    def column(self) -> Cell:
        return (self.x, self.z)

    @property
    def below(self) -> "Position":
        return Position(self.x, self.z, self.level - 1)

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
    """A set of dice and tokens, with the size of the supply that they come from."""

    places: Mapping[Position, Die] = field(default_factory=dict)
    # By their place in TOKEN_COLOURS, lowest first.
    tokens: Mapping[int, Token] = field(default_factory=dict)
    supply: int = SET_SIZE
    locked: frozenset[int] = frozenset()  # The numbers of the dice that the solver may not turn.
    is_glued: bool = False  # A die needs nothing under it.
    colours: tuple[str, ...] = ()  # Of its loops from the longest, as `#rrggbb`, in place of the usual ones.

    @classmethod
    def of(
        cls, dice: Iterable[tuple[Position, Orientation]], supply: int = 0, is_glued: bool = False
    ) -> "Build":
        """With no supply given, it is the fewest whole sets that will do."""
        given = list(dice)
        if len(given) > (supply or MAX_DICE):
            raise KnotDiceError(
                msg_n(
                    "it has {number} die, and there is room for {most}",
                    "it has {number} dice, and there is room for {most}",
                    len(given),
                    number=figures(len(given), ","),
                    most=supply or MAX_DICE,
                )
            )
        places: dict[Position, Die] = {}
        for number, (position, orientation) in enumerate(sorted(given, key=lambda each: each[0].level)):
            if max(map(abs, position)) > REACH:
                raise KnotDiceError(
                    msg(
                        "a die is too far out: the table reaches {reach} cells each way",
                        reach=figures(REACH, ","),
                    )
                )
            x, z, level = position
            if position in places:
                raise KnotDiceError(
                    msg("the die at {x}, {z}, level {level} shares its place", x=x, z=z, level=level)
                )
            if level < 0:
                raise KnotDiceError(
                    msg("the die at {x}, {z}, level {level} is under the table", x=x, z=z, level=level)
                )
            if level and not is_glued and position.below not in places:
                raise KnotDiceError(
                    msg("the die at {x}, {z}, level {level} rests on nothing", x=x, z=z, level=level)
                )
            places[position] = Die(number, orientation)
        in_order = {position: places[position] for position, _ in given}
        return cls(in_order, {}, supply or supply_for(len(given)), is_glued=is_glued)

    @classmethod
    def flat(cls, board: Board) -> "Build":
        return cls.of((Position(x, y), showing(glyph)) for (x, y), glyph in board.items())

    def __iter__(self) -> Iterator[tuple[Position, Die]]:
        """A column at a time, from the bottom."""
        return ((at, self.places[at]) for column in self.columns.values() for at in column)

    @cached_property
    def columns(self) -> Mapping[Cell, Sequence[Position]]:
        """The places that are taken in each, from the bottom."""
        columns: dict[Cell, list[Position]] = {}
        for at in self.places:
            columns.setdefault(at.column, []).append(at)
        return {column: sorted(own) for column, own in columns.items()}

    @property
    def stacks(self) -> Mapping[Cell, tuple[Die, ...]]:
        """The dice in each column, from the bottom."""
        return {column: tuple(self.places[at] for at in own) for column, own in self.columns.items()}

    @property
    def dice(self) -> int:
        return len(self.places)

    @cached_property
    def levels(self) -> int:
        """How high it is."""
        return max((at.level + 1 for at in self.places), default=0)

    @property
    def hanging(self) -> list[Position]:
        """The dice that have nothing just under them."""
        return [at for at in self.places if at.level and at.below not in self.places]

    @property
    def most_dice(self) -> int:
        """How large its supply may be made."""
        return max(MAX_DICE, self.supply)

    def height(self, column: Cell) -> int:
        """The level above its highest die."""
        return self.columns[column][-1].level + 1 if column in self.columns else 0

    def die_at(self, position: Position) -> Die | None:
        return self.places.get(position)

    def tokens_on(self, column: Cell) -> list[int]:
        return [number for number, token in self.tokens.items() if token.column == column]

    def with_dice(self, changes: Mapping[Position, Die | None]) -> "Build":
        """None takes a die out. Without glue, whatever then has nothing under it falls."""
        places = {at: die for at, die in {**self.places, **changes}.items() if die}
        locked = self.locked and self.locked.intersection(die.number for die in places.values())
        return replace(self, places=places, locked=locked).glued(self.is_glued)

    def glued(self, is_glued: bool) -> "Build":
        """Without glue the dice fall."""
        if is_glued or not self.hanging:
            return self if is_glued == self.is_glued else replace(self, is_glued=is_glued)
        places = {
            Position(*column, level): die
            for column, stack in self.stacks.items()
            for level, die in enumerate(stack)
        }
        return replace(self, places=places, is_glued=False)

    def with_token(self, number: int, token: Token | None) -> "Build":
        others = {each: self.tokens[each] for each in self.tokens if each != number}
        return replace(self, tokens=others | ({number: token} if token else {}))
