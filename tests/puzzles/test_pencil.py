"""Pencil marks and suppositions."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knotdice.core.build import Position
from knotdice.core.cube import FRONT, ORIENTATIONS, TOP, shown
from knotdice.core.faces import OPEN_SIDES, Side
from knotdice.core.solid import OuterFace
from knotdice.puzzles import book
from knotdice.puzzles.files import from_fields
from knotdice.puzzles.pencil import KeepSupposed, MarkSide, Suppose, WipeSupposed
from knotdice.puzzles.play import marks
from knotdice.puzzles.registry import KINDS
from tests.puzzles.players import arrow_of, net_pixel, sit_down, top_of

CORNERS = from_fields({"kind": "turn", "board": ["╰╰", "╰╰"]})
FIRST, SECOND = Position(0, 0), Position(1, 0)
BETWEEN = (OuterFace(FIRST, TOP), Side.E)


def colours(hand):
    return [mark.fill for mark in hand.scene.layout().marks]


def test_a_seam_is_marked_from_either_die_and_the_same_mark_rubs_it_out(hand):
    attempt = sit_down(hand, CORNERS)
    start = attempt.state
    hand.click("pencil")
    for at, side, button, mark in (
        (FIRST, Side.E, "left", True),
        (SECOND, Side.W, "right", False),
        (FIRST, Side.E, "right", None),
    ):
        hand.click_at(arrow_of(at, side), button)
        assert attempt.state.mark_at(BETWEEN) is mark
    assert attempt.state == start
    hand.key("r", "space")  # These still go to the die that is pointed at.
    assert (attempt.state.board[0, 0], attempt.state.pins) == ("╭", {FIRST})
    hand.key("b")
    hand.click_at(top_of(SECOND))
    assert attempt.state.board[1, 0] == "╭"


def test_a_gamepad_marks_any_side(hand):
    attempt = sit_down(hand, CORNERS)
    hand.key("b")
    for button in ("right", "a", "right", "down", "rightshoulder"):
        hand.app.keyboard.pad(0, button, True)
        hand.app.keyboard.pad(0, button, False)
    assert attempt.state.marks == {BETWEEN: True, (OuterFace(SECOND, TOP), Side.S): False}


def test_a_supposition_has_its_own_colour_lasts_a_relaunch_and_is_wiped_or_kept(launch):
    attempt = sit_down(hand := launch(), CORNERS)
    hand.key("b", "down", "enter")
    before = attempt.state
    assert marks.SUPPOSED not in colours(hand)
    hand.key("x", "right", "tab", "r", "space")
    assert colours(hand).count(marks.SUPPOSED) == 2
    hand.app.keeper.wait()
    attempt = sit_down(hand := launch(), CORNERS)
    hand.click("wipe")
    assert attempt.state == before
    assert "If that failed, it is open" in hand.words()
    hand.key("u", "x")
    assert (attempt.state.mark_at(BETWEEN), attempt.state.pins) == (False, {FIRST})
    assert marks.SUPPOSED not in colours(hand)


def test_a_supposition_that_began_with_a_die_shows_it_after_the_wipe(hand):
    attempt = sit_down(hand, CORNERS)
    hand.key("x", "right", "r", "right", "r", "shift+x")
    presenter = hand.scene.presenter
    assert (attempt.state.board[0, 0], presenter.prompt().face) == ("╰", "╭")
    assert list(presenter.supposed_outlines()) == [OuterFace(FIRST, TOP)]
    hand.key("r")
    assert not presenter.supposed_outlines()


def test_a_wrap_is_marked_on_its_net_and_the_mark_is_on_both_faces(hand):
    attempt = sit_down(hand, book.row("wrap", 1)[0])
    x, y = net_pixel(hand, face := OuterFace(SECOND, TOP))
    hand.key("b")
    hand.click_pixel(x - 20, y)
    assert attempt.state.mark_at((face, Side.W)) is attempt.state.mark_at(BETWEEN) is True


@pytest.mark.parametrize(("key", "glyph"), [("enter", "╶"), ("tab", "╷")])
def test_a_die_is_placed_to_suit_the_marks(hand, key, glyph):
    attempt = sit_down(hand, from_fields({"kind": "fill", "board": ["??", "??"]}))
    hand.key("b", "right", key, "1")
    assert attempt.state.board[0, 0] == glyph


def test_a_hint_finds_a_wrong_mark_first(hand):
    attempt = sit_down(hand, CORNERS)
    hand.key("b", "right", "tab", "q")
    hand.wait(0.1)
    assert "which you have marked" in hand.words()
    hand.key("q", "q")
    assert not attempt.state.marks


@settings(max_examples=20, derandomize=True, deadline=None)
@given(st.randoms(use_true_random=True), st.sampled_from(list(KINDS)))
def test_a_wipe_takes_back_all_that_was_supposed_and_a_keep_none_of_it(chance, kind):
    game = KINDS[kind].rules(book.row(kind, 1)[0])

    def wander(state):
        for _ in range(3):
            sort = chance.choice([game.move_kinds[0], MarkSide])
            state = game.after(
                state, chance.choice([each for each in game._moves(state, 0) if isinstance(each, sort)])
            )
        return state

    before = wander(game.match_after().state)
    trial = wander(game.after(before, Suppose()))
    kept = game.after(trial, KeepSupposed())
    assert game.after(trial, WipeSupposed()) == before
    assert (kept.dice, kept.marks, kept.supposed_marks) == (trial.dice, trial.marks, [])


def test_a_mark_is_hidden_once_pins_bear_it_out(hand):
    attempt = sit_down(hand, CORNERS)
    hand.key("b", "right", "enter", "r", "space", "right", "space")
    assert len(marks.pencilled_sides(attempt.state)) == 2  # The second die is pinned against it.
    hand.key("space", "r", "r", "space")
    assert (attempt.state.mark_at(BETWEEN), marks.pencilled_sides(attempt.state)) == (True, [])


def test_a_die_is_dragged_from_the_tray_with_the_pencil_in_hand(hand):
    attempt = sit_down(hand, book.row("fill", 1)[0])
    hand.key("b")
    hand.drag(hand.stage.final.die(attempt.state.loose[0].number).at, top_of(SECOND))
    assert (SECOND in attempt.state.dice, attempt.state.marks) == (True, {})
    assert not hand.scene.presenter.is_pencilling


def test_the_ways_are_just_those_that_agree_with_the_marks(hand):
    dice = [{"x": x, "z": 0, "level": 0, "orientation": 0} for x in range(2)]
    attempt = sit_down(hand, from_fields({"kind": "wrap", "dice": dice, "loops": 9}))
    x, y = net_pixel(hand, OuterFace(FIRST, TOP))
    hand.key("b")
    hand.click_pixel(x + 20, y, "right")
    closed = {each for each in ORIENTATIONS if Side.E not in OPEN_SIDES[shown(each)]}
    assert f"{len(closed)} Ways that it fits" in hand.words()
    seen = set()
    for _ in closed:
        hand.key("shift+w")
        seen.add(attempt.state.orientations[FIRST])
    assert seen == closed


def test_the_strip_says_when_no_way_does(hand):
    sit_down(hand, book.row("wrap", 1)[0])
    for view in (TOP, FRONT):
        for side in Side:
            hand.scene.attempt(MarkSide.of((OuterFace(SECOND, view), side), False))
    hand.key("right")
    assert "No way fits" in hand.words()


@pytest.mark.parametrize(("kind", "move"), [("mend", ("right", "r")), ("shift", ("left", "enter"))])
def test_a_wipe_blames_a_mark_only_if_no_counted_move_came_before_it(hand, kind, move):
    attempt, mark = sit_down(hand, book.row(kind, 2)[0]), ("b", "down", "enter", "b")
    for keys, is_blamed in (((*move, *mark), False), ((*mark, *move), True)):
        hand.key("x", *keys)
        assert (attempt.state.moves, len(attempt.state.marks)) == (1, 1)
        hand.key("shift+x")
        assert ("If that failed" in hand.words()) == is_blamed
