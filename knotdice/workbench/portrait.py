"""A build alone on its mat, with no cursor or marks: for the bench to add to, and for pictures."""

import math
from collections.abc import Iterable, Mapping
from itertools import product

import numpy as np

from knotdice.core.board import Extent
from knotdice.core.build import TOKEN_COLOURS, Build
from knotdice.core.cube import TOP
from knotdice.core.knot_faces import Layer, design_in
from knotdice.export.visibility import check_visible
from knotdice.stage.finishes import Finish
from knotdice.stage.layout import TOKEN_HEIGHT, Ground, Layout, Shot, TokenView
from knotdice.stage.space import Point, shifted
from knotdice.table.furniture import UNDER_TRAYS
from knotdice.table.solids import STACK_PITCH, STACK_YAW, Stand
from knotdice.table.surface import FLAT_PITCH, UPRIGHT_PITCH
from knotdice.ui import theme

LENS = math.radians(26)  # Shorter than a game's, since depth is what a builder wants to see.
COLOURS = tuple(dict.fromkeys(TOKEN_COLOURS))  # In the order of the seats that have them.
_UPRIGHT = Stand()
_MAT_MARGIN = 2
_LEAST_SLOPE = 0.2  # As a correlation of height with place.


def best_angle(build: Build) -> tuple[float, float]:
    """The yaw and pitch that show its knot."""
    return angle_for(build, design_in(build))


def angle_for(build: Build, design: Layer | None) -> tuple[float, float]:
    """Those that show one layer, or with none, the outside."""
    if not build.dice or (design and design.view == TOP):
        return (0.0, FLAT_PITCH)
    if design:
        return (math.atan2(design.view.normal[0], design.view.normal[2]), UPRIGHT_PITCH)
    # From the corner that steps come down towards.
    places = np.array([at for at, _ in build], float)
    places = (places - places.mean(axis=0)) / (places.std(axis=0) + 1e-9)
    east, south = (-1 if rise > _LEAST_SLOPE else 1 for rise in places[:, 2] @ places[:, :2] / len(places))
    return (math.atan2(east * math.sin(STACK_YAW), south * math.cos(STACK_YAW)), STACK_PITCH)


def mat(area: Extent) -> Ground:
    at = ((area.left + area.right) / 2, UNDER_TRAYS, (area.top + area.bottom) / 2)
    return Ground("mat", Finish.MAT, at, area.width, area.height)


def pieces(build: Build, stand: Stand = _UPRIGHT, rolls: Mapping[int, int] | None = None) -> Layout:
    """Tokens are put aside while the build is turned over."""
    layout = Layout(
        [
            stand.die(die.number, at, die.orientation)._replace(rolls=(rolls or {}).get(die.number, 0))
            for at, die in build
        ]
    )
    for number, (column, face_up) in build.tokens.items() if stand.far is None else ():
        height = build.height(column) + build.tokens_on(column).index(number) * TOKEN_HEIGHT
        paint = theme.SEATS[COLOURS.index(TOKEN_COLOURS[number])].paint
        layout.tokens.append(
            TokenView(f"token {number}", (column[0], height, column[1]), paint, face_up, hops=True)
        )
    return layout


def framed(layout: Layout, yaw: float, pitch: float) -> Layout:
    """On a mat that fits, and as large as the picture allows."""
    places = [die.at for die in layout.dice] + [token.at for token in layout.tokens] or [(0, 0.5, 0)]
    left, top, right, bottom = Extent.of((round(x), round(z)) for x, _, z in places)
    margin = _MAT_MARGIN + 3 * int(max(y for _, y, _ in places))
    layout.grounds = [mat(Extent(left - margin, top - margin, right + margin, bottom + margin))]
    layout.shot = Shot(corners(places), yaw, pitch, LENS)
    return layout


def corners(places: Iterable[Point]) -> tuple[Point, ...]:
    return tuple(shifted(at, *corner) for at in places for corner in product((-0.6, 0.6), repeat=3))


def portrait(build: Build) -> Layout:
    check_visible(build)
    return framed(pieces(build), *best_angle(build))
