"""The refusal to picture pieces that lie too far apart to be seen together."""

from collections.abc import Collection

from knotdice.core.board import Cell, Extent
from knotdice.core.build import Build
from knotdice.core.errors import KnotDiceError
from knotdice.core.messages import msg_n

_WIDEST_VIEW = 2_000  # Cells. Across more, a die is less than a pixel on a screen.


def check_visible(pictured: Build | Collection[Cell]) -> None:
    """A picture of it must show more than its background."""
    if isinstance(pictured, Build):
        columns = [*pictured.columns, *(token.column for token in pictured.tokens.values())]
        pieces, height = max(len(columns), pictured.dice), pictured.levels
    else:
        columns, pieces, height = list(pictured), len(pictured), 0
    if columns and (span := max(Extent.of(columns).longest, height)) > max(_WIDEST_VIEW, pieces):
        raise KnotDiceError(
            msg_n(
                "The pieces are too far apart to see in one picture: they span {count} cell",
                "The pieces are too far apart to see in one picture: they span {count:,} cells",
                span,
            )
        )
