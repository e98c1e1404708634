"""The cords of a knot with the dice gone, as something for the table to draw."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np
from PIL import Image

from knotdice.core.build import Position
from knotdice.core.knot_faces import KnotOnDice
from knotdice.core.solid import SolidStrand
from knotdice.core.strands import End, EndKind, Strand
from knotdice.export.cords import REACH_BEYOND_A_FACE, Fineness, cord_of
from knotdice.stage.colours import as_bytes
from knotdice.stage.layout import Colour
from knotdice.stage.props import Art, Prop
from knotdice.stage.space import Array
from knotdice.table.solids import Stand
from knotdice.workbench.analysis import Pieces

_FINE, _COARSE = Fineness(0.09, 8), Fineness(0.25, 4)
_MOST_FINE_FACES = 250
_BARE: Colour = (0.2, 0.62, 0.4, 1.0)  # The dice's own green, for a cord that has no colour.
_SWATCH = 16  # Pixels, so that no two colours run together.
_MOST_COLOURS = 64


@dataclass(frozen=True)
class _Dyes(Art):
    """A row of plain colours."""

    colours: tuple[Colour, ...]

    def paint(self) -> Image.Image:
        row = np.array([[as_bytes(colour) for colour in self.colours]], np.uint8)
        return Image.fromarray(row.repeat(_SWATCH, axis=0).repeat(_SWATCH, axis=1))


class CordsView:
    """The triangles of each cord, which are kept while only their colours change."""

    def __init__(self, knot: KnotOnDice, stand: Stand, ceiling: int | None = None) -> None:
        fineness = _FINE if len(knot.glyphs) <= _MOST_FINE_FACES else _COARSE
        lift = REACH_BEYOND_A_FACE if knot.hull else 0.0  # Or those underneath would be in the table.
        self._triangles: dict[Pieces, list[Array]] = {
            strand.pieces: [_rows(run, knot, fineness, stand, lift) for run in runs]
            for strand in knot.strands
            if (runs := _below(strand, ceiling))
        }
        self._last: tuple[object, list[Prop]] = (None, [])

    def props(self, colours: Mapping[Pieces, Colour]) -> list[Prop]:
        wanted = [colours.get(pieces, _BARE) for pieces in self._triangles]
        if wanted != self._last[0]:
            self._last = (wanted, [self._prop(wanted)] if wanted else [])
        return self._last[1]

    def _prop(self, wanted: Sequence[Colour]) -> Prop:
        numbers = {colour: at % _MOST_COLOURS for at, colour in enumerate(dict.fromkeys(wanted))}
        dyes = _Dyes(tuple(numbers)[:_MOST_COLOURS])
        for runs, colour in zip(self._triangles.values(), wanted, strict=True):
            for rows in runs:
                rows[:, 6] = (numbers[colour] + 0.5) / len(dyes.colours)
        return Prop(dyes, np.vstack([rows for runs in self._triangles.values() for rows in runs]))


def _below(strand: SolidStrand, ceiling: int | None) -> list[SolidStrand]:
    """The stretches of it that are not cut away."""
    runs = [
        tuple(run)
        for shows, run in groupby(
            strand.pieces, lambda each: ceiling is None or each.cell.position.level <= ceiling
        )
        if shows
    ]
    if runs == [strand.pieces]:
        return [strand]
    return [Strand(run, (End(run[-1].cell, run[-1].exit, False, EndKind.LEAVES),)) for run in runs]


def _rows(strand: SolidStrand, knot: KnotOnDice, fineness: Fineness, stand: Stand, lift: float) -> Array:
    """As a prop takes them. The side that faced into the dice is darker, so the far cords stand back."""
    cord = cord_of(strand, knot, fineness)
    turn = np.array(stand.direction((1, 1, 1)))
    points = (cord.points.reshape(-1, 3) - (0, 0.5, 0)) * turn + stand.centre(Position(0, 0)) + (0, lift, 0)
    shade = np.interp(cord.outwardness.ravel(), (-1, 0, 1), (0.42, 0.62, 1.12))
    rows = np.column_stack(
        [points, cord.normals.reshape(-1, 3) * turn, np.full((len(points), 2), 0.5), shade]
    )
    return np.asarray(rows[cord.triangles.ravel()], "f4")
