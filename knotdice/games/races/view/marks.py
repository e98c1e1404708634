"""What is marked on a racer's dice: open sides, clashes and joins, the cursor, and a false call's faults."""

from collections.abc import Collection
from itertools import product

from knotdice.core.board import STEPS, Board, Cell, Extent, beside
from knotdice.core.faces import Side
from knotdice.games.races.goal import CallFault
from knotdice.games.races.rules import KnotCall
from knotdice.stage.layout import CLEAR, Mark, Shape, faded
from knotdice.stage.space import Point, shifted
from knotdice.table.furniture import ON_TABLE
from knotdice.table.surface import Surface
from knotdice.ui import theme

_JOINED = (0.55, 1.0, 0.6, 1.0)
_CORNER, _ARM, _STROKE = 0.53, 0.34, 0.14


def sides(surface: Surface, board: Board, loose: Collection[Cell] = ()) -> list[Mark]:
    """A bead on each open side, a cross on each clash, and a stitch on each join that is being kept."""
    marks = [*map(surface.bead, board.open_ends)]
    marks += [surface.cross(edge)._replace(width=0.28, height=0.28) for edge in board.clashes]
    for (x, y), side in product(board, (Side.E, Side.S)):
        other_x, other_y = other = beside((x, y), side)
        if board.is_joined((x, y), side) and (x, y) not in loose and other not in loose:
            size = (0.22, 0.06) if side is Side.E else (0.06, 0.22)
            marks.append(surface.figure((x + other_x) / 2, (y + other_y) / 2, *size, _JOINED))
    return marks


def faults(surface: Surface, call: KnotCall) -> list[Mark]:
    board = call.board
    if board.open_ends or board.clashes:
        return [surface.cross(edge) for edge in board.open_ends + board.clashes]
    strays = min(board.designs, key=len) if call.fault is CallFault.SEVERAL_KNOTS else ()
    return [surface.outline(cell, theme.BRIGHT_RED) for cell in strays]


def no(surface: Surface, cell: Cell) -> list[Mark]:
    """Round a ghost that would doom the knot. Its pale edge and its cross show on a red mat too."""
    x, y = cell
    badge = surface.figure(x + 0.42, y - 0.42, 0.42, 0.42, theme.PAPER, theme.NIGHT)
    return [
        surface.outline(cell, theme.PAPER),
        badge._replace(corner=0.21, thickness=0.025),
        badge._replace(width=0.28, height=0.28, fill=theme.RED, line=CLEAR, shape=Shape.CROSS),
    ]


def outline(surface: Surface, cells: Collection[Cell], filled: Collection[Cell]) -> list[Mark]:
    """A pale square for each die that it lacks, and a line round it all. That is level with the faces,
    since an Expert's dice would cover it."""
    pale = faded(theme.PAPER, 0.22)
    marks = [surface.figure(*cell, 0.92, 0.92, pale) for cell in sorted(cells) if cell not in filled]
    for (x, y), (across, down) in product(sorted(cells), STEPS):
        if (x + across, y + down) not in cells:
            size = (0.06, 1.06) if across else (1.06, 0.06)
            marks.append(surface.figure(x + across / 2, y + down / 2, *size, theme.PAPER))
    return marks


def brackets(die: Point) -> list[Mark]:
    """At the corners of a die's top. The middle of each side, where the other marks are, stays clear."""
    inner, dark = _CORNER - (_ARM - _STROKE) / 2, 0.03
    arms = [
        Mark(shifted(die, east * x, 0.512, south * z), width, height, theme.GOLD, corner=0.04)
        for east, south in product((-1, 1), repeat=2)
        for x, z, width, height in ((inner, _CORNER, _ARM, _STROKE), (_CORNER, inner, _STROKE, _ARM))
    ]
    cores = [arm._replace(width=arm.width - 2 * dark, height=arm.height - 2 * dark) for arm in arms]
    return [*(arm._replace(fill=theme.NIGHT) for arm in arms), *cores]


def ruling(surface: Surface, area: Extent) -> list[Mark]:
    ruled, (x, _, z) = faded(theme.VELLUM, 0.13), surface.at(area.left - 0.5, area.top - 0.5)
    downs = (
        Mark((x + at, ON_TABLE, z + area.height / 2), 0.025, area.height, ruled)
        for at in range(area.width + 1)
    )
    acrosses = (
        Mark((x + area.width / 2, ON_TABLE, z + at), area.width, 0.025, ruled)
        for at in range(area.height + 1)
    )
    return [*downs, *acrosses]
