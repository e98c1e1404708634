"""The tools, by mouse and by keys."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knotdice.core.board import Board
from knotdice.core.build import Build, Position
from knotdice.core.cube import BOTTOM, FRONT, ROUND, TOP, Die, showing, shown, spun
from knotdice.core.faces import GLYPHS, OPEN_SIDES
from knotdice.core.knot_faces import KnotFaces, Layer
from knotdice.core.notation import from_rows
from knotdice.core.reports import SolidReport
from knotdice.core.solid import OuterFace, Solid
from knotdice.core.strands import loops
from knotdice.engine.pieces import Page
from knotdice.games.abbey.plan import plan_for
from knotdice.store.builds import read_build, write_build
from knotdice.table.solids import Aim
from knotdice.workbench.clump import Clump
from tests.app.test_monkey import meddle
from tests.workbench.bench import block, flat, opened, rows, spot, stroke, wrapped

CUBE = wrapped(block(2, 2, 2))
RIGHT = ROUND[1]


def test_a_cube_is_judged_by_its_outside_and_a_clash_is_marked_where_it_is(hand):
    editor = opened(hand, CUBE)
    assert "24 Faces 0 Clashes Yes Wrapped" in hand.words()
    solid = Solid.of(CUBE)
    assert len({light.colour for light in hand.stage.final.lights}) == len(solid.loops)
    hand.click_at(spot(hand, (1, 1, 1), RIGHT), "right")
    clashes = Solid.of(editor.build).clashes
    assert f"{len(clashes)} Clashes No Wrapped" in hand.words()
    crosses = [mark.at for mark in hand.stage.final.marks if mark.shape]
    assert len(crosses) == len(clashes) > 0
    assert all(max(abs(x - 1), abs(y - 1.5), abs(z - 1)) < 0.52 for x, y, z in crosses)


def test_the_strand_under_the_pointer_is_lit_over_the_edges(hand):
    opened(hand, CUBE)
    hand.key("b")
    aim = Aim(OuterFace(Position(0, 1, 1), FRONT), 0.2, 0.2)
    hand.point_at(spot(hand, *aim.face, 0.2, 0.2))
    pieces = [piece for piece in aim.strand(Solid.of(CUBE)).pieces if piece.cell.view != BOTTOM]
    assert sorted((light.view, light.over_side) for light in hand.stage.final.lights) == sorted(
        (piece.cell.view, piece.over_side) for piece in pieces
    )
    assert len({piece.cell.view for piece in pieces}) > 1


@pytest.mark.parametrize("view", [TOP, FRONT, RIGHT])
@pytest.mark.parametrize("way", ["judge top", "judge outside"])
def test_the_face_that_is_pointed_at_is_the_one_that_is_set_and_turned(hand, view, way):
    editor, at = opened(hand, CUBE), Position(1, 1, 1)
    hand.click(way)
    hand.click("face ┤")
    assert write_build(editor.build) == write_build(CUBE)
    hand.click_at(spot(hand, at, view))
    painted = editor.build.die_at(at).orientation
    assert shown(painted, view) == "┤"
    hand.key("r")
    assert editor.build.die_at(at).orientation == spun(painted, 1, view)
    hand.key("2")
    assert shown(editor.build.die_at(at).orientation, view) == "│"


def test_with_a_new_die_under_the_pointer_a_digit_only_loads_the_brush(hand, editor):
    hand.click_at((0, 0, 0))
    hand.point_at((2, 0, 1))
    hand.key("1", "r")
    hand.click_at((2, 0, 1))
    assert rows(editor) == ["┼..", "..╶"]


def test_one_stroke_of_the_brush_is_one_undo(hand):
    editor = opened(hand, flat("┼┼┼"))
    hand.click("face ─")
    stroke(hand, (0, 1, 0), (1, 1, 0), (2, 1, 0))
    assert rows(editor) == ["───"]
    hand.key("u")
    assert rows(editor) == ["┼┼┼"]


def test_changing_what_is_judged_keeps_the_camera(hand):
    opened(hand, CUBE)
    hand.key("l", "=", "shift+j")
    hand.settle()
    before = hand.camera.matrix.tolist()
    for key in "vvxx":
        hand.key(key)
        hand.settle()
        assert hand.camera.matrix.tolist() == before


def test_any_wall_can_be_judged(hand):
    editor = opened(hand, CUBE)
    hand.click_at(spot(hand, (1, 0, 0), RIGHT))
    hand.click("judge wall")
    assert rows(editor) == [
        "".join(shown(CUBE.die_at(Position(1, z, level)).orientation, RIGHT) for z in (1, 0))
        for level in (1, 0)
    ]


def test_the_underside_is_reached_by_turning_over_and_on_the_net(hand):
    editor, at = opened(hand, CUBE), Position(0, 1, 0)
    hand.click("face ╷")
    hand.click("turn over")
    hand.settle()
    hand.click_at(spot(hand, at, BOTTOM))
    assert shown(editor.build.die_at(at).orientation, BOTTOM) == "╷"
    assert shown(hand.stage.final.die(editor.die.number).orientation, TOP) == "╷"
    hand.key("d")
    assert (editor.build.dice, "Turn it back" in hand.words()) == (8, True)
    hand.key("z", "shift+x")
    hand.settle()
    hand.controls()
    hand.click_pixel(*hand.scene.picture.sheet.place(OuterFace(at, BOTTOM)).centre, "right")
    assert shown(editor.build.die_at(at).orientation, BOTTOM) == "╴"


@pytest.mark.parametrize("is_calm", [False, True])
def test_the_last_turn_of_a_wrapping_gets_its_moment(hand, is_calm):
    hand.shell.change_settings(reduced_motion=is_calm)
    opened(hand, CUBE)
    hand.key("r", "r", "r")
    assert not hand.camera.turntable
    yaw = hand.camera.yaw
    hand.key("r")
    assert (hand.camera.turntable, hand.sounds.count("chime")) == (not is_calm, 1)
    assert all(light.length for light in hand.stage.final.lights)
    hand.wait(12)
    assert hand.camera.yaw - yaw == pytest.approx(0 if is_calm else 6.283, abs=0.01)
    assert not (hand.camera.moving or hand.stage.animating)


def test_the_dice_follow_a_path_and_a_click_cuts_a_join(hand, editor):
    hand.click("judge wall")
    hand.click("tool draw")
    stroke(hand, *((x, 0, z) for x, z in ((-2, 0), (1, 0), (1, 1), (0, 1), (0, -1))))
    assert rows(editor) == ["..╷.", "╶─┼╮", "..╰╯"]
    hand.click_at((0.35, 1, 1))
    assert rows(editor) == ["..╷.", "╶─┼╮", "..╵╵"]
    hand.key("u", "u")
    assert not editor.build.dice


def test_a_path_is_mirrored_as_it_is_drawn_with_keys_too(hand, editor):
    hand.key("tab", "tab", "shift+s", "shift+s", "enter", "right", "down", "left", "up")
    assert (len(hand.stage.final.dice), editor.build.dice) == (9, 0)
    hand.key("enter")
    assert rows(editor) == ["╭┬╮", "├┼┤", "╰┴╯"]
    hand.key("u", "shift+a", "enter", "left", "escape")
    assert (editor.build.dice, editor.cursor, hand.screen) == (0, (0, 0, 0), hand.scene)
    hand.key("enter", "left", "enter")
    assert rows(editor) == ["╶╴╶╴", "╶╴╶╴"]


def test_a_row_a_carpet_and_a_block_are_dragged_out(hand, editor):
    hand.click("tool block")
    stroke(hand, (-3, 0, -2), (0, 0, -2))
    stroke(hand, (-1, 0, 1), (-3, 0, 0))
    assert rows(editor) == ["╶──╴", "....", "╭┬╮.", "╰┴╯."]
    hand.click("higher", times=2)
    stroke(hand, (1, 0, 0), (3, 0, 2))
    assert (editor.build.dice, editor.build.supply, editor.build.height((2, 1))) == (37, 200, 3)
    assert "The supply has grown to 200 dice" in hand.words()
    assert editor.judged() is KnotFaces.OUTSIDE


def test_a_supply_that_was_asked_for_stops_a_block(hand, editor):
    editor.set_supply("5")
    hand.key("shift+tab", "shift+tab", "enter", "right", "down", "right")
    assert "That would take 6 dice, and the supply is 5" in hand.words()
    hand.key("enter")
    assert editor.build.dice == 4


def test_many_are_selected_moved_turned_mirrored_copied_and_removed(hand):
    editor = opened(hand, flat("╭─╴.╷", "╵...╵"))
    hand.click("tool select")
    stroke(hand, (-0.9, 1, -0.9), (1.4, 1, 1.6))
    hand.click_at((2, 1, 0))
    assert "4 dice selected" in hand.words()
    hand.click("panel mirror")
    assert rows(editor) == ["╶─╮.╷", "..╵.╵"]
    hand.key("r")
    assert rows(editor) == [".╷..╷", ".│..╵", "╶╯..."]
    hand.settle()
    stroke(hand, (1, 1, 1), (1.5, 0.5, 1), (2, 0.5, 1))
    assert rows(editor) == [".╷.╷", ".│.╵", "╶╯.."]
    hand.key("ctrl+c", "d", "ctrl+v", "right", "right", "right", "right", "enter")
    assert (editor.build.dice, len(editor.selection), len(editor.layer().board.complete_designs)) == (6, 4, 2)
    hand.key("escape")
    assert (editor.selection, hand.screen) == (frozenset(), hand.scene)


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.lists(st.text([*GLYPHS, "."], min_size=4, max_size=4), min_size=1, max_size=3), st.booleans())
def test_turning_and_mirroring_keep_a_design_and_can_be_gone_back_on(lines, east_to_west):
    build = flat("┼", *lines)
    whole = Clump.of(build, range(build.dice))

    def facts(clump):
        board = Layer.through(clump.set_down(build), Position(0, 0), TOP).board
        sides = sorted(len(OPEN_SIDES[glyph]) for glyph in board.values())
        return (
            sides,
            len(board.clashes),
            len(board.open_ends),
            sorted(len(each.pieces) for each in loops(board)),
        )

    mirrored = whole.mirrored(east_to_west, TOP)
    assert facts(whole) == facts(whole.turned()) == facts(mirrored)
    assert whole.turned().turned().turned().turned() == whole
    assert {at: die.top for at, die in mirrored.mirrored(east_to_west, TOP).dice.items()} == {
        at: die.top for at, die in build
    }


def test_a_turned_stack_is_still_wrapped_and_a_layer_turns_where_it_is():
    stairs = wrapped([*block(3, 2, 1), *block(2, 1, 2)[1::2]])
    turned = Clump.of(stairs, range(8)).turned().set_down(stairs)
    assert SolidReport.of(Solid.of(turned)) == SolidReport.of(Solid.of(stairs))
    lower = Clump.of(CUBE, [die.number for at, die in CUBE if at.level == 0])
    assert {die.number for at, die in lower.turned().set_down(CUBE) if at.level == 0} == lower.numbers


@pytest.mark.slow
def test_a_monkey_with_every_tool_leaves_a_build_that_can_be_read(launch):
    hand, luck = launch((850, 480)), random.Random(1)
    opened(hand, CUBE)
    scene = hand.scene
    for _ in range(1500):
        if hand.scene is not scene or (hand.shell.dialogs and luck.random() < 0.3):
            hand.router.back_to(scene)
        if luck.random() < 0.4:
            hand.key(luck.choice([each for each in scene.actions() if each.run]).keys[0])
        else:
            meddle(hand, luck)
        assert isinstance(read_build(write_build(scene.editor.build)), Build)
        assert len({die.number for _, die in scene.editor.build}) == scene.editor.build.dice


def test_an_abbey_of_more_than_200_dice_opens_whole_and_is_kept(hand):
    board = from_rows(["╭┬┬┬┬╮", "├┼┼┼┼┤", "╰┴┴┴┴╯"])
    dice = tuple(((x, y - 2), Die(0, showing(glyph, FRONT))) for (x, y), glyph in board.items())
    hand.router.explore(
        plan_for(
            [Page(dice, Board((cell, shown(die.orientation, FRONT)) for cell, die in dice))] * 13
        ).build(),
        True,
    )
    editor = hand.scene.editor
    assert (editor.build.dice, editor.judged()) == (234, KnotFaces.WALL)
    assert "0 Open ends 0 Clashes" in hand.words()
    hand.key("enter")
    assert "All 234 dice are on the table" in hand.words()
    hand.key("d")
    hand.router.workbench()
    assert (hand.scene.editor.build.dice, hand.scene.editor.build.supply) == (233, 234)


def test_a_clash_that_cannot_be_seen_is_spoken_of(hand):
    pairs = (Build.of([(Position(0, 0), at // 24), (Position(1, 0), at % 24)]) for at in range(24 * 24))
    opened(
        hand,
        next(each for each in pairs if [face.view for (face, _), _ in Solid.of(each).clashes] == [BOTTOM]),
    )
    hand.key("x")
    assert "only on the underside" in hand.words()
