"""Measuring, wrapping and drawing text. A letter that our fonts lack is borrowed from one of the system's."""

import re
import shutil
import subprocess
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import groupby

from PIL import Image, ImageDraw, ImageFont

from knotdice.store.resources import ASSETS
from knotdice.ui.theme import Style

_WINDOWS_FONTS = ("segoeui.ttf", "msyh.ttc", "malgun.ttf", "Nirmala.ttf", "LeelawUI.ttf", "seguisym.ttf")
_MAC_FONTS = ("Arial Unicode.ttf", "Helvetica.ttc", "Hiragino Sans GB.ttc", "AppleSDGothicNeo.ttc")
_NO_SUCH_LETTER = "\U0010ffff"
_LONGEST_LINE = 400


@lru_cache(maxsize=64)
def _font(path: str, pixels: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, max(pixels, 1))


def _has(path: str, letter: str) -> bool:
    with suppress(OSError):
        font = _font(path, 16)
        return bytes(font.getmask(letter)) != bytes(font.getmask(_NO_SUCH_LETTER))
    return False


def _system_fonts(letter: str) -> Iterator[str]:
    if finder := shutil.which("fc-match"):
        with suppress(OSError, subprocess.SubprocessError):
            query = [finder, "--format=%{file}", f"sans:charset={ord(letter):x}"]
            yield subprocess.run(query, capture_output=True, text=True, timeout=3).stdout
    yield from _WINDOWS_FONTS + _MAC_FONTS


_borrowed: list[str] = []


@cache
def _font_for(font: str, letter: str) -> str:
    own = str(ASSETS / "fonts" / f"{font}.ttf")
    if letter.isascii() or _has(own, letter):
        return own
    found = next((path for path in _borrowed if _has(path, letter)), None)
    if found is None and (
        found := next((path for path in _system_fonts(letter) if _has(path, letter)), None)
    ):
        _borrowed.append(found)
    return found or own


def _runs(text: str, style: Style, scale: float) -> list[tuple[ImageFont.FreeTypeFont, str]]:
    if not (text.isascii() and text.isprintable()):
        text = "".join(" " if unicodedata.category(each) in ("Cc", "Cs") else each for each in text)
    groups = groupby(text, lambda letter: _font_for(style.font, letter))
    return [(_font(path, round(style.size * scale)), "".join(letters)) for path, letters in groups]


@lru_cache(maxsize=8192)
def width(text: str, style: Style, scale: float) -> float:
    """In the interface's units."""
    return sum(font.getlength(run) for font, run in _runs(text, style, scale)) / scale


def letters_that_fit(text: str, style: Style, scale: float, room: float) -> int:
    low, high = 0, min(len(text), _LONGEST_LINE)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if width(text[:middle], style, scale) <= room else (low, middle - 1)
    return low


@lru_cache(maxsize=1024)
def shortened(text: str, style: Style, scale: float, room: float) -> str:
    if len(text) <= _LONGEST_LINE and width(text, style, scale) <= room:
        return text
    return text[: letters_that_fit(text, style, scale, room - width("…", style, scale))].rstrip() + "…"


@lru_cache(maxsize=512)
def wrapped(text: str, style: Style, scale: float, room: float) -> tuple[tuple[int, int], ...]:
    """Where each line starts and ends in the text."""
    lines = []
    start = end = 0
    used = 0.0
    for word in re.finditer(r"\n|[^ \n]{1,60} *| +", text):
        if word[0] == "\n":
            lines.append((start, end))
            start, end, used = word.end(), word.end(), 0.0
            continue
        if end > start and used + width(word[0].rstrip(), style, scale) > room:
            lines.append((start, end))
            start, used = end, 0.0
        end = word.end()
        while not used and width(text[start:end].rstrip(), style, scale) > room and end - start > 1:
            cut = start + max(1, letters_that_fit(text[start:end], style, scale, room))
            lines.append((start, cut))
            start = cut
        used += width(text[max(start, word.start()) : end], style, scale)
    return (*lines, (start, end))


def drawn(text: str, style: Style, scale: float, margin: int) -> Image.Image:
    """One line as a mask, with a margin all round for letters that overhang."""
    size = (round(width(text, style, scale) * scale) + 2 * margin, round(style.line * scale) + 2 * margin)
    mask = Image.new("L", size)
    x, baseline = float(margin), margin + round((style.line / 2 + style.size * 0.33) * scale)
    for font, run in _runs(text, style, scale):
        ImageDraw.Draw(mask).text((x, baseline), run, 255, font, "ls")
        x += font.getlength(run)
    return mask
