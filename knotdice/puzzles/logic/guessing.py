"""Whether a puzzle falls to someone who only watches the crosses."""

from collections.abc import Iterator

from knotdice.puzzles.logic.puzzle import LogicPuzzle
from knotdice.solver.blind import BlindPlayer
from knotdice.solver.search import answers


def blind_goes(puzzle: LogicPuzzle, seeds: range) -> Iterator[bool]:
    """Whether each solves it. May assume that it has just one answer.

    Half of the goes at a wrap are by its wheel.
    """
    problem = puzzle.problem()
    assert problem
    start = {
        die: puzzle.option_of(puzzle.dice[at]) for die, at in enumerate(puzzle.places) if at in puzzle.dice
    }
    by_turning, answer = BlindPlayer(problem, start), next(answers(problem))
    by_wheel = BlindPlayer(problem, start, suits_the_fixed=True) if puzzle.is_solid else by_turning
    return ((by_wheel if seed & 4 else by_turning).wins(answer, seed) for seed in seeds)


def can_be_guessed(puzzle: LogicPuzzle, goes: int = 12) -> bool:
    """That is no fault in grade 1."""
    return puzzle.grade != 1 and any(blind_goes(puzzle, range(goes)))
