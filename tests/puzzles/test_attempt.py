"""What counts as solved, what par is, and what is kept of an attempt."""

import os
from dataclasses import replace
from itertools import product

import pytest

from knotdice.core.build import Position
from knotdice.core.cube import FRONT, ORIENTATIONS, Die, showing
from knotdice.core.faces import Side
from knotdice.core.notation import from_rows
from knotdice.puzzles.attempt import PuzzleAttempt
from knotdice.puzzles.files import from_fields
from knotdice.puzzles.kinds.fill.rules import ReturnDie
from knotdice.puzzles.moves import PinDie, SetDie
from knotdice.puzzles.progress import HintUse, PuzzleProgress, Star
from knotdice.puzzles.progress_store import ProgressStore, file_name, read_progress, write_progress
from knotdice.puzzles.puzzle import laid_flat
from knotdice.puzzles.registry import spec_of
from knotdice.puzzles.solution import Solution
from knotdice.store.keeper import Keeper

GAPS = from_fields({"kind": "fill", "board": ["╶??"], "hand": "─╴"})
FIRST, SECOND, THIRD = (Position(x, 0) for x in range(3))


def laid(at, number, glyph):
    return SetDie.of(at, Die(number, 0).showing(glyph))


SOLVING = (laid(SECOND, 1, "─"), laid(THIRD, 2, "╴"))


def match_of(puzzle, *moves):
    return spec_of(puzzle).rules(puzzle).match_after(moves)


def resumed(progress, kept):
    return PuzzleAttempt(spec_of(progress.puzzle).rules(progress.puzzle), progress, kept.append)


def test_a_hint_costs_its_star_even_after_a_relaunch_but_not_after_a_fresh_start():
    kept = []
    resumed(PuzzleProgress(GAPS, SOLVING), kept).note_hint(shows_a_move=False)
    attempt = resumed(read_progress(write_progress(kept[-1])), kept)
    assert attempt.stars == {Star.SOLVED}
    attempt.begin_afresh()
    assert (kept[-1].moves, kept[-1].hints, kept[-1].stars) == ((), HintUse.NONE, {Star.SOLVED})
    assert read_progress(write_progress(kept[-1])).knot == match_of(GAPS, *SOLVING).state.orientations


def test_a_knot_is_not_lost_when_two_copies_are_put_together():
    solved, begun = PuzzleProgress(GAPS, knot={FIRST: 0}), PuzzleProgress(GAPS)
    assert solved.with_stars_of(begun).knot == begun.with_stars_of(solved).knot == {FIRST: 0}


def test_progress_goes_by_the_dice_alone_and_is_listed_from_the_newest(home):
    store = ProgressStore(home, keeper := Keeper())
    puzzles = [GAPS, replace(GAPS, loops=1)]
    for seconds, puzzle in enumerate(puzzles, 10**9):
        store.keep(PuzzleProgress(puzzle, SOLVING))
        keeper.flush()
        os.utime(home / "progress" / file_name(puzzle), (seconds, seconds))
    store, labelled = ProgressStore(home, keeper), replace(GAPS, title="Mine", note="Easy.", grade=1, par=2)
    assert [each.puzzle for each in store.latest(5)] == puzzles[::-1]
    assert store.of(labelled) == PuzzleProgress(labelled, SOLVING)
    # Stored progress is found by this name: the SHA-256 of the fields, sorted, as JSON.
    assert file_name(GAPS) == "fill-e8e46f5705b3cd5b.json"


@pytest.mark.parametrize(
    ("rows", "loops", "ending"),
    [
        (["╶╴"], 1, "The knot is complete, in one single loop."),
        (["╭╮", "╰╯"], 2, "The knot is complete, in 2 loops."),
        (["╭╮", "╰╯"], 1, ""),
    ],
)
def test_a_closed_knot_solves_it_only_with_the_loops_that_are_asked_for(rows, loops, ending):
    assert str(match_of(from_fields({"kind": "turn", "board": rows, "loops": loops})).ending) == ending


def test_a_die_that_is_ousted_goes_to_where_the_other_was():
    def places(*moves):
        state = match_of(GAPS, *moves).state
        return [state.place_of(1), state.place_of(2)], [die.number for die in state.loose]

    assert places(laid(SECOND, 1, "│"), laid(THIRD, 2, "╴"), laid(THIRD, 1, "│")) == ([THIRD, SECOND], [])
    assert places(laid(SECOND, 1, "│"), laid(SECOND, 2, "╴")) == ([None, SECOND], [1])
    assert places(laid(SECOND, 1, "│"), ReturnDie(SECOND)) == ([None, None], [1, 2])


def test_no_die_goes_on_a_fixed_one_or_a_pinned_one_or_off_the_board():
    match = match_of(GAPS, laid(SECOND, 1, "─"), PinDie(SECOND))
    places = [FIRST, SECOND, THIRD, Position(3, 0)]
    assert [at for at in places if not match.game.refusal(match.state, 0, laid(at, 2, "╴"))] == [THIRD]
    assert list(filter(match.state.is_sure, places)) == [FIRST, SECOND]


def test_an_end_that_faces_a_gap_is_not_loose():
    assert not match_of(GAPS).state.loose_ends
    assert match_of(GAPS, laid(THIRD, 1, "─")).state.loose_ends == [((2, 0), Side.E)]


def test_a_count_of_answers_is_reported_with_the_first():
    turn = from_fields({"kind": "turn", "board": ["╭╭", "╰╰"]})
    solution = Solution(turn, 1, laid_flat(from_rows(["╭╮", "╰╯"])))
    assert list(map(str, solution.report_lines(2))) == ["solutions: 1", "╭╮", "╰╯"]
    assert str(solution.report_lines(1)[0]) == "solutions: 1 or more"
    assert (Solution(turn, 0, None).par, len(Solution(turn, 0, None).report_lines(2))) == (None, 1)
    assert turn.is_like(FIRST, showing("╭"), showing("┌"))


def test_only_the_outer_faces_of_a_wrap_count():
    places = [Position(*each) for each in product(range(3), repeat=3)]
    wrap = from_fields({"kind": "wrap", "dice": [at._asdict() | {"orientation": 0} for at in places]})
    crossing = showing("┼", FRONT)
    # The middle die shows nothing, a crossing alone looks the same four ways, and a corner die shows more.
    places = [Position(1, 1, 1), Position(1, 2, 1), Position(2, 2, 2)]
    assert [sum(wrap.is_like(at, crossing, way) for way in ORIENTATIONS) for at in places] == [24, 4, 1]


def test_dice_are_numbered_along_the_rows_as_stored_moves_expect():
    state = match_of(from_fields({"kind": "turn", "board": ["╷╷", "╷╷"]})).state
    assert [state.place_of(number).column for number in range(4)] == [(0, 0), (1, 0), (0, 1), (1, 1)]
