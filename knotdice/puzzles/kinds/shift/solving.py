"""A shift's fewest pushes, which are its par and its grade."""

from dataclasses import dataclass

from knotdice.core.faces import Side
from knotdice.core.messages import Message, Text, msg
from knotdice.engine.pushing import Push
from knotdice.puzzles.grades import GRADES, Difficulty
from knotdice.puzzles.kinds.shift.rules import ShiftPuzzle, lanes_of
from knotdice.puzzles.puzzle import laid_flat, top_faces
from knotdice.puzzles.solution import Solution
from knotdice.solver.shift import Route, shortest_route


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


def rate(puzzle: ShiftPuzzle) -> Difficulty | None:
    """A shift is all looking ahead: its grade is its par, and each push is a choice among all its lanes."""
    if not (par := solve(puzzle).par):
        return None
    return Difficulty(min(par, GRADES[-1]), len(lanes_of(puzzle)) * sum(range(par + 1)))
