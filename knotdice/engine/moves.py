"""Moves and their one text form: the verb, then each field, as in `place 7 2,-1 ╭`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields
from typing import Any, ClassVar

from knotdice.core.board import Cell
from knotdice.core.build import Position
from knotdice.core.errors import UnreadableError
from knotdice.core.faces import FACE_OF, Glyph, Side
from knotdice.core.messages import msg
from knotdice.core.words import quoted


@dataclass(frozen=True, slots=True)
class Move:
    """One action by one seat. Each game lists its own kinds, with fields of the types in `_READERS`."""

    verb: ClassVar[str]  # Records hold it, so it is fixed for good.
    is_roll: ClassVar[bool] = False  # It rolls dice, and does nothing else.

    def __str__(self) -> str:
        return " ".join([self.verb, *(_write(getattr(self, each.name)) for each in fields(self))])


@dataclass(frozen=True, slots=True)
class Draw(Move):
    verb = "draw"
    is_roll = True


@dataclass(frozen=True, slots=True)
class Reroll(Move):
    verb = "reroll"
    is_roll = True
    die: int


@dataclass(frozen=True, slots=True)
class Place(Move):
    verb = "place"
    die: int
    cell: Cell
    glyph: Glyph


@dataclass(frozen=True, slots=True)
class Roll(Move):
    verb = "roll"
    is_roll = True


@dataclass(frozen=True, slots=True)
class Pass(Move):
    verb = "pass"


@dataclass(frozen=True, slots=True)
class NextRound(Move):
    verb = "next-round"


def _write(value: object) -> str:
    if isinstance(value, tuple):
        return ",".join(map(str, value))
    return value.name if isinstance(value, Side) else str(value)


def _read_cell(word: str) -> Cell:
    x, y = word.split(",")
    return (int(x), int(y))


def _read_position(word: str) -> Position:
    x, z, level = map(int, word.split(","))
    return Position(x, z, level)


def _read_glyph(word: str) -> Glyph:
    if word not in FACE_OF:
        raise ValueError(word)
    return word


_READERS: dict[Any, Callable[[str], object]] = {
    int: int,
    Cell: _read_cell,
    Position: _read_position,
    Glyph: _read_glyph,
    Side: Side.__getitem__,
    tuple[int, ...]: lambda word: tuple(map(int, word.split(","))),
}


def read_move(text: str, kinds: Iterable[type[Move]]) -> Move:
    verb, *words = text.split() or [""]
    kind = next((each for each in kinds if each.verb == verb), None)
    if kind is None:
        raise UnreadableError(msg("{text} is not a move of this game", text=quoted(text)))
    try:
        return kind(*(_READERS[each.type](word) for each, word in zip(fields(kind), words, strict=True)))
    except (KeyError, ValueError):
        form = " ".join([verb, *(each.name.upper() for each in fields(kind))])
        raise UnreadableError(
            msg("{text} is not in the form '{form}'", text=quoted(text), form=form)
        ) from None
