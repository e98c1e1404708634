"""Puzzles in the real app."""

import sys
from datetime import date
from itertools import count, pairwise
from pathlib import Path

import pytest

from knotdice.core.build import Position
from knotdice.core.cube import FRONT, TOP, VIEWS, shown, spun
from knotdice.core.solid import OuterFace
from knotdice.engine.pushing import Push
from knotdice.jobs.stopping import StoppedError, stopping_when
from knotdice.puzzles import book
from knotdice.puzzles.files import from_fields, read_puzzle, write_puzzle
from knotdice.puzzles.progress import Star
from knotdice.puzzles.progress_store import file_name
from knotdice.puzzles.registry import KINDS, solve
from knotdice.table.solids import Aim, Stand
from tests.puzzles.players import net_pixel, sit_down, solve_by_keys, solve_by_mouse, top_of

CORNERS = from_fields({"kind": "turn", "board": ["╰╰", "╰╰"], "fixed": [[0, 1]]})
BEYOND_THE_SOLVER = read_puzzle((Path(__file__).parents[1] / "inputs/shift-20x20.json").read_text("utf-8"))
FIRST = Position(0, 0)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("player", [solve_by_mouse, pytest.param(solve_by_keys, marks=pytest.mark.slow)])
def test_a_puzzle_is_solved_and_leads_to_the_next(hand, kind, player):
    first, second = book.row(kind, 2)[:2]
    attempt = sit_down(hand, first)
    player(hand)
    stars = 3 if kind in ("shift", "mend") else 2
    assert len(attempt.stars) == stars
    hand.key("enter")  # It may be the last of a burst of turns.
    assert hand.scene.host.attempt is attempt
    hand.wait(1)
    hand.key("enter")
    assert hand.scene.host.attempt.puzzle == second
    hand.key("m")
    assert f"1 of 175 solved, {stars} stars" in hand.words()


def test_a_shift_says_when_par_has_gone_by(hand):
    lesson = book.row("shift", 1)[0]
    attempt = sit_down(hand, lesson)
    hand.key("down", "enter")
    assert attempt.state.moves == attempt.par
    assert "Par has gone by" in hand.words()
    hand.key("u")
    assert "The top row is one place out" in hand.words()


def test_the_sides_of_a_stack_are_well_lit(hand):
    dice = [{"x": x, "z": 0, "level": 0, "orientation": 0} for x in range(2)]
    sit_down(hand, from_fields({"kind": "wrap", "dice": dice, "loops": 9}))
    picture = hand.screenshot().convert("RGB").getchannel("B")

    def silver(view):
        x, y = hand.pixel_of(Stand().spot(Aim(OuterFace(Position(1, 0), view))))
        return picture.crop((x - 30, y - 30, x + 30, y + 30)).getextrema()[1]

    right = next(view for view in VIEWS if view.normal == (1, 0, 0))
    assert min(silver(FRONT), silver(right)) > 165


def test_clicks_turn_either_way_and_pins_hold(hand):
    attempt = sit_down(hand, CORNERS)
    x, y = hand.pixel_of(top_of(FIRST))
    hand.click_pixel(x, y, times=2)
    assert attempt.state.board[0, 0] == "╮"
    hand.click_pixel(x, y, "right")
    assert attempt.state.board[0, 0] == "╭"
    hand.app.pointer.press(x, y, shift=True)
    hand.app.pointer.release(x, y)
    hand.click_pixel(x, y)
    assert attempt.state.board[0, 0] == "╭"
    assert "pinned" in hand.words()
    hand.click_at(top_of(Position(0, 1)))
    assert "fixed" in hand.words()


def test_a_gamepad_turns_both_ways_and_pins(hand):
    attempt = sit_down(hand, CORNERS)
    for button in ("right", "a", "rightshoulder", "leftshoulder", "y"):
        hand.app.keyboard.pad(0, button, True)
        hand.app.keyboard.pad(0, button, False)
    assert (attempt.state.board[0, 0], attempt.state.pins) == ("╭", {FIRST})


def test_undo_reaches_past_a_restart_and_a_relaunch(launch):
    hand = launch()
    sit_down(hand, CORNERS)
    hand.key("right", "r", "r", "backspace")
    hand.app.keeper.wait()
    hand = launch()
    attempt = sit_down(hand, CORNERS)
    assert attempt.state.board[0, 0] == "╰"
    hand.key("u")
    assert attempt.state.board[0, 0] == "╮"
    hand.key("u", "u", "u", "y")
    assert attempt.state.board[0, 0] == "╭"


