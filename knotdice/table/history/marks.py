"""The marks that show a move on the table, in its seat's colour."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from knotdice.core.board import STEPS, beside
from knotdice.stage.layout import Layout
from knotdice.stage.space import shifted
from knotdice.table.history.narrator import MoveDescription, Narrator
from knotdice.table.picture import Picture
from knotdice.table.surface import FLAT, Surface

_LONGEST_LOOK_BACK = 40


def latest_marked(narrator: Narrator[Any], shown: int) -> Iterator[int]:
    """The last move that left something to see, and those that it is one with. A roll changes nothing."""
    for index in range(shown - 1, max(shown - _LONGEST_LOOK_BACK, -1), -1):
        description = narrator.description(index)
        if description.is_marked:
            yield index
        if description.clears or (description.is_marked and not description.goes_on):
            return


def mark_move(layout: Layout, picture: Picture[Any], description: MoveDescription, seat: int) -> None:
    look = picture.look(seat)
    marks = []
    view = None if description.die is None else layout.die(description.die)
    if view and view.opacity:
        boards = picture.boards(picture.match.state).values()
        surface = next(
            (each for each, board in boards if any(each.at(*cell) == view.at for cell in board)),
            Surface(yaw=view.yaw),
        )
        marks.append(
            Surface(shifted(view.at, y=-0.5), surface.yaw, surface.upright).latest((0, 0), look.paint)
        )
    if description.entry:
        cell, side = description.entry
        arrow = FLAT.step(beside(cell, side), cell, look.paint)
        across, down = STEPS[side]  # Off the middle of the edge, where a path may leave and an arrow wait.
        aside = (0.33 * down, 0.33 * abs(across))  # And away from the marked corner, at the top right.
        at = shifted(arrow.at, 0.08 * across + aside[0], 0, 0.08 * down + aside[1])
        marks.append(arrow._replace(at=at))
    marks += (FLAT.step(start, end, look.paint) for start, end in pairwise(description.path))
    layout.marks += marks
