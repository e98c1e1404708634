"""A mend's file and its rules."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from knotdice.core.build import Position
from knotdice.core.cube import TOP, Die, Orientation, spun
from knotdice.core.errors import UnreadableError
from knotdice.core.faces import SIDES, Side
from knotdice.core.messages import Message, msg
from knotdice.core.solid import tipped
from knotdice.engine.game import GameInfo
from knotdice.engine.moves import Move
from knotdice.puzzles.fields import check_span, read_stack, written_stack
from knotdice.puzzles.puzzle import Dice, Fields, Puzzle, WrittenDice
from knotdice.puzzles.rules import PuzzleGame, PuzzleState


@dataclass(frozen=True)
class MendPuzzle(Puzzle):
    """Dice that lie on the table, each with all six of its faces. Some may be fixed."""

    kind = "mend"
    own_fields = ("dice",)
    has_par = True

    @classmethod
    def read(cls, fields: Fields) -> Self:
        dice, fixed = read_stack(fields, is_glued=True)
        if raised := next((at for at in dice if at.level), None):
            raise UnreadableError(
                msg(
                    "a mend lies flat, and the die at x {x}, z {z} is on level {level}",
                    x=raised.x,
                    z=raised.z,
                    level=raised.level,
                )
            )
        check_span([at.column for at in dice])
        return cls(dice, fixed)

    def written(self) -> Fields:
        return {"dice": self.written_dice(self.dice)}

    def written_dice(self, dice: Dice) -> WrittenDice:
        return written_stack(dice, self.fixed)

    @property
    def takes_any_face(self) -> bool:
        return True


@dataclass(frozen=True, slots=True)
class SpinDie(Move):
    """A move that gives a die a quarter turn, with the same face on top."""

    verb = "spin"
    at: Position
    quarters: int  # 1 is clockwise, and -1 is back.

    def of(self, orientation: Orientation) -> Orientation:
        return spun(orientation, self.quarters)


@dataclass(frozen=True, slots=True)
class TipDie(Move):
    """A move that rolls a die's top away over one side."""

    verb = "tip"
    at: Position
    side: Side

    def of(self, orientation: Orientation) -> Orientation:
        return tipped(orientation, self.side, TOP)


def quarter_turns(at: Position) -> list[SpinDie | TipDie]:
    return [SpinDie(at, 1), SpinDie(at, -1), *(TipDie(at, side) for side in SIDES)]


class MendRules(PuzzleGame):
    """The rules of a mend, in which each quarter turn of a die is a move."""

    info = GameInfo(MendPuzzle.kind, "Mend", (1,))
    move_kinds = (SpinDie, TipDie, *PuzzleGame.move_kinds)

    def _candidates(self, state: PuzzleState) -> Iterator[Move]:
        for at in self.puzzle.places:
            yield from quarter_turns(at)

    def _objection(self, state: PuzzleState, move: Move) -> Message | None:
        assert isinstance(move, SpinDie | TipDie)
        if isinstance(move, SpinDie) and abs(move.quarters) != 1:
            return msg("A spin is one quarter turn.")
        return self._why_not_lift(state, move.at)

    def _after(self, state: PuzzleState, move: Move) -> PuzzleState:
        assert isinstance(move, SpinDie | TipDie)
        number, orientation = state.dice[move.at]
        dice = {**state.dice, move.at: Die(number, move.of(orientation))}
        return replace(state, dice=dice, moves=state.moves + 1)
