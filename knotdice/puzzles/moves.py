"""What a player can do in a puzzle, and how each move is written down."""

from dataclasses import dataclass
from typing import TypeAlias

from knotdice.core.build import Position
from knotdice.core.cube import ORIENTATIONS, Die
from knotdice.core.errors import UnreadableError
from knotdice.core.faces import FACE_OF, Glyph, Side
from knotdice.core.words import quoted
from knotdice.solver.shift import Lane


@dataclass(frozen=True)
class Put:
    """A die is set down, or turned where it is. Any other that is there goes to where this one was."""

    at: Position
    die: Die


@dataclass(frozen=True)
class Take:
    at: Position


@dataclass(frozen=True)
class Pin:
    """Or unpin."""

    at: Position


@dataclass(frozen=True)
class Push:
    lane: Lane
    glyph: Glyph


@dataclass(frozen=True)
class Restart:
    """It is a move, so that it can be undone."""


Move: TypeAlias = Put | Take | Pin | Push | Restart


def _place(at: Position) -> str:
    return ",".join(map(str, at))


def write_move(move: Move) -> str:
    match move:
        case Put(at, die):
            return f"put {_place(at)} {die.number} {die.orientation}"
        case Take(at):
            return f"take {_place(at)}"
        case Pin(at):
            return f"pin {_place(at)}"
        case Push(lane, glyph):
            return f"push {lane.side.name} {lane.line} {glyph}"
        case Restart():
            return "restart"


def read_move(text: str) -> Move:
    def position(written: str) -> Position:
        x, z, level = map(int, written.split(","))
        return Position(x, z, level)

    try:
        match text.split():
            case ["put", at, number, orientation] if int(orientation) in ORIENTATIONS:
                return Put(position(at), Die(int(number), int(orientation)))
            case ["take", at]:
                return Take(position(at))
            case ["pin", at]:
                return Pin(position(at))
            case ["push", side, line, glyph] if side in Side.__members__ and glyph in FACE_OF:
                return Push(Lane(Side[side], int(line)), glyph)
            case ["restart"]:
                return Restart()
    except ValueError:
        pass
    raise UnreadableError(f"{quoted(text)} is not a move")
