"""The labels on the table. Each keeps as near to its point as it can and covers no die, arrow or label."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import product

import numpy as np

from knotdice.stage.camera import Camera
from knotdice.stage.layout import DieView, Layout, Mark, Shape, Tag
from knotdice.stage.space import Array, Rect
from knotdice.ui import widgets
from knotdice.ui.painter import Painter

_CLEARANCE, _NEAR = 2, 24
_CORNERS = np.array(list(product((-0.47, 0.47), repeat=3)))  # Inside the bevels.


def paint(ui: Painter, tags: Sequence[Tag], layout: Layout, camera: Camera, room: Rect) -> None:
    """`room` is the part of the window that a label may be moved to."""
    if not tags:
        return
    taken = outlines([*layout.dice, *layout.ghosts], camera).tolist()
    if any(mark.shape is Shape.ARROW for mark in layout.marks):
        taken += arrow_outlines(layout.marks, camera).tolist()
    for tag, (x, y) in zip(tags, camera.project([tag.at for tag in tags]).tolist(), strict=True):
        if not (0 < x < ui.width and 0 < y < ui.height):
            continue
        # A name that finds no room near its tray gives way to its emblem.
        for text in (tag.text, "")[: 1 + (len(tag.seats) == 1)]:
            wanted = widgets.tag_rect(ui, text, x, y, tag.seats)
            rect = _clear_of(taken, _within(room, wanted) if room.holds(x, y) else wanted, room)
            if tag.id == "" or math.dist(rect[:2], wanted[:2]) < _NEAR:
                break
        taken.append([rect.x, rect.y, rect.right, rect.bottom])
        ui.tags.append(rect)
        widgets.tag(ui, text, rect, tag.seats, tag.strong)


def outlines(dice: Sequence[DieView], camera: Camera) -> Array:
    """The left, top, right and bottom of each die that shows, in the window."""
    return _outlines(tuple(dice), camera, (camera.matrix.tobytes(), camera.window))


@lru_cache(maxsize=2)
def _outlines(dice: tuple[DieView, ...], camera: Camera, view: object) -> Array:
    return camera.outlines(_corners_of(dice))


@lru_cache(maxsize=4)
def _corners_of(dice: tuple[DieView, ...]) -> Array:
    places = np.array([(*die.at, die.yaw) for die in dice if die.opacity], float).reshape(-1, 4)
    cos, sin, (x, y, z) = np.cos(places[:, 3]), np.sin(places[:, 3]), _CORNERS.T[..., None]
    return np.asarray(np.array([x * cos + z * sin, y + 0 * cos, z * cos - x * sin]) + places.T[:3, None])


def arrow_outlines(marks: Sequence[Mark], camera: Camera) -> Array:
    """The same for the arrows that lie on the table, which are there to be clicked."""
    arrows = [(*mark.at, mark.width) for mark in marks if mark.shape is Shape.ARROW and not mark.upright]
    places = np.array(arrows, float).reshape(-1, 1, 4)
    return camera.outlines((places[..., :3] + _CORNERS * (1, 0, 1) * places[..., 3:]).T)


def _within(room: Rect, rect: Rect) -> Rect:
    x, y = max(room.x, min(rect.x, room.right - rect.width)), min(rect.y, room.bottom - rect.height)
    return Rect(round(x), round(y), rect.width, rect.height)


def _clear_of(taken: list[list[float]], rect: Rect, room: Rect) -> Rect:
    """The least move straight up, down or sideways that covers nothing, and stays in the room if any does."""
    x, y, width, height = rect
    before, above = width + _CLEARANCE, height + _CLEARANCE
    # Where the label's corner may not be. No straight move can meet the others.
    barred = [
        (left - before, top - above, right + _CLEARANCE, bottom + _CLEARANCE)
        for left, top, right, bottom in taken
        if left - before < x < right + _CLEARANCE or top - above < y < bottom + _CLEARANCE
    ]

    def is_free(corner: tuple[float, float]) -> bool:
        across, down = corner
        return not any(left < across < right and top < down < bottom for left, top, right, bottom in barred)

    def cost(corner: tuple[float, float]) -> float:
        across, down = corner
        if across != x:
            return abs(across - x) + 1e5 * (across < room.x or across + width > room.right)
        # A label hangs below what it names, so going down is likeliest to make it name something else.
        strays = down != y and (down < room.y or down + height > room.bottom)
        return abs(down - y) * (2 if down > y else 1) + 1e5 * strays

    if is_free((x, y)):
        return rect
    corners = [each for x0, y0, x1, y1 in barred for each in ((x0, y), (x, y0), (x1, y), (x, y1))]
    across, down = next(filter(is_free, sorted(corners, key=cost)))
    return Rect(round(across), round(down), width, height)
