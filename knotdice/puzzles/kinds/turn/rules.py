"""A turn's file and its rules."""

from dataclasses import dataclass
from typing import Self

from knotdice.core.board import Board
from knotdice.core.build import Position
from knotdice.core.document import list_field
from knotdice.core.errors import UnreadableError
from knotdice.core.messages import msg
from knotdice.core.words import quoted
from knotdice.engine.game import GameInfo
from knotdice.puzzles.fields import read_board
from knotdice.puzzles.logic.puzzle import LogicPuzzle
from knotdice.puzzles.puzzle import Fields, in_reading_order, laid_flat
from knotdice.puzzles.rules import DieByDieRules


@dataclass(frozen=True)
class TurnPuzzle(LogicPuzzle):
    """A board of dice that face the wrong ways. Some may be fixed."""

    kind = "turn"
    own_fields = ("board", "fixed")

    @classmethod
    def read(cls, fields: Fields) -> Self:
        board = read_board(fields)
        pairs = list_field(fields, "fixed", list, optional=True)
        return cls(laid_flat(board), frozenset(_fixed_die(pair, board) for pair in pairs))

    def written(self) -> Fields:
        fixed = [list(at.column) for at in in_reading_order(self.fixed)]
        return {"board": self.written_dice(self.dice), "fixed": fixed or None}


def _fixed_die(pair: object, board: Board) -> Position:
    cell = tuple(list_field({"fixed": pair}, "fixed", int))
    if len(cell) != 2 or cell not in board:
        raise UnreadableError(
            msg('"fixed" has {value}, which is not the [x, y] of a die, from 0', value=quoted(pair))
        )
    return Position(*cell)


class TurnPuzzleRules(DieByDieRules):
    """The rules of a turn, in which a die is neither moved nor tipped."""

    info = GameInfo(TurnPuzzle.kind, "Turn", (1,))
