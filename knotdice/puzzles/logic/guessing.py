"""Whether a puzzle falls to someone who only watches the crosses."""

from collections.abc import Iterator

from knotdice.puzzles.logic.puzzle import LogicPuzzle
from knotdice.solver.blind import BlindPlayer
from knotdice.solver.search import answers


def blind_goes(puzzle: LogicPuzzle, seeds: range) -> Iterator[bool]:
    """Whether each solves it. May assume that it has just one answer."""
    problem = puzzle.problem()
    assert problem
    start = {
        die: puzzle.option_of(puzzle.dice[at]) for die, at in enumerate(puzzle.places) if at in puzzle.dice
    }
    player, answer = BlindPlayer(problem, start), next(answers(problem))
    return (player.wins(answer, seed) for seed in seeds)


def can_be_guessed(puzzle: LogicPuzzle, goes: int = 12) -> bool:
    """That is no fault in grade 1."""
    return puzzle.grade != 1 and any(blind_goes(puzzle, range(goes)))
