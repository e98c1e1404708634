"""Words on an export, in the game's own lettering, which can draw any script."""

from PIL import Image, ImageColor

from knotdice.core.messages import Text
from knotdice.export.vector import Lettered, VectorText
from knotdice.stage.colours import as_bytes
from knotdice.ui import theme
from knotdice.ui.text import lettering

_STRIP_SHARE, _STRIP_UNITS = 0.125, 75  # Of a picture's height; and that in the lettering's units.
_LEAST_STRIP = 12  # Pixels.


def lettered(words: VectorText, pixels: float) -> Lettered:
    style = theme.BOLD if words.is_bold else theme.BODY
    scale = pixels / style.size
    size, margin, baseline, has_colours = lettering.sheet(words.text, style, scale)
    image = Image.new("RGBA", size, ImageColor.getrgb(words.colour))
    image.putalpha(lettering.ink(words.text, style, scale))
    if has_colours:
        image.alpha_composite(lettering.colours(words.text, style, scale))
    return Lettered(image, (margin, baseline), size[0] - 2 * margin)


def strip_height(size: tuple[int, int], title: Text, caption: Text) -> int:
    """Of the strip under a picture that holds its words."""
    height = round(min(size[1], size[0]) * _STRIP_SHARE)
    return height if (title or caption) and height >= _LEAST_STRIP else 0


def titled(picture: Image.Image, size: tuple[int, int], title: Text, caption: Text) -> Image.Image:
    """The picture at the top of an image of this size, and the words on vellum in what is left."""
    (width, height), top = size, picture.height
    if top == height:
        return picture
    image, scale = Image.new(picture.mode, size, as_bytes(theme.VELLUM)), (height - top) / _STRIP_UNITS
    image.paste(picture)
    image.paste(as_bytes(theme.DEEP_GOLD), (0, top, width, top + max(1, round(2 * scale))))
    lines = [(title, theme.HEADING, theme.GREEN), (caption, theme.BODY, theme.INK)]
    lines = [line for line in lines if line[0]]
    for (text, style, colour), middle in zip(lines, (27, 55) if lines[1:] else (38,), strict=True):
        shown = lettering.shortened(str(text), style, scale, width / scale - 40)
        lettering.write(
            image, shown, style, scale, as_bytes(colour), (width // 2, top + round(middle * scale))
        )
    return image
