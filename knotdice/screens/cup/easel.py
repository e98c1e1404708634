"""The few strokes that a podium needs, so that one painting serves both the screen and a picture to keep."""

from typing import Protocol

from PIL import Image, ImageDraw

from knotdice.core.faces import Glyph
from knotdice.core.messages import Text
from knotdice.stage.layout import Colour
from knotdice.stage.space import Rect
from knotdice.ui import sprites, theme
from knotdice.ui.text import lettering


class Strokes(Protocol):
    """The part of a painter that an easel has too."""

    def box(self, rect: Rect, colour: Colour, corner: float = 6, thickness: float = 0) -> None: ...

    def text(self, text: Text, rect: Rect, style: theme.Style, colour: Colour, align: float) -> float: ...

    def icon(self, name: str, rect: Rect, colour: Colour) -> None: ...

    def face(self, glyph: Glyph, rect: Rect) -> None: ...


def _bytes(colour: Colour) -> tuple[int, ...]:
    return tuple(round(255 * each) for each in colour)


class Easel:
    """A painter on an image."""

    def __init__(self, size: tuple[int, int], scale: int) -> None:
        self.image = Image.new("RGB", (size[0] * scale, size[1] * scale), _bytes(theme.VELLUM)[:3])
        self._scale = scale

    def _pixels(self, rect: Rect) -> tuple[int, int, int, int]:
        left, top, right, bottom = (
            round(each * self._scale) for each in (rect.x, rect.y, rect.right, rect.bottom)
        )
        return (left, top, right, bottom)

    def box(self, rect: Rect, colour: Colour, corner: float = 6, thickness: float = 0) -> None:
        fill, outline = (None, _bytes(colour)) if thickness else (_bytes(colour), None)
        ImageDraw.Draw(self.image, "RGBA").rounded_rectangle(
            self._pixels(rect), corner * self._scale, fill, outline, round(thickness * self._scale)
        )

    def text(self, text: Text, rect: Rect, style: theme.Style, colour: Colour, align: float) -> float:
        scale = self._scale
        style, lines = lettering.fitted(str(text), style, scale, rect.width, rect.height)
        widths = [lettering.width(line, style, scale) for line in lines]
        for at, (line, width) in enumerate(zip(lines, widths, strict=True)):
            x = rect.x + (rect.width - width) * align + width / 2
            y = rect.centre[1] + (at + 0.5 - len(lines) / 2) * style.line
            lettering.write(
                self.image, line, style, scale, _bytes(colour)[:3], (round(x * scale), round(y * scale))
            )
        return max(widths, default=0)

    def icon(self, name: str, rect: Rect, colour: Colour) -> None:
        left, top, right, _ = self._pixels(rect)
        self.image.paste(_bytes(colour)[:3], (left, top), sprites.icon(name, right - left).getchannel("A"))

    def face(self, glyph: Glyph, rect: Rect) -> None:
        left, top, right, _ = self._pixels(rect)
        face = sprites.face(glyph, right - left, False).convert("RGBA")
        self.image.paste(face, (left, top), face)
