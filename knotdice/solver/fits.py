"""The ways that one die can lie in its place, from the one that fits best. The wheel goes through them."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from knotdice.core.board import beside
from knotdice.core.build import Position
from knotdice.core.cube import ORIENTATIONS, VIEWS, Orientation, View, showing, shown
from knotdice.core.faces import FACE_OF, OPEN_BITS, OPEN_SIDES, SIDES, Face, Side
from knotdice.core.knot_faces import Layer
from knotdice.core.net import cell_seen
from knotdice.core.solid import OuterFace, Rim, Solid
from knotdice.solver.flat import kind_of

_Sides: TypeAlias = Mapping[tuple[View, Side], bool]  # Whether each is to be open.


class Fit(NamedTuple):
    """One way for a die to lie, and the faults that it then has."""

    orientation: Orientation
    faults: int  # Its clashes, and in a layer its open ends too.


class Fits(NamedTuple):
    """A die's ways that agree with all that is sure, from the fewest faults. If none does, it is them all."""

    face: OuterFace  # The one that was asked about.
    views: Sequence[View]  # Of all its faces that count.
    ways: list[Fit]
    agree: bool

    def place_of(self, own: Orientation) -> int | None:
        return next((at for at, fit in enumerate(self.ways) if fit.orientation == own), None)

    def after(self, own: Orientation, by: int, is_first: bool) -> int:
        """A place in the list. A first step goes to the best, unless the die fits as well as that already."""
        now, ways = self.place_of(own), self.ways
        return (
            0 if now is None or (is_first and ways[now].faults > ways[0].faults) else (now + by) % len(ways)
        )


def fits_on_solid(
    solid: Solid,
    face: OuterFace,
    is_held: Callable[[Position], bool],
    corner: Face = Face.ROUNDED,
    mark_at: Callable[[Rim], bool | None] = lambda _: None,
) -> Fits:
    """For the die of this face. What is sure is the dice that are held, and any marks."""
    at = face.position
    views = [view for view in VIEWS if OuterFace(at, view) in solid.glyphs]
    rims = {(view, side): (OuterFace(at, view), side) for view in views for side in SIDES}
    fars = {own: far for own, rim in rims.items() if (far := solid.hull.meets[rim])[0].position != at}
    wanted = {own: solid.is_open(*far) for own, far in fars.items()}
    marked = {own: mark for own, rim in rims.items() if (mark := mark_at(rim)) is not None}
    held = {own: wanted[own] for own, far in fars.items() if is_held(far[0].position)}
    return _ranked(solid.dice[at], face, views, wanted, marked | held, corner)


def fits_in_layer(
    layer: Layer, at: Position, own: Orientation, is_held: Callable[[Position], bool], corner: Face
) -> Fits:
    cell, view = cell_seen(at, layer.view), layer.view
    wanted = {(view, side): layer.board.is_open(beside(cell, side), side.opposite) for side in SIDES}
    held = {(view, side): wanted[view, side] for side in SIDES if is_held(layer.position(beside(cell, side)))}
    fits = _ranked(own, OuterFace(at, view), [view], wanted, held, corner)
    ways = [fit._replace(orientation=showing(shown(fit.orientation, view), view, own)) for fit in fits.ways]
    return fits._replace(ways=ways)


def _ranked(
    own: Orientation, face: OuterFace, views: Sequence[View], wanted: _Sides, sure: _Sides, corner: Face
) -> Fits:
    """Ways with the same open sides are one. Among equals, each step shows another face if it can."""

    def preference(each: Orientation) -> tuple[bool, int]:
        return (each == own, sum(FACE_OF[shown(each, view)] is corner for view in views))

    def against(each: Orientation, sides: _Sides) -> int:
        return sum(
            (side in OPEN_SIDES[shown(each, view)]) != is_open for (view, side), is_open in sides.items()
        )

    agreeing = [each for each in ORIENTATIONS if not against(each, sure)]
    distinct = {
        tuple(OPEN_BITS[shown(each, view)] for view in views): each
        for each in sorted(agreeing or ORIENTATIONS, key=preference)
    }
    keys, alike = {}, Counter[tuple[int, int]]()
    for _, each in sorted(distinct.items()):
        count, kind = against(each, wanted), kind_of(shown(each, face.view))
        keys[Fit(each, count)] = (count, alike[count, kind], kind)
        alike[count, kind] += 1
    return Fits(face, views, sorted(keys, key=keys.__getitem__), bool(agreeing))