def test_dice_are_dragged_into_gaps_swapped_and_taken_back(hand):
    attempt = sit_down(hand, book.row("fill", 1)[0])
    top, middle = Position(1, 0), Position(2, 1)
    for die, at in zip(attempt.state.loose[1:], (middle, top), strict=True):
        hand.drag(hand.stage.final.die(die.number).at, top_of(at))
    assert attempt.state.board[1, 0] == "┼"
    hand.drag(top_of(top), top_of(middle))
    assert attempt.state.board[2, 1] == "┼"
    assert attempt.state.gaps == 1
    hand.drag(top_of(top), top_of(Position(5, 1)))
    assert top not in attempt.state.dice


def test_a_fill_with_no_hand_takes_any_faces_and_minds_its_loops(hand):
    attempt = sit_down(hand, from_fields({"kind": "fill", "board": ["╭?╮", "╰?╯"], "loops": 1}))
    hand.key("right", "2", "down", "2")
    assert "it has 2 loops, and it must have 1" in hand.words()
    hand.key("5", "up", "5")
    assert attempt.state.is_solved


def test_a_wrap_s_die_is_turned_and_tipped_on_the_stack_and_on_the_net(hand):
    attempt, at = sit_down(hand, book.row("wrap", 1)[0]), Position(1, 0)
    start = attempt.state.orientations[at]
    hand.click_at((1, 0.5, 0.5))
    assert attempt.state.orientations[at] == spun(start, 1, FRONT)
    hand.key("u")
    hand.drag((1, 0.2, 0.5), (1, 0.9, 0.5))
    tipped = attempt.state.orientations[at]
    assert shown(tipped, TOP) == shown(start, FRONT)
    hand.key("u")
    x, y = net_pixel(hand, OuterFace(at, FRONT))
    hand.app.pointer.press(x, y)
    hand.app.pointer.move(x, y - 50)
    hand.app.pointer.release(x, y - 50)
    assert attempt.state.orientations[at] == tipped


def test_a_hint_says_where_then_why_and_only_then_moves(hand):
    attempt = sit_down(hand, CORNERS)
    hand.key("q")
    hand.wait(0.1)
    assert "Look at this die" in hand.words()
    hand.key("q")
    assert "the rim closes 2 sides" in hand.words()
    assert not attempt.match.log
    hand.key("q")
    assert (attempt.state.board[0, 0], attempt.state.pins) == ("╭", {FIRST})
    solve_by_mouse(hand)
    assert attempt.stars == {Star.SOLVED}
    hand.wait(1)
    hand.key("n")
    solve_by_mouse(hand)
    assert attempt.stars == {Star.SOLVED, Star.UNAIDED}


def test_new_daily_and_given_puzzles_are_kept_as_loose_leaves(hand, home, tmp_path):
    hand.router.to_menu()
    hand.click("puzzles")
    hand.click("chapter 2")
    hand.click("new shift")
    assert "Making" in hand.words()
    hand.wait(0.1)
    assert (hand.scene.host.attempt.puzzle.kind, hand.scene.host.attempt.puzzle.grade) == ("shift", 2)
    hand.key("m")
    hand.click("daily")
    hand.wait(0.1)
    assert str(date.today().year) in hand.scene.host.attempt.puzzle.title
    hand.key("m")
    (tmp_path / "gift.json").write_text(write_puzzle(CORNERS), encoding="utf-8")
    hand.click("open")
    hand.type(str(tmp_path / "gift.json"))
    hand.key("enter", "escape")
    hand.click("save")
    hand.key("enter")
    assert read_puzzle((home / "puzzles" / "puzzle.json").read_text(encoding="utf-8")) == CORNERS
    hand.key("m")
    assert hand.screen.controls.focus == file_name(CORNERS)
    assert sum(control.id.endswith(".json") for control in hand.controls()) == 3


def test_a_puzzle_with_no_answer_says_so(hand):
    sit_down(hand, from_fields({"kind": "turn", "board": ["┼┼"]}))
    assert "no answer" in hand.words()


