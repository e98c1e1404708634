"""Reasoning, grades and the generator, with the exact solver as their judge."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knotdice.core.notation import from_rows
from knotdice.core.strands import loops
from knotdice.puzzles.files import from_fields
from knotdice.puzzles.grades import GRADES, PuzzleSize
from knotdice.puzzles.kinds.wrap import making as wraps
from knotdice.puzzles.logic.grading import HARDEST
from knotdice.puzzles.logic.guessing import blind_goes
from knotdice.puzzles.logic.setting import reasoned
from knotdice.puzzles.making.chance import SeededRandom
from knotdice.puzzles.making.designs import DesignMaker, likeness
from knotdice.puzzles.making.outlines import OUTLINES
from knotdice.puzzles.puzzle import top_faces
from knotdice.puzzles.registry import KINDS, rate, solve
from knotdice.solver.flat import kind_of
from knotdice.solver.reasoning import Reasoner, Technique
from knotdice.solver.search import answers


def test_a_new_fill_has_more_than_one_face_to_choose_from():
    for seed in range(40):
        assert len(set(map(kind_of, KINDS["fill"].generate(1, seed).hand))) > 1


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    "grade", [1, 2, *(pytest.param(each, marks=pytest.mark.slow) for each in GRADES[2:])]
)
def test_a_new_puzzle_is_fair_and_unsolved(kind, grade):
    for seed in range(2):
        puzzle = KINDS[kind].generate(grade, seed)
        solution = solve(puzzle)
        assert (solution.answers, puzzle.grade) == (1, grade)
        assert any(
            at in puzzle.gaps or not puzzle.is_like(at, puzzle.dice[at], die)
            for at, die in solution.dice.items()
        )
        if grade > 2 and kind in ("turn", "fill", "mend"):
            assert likeness(top_faces(solution.dice)) < 0.7
        if puzzle.has_par:
            assert solution.par == puzzle.par
        else:
            assert grade == 1 or not any(blind_goes(puzzle, range(12)))
            assert reasoned(puzzle, HARDEST[grade])[1]
            assert grade not in (3, 4) or not reasoned(puzzle, HARDEST[grade - 1])[1]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.data(), st.sampled_from(["fill", "wrap"]), st.sampled_from([None, 1, 2]))
def test_reasoning_never_rules_out_an_answer(data, kind, wanted):
    puzzle = KINDS[kind].generate(1, data.draw(st.integers(0, 50)))
    freed = data.draw(st.sets(st.sampled_from(sorted(puzzle.fixed)), max_size=3))
    puzzle = replace(puzzle, fixed=puzzle.fixed - freed, loops=wanted)
    if problem := puzzle.problem():
        reasoner, found = Reasoner(problem), list(answers(problem))
        assert not reasoner.run() or len(found) == 1
        assert all(reasoner.left[die] >> option & 1 for answer in found for die, option in enumerate(answer))


@pytest.mark.parametrize(
    ("fields", "hardest"),
    [
        ({"kind": "turn", "board": ["╰╰", "╰╰"]}, Technique.RIM),
        ({"kind": "turn", "board": ["╵╴.", "┐┴╯", "..╴"]}, Technique.NEIGHBOURS),
        ({"kind": "fill", "board": ["╭??╮", "╰┴┴╯"], "hand": "┬┬"}, Technique.COUNTING),
        ({"kind": "fill", "board": ["╶??╴"]}, Technique.CONNECTED),
        ({"kind": "fill", "board": ["╭?╮", "╰?╯"], "loops": 1}, Technique.LOOPS),
    ],
)
def test_the_simplest_reason_that_will_do_is_the_one_used(fields, hardest):
    reasoner, is_solved = reasoned(from_fields(fields), Technique.LOOKING_FAR)
    assert is_solved
    assert max(step.reason for step in reasoner.steps) is hardest


def test_a_block_in_which_no_die_can_be_freed_is_passed_over():
    made = [wraps.on_a_block(1, (2, 1, 1), SeededRandom(str(seed))) for seed in range(12)]
    assert None in made
    assert {len(puzzle.fixed) for puzzle in made if puzzle} == {1}


def test_a_puzzle_with_two_answers_has_no_grade():
    puzzle = from_fields({"kind": "fill", "board": ["╭?╮", "╰?╯"]})
    assert len(list(puzzle.answers())) == 2
    assert rate(puzzle) is None


def test_every_outline_takes_a_complete_design():
    for outline in OUTLINES:
        design = DesignMaker(outline, SeededRandom(outline.name)).handsome(1)
        assert design.is_complete, outline.name
        assert set(design) == set(outline.cells)


def test_answers_vary_and_most_are_one_loop():
    designs = [top_faces(solve(KINDS["turn"].generate(1, seed)).dice) for seed in range(30)]
    assert sum(len(loops(design)) == 1 for design in designs) > 15
    assert len(set(designs)) > 20


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("grade", [1, pytest.param(4, marks=pytest.mark.slow)])
def test_each_size_has_more_dice_than_the_last(kind, grade):
    sizes = (PuzzleSize.SMALL, PuzzleSize.MEDIUM, PuzzleSize.LARGE)
    made = [KINDS[kind].generate(grade, 1, size) for size in sizes]
    assert len(made[0].places) < len(made[1].places) < len(made[2].places)
    assert {rate(puzzle).grade for puzzle in made} == {grade}
    assert all(
        len(each.places) in KINDS[kind].dice_counts(grade, size)
        for each, size in zip(made, sizes, strict=True)
    )


@pytest.mark.parametrize(
    "rows",
    [
        ["╭┬╮", "╵╵╵"],
        ["╭╴", "├╴", "╰╴"],
        ["╶╮.", ".╰╴"],
        ["╭─╴", "│..", "╵.."],
    ],
    ids=["mirrored", "flipped", "turned", "on the diagonal"],
)
def test_every_sort_of_symmetry_is_seen(rows):
    assert likeness(from_rows(rows)) == 1
    assert likeness(from_rows(["╭┬╴", "╰╯."])) == pytest.approx(0.4)
