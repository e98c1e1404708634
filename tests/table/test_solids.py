"""Lights, marks and pointing on every side of a stack, upright or turned over."""

from itertools import product
from random import Random

import numpy as np
import pytest

from knotdice.core.board import beside
from knotdice.core.build import Position
from knotdice.core.cube import BOTTOM, VIEWS, shown
from knotdice.core.faces import SIDES
from knotdice.core.net import is_block, unfolded
from knotdice.core.solid import Hull, Solid
from knotdice.stage.colours import loop_colour
from knotdice.stage.layout import Layout
from knotdice.stage.space import Ray, resting_height
from knotdice.stage.stage import Stage
from knotdice.table.solids import Aim, Stand

BLOCK = [Position(*each) for each in product(range(3), range(4, 6), range(2))]
STEPS = [*BLOCK, Position(0, 4, 2), Position(1, 4, 2), Position(0, 4, 3)]
SOLID = Solid({at: Random(str(at)).randrange(24) for at in STEPS})


def laid(stand, dice=SOLID.dice):
    return Layout([stand.die(number, *each) for number, each in enumerate(dice.items())], by_hand=True)


@pytest.mark.parametrize("stand", [Stand(), Stand.turned_over(STEPS)])
def test_each_face_is_shown_pointed_at_and_marked_where_it_is(stand):
    for face, glyph in SOLID.glyphs.items():
        view, spot = stand.view(face.view), np.array(stand.spot(Aim(face, 0.2, -0.1), 0.5))
        assert shown(stand.die(0, face.position, SOLID.dice[face.position]).orientation, view) == glyph
        aim = stand.aim(Ray(spot + np.array(view.normal) * 0.3, -np.array(view.normal, float)), STEPS)
        assert (aim.face, round(aim.east, 6), round(aim.north, 6)) == (face, 0.2, -0.1)
        assert stand.outline(face).facing == view
        is_on_the_table = face.view == (VIEWS[0] if stand.far else BOTTOM) and spot[1] < 0.1
        assert stand.shows(face) != is_on_the_table


def test_a_stack_is_turned_over_as_one_body_that_clears_the_table():
    stage = Stage()
    stage.cut(laid(Stand()))
    stage.show(laid(Stand.turned_over(STEPS)))
    frames = 0
    while stage.busy:
        stage.advance(0.05)
        frames += 1
        places, rotations = map(np.array, zip(*map(stage.pose, range(len(STEPS))), strict=True))
        assert (places[:, 1] - resting_height(rotations)).min() > -0.02
        assert np.linalg.norm(places[0] - places[-1]) == pytest.approx(3, abs=0.02)
    assert frames > 5


def test_a_hemmed_in_die_turns_inside_its_own_place():
    stage = Stage()
    stage.cut(laid(Stand()))
    stage.show(laid(Stand(), SOLID.dice | {STEPS[0]: (SOLID.dice[STEPS[0]] + 7) % 24}))
    assert stage.busy
    while stage.busy:
        stage.advance(0.03)
        assert tuple(stage.pose(0).at) == pytest.approx((0, 0.5, 4))
        assert np.abs(stage.pose(0).rotation).sum(axis=1).max() < 1.001


def test_the_net_of_a_block_has_every_face_once_and_neighbours_that_meet():
    net, hull = unfolded(BLOCK), Hull(BLOCK)
    assert (is_block(BLOCK), is_block(STEPS)) == (True, False)
    assert sorted(net.values()) == sorted(hull.faces)
    for (cell, face), side in product(net.items(), SIDES):
        if near := net.get(beside(cell, side)):
            assert hull.meets[face, side] == (near, side.opposite)


def test_no_two_loops_share_a_colour():
    assert len({loop_colour(number) for number in range(200)}) == 200
