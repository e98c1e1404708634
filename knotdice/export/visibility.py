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
        columns = [*pictured.stacks, *(token.column for token in pictured.tokens.values())]
    else:
        columns = list(pictured)
    if columns and (span := Extent.of(columns).longest) > max(_WIDEST_VIEW, len(columns)):
        raise KnotDiceError(
            msg_n(
                "The pieces are too far apart to see in one picture: they span {count} cell",
                "The pieces are too far apart to see in one picture: they span {count:,} cells",
                span,
            )
        )
