"""A shift's file and its rules."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from knotdice.core.build import Position
from knotdice.core.errors import UnreadableError
from knotdice.core.faces import Glyph, Side, turns_of
from knotdice.core.messages import Message, msg
from knotdice.core.words import quoted
from knotdice.engine.game import GameInfo
from knotdice.engine.moves import Move
from knotdice.engine.pushing import Push
from knotdice.puzzles.fields import read_board, read_glyphs
from knotdice.puzzles.puzzle import Fields, Puzzle, laid_flat
from knotdice.puzzles.rules import PuzzleGame, PuzzleState
from knotdice.solver.shift import Lane, lanes

_LAST_GRADE_WITH_A_GOAL = 3


@dataclass(frozen=True)
class ShiftPuzzle(Puzzle):
    """A full rectangle of dice, and a spare."""

    kind = "shift"
    own_fields = ("board", "spare")
    has_par = True

    spare: Glyph = ""

    @classmethod
    def read(cls, fields: Fields) -> Self:
        board = read_board(fields)
        if len(spare := read_glyphs(fields, "spare")) != 1:
            raise UnreadableError(msg('"spare" must be one glyph, not {value}', value=quoted(spare)))
        width, height = (max((cell[axis] + 1 for cell in board), default=0) for axis in (0, 1))
        if len(board) != width * height:
            x, y = next((x, y) for y in range(height) for x in range(width) if (x, y) not in board)
            raise UnreadableError(
                msg("a shift is a full rectangle, and row {row} lacks die {column}", row=y + 1, column=x + 1)
            )
        return cls(laid_flat(board), spare=spare)

    def written(self) -> Fields:
        return {"board": self.written_dice(self.dice), "spare": self.spare}

    @property
    def loose_faces(self) -> str:
        return self.spare

    @property
    def shows_goal(self) -> bool:
        return (self.grade or 1) <= _LAST_GRADE_WITH_A_GOAL


def lanes_of(puzzle: Puzzle) -> list[Lane]:
    return lanes(puzzle.extent.width, puzzle.extent.height)


def lane_of(push: Push) -> Lane:
    return Lane(push.side, push.line)


def is_in_a_column(push: Push) -> bool:
    return push.side in (Side.N, Side.S)


def places_along(lane: Lane, puzzle: Puzzle) -> tuple[Position, ...]:
    """From where the die enters."""
    return tuple(Position(*cell) for cell in lane.cells(puzzle.extent.width, puzzle.extent.height))


class ShiftRules(PuzzleGame):
    """The rules of a shift. The spare goes in any way round, and the die that falls out is the next."""

    info = GameInfo(ShiftPuzzle.kind, "Shift", (1,))
    move_kinds = (Push, *PuzzleGame.move_kinds)

    def _candidates(self, state: PuzzleState) -> Iterator[Move]:
        for lane in lanes_of(self.puzzle):
            yield from (Push(lane.side, lane.line, glyph) for glyph in turns_of(state.loose[0].top))

    def _objection(self, state: PuzzleState, move: Move) -> Message | None:
        assert isinstance(move, Push)
        is_legal = lane_of(move) in lanes_of(self.puzzle) and move.glyph in turns_of(state.loose[0].top)
        return None if is_legal else msg("There is no such push.")

    def _after(self, state: PuzzleState, move: Move) -> PuzzleState:
        assert isinstance(move, Push)
        dice, held = dict(state.dice), state.loose[0].showing(move.glyph)
        for at in places_along(lane_of(move), self.puzzle):
            dice[at], held = held, dice[at]
        return replace(state, dice=dice, loose=(held,), moves=state.moves + 1)
