"""Which characters stand for a die, and which for no die."""

import re
import unicodedata
from typing import NamedTuple

from knotdice.core.errors import UnreadableError
from knotdice.core.faces import FACE_OF, GLYPHS, OPEN_SIDES, Face, Glyph, Side
from knotdice.core.messages import Message, msg

BOX_DRAWING = "".join(map(chr, range(0x2500, 0x2580)))
DOTS = ".·•∙⋅․‧⸱・･．。｡◦\u0387"
SPACES = " \u00a0\u202f\u205f\u3000\u2800" + "".join(map(chr, range(0x2000, 0x200B)))
GAPS = DOTS + SPACES
ASCII_LINES = "+-|/\\"
GLYPHS_TO_USE = msg("a die is one of {glyphs}", glyphs="".join(GLYPHS))
ASCII_ADVICE = msg(
    "ASCII does not say which faces are meant, so use ─ for -, │ for |, and a corner, a branch or ┼ for +; "
    "a die is one of {glyphs}",
    glyphs="".join(GLYPHS),
)
_SIDES_NAMED = {
    "UP": {Side.N},
    "RIGHT": {Side.E},
    "DOWN": {Side.S},
    "LEFT": {Side.W},
    "VERTICAL": {Side.N, Side.S},
    "HORIZONTAL": {Side.E, Side.W},
}


def _glyphs_by_character() -> dict[str, Glyph]:
    """Unicode names each character by the sides that it reaches, whatever its weight."""
    by_shape = {(OPEN_SIDES[glyph], FACE_OF[glyph] is Face.ROUNDED): glyph for glyph in GLYPHS}
    glyphs = {}
    for character in BOX_DRAWING:
        words = unicodedata.name(character).split()
        if "DIAGONAL" not in words:
            sides = frozenset(side for word in words for side in _SIDES_NAMED.get(word, ()))
            glyphs[character] = by_shape[sides, "ARC" in words]
    return glyphs


GLYPH_OF = _glyphs_by_character()
DICE = "".join(GLYPH_OF)
LEVEL_LINES = "".join(character for character, glyph in GLYPH_OF.items() if glyph == "─")
ANY_DIE = re.compile(f"[{DICE}]")
STRAY = re.compile(f"[^{DICE}{GAPS}]")
WORD = re.compile(r"[^\W_]{2}")
_PLAIN = str.maketrans(GLYPH_OF | dict.fromkeys(DOTS, ".") | dict.fromkeys(SPACES, " "))
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufe0e\ufe0f\ufeff]")
# A word processor has line breaks of its own.
_LINE_END = re.compile("\r\n|[\r\n]|[\v\x85\u2028\u2029](?![ \t]{0,200}[\r\n])")


class TextLine(NamedTuple):
    """A line of a design's file, with its number from 1."""

    number: int
    text: str
    margin: int = 0  # How many characters were taken from its start.

    @property
    def holds_dice(self) -> bool:
        return ANY_DIE.search(self.text) is not None


def numbered_lines(text: str) -> list[TextLine]:
    """Every line but the empty ones, without what an editor slips in unseen or makes of three dots."""
    text = _INVISIBLE.sub("", text).replace("…", "...")
    return [TextLine(number, line) for number, line in enumerate(_LINE_END.split(text), start=1) if line]


def plain(row: str) -> str:
    """The row in the notation's own glyphs, dot and space."""
    return row.translate(_PLAIN)


def refuse_strays(line: TextLine, advice: Message = GLYPHS_TO_USE) -> None:
    if stray := STRAY.search(line.text):
        character = stray[0]
        raise UnreadableError(
            msg(
                "line {line}, column {column}: {character} ({code}) is not a die, a dot or a space; {advice}",
                line=line.number,
                column=line.margin + stray.start() + 1,
                character=repr(character),
                code="U+" + format(ord(character), "04X"),
                advice=ASCII_ADVICE if character in ASCII_LINES else advice,
            )
        )
