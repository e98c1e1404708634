"""Nothing on a puzzle's screen hides, misleads or runs ahead of the player."""

import math
from itertools import pairwise

import pytest

from knotdice.core.build import Position
from knotdice.core.faces import Side
from knotdice.puzzles import book
from knotdice.puzzles.files import from_fields
from knotdice.puzzles.grades import GRADES, PuzzleSize
from knotdice.puzzles.play.marks import contradicted
from knotdice.puzzles.registry import KINDS
from knotdice.stage.layout import Shape
from knotdice.ui import display, theme
from knotdice.ui.painter import Painter
from tests.puzzles.players import arrow_of, sit_down, solve_by_keys, top_of
from tests.puzzles.test_mend import LESSON, TOP_MIDDLE
from tests.puzzles.test_pencil import BETWEEN, CORNERS


def nearest_cross(hand, is_wanted):
    marks = hand.stage.final.marks
    crosses = [each for each in marks if each.shape is Shape.CROSS]
    return min(math.dist(cross.at, each.at) for cross in crosses for each in marks if is_wanted(each))


def test_a_cross_stands_aside_for_a_tip_s_arrow_and_for_a_hint_s_dot(hand):
    sit_down(hand, LESSON)
    hand.point_at(top_of(TOP_MIDDLE))
    assert nearest_cross(hand, lambda mark: mark.shape is Shape.ARROW) > 0.35
    sit_down(hand, book.row("mend", 1)[1])
    for _ in range(2):
        hand.key("q")
        hand.wait(0.1)
    assert nearest_cross(hand, lambda mark: mark.fill == theme.WHITE) > 0.35


def test_the_mend_s_panel_keeps_the_die_that_was_rested_on_and_shows_its_own_tip(hand):
    attempt = sit_down(hand, LESSON)
    tool, before = hand.scene.presenter.tool, attempt.state.board
    hand.point_at(arrow_of(TOP_MIDDLE, Side.W))
    hand.wait(0.3)
    hand.point_at(arrow_of(Position(2, 0), Side.E))
    hand.wait(0.1)
    for control, side in (("pencil", None), ("tip N", Side.N)):
        hand.app.pointer.move(*hand.control(control).rect.centre)
        assert (tool.cursor, tool.aimed) == (TOP_MIDDLE, side)
    hand.click("tip N")
    assert [cell for cell in before if before[cell] != attempt.state.board[cell]] == [(1, 0)]


def test_the_bar_acts_on_the_die_that_was_rested_on(hand):
    attempt = sit_down(hand, CORNERS)
    for at, seconds in ((Position(0, 0), 0.3), (Position(0, 1), 0.1)):
        hand.point_at(top_of(at))
        hand.wait(seconds)
    hand.click("action pin")
    assert attempt.state.pins == {Position(0, 0)}


@pytest.mark.parametrize("kind", KINDS)
def test_no_key_of_play_leaves_a_solved_puzzle_before_its_stars_are_seen(hand, kind):
    attempt = sit_down(hand, book.row(kind, 1)[0])
    scene = hand.scene
    keys = [
        key
        for each in (*scene.presenter.play_actions(), *scene.presenter.pencil.actions())
        for key in each.keys
    ]
    solve_by_keys(hand)
    hand.wait(0.5)
    hand.key(*keys, "x")
    assert (hand.screen, attempt.state.is_solved) == (scene, True)
    hand.wait(0.6)
    hand.key("w")
    hand.click("Back to the puzzle")
    assert hand.screen is scene


def test_the_mend_s_lesson_goes_on_after_the_spin(hand):
    sit_down(hand, LESSON)
    assert ("bottom right" in hand.words(), "top middle" in hand.words()) == (True, False)
    hand.click_at(top_of(Position(2, 1)))
    assert ("bottom right" in hand.words(), "top middle" in hand.words()) == (False, True)


def test_a_mark_that_a_pinned_die_goes_against_is_ringed_in_red(hand):
    attempt = sit_down(hand, CORNERS)
    hand.key("b", "right", "tab")
    for is_pinned in (True, False):
        hand.key("space")
        assert contradicted(attempt.state) == [BETWEEN] * is_pinned
        assert any(mark.line == theme.BRIGHT_RED for mark in hand.stage.final.marks) == is_pinned
        assert ("ringed in red" in hand.words()) == is_pinned


@pytest.mark.parametrize("kind", KINDS)
def test_the_bar_always_has_contents_and_no_hole_among_the_keys_of_play(hand, kind):
    hand.app.resize((960, 600))
    sit_down(hand, book.row(kind, 1)[0])
    for _ in range(2):
        contents = hand.control("action contents").rect
        row = sorted(
            each.rect for each in hand.controls() if each.rect.y == contents.y and each.rect < contents
        )
        assert {round(right.x - left.right) for left, right in pairwise(row)} == {4}
        hand.key("b")


def test_a_refusal_is_in_red_under_the_prompt(hand, monkeypatch):
    red = []

    class Noting(Painter):
        def line(self, label, place, style, colour, in_sight):
            red.extend([label.words] * (colour == theme.RED))
            super().line(label, place, style, colour, in_sight)

    monkeypatch.setattr(display, "Painter", Noting)
    hand.router.puzzle_book()
    hand.click("code")
    hand.type("knot1-aaaa")
    assert red == []
    hand.key("enter")
    assert ("Paste the code that you were sent" in hand.words(), "code" in " ".join(red)) == (True, True)


@pytest.mark.parametrize("kind", KINDS)
def test_the_sizes_are_far_apart(kind):
    for grade in GRADES:
        small, medium, large = (KINDS[kind].dice_counts(grade, size) for size in list(PuzzleSize)[1:])
        assert max(small) < min(medium) <= max(medium) < min(large)
        assert sum(large) / len(large) > 1.45 * sum(small) / len(small)


def test_a_new_card_gives_its_dice_and_a_loose_leaf_its_name_grade_and_dice(hand):
    sit_down(hand, from_fields({"kind": "turn", "board": ["╰╰", "╰╰"], "title": "For Úna", "grade": 3}))
    hand.key("m")
    assert "For Úna Turn, Scribe 4 dice" in hand.words()
    hand.click("chapter 3")
    hand.click("size previous")
    assert "New 40–54 dice" in hand.words()


def test_a_pin_stands_out_on_a_gold_loop_and_the_loops_asked_for_are_no_button(hand):
    sit_down(hand, from_fields({"kind": "turn", "board": ["╭╮╷", "╰╯╷"], "loops": 1}))
    hand.key("right", "space")
    (pin,) = (mark for mark in hand.stage.final.marks if mark.fill == theme.GOLD)
    assert (pin.line, pin.thickness >= pin.width / 4) == (theme.NIGHT, True)
    ui = hand.app.director.paint()
    assert "Make it one single loop" in ui.words
    assert [quad for quad in ui.quads if quad[-4:] == theme.GOLD and quad[1] < ui.height / 2] == []
