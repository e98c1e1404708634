"""Drawing on walls and solids, clicking seams, and going through the ways that a die fits."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knotdice.core.board import STEPS
from knotdice.core.build import Build, Position
from knotdice.core.cube import BOTTOM, FRONT, ORIENTATIONS, ROUND, TOP, showing
from knotdice.core.faces import Face, Side
from knotdice.core.knot_faces import KnotFaces
from knotdice.core.solid import OuterFace, Solid
from knotdice.solver.fits import fits_on_solid
from knotdice.solver.solids import rejoined
from knotdice.table.solids import Stand
from knotdice.workbench.mirrors import Reflection
from knotdice.workbench.weaving.drawing import _side_for
from tests.workbench.bench import block, flat, opened, rows, spot, stroke, wrapped

RIGHT = ROUND[1]
TOWER = wrapped(block(2, 2, 3))
SHAPES = st.sets(st.builds(Position, *[st.integers(0, 2)] * 3), min_size=2, max_size=10)


def wall(*lines):
    board = flat(*lines)
    return Build.of((Position(at.x, 0, len(lines) - 1 - at.z), showing(die.top, FRONT)) for at, die in board)


def is_joined(build, at, view, side):
    solid, rim = Solid.of(build), (OuterFace(Position(*at), view), side)
    return solid.is_open(*rim) and solid.is_open(*solid.hull.meets[rim])


def click_seam(hand, at, view, side):
    across, down = STEPS[side]
    hand.settle()
    hand.click_at(spot(hand, at, view, 0.38 * across, -0.38 * down))


def drawing_on(hand, build):
    editor = opened(hand, build)
    hand.click("tool draw")
    hand.settle()
    return editor


def test_a_drag_over_a_wall_draws_on_it_and_lays_nothing_on_the_table(hand):
    editor = drawing_on(hand, wall("╶─╴", "╶─╴"))
    stroke(hand, *(spot(hand, (x, 0, level), FRONT) for x, level in ((0, 0), (0, 1), (2, 1), (2, 0))))
    assert (rows(editor), editor.build.dice, editor.judged()) == (["╭─╮", "╰─╯"], 6, KnotFaces.WALL)
    click_seam(hand, (1, 0, 0), FRONT, Side.N)
    assert rows(editor) == ["╭┬╮", "╰┴╯"]


def test_a_path_off_the_edge_of_a_wall_adds_to_it_and_in_the_air_needs_glue(hand):
    editor = drawing_on(hand, wall("╶╴"))
    hand.click("judge wall")
    hand.key("f")
    hand.settle()
    stroke(hand, *(spot(hand, (x, 0, level), FRONT) for x, level in ((1, 0), (1, 1))))
    assert rows(editor) == [".╷", "╶╯"]
    hand.key("enter", "right")
    assert "Glue would hold it" in hand.words()
    hand.key("escape", "shift+b", "enter", "right", "down", "enter")
    assert rows(editor) == [".╭╮", "╶╯╵"]


def test_a_path_goes_on_round_the_edges_and_the_solid_stays_wrapped(hand):
    editor = drawing_on(hand, TOWER)
    faces = [((0, 1, 1), FRONT), ((1, 1, 1), FRONT), ((1, 1, 1), RIGHT), ((1, 1, 2), RIGHT), ((1, 1, 2), TOP)]
    stroke(hand, *(spot(hand, *face) for face in faces))
    assert all(is_joined(editor.build, *face, side) for face, side in zip(faces, (1, 1, 0, 0), strict=False))
    assert (Solid.of(editor.build).is_wrapped, editor.build.dice, editor.face) == (True, 12, faces[-1])
    hand.key("u")
    assert Solid.of(editor.build).dice == Solid.of(TOWER).dice


def test_a_path_from_a_wall_round_its_edge_is_then_judged_by_the_outside(hand):
    editor = drawing_on(hand, TOWER)
    hand.click("judge wall")
    stroke(hand, *(spot(hand, (x, 1, 1), view) for x, view in ((0, FRONT), (1, FRONT), (1, RIGHT))))
    assert is_joined(editor.build, (1, 1, 1), FRONT, Side.E)
    assert (editor.judged(), editor.build.dice) == (KnotFaces.OUTSIDE, 12)


def test_one_arrow_draws_a_belt_all_the_way_round(hand):
    editor = drawing_on(hand, TOWER)
    editor.point(OuterFace(Position(0, 1, 1), FRONT))
    hand.key("enter", *["right"] * 8, "enter")
    belt = [face for face in Solid.of(TOWER).glyphs if face.position.level == 1]
    assert [is_joined(editor.build, *face, Side.E) for face in belt] == [True] * 8
    assert editor.face == ((0, 1, 1), FRONT)


def test_a_click_joins_or_cuts_a_seam_in_the_mirror_too(hand):
    editor = drawing_on(hand, TOWER)
    editor.mirrors = Reflection(1)
    for _ in range(2):
        before = is_joined(editor.build, (1, 1, 1), FRONT, Side.N)
        click_seam(hand, (1, 1, 1), FRONT, Side.N)
        assert [is_joined(editor.build, (x, 1, 1), FRONT, Side.N) for x in (0, 1)] == [not before] * 2
        assert Solid.of(editor.build).is_wrapped


def test_locked_dice_that_are_in_the_way_are_shown(hand):
    editor = drawing_on(hand, replace(TOWER, locked=frozenset(range(12))))
    before = editor.build
    click_seam(hand, (1, 1, 1), FRONT, Side.N)
    red = [die for die in hand.stage.final.dice if die.tint[3]]
    assert (editor.build, f"The {len(red)} locked dice in red" in hand.words()) == (before, True)
    editor.change(replace(before, locked=before.locked - {die.number for die in red}))
    click_seam(hand, (1, 1, 1), FRONT, Side.N)
    assert editor.build.places != before.places


def test_a_rolled_block_is_wrapped_by_clicking_its_crosses_on_the_net(hand):
    luck = Random(3)
    editor = drawing_on(hand, Build.of((at, luck.choice(ORIENTATIONS)) for at in block(2, 2, 3)))
    hand.key("shift+x")
    counts = []
    while (clashes := Solid.of(editor.build).clashes) and len(counts) < 20:
        counts.append(len(clashes))
        face, side = clashes[0][0]
        hand.controls()
        place, (across, down) = hand.scene.picture.sheet.place(face), STEPS[side]
        x, y = place.centre
        hand.click_pixel(x + 0.4 * across * place.width, y + 0.4 * down * place.width)
    assert ("Yes Wrapped" in hand.words(), counts) == (True, sorted(set(counts), reverse=True))


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(SHAPES, st.randoms(use_true_random=False), st.booleans())
def test_a_seam_is_set_with_no_new_clash_and_no_locked_die_turned(places, luck, is_open):
    solid = Solid({at: luck.choice(ORIENTATIONS) for at in sorted(places)})
    seam, locked = luck.choice(solid.hull.seams), {luck.choice(sorted(places))}
    turns, in_the_way = rejoined(solid, {seam[0]: is_open}, locked, Face.ROUNDED)
    if turns is None:
        assert in_the_way and set(in_the_way) <= places
        return
    after = Solid(solid.dice | turns)
    assert [after.is_open(*rim) for rim in seam] == [is_open] * 2
    assert set(map(frozenset, after.clashes)) <= set(map(frozenset, solid.clashes))
    assert not locked & turns.keys()


def test_no_more_is_changed_than_by_the_best_of_all_ways():
    pair = Solid.of(wrapped(block(2, 1, 1)))
    every = [Solid(zip(pair.dice, each, strict=True)) for each in product(ORIENTATIONS, repeat=2)]

    def cost(other):
        turned = sum(other.dice[at] != own for at, own in pair.dice.items())
        sides = [pair.is_open(*rim) for rim in pair.hull.meets if pair.is_open(*rim) != other.is_open(*rim)]
        return 2 * turned + 2 * len(sides) + sum(sides)

    for rim, _ in pair.hull.seams:
        wanted = not pair.is_open(*rim)
        found = Solid(pair.dice | rejoined(pair, {rim: wanted}, (), Face.ROUNDED).turns)
        assert cost(found) == min(
            cost(each) for each in every if each.is_wrapped and each.is_open(*rim) == wanted
        )


@settings(max_examples=30, derandomize=True, deadline=None, database=None)
@given(SHAPES, st.randoms(use_true_random=False))
def test_the_ways_are_listed_with_their_clashes_from_the_fewest(places, luck):
    solid = Solid({at: luck.choice(ORIENTATIONS) for at in sorted(places)})
    face = luck.choice(solid.hull.faces)

    def clashes(orientation):
        seams = Solid(solid.dice | {face.position: orientation}).clashes
        return sum(face.position in (one.position, other.position) for (one, _), (other, _) in seams)

    fits = fits_on_solid(solid, face, lambda _: False).ways
    assert [fit.faults for fit in fits] == sorted(clashes(fit.orientation) for fit in fits)
    assert fits[0].faults == min(map(clashes, ORIENTATIONS))
    assert solid.dice[face.position] in [fit.orientation for fit in fits]


def test_the_wheel_goes_through_a_dies_ways_as_one_undo_and_zooms_elsewhere(hand):
    editor = opened(hand, flat("╭┬╮", "├╵┤", "╰┴╯"))
    hand.settle()
    pixel, reach, seen = hand.pixel_of((1, 1, 1)), hand.camera.reach, []
    for way in (-1, -1, -1, 1, 1):
        hand.app.pointer.scroll(*pixel, 0, way)
        seen.append(len(editor.layer().board.clashes))
    hand.settle()
    assert (seen, "1 of 15" in hand.words(), hand.camera.reach) == ([0, 1, 1, 1, 0], True, reach)
    hand.key("u")
    assert rows(editor)[1] == "├╵┤"
    strip, again = [each * hand.display.scale for each in hand.control("way 3").rect.centre], []
    for way in (-1, -1, -1, 1, 1):
        hand.app.pointer.scroll(*strip, 0, way)
        again.append(len(editor.layer().board.clashes))
    assert again == seen
    hand.key("u")
    hand.click("way 1")
    assert rows(editor)[1] == "├┼┤"
    hand.click_pixel(*pixel, "middle")
    hand.app.pointer.scroll(*pixel, 0, -1)
    hand.settle()
    assert (rows(editor)[1], hand.camera.reach > reach) == ("├┼┤", True)


def test_the_first_way_mends_a_die_that_was_turned_on_the_underside(hand):
    editor = opened(hand, TOWER)
    hand.key("z", "r")
    assert (editor.view, Solid.of(editor.build).is_wrapped) == (BOTTOM, False)
    hand.key("shift+w")
    assert Solid.of(editor.build).is_wrapped
    hand.key("r", "shift+r")
    assert Solid.of(editor.build).is_wrapped


def test_a_click_on_the_bead_of_an_open_end_closes_it(hand):
    editor = drawing_on(hand, wall("┬╴"))
    hand.click("judge wall")
    hand.click_at(spot(hand, (0, 0, 0), FRONT, -0.6, 0))
    assert rows(editor) == ["╭╴"]


@pytest.mark.parametrize("view", ROUND)
def test_on_a_wall_the_arrows_name_the_opposite_sides_once_it_is_turned_over(view):
    face, over = OuterFace(Position(0, 0, 0), view), Stand.turned_over([Position(0, 0, 0)])
    for arrow in ((0, -1), (0, 1)):
        assert _side_for(face, over, arrow, arrow) == _side_for(face, Stand(), arrow, arrow).turned(2)
    assert {_side_for(face, over, arrow, arrow) for arrow in ((1, 0), (-1, 0))} == {Side.E, Side.W}


def test_seams_are_joined_and_cut_with_keys(hand):
    editor = opened(hand, flat("╭╮", "╰╯"))
    hand.key("shift+enter", "right", "left", "enter")
    assert rows(editor) == ["╶╮╷", ".╰╯"]
