"""The ways that a die fits, in a wrap as at the workbench, and the other aids to a hard puzzle."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from knotdice.core.board import beside
from knotdice.core.build import Position
from knotdice.core.cube import VIEWS, shown
from knotdice.core.faces import OPEN_SIDES, SIDES, Side
from knotdice.core.net import die_unfolded
from knotdice.core.solid import OuterFace
from knotdice.puzzles import book
from knotdice.puzzles.files import from_fields
from knotdice.puzzles.from_build import build_of
from knotdice.puzzles.play import marks
from knotdice.stage.layout import CLEAR
from knotdice.table.solids import Aim, Stand
from knotdice.table.surface import FLAT
from knotdice.ui import theme
from knotdice.ui.painter import Painter
from tests.puzzles.players import arrow_of, net_pixel, sit_down, solve_by_keys, top_of


def test_the_same_gestures_give_the_same_ways_in_a_wrap_and_at_the_workbench(hand):
    puzzle = book.row("wrap", 4)[0]
    at = max((at for at in puzzle.places if at not in puzzle.fixed), key=lambda at: (at.level, at.z))
    face = OuterFace(at, puzzle.views[at][0])

    def go_through(lying):
        hand.settle()
        pixel, seen = hand.pixel_of(Stand().spot(Aim(face))), [lying()]
        for gesture in (
            lambda: hand.app.pointer.scroll(*pixel, 0, -1),
            lambda: hand.app.pointer.scroll(*pixel, 0, -1),
            lambda: hand.key("shift+w"),
            lambda: hand.key("shift+e"),
            lambda: hand.app.pointer.scroll(*pixel, 0, 1),
            lambda: hand.click("way 2"),
            lambda: hand.app.pointer.scroll(
                *np.multiply(hand.control("ways").rect.centre, hand.display.scale), 0, -1
            ),
            lambda: hand.key("u"),
        ):
            gesture()
            hand.settle()
            seen.append(lying())
        return seen

    attempt = sit_down(hand, puzzle)
    in_the_wrap = go_through(lambda: attempt.state.orientations[at])
    assert len(set(in_the_wrap)) > 2
    assert in_the_wrap[-2] != in_the_wrap[-3]  # The wheel works over the strip too.
    assert (in_the_wrap[-1], attempt.match.log) == (in_the_wrap[0], [])
    build = build_of(attempt.state)
    locked = frozenset(build.places[each].number for each in puzzle.fixed)
    hand.router.explore(replace(build, locked=locked), False)
    hand.click("judge outside")
    assert go_through(lambda: hand.scene.editor.build.places[at].orientation) == in_the_wrap


def test_clicks_alone_reach_every_way(hand):
    dice = [{"x": x, "z": 0, "level": 0, "orientation": 0} for x in range(2)]
    attempt, seen = sit_down(hand, from_fields({"kind": "wrap", "dice": dice, "loops": 9})), set()
    hand.key("right")
    for number in range(1, 25):
        hand.click(f"way {number}")
        seen.add(attempt.state.orientations[Position(0, 0)])
    assert len(seen) == 24


@pytest.mark.parametrize(("width", "depth"), [(2, 1), (3, 1), (1, 3), (3, 2)])
def test_no_face_in_the_strip_is_too_small_to_read(hand, monkeypatch, width, depth):
    dice = [{"x": x, "z": z, "level": 0, "orientation": 0} for x in range(width) for z in range(depth)]
    attempt = sit_down(hand, from_fields({"kind": "wrap", "dice": dice, "loops": 9}))
    drawn, draw = [], Painter.face
    monkeypatch.setattr(
        Painter, "face", lambda ui, *how, **more: (drawn.append(how[1]), draw(ui, *how, **more))
    )
    for face in attempt.state.solid.glyphs:
        hand.scene.presenter.tool.cursor = face
        drawn.clear()
        hand.app.director.repaint()
        tile = hand.control("way 1").rect
        faces = {each for each in drawn if tile.holds(*each.centre)}
        assert len(faces) == len(attempt.state.puzzle.views[face.position])
        assert min(each.width for each in faces) >= 20


@pytest.mark.parametrize("count", range(1, 7))
def test_a_die_s_faces_are_all_unfolded_and_join_along_the_folds(count):
    for views in combinations(VIEWS, count):
        for first in views:
            faces = die_unfolded(first, views)
            assert sorted(view.normal for view in faces.values()) == sorted(view.normal for view in views)
            folds = [(side, faces[near]) for side in SIDES if (near := beside((0, 0), side)) in faces]
            for side, other in folds if count > 2 else ():
                assert all(
                    (side in OPEN_SIDES[shown(each, first)])
                    == (side.opposite in OPEN_SIDES[shown(each, other)])
                    for each in range(24)
                )


def test_a_fill_counts_what_is_left_of_its_hand(hand):
    sit_down(hand, from_fields({"kind": "fill", "board": ["???", "???"], "hand": "╰└╰╰┬┬"}))

    def counts():
        return [word for word in hand.words().split("Loose ends")[1].split() if word.isdigit()][:2]

    assert counts() == ["4", "2"]
    hand.key("right", "3")
    assert counts() == ["3", "2"]


def test_a_turn_s_crossing_looks_settled_from_the_start(hand):
    attempt = sit_down(hand, from_fields({"kind": "turn", "board": [".╵.", "╵┼╵", ".╵."]}))
    tints = {at: hand.scene.layout().die(die.number).tint for at, die in attempt.state.dice.items()}
    assert (tints.pop(Position(1, 1)), set(tints.values())) == (marks.PINNED, {CLEAR})


def test_the_face_that_a_click_tips_up_is_not_hidden_by_the_next(hand):
    attempt = sit_down(hand, book.row("mend", 3)[0])
    at, tool = attempt.puzzle.places[0], hand.scene.presenter.tool
    hand.click_at(arrow_of(at, Side.S))
    assert (attempt.state.moves, tool.previewed) == (1, None)
    for spot in (top_of(at), arrow_of(at, Side.S)):
        hand.app.pointer.move(*hand.pixel_of(spot))
    assert tool.previewed is Side.S


def test_a_wrap_says_why_a_die_has_no_ways(hand):
    puzzle = sit_down(hand, book.row("wrap", 2)[0]).puzzle
    hand.key("right", "space")
    assert "That die is pinned" in hand.words()
    at = min(puzzle.fixed)
    hand.app.pointer.move(*net_pixel(hand, OuterFace(at, puzzle.views[at][0])))
    assert "That die is fixed" in hand.words()
    assert "Point at a die" not in hand.words()


def test_a_shift_frames_in_its_goal_the_line_that_is_aimed_at(hand, monkeypatch):
    extent = sit_down(hand, book.row("shift", 2)[0]).puzzle.extent
    boxes = []
    monkeypatch.setattr(Painter, "box", lambda _, rect, *style, **named: boxes.append((rect, style)))

    def framed(cell):
        hand.point_at(FLAT.at(*cell, 0.5))
        boxes.clear()
        hand.words()
        tiles = [rect for rect, style in boxes if style[1:] == (0, 1)]
        assert len(tiles) == extent.width * extent.height
        frames = [rect for rect, style in boxes if style == (theme.GOLD, 4, 3)]
        return {
            (round((tile.x - tiles[0].x) / tile.width), round((tile.y - tiles[0].y) / tile.height))
            for tile in tiles
            if any(frame.holds(*tile.centre) for frame in frames)
        }

    assert framed((-1, 1)) == {(x, 1) for x in range(extent.width)}
    assert framed((2, extent.height)) == {(2, y) for y in range(extent.height)}
    assert framed((1, 1)) == set()


def test_a_solved_wrap_is_judged_by_its_outside_at_the_workbench(hand):
    sit_down(hand, book.row("wrap", 1)[2])
    solve_by_keys(hand)
    hand.wait(3)
    hand.key("w")
    assert "Yes Wrapped" in hand.words()


def test_a_hint_for_a_shift_leaves_no_ghost_at_another_arrow(hand):
    sit_down(hand, book.row("shift", 1)[1])
    hand.key("right")
    assert hand.scene.layout().ghosts
    hand.key("q")
    hand.until(lambda: "Hint 1/" in hand.words())
    assert not hand.scene.layout().ghosts
