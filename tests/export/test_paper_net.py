"""A net is folded up as a person would fold it, and must give the solid back."""

from collections import Counter
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knotdice.core.board import Extent, beside
from knotdice.core.build import Position
from knotdice.core.faces import SIDES
from knotdice.core.solid import Hull, Solid
from knotdice.export.paper_net import net_art
from knotdice.export.ribbons import UNIT, shapes_in
from knotdice.export.style import Band, KnotStyle, Paper
from knotdice.export.unfolding import net_pieces
from knotdice.export.vector import VectorBox, VectorLine, VectorPath, VectorText
from tests.workbench.bench import arch, block, wrapped

SHAPES = st.sets(st.builds(Position, *[st.integers(0, 2)] * 3), min_size=1, max_size=14)
U = [at for at in block(3, 1, 2) if at != (1, 0, 1)]


def of_kind(art, kind):
    return [item for page in art.pages for item in page if isinstance(item, kind)]


@settings(max_examples=50, derandomize=True, deadline=None, database=None)
@given(SHAPES, st.sampled_from([None, (2, 3), (9, 12)]))
def test_every_outer_face_is_there_once_and_lies_beside_only_those_that_it_meets(places, room):
    hull = Hull(places)
    pieces = list(net_pieces(hull, room))
    assert sorted(laid.face for piece in pieces for laid in piece.values()) == sorted(hull.faces)
    for piece in pieces:
        assert room is None or (Extent.of(piece).width <= room[0] and Extent.of(piece).height <= room[1])
        for (cell, laid), way in product(piece.items(), SIDES):
            if other := piece.get(beside(cell, way)):
                assert hull.meets[laid.rim(way)] == other.rim(way.opposite)


@settings(max_examples=20, derandomize=True, deadline=None, database=None)
@given(SHAPES, st.sampled_from([None, Paper.LETTER]))
def test_each_cut_has_one_tab_and_its_number_twice_and_all_is_on_the_page(places, paper):
    art = net_art(Solid(dict.fromkeys(places, 0)), "", KnotStyle(paper=paper, heading="A title"))
    lines = of_kind(art, VectorLine)
    kinds = Counter(line.kind for line in lines)
    numbers = Counter(words.text for words in of_kind(art, VectorText) if words.text.isdecimal())
    assert (kinds["cut"], len(numbers), set(numbers.values())) == (kinds["tab"], kinds["tab"], {2})
    left, top, width, height = art.box
    assert all(left < x < left + width and top < y < top + height for line in lines for x, y in line.points)
    assert art.size[0] / width == pytest.approx(20 / 1000)


def test_a_u_has_the_faces_of_its_notch_and_folds_both_ways():
    art = net_art(Solid(dict.fromkeys(U, 0)), "", KnotStyle(ground="#f2e6c7"))
    assert len(of_kind(art, VectorBox)) == 22
    assert {line.kind for line in of_kind(art, VectorLine)} == {"cut", "tab", "mountain", "valley"}


def test_a_block_is_one_cross_that_fits_a4_and_a_larger_one_runs_over_pages():
    assert [(Extent.of(each).width, Extent.of(each).height) for each in net_pieces(Hull(block(3, 2, 1)))] == [
        (10, 5)
    ]
    style = KnotStyle(paper=Paper.A4, heading="A title")
    pages = [len(net_art(Solid(dict.fromkeys(block(n, n, n), 0)), "", style).pages) for n in (3, 5)]
    assert pages[0] == 1 < pages[1]


def test_every_solid_line_is_one_to_cut():
    art = net_art(Solid(dict.fromkeys(block(3, 2, 1), 0)), "", KnotStyle(paper=Paper.A4))
    assert {line.kind for line in of_kind(art, VectorLine) if not line.dashes} == {"cut", "tab"}
    assert [box for box in of_kind(art, VectorBox) if box.stroke] == []


@pytest.mark.parametrize("band", Band)
def test_no_strand_goes_beyond_the_faces(band):
    art = net_art(Solid.of(wrapped(U)), "", KnotStyle(ground="#ffffff", band=band))
    middles = np.array([(box.x, box.y) for box in of_kind(art, VectorBox)]) + UNIT / 2
    shapes = (shape for path in of_kind(art, VectorPath) for shape in shapes_in(path.data))
    points = np.vstack([shape.points(2) for shape in shapes])
    assert np.abs(points[:, None] - middles).max(axis=2).min(axis=1).max() == pytest.approx(UNIT / 2, abs=8)


def test_a_small_piece_goes_where_there_is_room_beside_a_large_one():
    solid, style = Solid(dict.fromkeys(arch(5, 3), 0)), KnotStyle(paper=Paper.A4, heading="A gateway")
    assert (len(list(net_pieces(solid.hull, (9, 12)))) > 1, len(net_art(solid, "", style).pages)) == (True, 1)
