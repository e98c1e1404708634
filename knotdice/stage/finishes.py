"""What the things that dice lie on are made of. `scripts/make_grounds.py` paints each one's texture."""

from enum import IntEnum, auto
from typing import NamedTuple


class Finish(IntEnum):
    """A kind of ground, with a texture and a moulding of its own."""

    TRAY = auto()
    BOX = auto()
    FELT = auto()
    TRACK = auto()
    LEAF = auto()
    PAGE = auto()
    SCRIPT = auto()
    COVER = auto()
    FLAGSTONES = auto()
    PLINTH = auto()
    WEAVE = auto()
    INLAY = auto()
    MOSS = auto()
    MAP = auto()
    SCROLL = auto()
    ROLLER = auto()
    CHART = auto()
    TILES = auto()
    MAT = auto()


class Moulding(NamedTuple):
    """The section of a ground: a flat field with a border round it. Lengths are in dice."""

    border: float
    rise: float = 0.0  # Of the border above the field.
    drop: float = 0.02  # From the field down to the table.
    bevel: float = 0.01
    span: float = 8.0  # After which the field's texture repeats.
    period: float = 1.0  # After which the border's does. A whole number of them is fitted to each side.
    edge_shade: float = 0.12  # How much darker the field is where it meets the border.
    dyed_border: bool = False  # It takes the tint, as the field does.


MAKES = {
    Finish.TRAY: Moulding(0.19, 0.3, 0.0, 0.06, edge_shade=0.55),
    Finish.BOX: Moulding(0.1, 0.62, 0.0, 0.02, edge_shade=0.65),
    Finish.FELT: Moulding(0.16, 0.02, 0.05, 0.02, period=0.25, edge_shade=0.2, dyed_border=True),
    Finish.TRACK: Moulding(0.14, 0.07, 0.16, 0.04, edge_shade=0.25),
    Finish.LEAF: Moulding(0.78, period=0.5),
    Finish.PAGE: Moulding(0.42, drop=0.17, bevel=0.03, edge_shade=0.08),
    Finish.SCRIPT: Moulding(0.42, drop=0.17, bevel=0.03, edge_shade=0.08),
    Finish.COVER: Moulding(0.3, drop=0.1, bevel=0.04, period=0.25),
    Finish.FLAGSTONES: Moulding(1.7, drop=0.2, bevel=0.06, period=2.0, edge_shade=0.25),
    Finish.PLINTH: Moulding(0.1, 0.02, 0.0, 0.01),
    Finish.WEAVE: Moulding(0.34, 0.2, 0.1, 0.1, period=0.5, edge_shade=0.45),
    Finish.INLAY: Moulding(0.42, 0.0, 0.24, 0.05, period=0.25, edge_shade=0.0),
    Finish.MOSS: Moulding(0.36, 0.2, 0.1, 0.15, edge_shade=0.5),
    Finish.MAP: Moulding(0.36, span=16.0, period=2.0, edge_shade=0.22),
    Finish.SCROLL: Moulding(0.3, period=0.25),
    Finish.ROLLER: Moulding(0.3, 0.56, 0.02, 0.28),
    Finish.CHART: Moulding(0.36, span=16.0, period=1.0),
    Finish.TILES: Moulding(0.6, 0.0, 0.24, 0.05, period=0.5, edge_shade=0.15),
    Finish.MAT: Moulding(0.5, drop=0.08, bevel=0.02, edge_shade=0.0),
}
