"""The mark of a threat, which is a diamond in every duel, and the die that a rival threatens to push."""

import math

from knotdice.core.board import STEPS, Cell
from knotdice.core.cube import Die
from knotdice.core.faces import Side
from knotdice.games.duels.threats import SURE
from knotdice.stage.layout import CLEAR, DieView, Layout, Mark, Shape, faded
from knotdice.table.picture import copy_number
from knotdice.table.surface import FLAT
from knotdice.table.tools.pushing import space_id
from knotdice.ui import theme

THREAT = theme.BRIGHT_RED
_SIZE, _ASIDE = 0.36, 0.29  # It sits in a corner of its die, where no path leaves.
_GHOST_COPY = 8


def diamond(cell: Cell, faces: int | None) -> list[Mark]:
    """Solid if the threat needs no roll. Otherwise it is pale, with any number of faces that is known."""
    x, y, is_sure = cell[0] + _ASIDE, cell[1] + _ASIDE, faces == SURE
    fill, ink = (THREAT, theme.WHITE) if is_sure else (theme.PAPER, theme.RED)
    sign = FLAT.figure(x, y, _SIZE, _SIZE, fill, theme.WHITE if is_sure else THREAT)
    marks = [sign._replace(yaw=math.pi / 4, corner=0.04, thickness=0.03 if is_sure else 0.045)]
    if faces and not is_sure:
        return [*marks, FLAT.figure(x, y, 0.28, 0.28, ink)._replace(corner=0, shape=Shape.DIGIT, digit=faces)]
    return [
        *marks,
        FLAT.figure(x, y - 0.04, 0.055, 0.16, ink)._replace(corner=0.02),
        FLAT.figure(x, y + 0.1, 0.06, 0.06, ink)._replace(corner=0.03),
    ]


def mark_threatening_push(layout: Layout, die: Die, cell: Cell, side: Side, faces: int) -> None:
    """It waits on that cell, outside that side of the square."""
    at, (across, down) = FLAT.at(*cell), STEPS[side.opposite]
    layout.remove_marks([space_id(cell)])
    layout.ghosts = [ghost for ghost in layout.ghosts if ghost.at != at]
    layout.ghosts.append(
        DieView(copy_number(die.number, _GHOST_COPY), at, die.orientation, tint=faded(THREAT, 0.16))
    )
    # Off the middle of the edge, where the last move may have its own arrow.
    arrow = FLAT.figure(
        cell[0] + across / 2 - abs(down) * _ASIDE,
        cell[1] + down / 2 - abs(across) * _ASIDE,
        0.34,
        0.36,
        THREAT,
        theme.WHITE,
    )
    layout.marks += [
        FLAT.figure(*cell, 0.99, 0.99, CLEAR, THREAT)._replace(thickness=0.04, corner=0.07),
        arrow._replace(shape=Shape.ARROW, thickness=0.022, yaw=-side.opposite * math.pi / 2),
        *diamond(cell, faces),
    ]
