from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from knotdice.core.build import Position
from knotdice.core.cube import FRONT, ORIENTATIONS, TOP, VIEWS, spun
from knotdice.core.faces import OPEN_SIDES, Side
from knotdice.core.reports import SolidReport
from knotdice.core.solid import Hull, OuterFace, Solid
from tests.helpers import repeatable

columns = st.tuples(st.integers(0, 2), st.integers(0, 2))
stacks = st.dictionaries(columns, st.lists(st.sampled_from(ORIENTATIONS), min_size=1, max_size=3), min_size=1)
solids = stacks.map(
    lambda stacks: Solid(
        (Position(*column, level), each) for column in stacks for level, each in enumerate(stacks[column])
    )
)


@pytest.mark.parametrize("orientation", ORIENTATIONS)
def test_one_die_is_wrapped_in_one_loop(orientation):
    assert SolidReport.of(Solid({Position(0, 0): orientation})) == (1, 6, 0, True, [14])


def test_nothing_is_not_wrapped():
    assert SolidReport.of(Solid({})) == (0, 0, 0, False, [])


def test_a_side_meets_the_face_round_the_corner_straight_on_or_up_a_step():
    low, behind, beside = Position(0, 1), Position(0, 0), Position(1, 1)
    high = behind._replace(level=1)
    meets, top = Hull([low, behind, beside, high]).meets, OuterFace(low, TOP)
    assert meets[top, Side.S] == (OuterFace(low, FRONT), Side.N)
    assert meets[top, Side.E] == (OuterFace(beside, TOP), Side.W)
    assert meets[top, Side.N] == (OuterFace(high, FRONT), Side.S)


def test_two_dice_can_be_wrapped_in_48_ways():
    pairs = product(ORIENTATIONS, repeat=2)
    solids = (Solid(zip((Position(0, 0), Position(1, 0)), pair, strict=True)) for pair in pairs)
    looks = {tuple(OPEN_SIDES[glyph] for glyph in each.glyphs.values()) for each in solids if each.is_wrapped}
    assert len(looks) == 48


@repeatable
@given(solids)
def test_sides_meet_in_pairs_and_every_piece_is_in_one_strand(solid):
    meets = solid.hull.meets
    assert all(meets[other] == one != other for one, other in meets.items())
    pieces = [(piece.cell, piece.over_side) for strand in solid.strands for piece in strand.pieces]
    assert sorted(pieces) == sorted(rim for rim in meets if solid.is_open(*rim))
    assert sum(not strand.is_loop for strand in solid.strands) == len(solid.clashes)


@repeatable
@given(solids, st.sampled_from(VIEWS))
def test_a_solid_is_the_same_however_it_is_held(solid, view):
    def quarter_turned(position):
        at = (position.x, position.level, position.z)
        out, north, east = (sum(a * b for a, b in zip(at, axis, strict=True)) for axis in (*view, view.east))
        turned = zip(view.normal, view.east, view.north, strict=True)
        return Position(0, 0).moved(tuple(out * a + north * b - east * c for a, b, c in turned))

    held = Solid((quarter_turned(at), spun(each, 1, view)) for at, each in solid.dice.items())
    assert SolidReport.of(held) == SolidReport.of(solid)
