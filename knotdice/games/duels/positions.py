"""Setting out a square of dice for a lesson."""

from collections.abc import Iterator, Sequence

from knotdice.core.cube import Die
from knotdice.core.notation import from_rows
from knotdice.engine.pushing import Grid


def grid_of(rows: Sequence[str], dice: Iterator[Die]) -> Grid:
    """It takes as many of the dice as it needs."""
    placed = [(cell, next(dice).showing(glyph)) for cell, glyph in from_rows(rows).items()]
    return Grid.empty(len(rows)).changed(placed)