def test_a_new_puzzle_and_the_next_have_the_size_that_was_chosen(launch):
    hand = launch()
    hand.router.puzzle_book()
    hand.click("size previous")
    hand.app.keeper.wait()
    hand = launch()
    hand.router.puzzle_book()
    hand.click("new shift")
    for _ in range(2):
        hand.wait(0.2)
        hand.settle()
        assert len(hand.scene.host.attempt.puzzle.places) >= 24
        solve_by_mouse(hand)
        hand.wait(1)
        hand.key("enter")


def test_a_low_shift_shows_its_knot_and_a_high_one_keeps_it_for_the_first_hint(hand):
    attempt = sit_down(hand, book.row("shift", 2)[0])
    assert "The knot to aim for" in hand.words()
    assert attempt.goal == solve(attempt.puzzle).dice
    attempt = sit_down(hand, book.row("shift", 4)[0])
    assert "The knot to aim for" not in hand.words()
    hand.key("q")
    hand.wait(0.1)
    assert "The knot to aim for" in hand.words()
    assert (attempt.goal, attempt.match.log) == (solve(attempt.puzzle).dice, [])
    hand.key("q", "q")
    assert "The blue di" in hand.words() or "has the blue die" in hand.words()
    hand.key("backspace")
    assert (attempt.goal, attempt.is_aided) == (None, False)


def test_a_hint_that_leads_to_another_knot_says_so_and_undo_brings_the_first_back(hand):
    attempt = sit_down(hand, from_fields({"kind": "shift", "board": ["╶╮", "╵╰"], "spare": "╷"}))
    game, first = attempt.match.game, attempt.goal
    pushes = (move for move in game.moves(attempt.state, 0) if isinstance(move, Push))
    astray = ((push, game.after(attempt.state, push)) for push in pushes)
    hand.scene.attempt(
        next(
            push
            for push, state in astray
            if not state.is_solved and not attempt.aims_at(KINDS["shift"].advise(state, None).goal)
        )
    )
    hand.key("q")
    hand.wait(0.1)
    assert "leads to another knot" in hand.words()
    assert not attempt.aims_at(first)
    hand.key("u")
    assert attempt.goal == first


@pytest.mark.parametrize("kind", ["wrap", "mend"])
def test_a_solved_knot_opens_at_the_workbench_and_leads_back(hand, kind):
    attempt, table = sit_down(hand, book.row(kind, 1)[0]), hand.scene
    solve_by_mouse(hand)
    hand.wait(1)
    hand.key("w")
    assert {at: die.orientation for at, die in hand.scene.editor.build} == attempt.state.orientations
    hand.router.back_to(table)
    assert "Solved" in hand.words()


@pytest.mark.slow
def test_scrolling_until_the_crosses_go_solves_a_novice_s_wrap_and_no_apprentice_s(hand):
    def is_solved_blindly(puzzle):
        attempt = sit_down(hand, puzzle)
        for at in [at for at in puzzle.places if at not in puzzle.fixed] * 2:
            x, y = net_pixel(hand, OuterFace(at, puzzle.views[at][0]))
            if any(at in (one[0].position, other[0].position) for one, other in attempt.state.solid.clashes):
                hand.app.pointer.scroll(x, y, 0, -1)
        return attempt.state.is_solved

    assert is_solved_blindly(book.row("wrap", 1)[2])
    assert not any(map(is_solved_blindly, book.row("wrap", 2)[:3]))


def test_leaving_a_puzzle_that_is_beyond_the_solver_calls_off_its_par_and_its_hint(hand):
    hand.router.open_puzzle(BEYOND_THE_SOLVER)
    hand.key("q")
    assert "Thinking" in hand.words()
    assert hand.shell.jobs.has_due(is_under_dialog=False)
    hand.key("m")
    assert not hand.shell.jobs.has_due(is_under_dialog=False)


def test_the_search_for_such_a_par_is_never_long_in_looking_whether_to_stop():
    calls, looks = count(), [0]

    def is_unwanted():
        looks.append(next(calls))
        return looks[-1] > 1_000_000

    sys.setprofile(lambda *_: next(calls))  # Work is counted in calls, which no busy machine changes.
    try:
        with stopping_when(is_unwanted), pytest.raises(StoppedError):
            KINDS["shift"].solution_of(BEYOND_THE_SOLVER)
    finally:
        sys.setprofile(None)
    assert max(later - earlier for earlier, later in pairwise(looks)) < 200_000
