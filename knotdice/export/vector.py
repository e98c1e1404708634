"""Line art as plain data, which is then written as SVG, as PDF or as pixels. Colours are `#rrggbb`."""

import textwrap
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from knotdice.core.faces import Glyph
from knotdice.core.messages import Text

if TYPE_CHECKING:
    from PIL import Image

INK, WHITE = "#1f1a14", "#ffffff"
FACE_EDGE, FACE_LINE = 14, 24  # The widths of the lines on a `VectorFace`, which is 1000 across.
PAGE_GAP = 0.02  # Of a page's height, between pages that are shown one under another.
Corner: TypeAlias = tuple[float, float]
Affine: TypeAlias = tuple[float, float, float, float, float, float]  # As SVG's `matrix` has it.


class VectorPath(NamedTuple):
    """Ribbons, as `ribbons` writes them."""

    id: str
    data: str
    fill: str
    width: float  # Of its outline, in ink.


class VectorBox(NamedTuple):
    """A rectangle. An empty colour is none."""

    x: float
    y: float
    width: float
    height: float
    fill: str = ""
    stroke: str = ""
    line: float = 0.0


class VectorLine(NamedTuple):
    """Straight lines from point to point."""

    points: Sequence[Corner]
    stroke: str
    width: float
    dashes: Sequence[float] = ()
    fill: str = ""
    kind: str = ""  # Its class in an SVG, such as `cut` or `tab`.


class VectorText(NamedTuple):
    """One line of words, by a point on its baseline."""

    text: str
    x: float
    y: float
    size: float
    colour: str = INK
    anchor: Literal["start", "middle"] = "start"
    is_bold: bool = False


class VectorFace(NamedTuple):
    """A die's face, in white on a colour."""

    glyph: Glyph
    placing: Affine
    fill: str


class VectorGroup(NamedTuple):
    """Things that are moved and scaled together."""

    id: str
    items: Sequence["VectorItem"]
    offset: Corner = (0.0, 0.0)
    scale: float = 1.0


VectorItem: TypeAlias = VectorPath | VectorBox | VectorLine | VectorText | VectorFace | VectorGroup


class VectorArt(NamedTuple):
    """Pages of one size."""

    title: Text
    size: Corner  # In millimetres.
    box: tuple[float, float, float, float]  # The left, top, width and height of a page, in its own units.
    pages: Sequence[Sequence[VectorItem]]

    @property
    def height_in_pages(self) -> float:
        return len(self.pages) * (1 + PAGE_GAP) - PAGE_GAP


class Lettered(NamedTuple):
    """A line of words as pixels, and the left end of its baseline in them."""

    image: "Image.Image"
    origin: Corner
    width: float


Letterer: TypeAlias = Callable[[VectorText, float], Lettered]  # At so many pixels to the em, in any script.


def flattened(
    items: Sequence[VectorItem], offset: Corner = (0, 0), scale: float = 1
) -> Iterator[tuple[VectorItem, Corner, float]]:
    """Everything but the groups, each with the offset and the scale that they give it."""
    for item in items:
        if isinstance(item, VectorGroup):
            inner = (offset[0] + item.offset[0] * scale, offset[1] + item.offset[1] * scale)
            yield from flattened(item.items, inner, scale * item.scale)
        else:
            yield item, offset, scale


def ems(text: str) -> float:
    """About how wide it is, whatever the reader's font."""
    return sum(1.0 if unicodedata.east_asian_width(each) in ("W", "F") else 0.6 for each in text)


def fitting_size(text: str, room: float, largest: float) -> float:
    return min(largest, room / max(ems(text), 1))


def wrapped_lines(text: Text, room: float, size: float) -> list[str]:
    words = str(text)
    # Running text is narrower than a title, which may be all capitals.
    return textwrap.wrap(words, max(8, int(room / size * len(words) / max(0.85 * ems(words), 1))))
