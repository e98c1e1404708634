"""The book is fair and climbs, and hints alone solve any of it."""

import json
from datetime import date, timedelta
from itertools import pairwise
from pathlib import Path

import make_puzzles
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knotdice.core.cube import spun
from knotdice.core.messages import Message
from knotdice.puzzles import book
from knotdice.puzzles.files import from_fields
from knotdice.puzzles.grades import GRADES
from knotdice.puzzles.kinds.wrap.fitting import is_solved_by_scrolling
from knotdice.puzzles.logic.guessing import blind_goes
from knotdice.puzzles.making.designs import closeness, likeness
from knotdice.puzzles.moves import PinDie, SetDie
from knotdice.puzzles.progress_store import file_name
from knotdice.puzzles.puzzle import top_faces
from knotdice.puzzles.registry import KINDS, rate, solve, spec_of
from knotdice.puzzles.rules import PuzzleState

SAMPLES = Path(__file__).parents[1] / "samples/puzzles/v1"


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
        assert puzzle.par == solution.par
        assert not PuzzleState.start(puzzle).is_solved
    ratings = list(map(rate, puzzles))
    assert {rating.grade for rating in ratings} == {grade}
    # A lesson may open a row, and a great block close it.
    climb = [rating.effort for rating in ratings[1:-1]]
    assert climb == sorted(climb)


def test_its_plan():
    assert len(set(map(file_name, book.whole_book()))) == 175
    assert all(book.row(kind, 1)[0].note for kind in KINDS)
    wraps = [len(puzzle.places) for puzzle in book.whole_book() if puzzle.kind == "wrap"]
    assert (wraps[0], wraps[-1]) == (2, 27)
    assert "Tower, 2 × 2 × 3" in {puzzle.title for puzzle in book.whole_book()}


@pytest.mark.slow
def test_the_script_gives_the_first_chapter_as_it_is():
    assert next(make_puzzles.chapters()) == list(book.chapter(1))


@pytest.mark.parametrize("kind", ["turn", "fill", "mend"])
def test_from_grade_3_no_answer_can_be_copied_from_its_other_half(kind):
    designs = [top_faces(solve(each).dice) for grade in GRADES[2:] for each in book.row(kind, grade)]
    assert max(map(likeness, designs)) < 0.7
    assert sum(map(closeness, designs)) / len(designs) > 0.76


def test_a_blind_player_solves_the_first_wraps_and_no_others():
    solved = [[any(blind_goes(each, range(8))) for each in book.row("wrap", grade)] for grade in GRADES]
    assert list(map(sum, solved)) == [7, 0, 0, 0, 0]
    wraps = [each for each in book.whole_book() if each.kind == "wrap"]
    assert [each.grade for each in wraps if is_solved_by_scrolling(each)] == [1] * 7


def test_the_shifts_climb_a_push_at_a_time():
    pars = [each.par for each in book.whole_book() if each.kind == "shift"]
    assert {later - earlier for earlier, later in pairwise(pars)} == {0, 1}
    assert {each.par for each in book.row("shift", 1)} == {1, 2}


@pytest.mark.parametrize("kind", KINDS)
def test_each_note_suits_its_puzzle_and_each_grade_is_described(kind):
    spec = KINDS[kind]
    noted = [each for grade in GRADES[1:] for each in book.row(kind, grade) if each.note]
    assert [spec.book.suits_note(each) for each in noted] == [True] * (len(spec.words.notes) - 1)
    assert list(spec.words.needs) == list(GRADES)


def test_a_note_about_end_caps_does_not_suit_a_turn_with_none():
    assert not KINDS["turn"].book.suits_note(from_fields({"kind": "turn", "board": ["╰╰", "╰╰"], "grade": 3}))


def test_the_day_s_puzzle_is_the_same_everywhere():
    days = [date(2027, 1, 4) + timedelta(each) for each in range(35)]
    assert len(set(map(book.kind_and_grade_on, days))) == 20
    assert [file_name(book.puzzle_of(day)) for day in days[:5]] == [
        "turn-14132b96f9e51415.json",
        "fill-e009155466c126a4.json",
        "shift-3bce2a58b0eb0b95.json",
        "wrap-b1f9e10b6fc41a07.json",
        "mend-1d3dbbaddae8ec5a.json",
    ]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("grade", [3, *(pytest.param(each, marks=pytest.mark.slow) for each in (1, 2, 4, 5))])
def test_hints_solve_it_with_no_guess_and_teach_its_reasons(kind, grade):
    said = " ".join(follow_hints(PuzzleState.start(book.row(kind, grade)[0])))
    assert "guess" not in said
    if not KINDS[kind].puzzle.has_par and grade > 2:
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


@pytest.mark.parametrize(
    ("kind", "grade", "note"),
    [
        *(
            (kind, 1, json.loads((SAMPLES / f"{kind}.json").read_bytes())["note"])
            for kind in ("wrap", "shift")
        ),
        ("turn", 4, "When nothing is forced, suppose that one side is open, and follow it for a few dice."),
        ("fill", 4, "When nothing is forced, suppose that one side is open, and see if the tray runs short."),
    ],
)
def test_a_puzzle_saved_from_an_earlier_book_shows_today_s_note(kind, grade, note):
    assert KINDS[kind].words.shown(note) is KINDS[kind].words.notes[grade]


def test_every_title_and_note_of_ours_can_be_translated_and_a_player_s_is_left_alone():
    for puzzle in (*book.whole_book(), book.puzzle_of(date(2027, 1, 4))):
        for saved in filter(None, (puzzle.title, puzzle.note)):
            shown = spec_of(puzzle).words.shown(saved)
            assert isinstance(shown, Message), saved
            assert str(shown) == saved.replace("Puzzle of 2027-01-04", "4 January 2027")
    assert KINDS["turn"].words.shown("Gran, 2 × 2") == "Gran, 2 × 2"
