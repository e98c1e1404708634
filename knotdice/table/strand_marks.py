"""Strands picked out in colour, with their ends drawn on past the dice to show which lies on top."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np

from knotdice.core.board import STEPS, Board, Cell, Edge
from knotdice.core.cube import Die, shown
from knotdice.core.faces import Glyph
from knotdice.core.strands import EndKind, Piece, Strand
from knotdice.stage.curves import HALF_WIDTH, centre_line
from knotdice.stage.layout import CLEAR, Colour, Layout, Mark
from knotdice.table.surface import FLAT, Surface
from knotdice.ui import theme

BLUE: Colour = (0.36, 0.66, 1.0, 1.0)
_UNLIT: Colour = (0.13, 0.55, 0.33, 1.0)
_REACH, _OUTLINE = 0.36, 0.026
_DASH, _DASH_STEP = (0.23, 0.15), 0.25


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


def light_ahead(
    layout: Layout,
    dice: Mapping[Cell, Die],
    pieces: Iterable[Piece],
    colour: Colour,
    surface: Surface = FLAT,
) -> None:
    """A strand that is yet to be made, of dice that will lie so.

    It is lit on the dice and ghosts that are in place already, and dashed where others have yet to come.
    """
    views = {view.at: (view, False) for view in layout.dice if view.opacity}
    views |= {view.at: (view, True) for view in layout.ghosts if view.opacity == 1}  # Glass hides a light.
    board = Board({cell: shown(die.orientation, surface.view) for cell, die in dice.items()})
    for piece in pieces:
        view, is_ghost = views.get(surface.at(*piece.cell), (None, False))
        if view and shown(view.orientation, surface.view) == board[piece.cell]:
            (light,) = surface.lights({piece.cell: view.number}, [piece], colour)
            layout.lights.append(light._replace(is_on_ghost=is_ghost))
        elif not surface.upright:
            layout.marks += _dashes(surface, board[piece.cell], piece, colour)


def _dashes(surface: Surface, glyph: Glyph, piece: Piece, colour: Colour) -> Iterator[Mark]:
    line = centre_line(glyph, piece.over_side)
    along = np.concatenate([[0], np.linalg.norm(np.diff(line, axis=0), axis=1).cumsum()])
    count = round(along[-1] / _DASH_STEP)
    for at in np.searchsorted(along, (np.arange(count) + 0.5) * along[-1] / count):
        (u, v), (east, north) = line[at].tolist(), (line[at + 1] - line[at - 1]).tolist()
        dash = surface.figure(piece.cell[0] + u, piece.cell[1] - v, *_DASH, colour, theme.NIGHT)
        yield dash._replace(yaw=surface.yaw + math.atan2(north, east), corner=0.05, thickness=0.018)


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
