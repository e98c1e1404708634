"""Choosing a font for letters that the game's own fonts lack."""

import unicodedata
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from pathlib import Path

import uharfbuzz as hb

from knotdice.ui.text import plain
from knotdice.ui.text.font_files import font_files

UNITS = 2048  # Fonts are all set at this size, and scaled as they are drawn.
_DRAWABLE = {"glyf", "CFF ", "CFF2", "CBDT", "sbix"}
_NEED_NO_SHAPING = {"", "Latn", "Grek", "Cyrl", "Armn", "Geor", "Hani", "Hira", "Kana", "Hang", "Bopo"}
_AS_TEXT, _AS_EMOJI = "\ufe0e", "\ufe0f"
_REGULAR, _BOLD = 400, 700
# macOS draws this one font lower than the font itself says, by so much of an em.
_SINKING = {"Apple Color Emoji": 1 / 8}
_THICKENING = 0.02  # For a font with no bold.


def is_bold(font: str) -> bool:
    return font.endswith("Bold")


class Typeface:
    """A font file, as the shaper reads it."""

    def __init__(self, face: hb.Face, path: Path) -> None:
        self._face, self._path = face, path
        self._is_variable = any(axis.tag == "wght" for axis in face.axis_infos)
        self.has_colour: bool = face.has_color_png or face.has_color_layers or face.has_color_paint
        self._usual = self._font(_REGULAR)
        self._weight: float = self._usual.get_style_value(hb.StyleTag.WEIGHT)
        self._is_italic = bool(self._usual.get_style_value(hb.StyleTag.ITALIC))

    def font(self, bold: bool) -> hb.Font:
        return self._bold if bold and not self.has_colour and self._weight < _BOLD else self._usual

    @cached_property
    def bold_relative(self) -> "Typeface | None":
        """The same family's true bold, which is in this file or in one that is named like it."""
        stem = self._path.stem.lower().removesuffix("regular")
        files = (path for path in _installed_files() if path.stem.lower().startswith(stem))
        relatives = (each for path in files for each in _typefaces_in(path) if each._family == self._family)
        return next((each for each in relatives if each._weight == _BOLD and not each._is_italic), None)

    @property
    def sinking(self) -> float:
        return _SINKING.get(self._family or "", 0.0)

    def covers(self, letters: str) -> bool:
        return all(self._usual.get_nominal_glyph(ord(each)) for each in letters)

    def flaws(self, script: str, as_emoji: bool) -> tuple[bool, ...]:
        """The worst first. Having a script's letters is not enough: they must also join and take marks."""
        shapes = script in _NEED_NO_SHAPING or script in self._scripts or "morx" in self._face.table_tags
        return (
            self.has_colour != as_emoji,
            not shapes,
            self._is_italic or abs(self._weight - _REGULAR) > 100,
        )

    @cached_property
    def _scripts(self) -> set[str]:
        tags = (tag for table in ("GSUB", "GPOS") for tag in self._face.get_table_script_tags(table))
        return set(map(hb.ot_tag_to_script, tags))

    @property
    def _family(self) -> str | None:
        name: str | None = self._face.get_name(hb.OTNameIdPredefined.FONT_FAMILY)
        return name

    @cached_property
    def _bold(self) -> hb.Font:
        font = self._font(_BOLD)
        if not self._is_variable:
            font.synthetic_bold = _THICKENING
        return font

    def _font(self, weight: int) -> hb.Font:
        font = hb.Font(self._face)
        font.scale = (UNITS, UNITS)
        if self._is_variable:
            font.set_variation("wght", weight)
        return font


@cache
def own(font: str) -> Typeface:
    path = plain.path_of(font)
    return Typeface(hb.Face(hb.Blob(path.read_bytes())), path)


@cache
def _typefaces_in(path: Path) -> tuple[Typeface, ...]:
    try:
        blob = hb.Blob.from_file_path(path)
    except (hb.HarfBuzzError, OSError, UnicodeError):
        return ()
    faces = (hb.Face(blob, index) for index in range(hb.Face(blob).count))
    return tuple(Typeface(face, path) for face in faces if _DRAWABLE.intersection(face.table_tags))


@cache
def _installed_files() -> list[Path]:
    return font_files()


def _installed() -> Iterator[Typeface]:
    """A file is opened only when those before it will not do."""
    for path in _installed_files():
        yield from _typefaces_in(path)


def is_emoji(cluster: str) -> bool:
    """Whether it is meant in colour. Python lacks that property, but such symbols are the wide ones."""
    if _AS_EMOJI in cluster or _AS_TEXT in cluster:
        return _AS_EMOJI in cluster
    return any(
        "\U0001f1e6" <= each <= "\U0001faff"
        or ("\u2300" <= each <= "\u2bff" and unicodedata.east_asian_width(each) == "W")
        for each in cluster
    )


def inked(text: str) -> str:
    """Without the joiners and selectors, which a font need not have."""
    return "".join(
        each
        for each in text
        if unicodedata.category(each) != "Cf" and "VARIATION SELECTOR" not in unicodedata.name(each, "")
    )


@lru_cache(maxsize=4096)
def script_of(letter: str) -> str:
    """Its four-letter code, or nothing for what all scripts share."""
    buffer = hb.Buffer()
    buffer.add_str(letter)
    buffer.guess_segment_properties()
    return buffer.script or ""


@lru_cache(maxsize=4096)
def typeface_for(text: str, script: str, as_emoji: bool, font: str) -> Typeface | None:
    """The best one that has all of the text. `font` is the game's own, which comes first."""
    letters = inked(text)
    if not as_emoji and own(font).covers(letters):
        return own(font)
    best = _best_installed(letters, script, as_emoji)
    bold = best.bold_relative if best and is_bold(font) else None
    return bold if bold and bold.covers(letters) else best


def _best_installed(letters: str, script: str, as_emoji: bool) -> Typeface | None:
    flawed = []
    for typeface in _installed():
        if typeface.covers(letters):
            if not any(typeface.flaws(script, as_emoji)):
                return typeface
            flawed.append(typeface)
    return min(flawed, key=lambda each: each.flaws(script, as_emoji), default=None)
