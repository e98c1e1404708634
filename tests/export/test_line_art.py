"""A drawing's size, and its ribbons against the centre lines that the dice's own art is made from."""

from itertools import product
from xml.etree import ElementTree

import numpy as np
import pytest

from knotdice.core.board import Board
from knotdice.core.build import Position
from knotdice.core.errors import KnotDiceError
from knotdice.core.faces import OPEN_SIDES
from knotdice.core.solid import Solid
from knotdice.core.strands import next_open
from knotdice.export.ribbons import piece_path
from knotdice.export.sizes import read_size
from knotdice.export.style import KnotStyle
from knotdice.export.svg import design_svg
from knotdice.stage.curves import HALF_WIDTH, centre_line
from tests.export.drawn import net_svg
from tests.export.test_drawings import SVG, paths, shapes
from tests.helpers import board


def distances(points, line):
    along = np.linspace(0, len(line) - 1, 8 * len(line))
    fine = np.stack([np.interp(along, range(len(line)), line[:, axis]) for axis in (0, 1)], axis=1)
    return np.linalg.norm(points[:, None] - fine, axis=2).min(axis=1)


@pytest.mark.parametrize("glyph", "╷│╮┐┬┼")
def test_a_ribbon_keeps_its_width_and_stops_at_the_edge_of_the_one_that_crosses_it(glyph):
    for side in OPEN_SIDES[glyph]:
        (outline,) = shapes(piece_path(glyph, side))
        own, crossing = (centre_line(glyph, each) * (1, -1) + 0.5 for each in (side, next_open(glyph, side)))
        off_centre = distances(outline, own)
        # A point stands further out, and an end-cap passes over its own centre line.
        assert np.quantile(off_centre, (0.15, 0.8)) == pytest.approx(HALF_WIDTH, abs=0.006)
        assert off_centre.max() < 1.9 * HALF_WIDTH
        cut = outline[len(outline) // 2 - 1 :][:2]
        run_on = crossing[0] + np.arange(30, 0, -1)[:, None] * (crossing[0] - crossing[1])
        assert np.linalg.norm(cut - own[-1], axis=1).max() < 2 * HALF_WIDTH
        assert distances(cut, np.vstack([run_on, crossing[:24]])) == pytest.approx(HALF_WIDTH, abs=0.004)
        assert (outline[0] + outline[-1]) / 2 == pytest.approx(own[0], abs=0.002)


def test_a_design_is_printed_at_the_size_of_real_dice_with_an_even_margin():
    drawing = design_svg(Board({**board("╶─╴", 3, -5), **board("╶─", 3, -4)}), "")
    root = ElementTree.fromstring(drawing)
    assert [root.get(name) for name in ("width", "height", "viewBox")] == [
        "70mm",
        "50mm",
        "2750 -5250 3500 2500",
    ]
    assert [path.get("id") for path in paths(drawing)][:2] == ["loop-1", "strand-1"]
    loop = np.vstack(shapes(paths(drawing)[0].get("d")))
    assert (loop.min(axis=0) + loop.max(axis=0)) / 2 == pytest.approx((4.5, -4.5), abs=0.01)


def test_each_side_of_a_net_is_named_beside_it_and_on_no_face():
    root = ElementTree.fromstring(
        net_svg(
            Solid({Position(x, z): 0 for x, z in product(range(3), range(2))}),
            "",
            KnotStyle(ground="#ffffff"),
        )
    )
    faces = {(int(each.get("x")) // 1000, int(each.get("y")) // 1000) for each in root.iter(f"{SVG}rect")}
    names = [
        (float(each.get("x")) // 1000, float(each.get("y")) // 1000)
        for each in root.iter(f"{SVG}text")
        if each.text.isalpha()
    ]
    assert len(faces) == 22 and len(set(names)) == len(names) > 2
    assert all((x, y) not in faces and {(x, y + 1), (x, y - 1)} & faces for x, y in names)


def test_a_size_is_a_width_and_then_a_height_within_limits():
    assert read_size(" 16 × 10000") == (16, 10_000)
    for text in ("15x100", "100x10001", "100", "wide"):
        with pytest.raises(KnotDiceError, match="WIDTHxHEIGHT"):
            read_size(text)
