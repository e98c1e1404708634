"""A player's own knot as a puzzle."""

from itertools import product

import pytest

from knotdice.core.build import Build, Position
from knotdice.core.cube import FRONT, ORIENTATIONS, showing
from knotdice.core.errors import KnotDiceError
from knotdice.core.faces import OPEN_BITS
from knotdice.core.notation import from_rows
from knotdice.puzzles.files import read_puzzle, write_puzzle
from knotdice.puzzles.from_build import kinds_for, puzzle_from
from knotdice.puzzles.puzzle import top_faces
from knotdice.puzzles.registry import KINDS, solve
from knotdice.puzzles.rules import PuzzleState
from knotdice.solver.solids import wrappings

KNOT = from_rows(["╭┬┬╮", "├┤├┤", "├┤├┤", "╰┴┴╯"])
LYING = Build.of((Position(x - 7, y + 3), showing(glyph)) for (x, y), glyph in KNOT.items())
STANDING = Build.of((Position(x, 0, 3 - y), showing(glyph, FRONT)) for (x, y), glyph in KNOT.items())


def given_away(build, kind):
    puzzle = read_puzzle(write_puzzle(puzzle_from(build, KINDS[kind], "Mine", 1)))
    solution = solve(puzzle)
    assert (solution.answers, puzzle.title) == (1, "Mine")
    assert not PuzzleState.start(puzzle).is_solved
    return puzzle, solution.dice


@pytest.mark.parametrize("build", [LYING, STANDING])
def test_a_design_is_the_answer_to_each_flat_kind(build):
    assert [spec.id for spec in kinds_for(build)] == ["turn", "fill", "shift", "mend"]
    for spec in kinds_for(build):
        answer = top_faces(given_away(build, spec.id)[1])
        assert all(OPEN_BITS[answer[cell]] == OPEN_BITS[glyph] for cell, glyph in KNOT.items())


def test_a_wrapped_step_is_the_answer_to_a_wrap():
    places = [Position(*at) for at in product((0, 1), (0, 1), (0,))] + [Position(0, 0, 1), Position(0, 1, 1)]
    dice = next(wrappings(dict.fromkeys(places, ORIENTATIONS)))
    assert kinds_for(Build.of(dice.items())) == [KINDS["wrap"]]
    puzzle, answer = given_away(Build.of(dice.items()), "wrap")
    assert all(puzzle.is_like(at, answer[at], dice[at]) for at in dice)


def test_the_workbench_saves_a_puzzle_that_the_book_opens(hand):
    hand.router.workbench(LYING)
    hand.key("p")
    hand.click("puzzle")
    hand.click("fill")
    hand.type("For Gran")
    hand.key("enter")
    hand.wait(0.1)
    hand.key("enter")  # The answer that is ready keeps the puzzle.
    hand.key("enter")
    hand.router.puzzle_book()
    hand.click("open")
    hand.click("file For Gran.json")
    assert (hand.scene.host.attempt.puzzle.title, hand.scene.host.attempt.puzzle.kind) == ("For Gran", "fill")


@pytest.mark.parametrize("build", [Build(), Build.flat(from_rows(["╭╮", "╰┤"]))])
def test_an_unfinished_build_is_refused(build):
    with pytest.raises(KnotDiceError, match="one complete design"):
        kinds_for(build)
