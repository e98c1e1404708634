"""The pictures on the abbey's stonework."""

from dataclasses import dataclass
from random import Random

from PIL import Image, ImageChops, ImageDraw

from knotdice.core.messages import Text
from knotdice.games.illumination.inscriptions import PIXELS_A_DIE, ground_picture, inscribe
from knotdice.stage.finishes import Finish
from knotdice.stage.props import Art
from knotdice.ui import theme

ASHLAR_SPAN = 8  # In dice, after which the stone repeats.
_SIDE = ASHLAR_SPAN * PIXELS_A_DIE
_GILT, _LEAD = (240, 196, 84), (24, 20, 22)
_PANES = ((38, 72, 170), (52, 104, 200), (30, 52, 140), (176, 44, 40), (226, 172, 56))


def _coursed(
    colour: tuple[int, int, int], joint: tuple[int, int, int], length: int, height: int
) -> Image.Image:
    """Blocks that break joint, each a little unlike the rest, with the grain of the plinths' stone."""
    image, luck = Image.new("RGB", (_SIDE, _SIDE), joint), Random(length)
    pen = ImageDraw.Draw(image)
    for course, top in enumerate(range(0, _SIDE, height)):
        first = course % 2 * length // 2 + luck.randrange(length // 4)
        for left in range(first, first + _SIDE, length):
            light, warmth = luck.uniform(0.9, 1.06), luck.uniform(-0.025, 0.025)
            fill = tuple(
                round(level * (light + warmth * way)) for level, way in zip(colour, (1, 0, -1), strict=True)
            )
            for x in (left, left - _SIDE):
                pen.rounded_rectangle((x + 1, top + 1, x + length - 2, top + height - 2), 3, fill)
    grain = ground_picture(Finish.PLINTH, image.size).point(lambda level: min(255, level * 3.45))
    return ImageChops.multiply(image, grain)


@dataclass(frozen=True)
class Ashlar(Art):
    """The squared stone of the walls."""

    tiles = True

    def paint(self) -> Image.Image:
        return _coursed((228, 212, 180), (150, 134, 108), 96, 48)


@dataclass(frozen=True)
class Slate(Art):
    """The tiles on the spires."""

    tiles = True

    def paint(self) -> Image.Image:
        return _coursed((104, 118, 140), (52, 58, 72), 32, 24)


@dataclass(frozen=True)
class Glass(Art):
    """A stained window."""

    def paint(self) -> Image.Image:
        width, height, pane = 128, 320, 32
        image, luck = Image.new("RGB", (width, height), _LEAD), Random(1)
        pen = ImageDraw.Draw(image)
        for row, y in enumerate(range(0, height + pane, pane * 3 // 4)):
            for x in range(row % 2 * pane // 2, width + pane, pane):
                across, down = pane / 2 - 2, pane * 3 / 4 - 3
                colour = _PANES[3 + row // 2 % 2] if x == width // 2 else luck.choice(_PANES[:3])
                pen.polygon([(x - across, y), (x, y - down), (x + across, y), (x, y + down)], colour)
        pen.rectangle((0, -10, width - 1, height - 1), outline=_LEAD, width=6)
        return image


@dataclass(frozen=True)
class NameTablet(Art):
    """The abbey's name, in gold on dark stone."""

    title: Text
    aspect: float

    def paint(self) -> Image.Image:
        height = 256
        width = round(height * self.aspect)
        image = ground_picture(Finish.PLINTH, (width, height)).point(lambda level: level * 0.55)
        ImageDraw.Draw(image).rectangle((10, 10, width - 11, height - 11), outline=_GILT, width=5)
        inscribe(image, self.title, theme.TITLE, 3.0, _GILT, (36, 14, width - 36, height - 14))
        return image
