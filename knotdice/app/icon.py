"""The game's icon: the smallest closed knot, on four dice."""

from PIL import Image

from knotdice.core.notation import from_rows
from knotdice.ui import sprites

_KNOT = from_rows(["╭╮", "╰╯"])


def icon(pixels: int) -> Image.Image:
    image, half = Image.new("RGBA", (pixels, pixels)), pixels // 2
    for (x, y), glyph in _KNOT.items():
        image.paste(sprites.face(glyph, half, False), (x * half, y * half))
    return image
