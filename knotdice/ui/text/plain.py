"""Latin text in the game's own fonts. Pillow draws it, fitted to the pixels."""

from functools import cache, lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from knotdice.store.resources import ASSETS
from knotdice.ui.text.segments import is_latin

_NO_SUCH_LETTER = "\U0010ffff"


def path_of(font: str) -> Path:
    return ASSETS / "fonts" / f"{font}.ttf"


@lru_cache(maxsize=64)
def _sized(font: str, pixels: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(path_of(font)), max(pixels, 1))


@cache
def _placeholder(font: str) -> bytes:
    return bytes(_sized(font, 16).getmask(_NO_SUCH_LETTER))


@cache
def _has(font: str, letter: str) -> bool:
    sized = _sized(font, 16)
    if letter == "\N{NO-BREAK SPACE}":
        return True
    return letter.isprintable() and bytes(sized.getmask(letter)) != _placeholder(font)


def can_draw(text: str, font: str) -> bool:
    if text.isascii():
        return text.isprintable()
    return is_latin(text) and all(each.isprintable() if each.isascii() else _has(font, each) for each in text)


def _as_drawn(text: str, font: str) -> str:
    """The uncial's small k reads as an r, and its capital looks like anyone's small one."""
    return text.replace("k", "K") if font.startswith("Uncial") else text


def width(text: str, font: str, pixels: int) -> float:
    return _sized(font, pixels).getlength(_as_drawn(text, font))


def draw(mask: Image.Image, text: str, font: str, pixels: int, x: float, baseline: int) -> None:
    ImageDraw.Draw(mask).text((x, baseline), _as_drawn(text, font), 255, _sized(font, pixels), "ls")
