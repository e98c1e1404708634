"""Strands picked out in colour, with their ends drawn on past the dice to show which lies on top."""

import math
from collections.abc import Sequence

from knotdice.core.board import STEPS, Edge
from knotdice.core.strands import EndKind, Strand
from knotdice.stage.curves import HALF_WIDTH
from knotdice.stage.layout import CLEAR, Colour, Layout, Mark
from knotdice.table.surface import FLAT
from knotdice.ui import theme

BLUE: Colour = (0.36, 0.66, 1.0, 1.0)
_UNLIT: Colour = (0.13, 0.55, 0.33, 1.0)
_REACH, _OUTLINE = 0.36, 0.026


def light_strands(
    layout: Layout, coloured: Sequence[tuple[Strand, Colour]], running: bool = False, tails: bool = True
) -> None:
    """On the dice of the layout that lie on the flat board."""
    places = {die.at: die.number for die in layout.dice}
    ends: dict[Edge, dict[bool, Colour]] = {}
    for strand, colour in coloured:
        numbers = {cell: places[FLAT.at(*cell)] for cell in strand.cells}
        layout.lights += FLAT.lights(numbers, strand.pieces, colour, running)
        for end in strand.ends:
            if tails and end.ending is EndKind.LEAVES:
                ends.setdefault((end.cell, end.side), {})[end.over] = colour
    for edge, colours in ends.items():
        layout.marks += [
            mark for over in (False, True) for mark in _tail(edge, over, colours.get(over, _UNLIT))
        ]


def _tail(edge: Edge, over: bool, colour: Colour) -> list[Mark]:
    """Both strands leave at 45 degrees: the upper one to the left, and the lower from under it."""
    (x, y), (across, down) = edge[0], STEPS[edge[1]]
    heading = math.atan2(-down, across) + math.radians(45 if over else -45)

    def ribbon(start: float, end: float, width: float, line: Colour) -> Mark:
        out = (start + end) / 2
        at = (x + across / 2 + out * math.cos(heading), y + down / 2 - out * math.sin(heading))
        mark = FLAT.figure(*at, end - start, width, colour, line)
        return mark._replace(yaw=heading, thickness=_OUTLINE, corner=0.01)

    start, width = -HALF_WIDTH * over, 2 * HALF_WIDTH + _OUTLINE
    # Bare colour hides the outline where the upper one joins the face.
    seam = [ribbon(start - _OUTLINE, start + 2 * _OUTLINE, width - 2 * _OUTLINE, CLEAR)] if over else []
    return [ribbon(start, _REACH, width, theme.VELLUM), *seam]
