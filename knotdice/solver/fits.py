"""The ways that one die can lie in its place, from the one that fits best. The wheel goes through them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from knotdice.core.board import beside
from knotdice.core.build import Position
from knotdice.core.cube import ORIENTATIONS, VIEWS, Orientation, View, showing, shown
from knotdice.core.faces import FACE_OF, OPEN_BITS, OPEN_SIDES, SIDES, Face, Side
from knotdice.core.knot_faces import Layer
from knotdice.core.net import cell_seen
from knotdice.core.solid import OuterFace, Solid
from knotdice.solver.flat import kind_of


class Fit(NamedTuple):
    """One way for a die to lie, and the faults that it then has."""

    orientation: Orientation
    faults: int  # Its clashes, and in a layer its open ends too.


def fits_on_solid(solid: Solid, face: OuterFace, corner: Face) -> list[Fit]:
    """For the die of this face."""
    at = face.position
    views = [view for view in VIEWS if OuterFace(at, view) in solid.glyphs]
    wanted = {
        (view, side): solid.is_open(*far)
        for view in views
        for side in SIDES
        if (far := solid.hull.meets[OuterFace(at, view), side])[0].position != at
    }
    return _ranked(solid.dice[at], face.view, views, wanted, corner)


def fits_in_layer(layer: Layer, at: Position, own: Orientation, corner: Face) -> list[Fit]:
    cell, view = cell_seen(at, layer.view), layer.view
    wanted = {(view, side): layer.board.is_open(beside(cell, side), side.opposite) for side in SIDES}
    return [
        fit._replace(orientation=showing(shown(fit.orientation, view), view, own))
        for fit in _ranked(own, view, [view], wanted, corner)
    ]


def next_fit(fits: Sequence[Fit], own: Orientation, by: int, is_first: bool) -> int:
    """Its place in the list. A first step goes to the best, unless the die fits as well as that already."""
    now = next(at for at, fit in enumerate(fits) if fit.orientation == own)
    return 0 if is_first and fits[now].faults > fits[0].faults else (now + by) % len(fits)


def _ranked(
    own: Orientation,
    seen: View,
    views: Sequence[View],
    wanted: Mapping[tuple[View, Side], bool],
    corner: Face,
) -> list[Fit]:
    """Ways with the same open sides are one. Among equals, each step shows another face if it can."""

    def preference(each: Orientation) -> tuple[bool, int]:
        return (each == own, sum(FACE_OF[shown(each, view)] is corner for view in views))

    def faults(each: Orientation) -> int:
        return sum(
            (side in OPEN_SIDES[shown(each, view)]) != is_open for (view, side), is_open in wanted.items()
        )

    distinct = {
        tuple(OPEN_BITS[shown(each, view)] for view in views): each
        for each in sorted(ORIENTATIONS, key=preference)
    }
    keys, alike = {}, Counter[tuple[int, int]]()
    for _, each in sorted(distinct.items()):
        count, kind = faults(each), kind_of(shown(each, seen))
        keys[Fit(each, count)] = (count, alike[count, kind], kind)
        alike[count, kind] += 1
    return sorted(keys, key=keys.__getitem__)
