"""How a knot is to look on paper: its colours, its band, its ground and its page."""

from enum import Enum
from typing import NamedTuple

from knotdice.export.vector import INK, Corner
from knotdice.stage.colours import from_hex
from knotdice.stage.curves import HALF_WIDTH

DIE_MILLIMETRES = 20
_PALE_INK = "#f2e6c7"


class Band(float, Enum):
    """Half of a ribbon's width, in dice."""

    FINE = 0.05
    NARROW = 0.07
    AS_THE_DICE = HALF_WIDTH
    BROAD = 0.12


class Paper(Enum):
    """A size of page, upright, in millimetres."""

    A4 = (210.0, 297.0)
    LETTER = (215.9, 279.4)
    A3 = (297.0, 420.0)

    @property
    def size(self) -> Corner:
        return self.value


class KnotStyle(NamedTuple):
    """A player's choices for a drawing. The defaults are the command line's."""

    colours: tuple[str, ...] = ()  # As a build has them.
    band: Band = Band.AS_THE_DICE
    is_outline: bool = False
    ground: str = ""  # A colour, or none.
    heading: str = ""  # Written on the page.
    paper: Paper | None = None  # With none, the page is just large enough.

    @property
    def lettering(self) -> str:
        """A colour that can be read on its ground."""
        return _PALE_INK if self.ground and sum(from_hex(self.ground)[:3]) < 1.5 else INK


PLAIN = KnotStyle()
