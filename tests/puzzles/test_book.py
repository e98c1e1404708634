"""The book is fair and climbs, and hints alone solve any of it."""

from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knotdice.core.cube import spun
from knotdice.core.messages import Message
from knotdice.puzzles import book
from knotdice.puzzles.files import from_fields
from knotdice.puzzles.grades import GRADES
from knotdice.puzzles.moves import PinDie, SetDie
from knotdice.puzzles.progress_store import file_name
from knotdice.puzzles.registry import KINDS, rate, solve, spec_of
from knotdice.puzzles.rules import PuzzleState


def follow_hints(state):
    """Gives all that was said."""
    said, spec = [], spec_of(state.puzzle)
    game = spec.rules(state.puzzle)
    for _ in range(3 * len(state.puzzle.places)):
        if state.is_solved:
            return said
        hint = spec.advise(state, state.puzzle.par)
        assert len(hint.steps) >= 3
        said += [str(step.text) for step in hint.steps]
        for move in hint.moves:
            if not state.is_solved:
                assert not game.refusal(state, 0, move)
                state = game.after(state, move)
    raise AssertionError("the hints go round in a circle")


@pytest.mark.parametrize("grade", GRADES)
@pytest.mark.parametrize("kind", KINDS)
def test_each_row_is_fair_and_climbs(kind, grade):
    puzzles = book.row(kind, grade)
    assert len(puzzles) == 7
    for puzzle in puzzles:
        solution = solve(puzzle)
        assert solution.answers == 1
        assert puzzle.par == (solution.par if kind == "shift" else None)
        assert not PuzzleState.start(puzzle).is_solved
    ratings = list(map(rate, puzzles))
    assert {rating.grade for rating in ratings} == {grade}
    # A lesson may open a row, and a great block close it.
    climb = [rating.effort for rating in ratings[1:-1]]
    assert climb == sorted(climb)


def test_its_plan():
    assert len(set(map(file_name, book.whole_book()))) == 140
    assert all(book.row(kind, 1)[0].note for kind in KINDS)
    wraps = [len(puzzle.places) for puzzle in book.whole_book() if puzzle.kind == "wrap"]
    assert (wraps[0], wraps[-1]) == (2, 27)
    assert "Tower, 2 × 2 × 3" in {puzzle.title for puzzle in book.whole_book()}


def test_the_day_s_puzzle_is_the_same_everywhere():
    days = [date(2027, 1, 4) + timedelta(each) for each in range(28)]
    assert len(set(map(book.kind_and_grade_on, days))) == 16
    assert [file_name(book.puzzle_of(day)) for day in days[:4]] == [
        "fill-1f4ba1e4dc052230.json",
        "shift-8169619fa83af0c1.json",
        "wrap-7e6c246da10b87b8.json",
        "turn-be4201195cae0410.json",
    ]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("grade", [3, *(pytest.param(each, marks=pytest.mark.slow) for each in (1, 2, 4, 5))])
def test_hints_solve_it_with_no_guess_and_teach_its_reasons(kind, grade):
    said = " ".join(follow_hints(PuzzleState.start(book.row(kind, grade)[0])))
    assert "guess" not in said
    if kind != "shift" and grade > 2:
        assert ("If the marked side" if grade == 3 else "Suppose") in said


@settings(max_examples=12, derandomize=True, deadline=None)
@given(st.data(), st.sampled_from(["turn", "fill", "wrap"]))
def test_hints_lead_out_of_any_muddle(data, kind):
    puzzle = book.row(kind, 2)[0]
    game = KINDS[kind].rules(puzzle)
    state, free = PuzzleState.start(puzzle), sorted(set(puzzle.places) - puzzle.fixed)
    for at in data.draw(st.lists(st.sampled_from(free), max_size=8, unique=True)):
        die = state.dice.get(at) or data.draw(st.sampled_from(state.loose))
        state = game.after(state, SetDie(at, die.number, spun(die.orientation, data.draw(st.integers(0, 3)))))
        state = game.after(state, PinDie(at)) if data.draw(st.booleans()) else state
    follow_hints(state)


def test_where_there_are_several_answers_a_hint_owns_up_to_its_guess():
    assert "guess" in " ".join(
        follow_hints(PuzzleState.start(from_fields({"kind": "fill", "board": ["???"] * 2})))
    )


def test_every_title_and_note_of_ours_can_be_translated_and_a_player_s_is_left_alone():
    for puzzle in (*book.whole_book(), book.puzzle_of(date(2027, 1, 4))):
        for saved in filter(None, (puzzle.title, puzzle.note)):
            shown = spec_of(puzzle).words.shown(saved)
            assert isinstance(shown, Message), saved
            assert str(shown) == saved
    assert KINDS["turn"].words.shown("Gran, 2 × 2") == "Gran, 2 × 2"
