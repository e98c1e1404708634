"""Reasoning, grades and the generator, with the exact solver as their judge."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knotdice.core.strands import loops
from knotdice.puzzles.files import from_fields
from knotdice.puzzles.grades import HARDEST, rate
from knotdice.puzzles.making.generator import generate, wrapped_block
from knotdice.puzzles.making.knots import Loom
from knotdice.puzzles.making.luck import Luck
from knotdice.puzzles.making.setting import reasoned
from knotdice.puzzles.making.shapes import SHAPES
from knotdice.puzzles.puzzle import GRADES, Kind, top_faces
from knotdice.puzzles.solving import answers_to, problem_of, solve
from knotdice.solver.flat import kind_of
from knotdice.solver.reasoning import Reasoner, Technique
from knotdice.solver.search import answers


def test_a_new_fill_has_more_than_one_face_to_choose_from():
    for seed in range(40):
        assert len(set(map(kind_of, generate(Kind.FILL, 1, seed).hand))) > 1


@pytest.mark.parametrize("kind", Kind)
@pytest.mark.parametrize(
    "grade", [1, 2, *(pytest.param(each, marks=pytest.mark.slow) for each in GRADES[2:])]
)
def test_a_new_puzzle_is_fair_and_unsolved(kind, grade):
    for seed in range(2):
        puzzle = generate(kind, grade, seed)
        solution = solve(puzzle)
        assert (solution.answers, puzzle.grade) == (1, grade)
        assert any(
            at in puzzle.holes or not puzzle.is_like(at, puzzle.dice[at], die)
            for at, die in solution.dice.items()
        )
        if kind is Kind.SHIFT:
            assert len(solution.pushes) == puzzle.par == grade
        else:
            assert reasoned(puzzle, HARDEST[grade])[1]
            assert grade not in (3, 4) or not reasoned(puzzle, HARDEST[grade - 1])[1]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.data(), st.sampled_from([Kind.FILL, Kind.WRAP]), st.sampled_from([None, 1, 2]))
def test_reasoning_never_rules_out_an_answer(data, kind, wanted):
    puzzle = generate(kind, 1, data.draw(st.integers(0, 50)))
    freed = data.draw(st.sets(st.sampled_from(sorted(puzzle.fixed)), max_size=3))
    puzzle = replace(puzzle, fixed=puzzle.fixed - freed, loops=wanted)
    if problem := problem_of(puzzle):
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
    made = [wrapped_block(1, Luck(str(seed)), (2, 1, 1)) for seed in range(12)]
    assert None in made
    assert {len(puzzle.fixed) for puzzle in made if puzzle} == {1}


def test_a_puzzle_with_two_answers_has_no_grade():
    puzzle = from_fields({"kind": "fill", "board": ["╭?╮", "╰?╯"]})
    assert len(list(answers_to(puzzle))) == 2
    assert rate(puzzle) is None


def test_every_outline_takes_a_complete_design():
    for shape in SHAPES:
        design = Loom(shape, Luck(shape.name)).handsome(1)
        assert design.is_complete, shape.name
        assert set(design) == set(shape.cells)


def test_answers_vary_and_most_are_one_loop():
    designs = [top_faces(solve(generate(Kind.TURN, 1, seed)).dice) for seed in range(30)]
    assert sum(len(loops(design)) == 1 for design in designs) > 15
    assert len(set(designs)) > 20
