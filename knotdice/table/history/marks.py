"""The marks that show a move on the table, in its seat's colour."""

import math
from collections.abc import Iterator
from typing import Any

from knotdice.core.board import STEPS
from knotdice.stage.layout import CLEAR, Colour, Layout, Mark, Shape, faded
from knotdice.stage.space import shifted
from knotdice.table.history.narrator import MoveDescription, Narrator
from knotdice.table.picture import Picture
from knotdice.table.surface import FLAT, Surface
from knotdice.ui import theme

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
        marks += _frame(Surface(shifted(view.at, y=-0.5), surface.yaw, surface.upright), look)
    if description.entry:
        (x, y), side = description.entry
        across, down = STEPS[side]
        arrow = FLAT.figure(x + across * 0.6, y + down * 0.6, 0.3, 0.3, look.paint, look.glow)
        marks.append(arrow._replace(shape=Shape.ARROW, thickness=0.025, yaw=-side.opposite * math.pi / 2))
    ghosts = [ghost.at for ghost in layout.ghosts]
    for step, cell in enumerate(description.path):
        if FLAT.at(*cell) in ghosts:
            continue
        ring = FLAT.figure(*cell, 0.5, 0.5, faded(look.paint, 0.3), look.glow)._replace(corner=1)
        mark = _bead(FLAT, *cell, look.paint, look.glow) if step else ring
        marks.append(mark if any(die.at == FLAT.at(*cell) for die in layout.dice) else FLAT.lowered(mark))
    layout.marks += marks


def _frame(face: Surface, look: theme.SeatLook) -> list[Mark]:
    line = face.figure(0, 0, 0.97, 0.97, CLEAR, faded(look.glow, 0.85))
    return [line._replace(thickness=0.03, corner=0.07), _bead(face, 0.38, -0.38, look.paint, look.glow)]


def _bead(surface: Surface, x: float, y: float, fill: Colour, line: Colour) -> Mark:
    return surface.figure(x, y, 0.2, 0.2, fill, line)._replace(corner=1, thickness=0.03)
