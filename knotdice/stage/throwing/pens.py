"""Where thrown dice may tumble."""

import math
from collections.abc import Collection
from itertools import combinations
from typing import NamedTuple

import numpy as np

from knotdice.stage.layout import DieView, Ground, Layout
from knotdice.stage.space import UP, Array, Point, point, rotation, yawed

_MARGIN = 0.875  # From a die's place to the rim that is supposed where there is no tray.
_TOGETHER = 1.7  # With no tray, dice whose places are this close are thrown together.
_TIGHTEST = 1.12  # Dice that are packed closer than this have no room to be straightened.


class Pen(NamedTuple):
    """A rectangle with a rim, and all the dice that are to end up inside it."""

    middle: Array  # On its floor.
    axes: Array
    width: float
    depth: float
    rim: float = 1.0  # Its height.
    dice: tuple[int, ...] = ()
    way: Point = (0.0, 0.0, -1.0)  # Roughly which way to throw.

    def local(self, at: Array) -> Array:
        return np.asarray((at - self.middle) @ self.axes)

    def among(self, dice: list[DieView], beyond: float = 0.0) -> list[DieView]:
        """Those of the dice whose middles are inside it, or within some distance of it."""
        spots = np.abs(self.local(np.array([die.at for die in dice]))[:, ::2])
        inside = (spots < (self.width / 2 + beyond, self.depth / 2 + beyond)).all(axis=1)
        return [dice[index] for index in np.flatnonzero(inside)]


def pens_for(layout: Layout, thrown: Collection[int]) -> list[Pen]:
    """A thrown die that is in none of them has no room to tumble, as in a stack or a knot."""
    pens: list[Pen] = []
    loose = [die for die in layout.dice if die.number in thrown]
    trays = [_inside(tray) for tray in layout.trays] if loose else []
    while loose:
        if pen := next((tray for tray in trays if tray.among(loose[:1])), None):
            held = inside = pen.among(layout.dice)
        else:
            held = _group(loose)
            pen = _round(held)
            inside = pen.among(layout.dice, beyond=0.5)
        loose = [die for die in loose if die not in held]
        if len(inside) == len(held) and _has_room(held):
            pens.append(pen._replace(dice=tuple(die.number for die in held), way=_way(pen, layout)))
    return pens


def _inside(tray: Ground) -> Pen:
    return Pen(np.array(tray.at), rotation(UP, tray.yaw), tray.width, tray.height, tray.rim)


def _way(pen: Pen, layout: Layout) -> Point:
    """Away from the viewer, and away from the middle of the picture, so that the hand stays in sight."""
    x, _, _ = yawed(point(pen.middle - np.mean(layout.shot.subject, axis=0)), -layout.shot.yaw)
    return yawed((max(-1.0, min(1.0, x / 2)), 0.0, -1.0), layout.shot.yaw)


def _group(dice: list[DieView]) -> list[DieView]:
    group = dice[:1]
    for member in group:
        group += [die for die in dice if die not in group and math.dist(die.at, member.at) < _TOGETHER]
    return group


def _round(dice: list[DieView]) -> Pen:
    axes = rotation(UP, dice[0].yaw)
    places = np.array([die.at for die in dice]) @ axes
    low, high = places.min(axis=0), places.max(axis=0)
    width, _, depth = (high - low + 2 * _MARGIN).tolist()
    return Pen(axes @ ((low + high) / 2) * (1, 0, 1), axes, width, depth)


def _has_room(dice: list[DieView]) -> bool:
    apart = all(math.dist(one.at, other.at) > _TIGHTEST for one, other in combinations(dice, 2))
    return apart and all(abs(die.at[1] - 0.5) < 1e-6 for die in dice)
