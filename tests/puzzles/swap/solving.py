from dataclasses import dataclass, replace

from knotdice.core.messages import msg
from knotdice.core.notation import from_rows
from knotdice.puzzles.grades import Difficulty
from knotdice.puzzles.hint import HintStep, PuzzleHint
from knotdice.puzzles.puzzle import laid_flat
from knotdice.puzzles.rules import PuzzleState
from knotdice.puzzles.solution import Solution
from tests.puzzles.swap.rules import SwapPuzzle, SwapRules


@dataclass(frozen=True)
class SwapSolution(Solution):
    swaps: tuple = ()

    @property
    def par(self):
        return len(self.swaps) if self.dice else None


def _search(start):
    game, reached = SwapRules(start.puzzle), [(start, ())]
    seen = {start.board}
    for state, swaps in reached:
        if state.is_solved:
            return SwapSolution(start.puzzle, 1, state.orientations, swaps)
        for swap in game._candidates(state):
            if (after := game.after(state, swap)).board not in seen:
                seen.add(after.board)
                reached.append((after, (*swaps, swap)))
    return SwapSolution(start.puzzle, 0, None)


def solve(puzzle, most):
    return _search(PuzzleState.start(puzzle))


def rate(puzzle):
    return Difficulty(par, par) if (par := solve(puzzle, 1).par) else None


def hint(state, par):
    swap = _search(state).swaps[0]
    steps = (HintStep(msg("Look at these two."), (swap.one, swap.other)), HintStep(msg("They are swapped.")))
    return PuzzleHint(steps, (swap,))


def _shuffled(dice, chance):
    return SwapPuzzle(dict(zip(dice, chance.shuffled(dice.values()), strict=True)))


def make(grade, size, chance):
    return replace(_shuffled(laid_flat(from_rows(["╭╮", "╰╯"])), chance), grade=grade)


def suits(knot):
    return knot.design is not None and len(knot.dice) <= 4


def from_build(knot, chance):
    return _shuffled(knot.dice, chance)
