"""The labels on the table. Each keeps as near to its point as it can and covers no die, arrow or label."""

import math
from collections.abc import Sequence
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
    taken = np.vstack(
        [outlines([*layout.dice, *layout.ghosts], camera), arrow_outlines(layout.marks, camera)]
    )
    for tag, (x, y) in zip(tags, camera.project([tag.at for tag in tags]).tolist(), strict=True):
        if not (0 < x < ui.width and 0 < y < ui.height):
            continue
        # A name that finds no room near its tray gives way to its emblem.
        for text in (tag.text, "")[: 1 + (tag.emblem is not None)]:
            wanted = widgets.tag_rect(ui, text, x, y, tag.emblem)
            rect = _clear_of(taken, _within(room, wanted) if room.holds(x, y) else wanted, room)
            if tag.id == "" or math.dist(rect[:2], wanted[:2]) < _NEAR:
                break
        taken = np.vstack([taken, (rect.x, rect.y, rect.right, rect.bottom)])
        ui.tags.append(rect)
        widgets.tag(ui, text, rect, tag.emblem, tag.strong)


def outlines(dice: Sequence[DieView], camera: Camera) -> Array:
    """The left, top, right and bottom of each die that shows, in the window."""
    places = np.array([(*die.at, die.yaw) for die in dice if die.opacity], float).reshape(-1, 4)
    cos, sin = np.cos(places[:, 3:]), np.sin(places[:, 3:])
    x, y, z = _CORNERS.T
    corners = np.stack(np.broadcast_arrays(x * cos + z * sin, y, z * cos - x * sin), axis=-1)
    seen = camera.project(places[:, None, :3] + corners)
    return np.hstack([seen.min(axis=1), seen.max(axis=1)])


def arrow_outlines(marks: Sequence[Mark], camera: Camera) -> Array:
    """The same for the arrows that lie on the table, which are there to be clicked."""
    arrows = [(*mark.at, mark.width) for mark in marks if mark.shape is Shape.ARROW and not mark.upright]
    places = np.array(arrows, float).reshape(-1, 1, 4)
    seen = camera.project(places[..., :3] + _CORNERS * (1, 0, 1) * places[..., 3:])
    return np.hstack([seen.min(axis=1), seen.max(axis=1)])


def _within(room: Rect, rect: Rect) -> Rect:
    x, y = max(room.x, min(rect.x, room.right - rect.width)), min(rect.y, room.bottom - rect.height)
    return rect._replace(x=round(x), y=round(y))


def _clear_of(taken: Array, rect: Rect, room: Rect) -> Rect:
    """The least move straight up, down or sideways that covers nothing, and stays in the room if any does."""
    # Where the label's corner may not be.
    barred = taken - (rect.width + _CLEARANCE, rect.height + _CLEARANCE, -_CLEARANCE, -_CLEARANCE)

    def is_free(corners: Array) -> Array:
        inside = (corners[:, None] > barred[:, :2]) & (corners[:, None] < barred[:, 2:])
        return np.asarray(~np.any(inside.all(axis=2), axis=1))

    start = np.array([rect[:2]], float)
    in_line = (start > barred[:, :2]) & (start < barred[:, 2:])
    if not in_line.all(axis=1).any():
        return rect
    barred = barred[in_line.any(axis=1)]  # No straight move can meet the others.
    corners = np.repeat(start, barred.size, axis=0)
    corners[np.arange(barred.size), np.arange(barred.size) % 2] = barred.ravel()
    corners = corners[is_free(corners)]
    strays = ((corners < room[:2]) | (corners + rect[2:] > (room.right, room.bottom))) & (corners != start)
    # A label hangs below what it names, so going further down is likeliest to make it name something else.
    costs = np.abs(corners - start).sum(axis=1) * np.where(corners[:, 1] > rect.y, 2, 1)
    x, y = corners[np.argmin(costs + 1e5 * strays.any(axis=1))].tolist()
    return rect._replace(x=round(x), y=round(y))
