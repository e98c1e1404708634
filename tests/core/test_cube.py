from collections import Counter

import pytest

from knotdice.core.cube import FRONT, ORIENTATIONS, ROUND, TOP, Die, View, showing, shown, side_faces, spun
from knotdice.core.faces import FACE_OF, GLYPHS, OPEN_SIDES, Face, turned

BOTTOM = View((0, -1, 0), (0, 0, -1))
SIDE_FACES = {"┼": "╵╰┤│", "╵": "┼─┐╭", "│": "┼┬┘╶", "├": "┼╯└─", "╰": "┼╴┌┴", "└": "╷│├╮"}


def test_the_nineteen_turned_faces_and_their_open_sides():
    expected = "╵N ╶E ╷S ╴W │NS ─EW ╰NE ╭ES ╮SW ╯NW └NE ┌ES ┐SW ┘NW ├NES ┬ESW ┤NSW ┴NEW ┼NESW"
    found = [glyph + "".join(side.name for side in sorted(OPEN_SIDES[glyph])) for glyph in GLYPHS]
    assert sorted(found) == sorted(expected.split())


@pytest.mark.parametrize("glyph", GLYPHS)
def test_turning_moves_the_open_sides_clockwise_and_keeps_the_face(glyph):
    assert OPEN_SIDES[turned(glyph)] == {(side + 1) % 4 for side in OPEN_SIDES[glyph]}
    assert FACE_OF[turned(glyph)] is FACE_OF[glyph]


def test_there_are_24_orientations_and_each_face_is_on_top_in_four():
    assert len({(shown(each), side_faces(each)) for each in ORIENTATIONS}) == len(ORIENTATIONS) == 24
    assert Counter(FACE_OF[shown(each)] for each in ORIENTATIONS) == dict.fromkeys(Face, 4)


def test_the_numbers_that_records_store_keep_their_meaning():
    assert (
        " ".join(shown(each) + shown(each, FRONT) for each in ORIENTATIONS)
        == "┼┤ └╷ ┼╵ ┐├ ┤└ ╷┼ ├┼ ╵┐ ─╶ ╭┴ ─┬ ╯╴ ┴─ ╶╭ ┬╯ ╴─ │┼ ╰┌ │┘ ╮┼ ┼╰ ┌│ ┼│ ┘╮"
    )


def test_opposite_faces():
    pairs = {frozenset((FACE_OF[shown(each)], FACE_OF[shown(each, BOTTOM)])) for each in ORIENTATIONS}
    assert pairs == {
        frozenset((Face.CROSSING, Face.SHARP)),
        frozenset((Face.END_CAP, Face.BRANCH)),
        frozenset((Face.CHAIN, Face.ROUNDED)),
    }


@pytest.mark.parametrize("top", SIDE_FACES)
def test_side_faces_from_left_to_right(top):
    ring = SIDE_FACES[top]
    found = {"".join(side_faces(each)) for each in ORIENTATIONS if FACE_OF[shown(each)] is FACE_OF[top]}
    assert found == {ring[start:] + ring[:start] for start in range(4)}


@pytest.mark.parametrize("orientation", ORIENTATIONS)
def test_the_pattern_is_one_unbroken_strand_round_the_cube(orientation):
    def negated(vector):
        return tuple(-each for each in vector)

    # For each face, by its normal: the normals of the faces that it opens towards, in clockwise order.
    leads_to = {}
    for view in (TOP, BOTTOM, *ROUND):
        compass = (view.north, view.east, negated(view.north), negated(view.east))
        leads_to[view.normal] = [compass[side] for side in sorted(OPEN_SIDES[shown(orientation, view)])]
    assert all(face in leads_to[other] for face, others in leads_to.items() for other in others)

    start = (TOP.normal, leads_to[TOP.normal][0], 1)
    (face, entry, sense), pieces = start, 0
    while not pieces or (face, entry, sense) != start:
        ways = leads_to[face]
        face, entry, sense = ways[(ways.index(entry) + sense) % len(ways)], face, -sense
        pieces += 1
    assert pieces == 1 + 2 + 2 + 2 + 3 + 4


def test_spinning_turns_the_top_face_and_brings_each_side_face_to_the_front():
    for each in ORIENTATIONS:
        assert shown(spun(each)) == turned(shown(each))
        for glyph in side_faces(each):
            die = Die(3, each).spun_to(glyph)
            assert (die.number, shown(die.orientation, FRONT)) == (3, glyph)
            assert FACE_OF[die.top] is FACE_OF[shown(each)]


@pytest.mark.parametrize("view", [TOP, FRONT])
def test_a_die_can_show_any_glyph_and_turns_no_more_than_it_must(view):
    assert [shown(showing(glyph, view), view) for glyph in GLYPHS] == list(GLYPHS)
    assert [showing(shown(each, view), view, each) for each in ORIENTATIONS] == list(ORIENTATIONS)
