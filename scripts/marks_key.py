"""The set of marks, each on a die or a space of its own, for the manual's key and for its test."""

import math
from collections.abc import Callable, Sequence

from knotdice.core.board import Cell, Extent
from knotdice.core.cube import showing
from knotdice.core.faces import Side
from knotdice.games.duels.threat_marks import diamond
from knotdice.games.duels.threats import SURE
from knotdice.stage.finishes import Finish
from knotdice.stage.layout import Colour, DieView, Layout, Mark, Shot
from knotdice.table.furniture import ground_under
from knotdice.table.surface import FLAT

LEGAL_PLACE = "a legal place"
# Each is given its cell, and a player's colour.
KEY: dict[str, Callable[[Cell, Colour], list[Mark]]] = {
    "an open end": lambda cell, colour: [FLAT.bead((cell, Side.E))],
    LEGAL_PLACE: lambda cell, colour: [FLAT.opening(cell)],
    "the aimed move": lambda cell, colour: [FLAT.outline(cell)],
    "the last move": lambda cell, colour: [FLAT.latest(cell, colour)],
    "a way": lambda cell, colour: [FLAT.step(cell, (cell[0] + 1, cell[1]), colour)],
    "a hint": lambda cell, colour: [FLAT.star(cell)],
    "a threat": lambda cell, colour: diamond(cell, SURE),
    "a fault": lambda cell, colour: [FLAT.cross((cell, Side.E))],
    "a sketched move": lambda cell, colour: FLAT.numbered(cell[0] - 0.33, cell[1] - 0.33, 0.36, colour, 1),
}


def key_layout(names: Sequence[str], colour: Colour, is_marked: bool = True) -> Layout:
    """In a row, with a space between each and the next."""
    layout, area = Layout(), Extent(0, 0, 2 * len(names) - 2, 0)
    for number, name in enumerate(names):
        cell = (2 * number, 0)
        layout.dice += [DieView(number, FLAT.at(*cell), showing("╭"))] * (name != LEGAL_PLACE)
        layout.marks += KEY[name](cell, colour) * is_marked
    layout.grounds.append(ground_under(area, Finish.PAGE, 3, 3))
    corners = [FLAT.at(x, y, 0.5) for x in (-0.8, area.right + 0.8) for y in (-0.8, 0.8)]
    layout.shot = Shot(tuple(corners), 0.0, math.radians(80), math.radians(4))
    return layout
