"""Glue, the cut-away, and the cords with the dice gone."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knotdice.core.build import Build, Position, Token
from knotdice.core.cube import FRONT, ROUND, TOP, showing
from knotdice.core.errors import KnotDiceError
from knotdice.core.knot_faces import design_in
from knotdice.core.net import unfolded
from knotdice.core.solid import Solid
from knotdice.export.visibility import check_visible
from knotdice.puzzles.files import read_puzzle, write_puzzle
from knotdice.puzzles.from_build import kinds_for, puzzle_from
from knotdice.store.builds import read_build, write_build
from knotdice.workbench.clump import Clump
from knotdice.workbench.mirrors import Reflection
from tests.workbench.bench import arch, block, finish, flat, opened, rows, spot, stroke, wrapped

ARCH = wrapped(arch(), is_glued=True)
RIGHT = ROUND[1]
SHAPES = st.sets(st.builds(Position, *[st.integers(0, 2)] * 3), min_size=1, max_size=12)


def glued(places):
    return Build.of(((at, 5) for at in sorted(places)), is_glued=True)


def test_a_lintel_is_dragged_from_one_pillar_to_the_other_and_falls_without_glue(hand):
    editor = opened(hand, Build.of((Position(x, 0, level), 0) for x in (0, 3) for level in range(2)))
    hand.click("glue")
    hand.click("tool block")
    hand.settle()
    stroke(hand, (0, 2, 0), (2, 2, 0), (3, 2, 0))
    assert set(editor.build.places) == set(arch(4, 3))
    hand.click("glue")
    assert ("2 dice have fallen" in hand.words(), editor.build.height((1, 0))) == (True, 1)
    hand.key("u")
    hand.router.workbench()
    assert sorted(hand.scene.editor.build.hanging) == [(1, 0, 2), (2, 0, 2)]


def test_a_die_is_glued_to_a_side_by_a_click_by_a_drag_and_by_keys(hand):
    editor = opened(hand, wrapped(block(1, 2, 3), is_glued=True))
    hand.click("judge outside")
    hand.camera.look_from(0.6, 0.5)
    hand.click("tool block")
    hand.settle()
    hand.click_at(spot(hand, (0, 1, 2), RIGHT))
    assert editor.build.hanging == [(1, 1, 2)]
    hand.click("tool move")
    hand.settle()
    hand.drag(spot(hand, (1, 1, 2), TOP), spot(hand, (0, 1, 1), FRONT))
    assert editor.build.hanging == [(0, 2, 1)]
    hand.settle()
    hand.click_at(spot(hand, (0, 2, 1), FRONT))
    hand.key("enter", "enter")
    assert sorted(editor.build.hanging) == [(0, 2, 1), (0, 3, 1), (0, 4, 1)]
    hand.key("m", "pageup", "enter")
    assert editor.cursor == (0, 4, 2) and editor.die


def test_a_glued_die_stays_when_the_one_below_goes_and_the_cursor_crosses_the_gap(hand):
    editor = opened(hand, glued(block(1, 1, 3)))
    hand.key("pagedown", "d")
    assert (sorted(editor.build.places), editor.cursor) == ([(0, 0, 0), (0, 0, 2)], (0, 0, 0))
    hand.key("pageup")
    assert editor.cursor == (0, 0, 2)


def test_a_click_on_the_table_under_an_arch_adds_a_die_there(hand):
    editor = opened(hand, ARCH)
    hand.key("f")
    hand.settle()
    hand.click_at((1, 0, 0))
    assert editor.build.places.keys() - ARCH.places.keys() == {(1, 0, 0)}


def test_a_glued_wall_is_closed_with_its_window_left_open(hand):
    ring = [at for at in block(3, 1, 3) if at != (1, 0, 1)]
    editor = opened(hand, Build.of(((at, showing("┼", FRONT)) for at in ring), is_glued=True))
    hand.click("judge wall")
    finish(hand)
    assert rows(editor) == ["╭─╮", "│.│", "╰─╯"]
    assert design_in(editor.build).view == FRONT


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(SHAPES, st.tuples(*[st.integers(-2, 2)] * 3), st.data())
def test_glued_dice_keep_their_shape_when_moved_and_all_land_when_unglued(places, by, data):
    build = glued(places)
    assert write_build(read_build(write_build(build))) == write_build(build)
    numbers = data.draw(st.sets(st.integers(0, build.dice - 1), min_size=1))
    clump = Clump.of(build, numbers)
    after = clump.moved(by).set_down(build)
    where = {die.number: at for at, die in after}
    shifts = {
        tuple(b - a for a, b in zip(at, where[die.number], strict=True)) for at, die in clump.dice.items()
    }
    assert (len(shifts), after.dice, min(at.level for at in after.places) >= 0) == (1, build.dice, True)
    assert all(where[die.number] == at for at, die in build if die.number not in numbers)
    fallen = build.glued(False)
    assert (fallen.hanging, fallen.stacks) == ([], build.stacks)


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(SHAPES)
def test_the_sheet_has_every_outer_face_once(places):
    assert sorted(unfolded(places).values()) == sorted(Solid.of(glued(places)).glyphs)


def test_an_arch_makes_a_puzzle_that_can_be_read_back():
    puzzle = puzzle_from(ARCH, kinds_for(ARCH)[0], "Arch", 1)
    assert read_puzzle(write_puzzle(puzzle)).dice.keys() == ARCH.places.keys()


def test_a_die_far_above_the_table_is_too_far_to_picture():
    with pytest.raises(KnotDiceError, match="too far apart"):
        check_visible(glued([Position(0, 0, 0), Position(0, 0, 9_000)]))


def test_a_moved_selection_takes_its_tokens_along_and_a_copy_leaves_them(hand):
    build = replace(flat("╶╴.╷"), tokens={0: Token((1, 0)), 2: Token((3, 0))})
    editor = opened(hand, build)
    hand.click("tool select")
    hand.key("enter", "right", "enter", "m", "down", "down", "enter")
    assert editor.build.tokens == {0: Token((1, 2)), 2: Token((3, 0))}
    hand.key("shift+m", "ctrl+c", "ctrl+v", "down", "down", "enter")
    assert (editor.build.dice, editor.build.tokens) == (5, {0: Token((0, 2)), 2: Token((3, 0))})


def test_a_paste_appears_in_the_mirror_too(hand):
    editor = opened(hand, flat("╶╮"))
    editor.mirrors = Reflection(5)
    hand.key("ctrl+a", "ctrl+x", "ctrl+v")
    assert len(hand.stage.final.ghosts) == 4
    hand.key("enter")
    assert (rows(editor), len(editor.selection)) == (["╶╮..╭╴"], 4)


def test_a_cut_away_hides_levels_from_the_eye_and_the_pointer_but_not_from_the_judge(hand):
    editor = opened(hand, wrapped(block(2, 2, 3)))
    hand.click("cut away")
    assert (len(hand.stage.final.dice), "Yes Wrapped" in hand.words()) == (8, True)
    hand.key("[", "[")
    hand.settle()
    shown = {die.number for die in hand.stage.final.dice}
    assert len(shown) == 4 and {light.die for light in hand.stage.final.lights} == shown
    hand.click_at((1, 1, 1))
    assert editor.face == ((1, 1, 0), TOP)
    hand.key("enter")
    assert (len(hand.stage.final.dice), editor.ceiling) == (13, None)
    opened(hand, flat("╶╴"))
    hand.click("cut away")
    assert "two levels or more" in hand.words()


def test_the_cords_show_with_the_dice_gone_and_follow_an_edit(hand):
    opened(hand, ARCH)
    hand.click("cords")
    (before,) = hand.stage.final.props
    assert not hand.stage.final.dice
    assert len(before.art.colours) == len(Solid.of(ARCH).loops)
    assert before.vertices[:, 1].min() >= -0.01
    hand.key("r")
    (after,) = hand.stage.final.props
    assert after is not before
    hand.key("[")
    assert hand.stage.final.props[0].vertices[:, 1].max() < 2.4
    hand.key("]", "shift+z")
    assert (len(hand.stage.final.dice), hand.stage.final.props) == (7, [])
