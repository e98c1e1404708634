"""A shift's fewest pushes, which are its par and give its grade."""

from dataclasses import dataclass

from knotdice.core.faces import Side
from knotdice.core.messages import Message, Text, msg
from knotdice.engine.pushing import Push
from knotdice.puzzles.grades import GRADES, Difficulty
from knotdice.puzzles.kinds.shift.rules import ShiftPuzzle, lanes_of
from knotdice.puzzles.puzzle import laid_flat, top_faces
from knotdice.puzzles.solution import Solution
from knotdice.solver.shift import Route, shortest_route

_SMALL_BOARD, _EFFORT_OF_A_PUSH = 12, 30


@dataclass(frozen=True)
class ShiftSolution(Solution):
    """The fewest pushes, and the design that they make. It has 1 answer if it can be solved."""

    pushes: list[Push] | None = None

    @property
    def par(self) -> int | None:
        return None if self.pushes is None else len(self.pushes)

    def report(self) -> dict[str, object]:
        pushes = [
            {"from": each.side.name, "line": each.line, "die": each.glyph} for each in self.pushes or ()
        ]
        return {"par": self.par, "pushes": None if self.pushes is None else pushes, "solution": self.written}

    def _summary(self, most: int) -> list[Text]:
        if self.pushes is None:
            return [msg("par: none, since these dice make no such design")]
        return [msg("par: {number}", number=self.par), *map(_described, self.pushes)]


def _described(push: Push) -> Message:
    """People count lines from 1."""
    die, line = push.glyph, push.line + 1
    return {
        Side.N: msg("push {die} into column {line} from the top", die=die, line=line),
        Side.E: msg("push {die} into row {line} from the right", die=die, line=line),
        Side.S: msg("push {die} into column {line} from the bottom", die=die, line=line),
        Side.W: msg("push {die} into row {line} from the left", die=die, line=line),
    }[push.side]


def pushes_of(route: Route) -> list[Push]:
    return [Push(lane.side, lane.line, glyph) for lane, glyph in route.pushes]


def solve(puzzle: ShiftPuzzle, most: int = 1) -> ShiftSolution:
    if route := shortest_route(top_faces(puzzle.dice), puzzle.spare, puzzle.loops):
        return ShiftSolution(puzzle, 1, laid_flat(route.design), pushes_of(route))
    return ShiftSolution(puzzle, 0, None)


def par_for(grade: int, dice: int) -> int:
    """A small board has few lines to choose from, so it takes a push more to be as hard."""
    return grade + (dice <= _SMALL_BOARD)


def rate(puzzle: ShiftPuzzle) -> Difficulty | None:
    """A shift is all looking ahead. Within a grade, one more push is harder than any more lanes."""
    if not (par := solve(puzzle).par):
        return None
    grade = next((each for each in GRADES if par <= par_for(each, len(puzzle.dice))), GRADES[-1])
    return Difficulty(grade, _EFFORT_OF_A_PUSH * par + len(lanes_of(puzzle)))
