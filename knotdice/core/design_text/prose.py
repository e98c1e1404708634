"""Telling a design's rows from the titles, underlines, fences and notes round them."""

import re
import unicodedata
from collections.abc import Callable
from itertools import groupby, pairwise

from knotdice.core.design_text.characters import (
    ANY_DIE,
    ASCII_ADVICE,
    BOX_DRAWING,
    DICE,
    DOTS,
    GAPS,
    GLYPH_OF,
    GLYPHS_TO_USE,
    LEVEL_LINES,
    STRAY,
    WORD,
    TextLine,
    refuse_strays,
)
from knotdice.core.errors import UnreadableError
from knotdice.core.faces import FACE_OF, OPEN_SIDES, Side
from knotdice.core.messages import Message, msg

_FENCE = re.compile(r"[\s>/#*;%-]*+(```|~~~)")
_MARKUP = re.compile(r"[\s>/#*;%-]*+(<.*>|\[code.*\]|sep=.)\s*")
_PLAINLY_A_TITLE = re.compile(rf"{WORD.pattern}|^[#=]|^---")
# What is before it may be a margin, and what is after it a spreadsheet's empty cells.
_RULE = re.compile(rf"(?P<margin>[^{DICE}{DOTS}]*+)[{LEVEL_LINES}]{{3,}}+[\s,;\"]*")
_BANNER = re.compile(rf"[^\w{DICE}]*+[{LEVEL_LINES}]++\s[^{DICE}]*\s[{LEVEL_LINES}]++\s*")
_ASCII_ART = re.compile(r"(?=.*[+|])[-+|/\\_.'`,\s]+")
_WORDS_AMID_ROWS = msg("words go above or below the design, and a file holds only one")


def without_ornaments(lines: list[TextLine], warn: Callable[[Message], object]) -> list[TextLine]:
    """The lines of the design and those next to it. Box drawing that only decorates is gone from them."""
    underlines = {line.number for at, line in enumerate(lines) if _is_underline(lines, at)}
    ornaments = underlines | _overlines(lines, underlines) | _banners(lines)
    bare = [_as_prose(line) if line.number in ornaments else line for line in lines]
    if not any(line.holds_dice for line in bare):
        raise UnreadableError(_why_no_dice(lines, underlines))
    kept = _inside_fence(bare)
    titles = _heavy_titles(kept)
    kept = [_as_prose(line) if line.number in titles else line for line in kept]
    rows = {line.number for line in kept if line.holds_dice}
    for line in bare:
        if line.number not in rows and set(ANY_DIE.findall(line.text)).difference(LEVEL_LINES):
            warn(
                msg(
                    "line {line} has box-drawing lines, but is taken as words and not as dice",
                    line=line.number,
                )
            )
            break
    return kept


def _as_prose(line: TextLine) -> TextLine:
    return line._replace(text=ANY_DIE.sub("=", line.text))


def _is_title(line: TextLine) -> bool:
    if (line.holds_dice and not _BANNER.fullmatch(line.text)) or _FENCE.match(line.text):
        return False
    has_sign = any(each.isalnum() or unicodedata.category(each) == "So" for each in STRAY.findall(line.text))
    return has_sign and not _MARKUP.fullmatch(line.text)


def _is_rule_beside(line: TextLine, title: TextLine) -> bool:
    rule = _RULE.fullmatch(line.text)
    if not rule or abs(line.number - title.number) != 1 or not _is_title(title):
        return False
    return title.text.startswith(rule["margin"]) or not re.search(r"\w", rule["margin"])


def _is_underline(lines: list[TextLine], at: int) -> bool:
    return at > 0 and _is_rule_beside(lines[at], lines[at - 1])


def _overlines(lines: list[TextLine], underlines: set[int]) -> set[int]:
    """Rules above a title or a note. One that may be the design's last row, or its only one, is left."""
    rows = {line.number for line in lines if line.holds_dice} - underlines
    above_words = {
        line.number
        for line, title in pairwise(lines)
        if line.number - 1 not in rows and _is_rule_beside(line, title)
    }
    return above_words if rows - above_words else set()


def _banners(lines: list[TextLine]) -> set[int]:
    """Such as `── A ring ──`."""
    return {line.number for line in lines if _BANNER.fullmatch(line.text) and WORD.search(line.text)}


def _why_no_dice(lines: list[TextLine], underlines: set[int]) -> Message:
    if art := next((line for line in lines if _ASCII_ART.fullmatch(line.text)), None):
        return msg(
            "it holds no dice, and line {line} looks like a drawing: {advice}",
            line=art.number,
            advice=ASCII_ADVICE,
        )
    if underlines:
        return msg(
            "it holds no dice: line {line} is taken as the title's underline. "
            "If it is a row, put a blank line above it",
            line=min(underlines),
        )
    return msg("it holds no dice; {advice}", advice=GLYPHS_TO_USE)


def _has_light_dice(line: TextLine) -> bool:
    return not FACE_OF.keys().isdisjoint(line.text)


def _inside_fence(lines: list[TextLine]) -> list[TextLine]:
    """The stretch between fences that holds the dice. Heavy lines elsewhere may frame a title."""
    runs = groupby(lines, lambda line: _FENCE.match(line.text) is not None and not line.holds_dice)
    blocks = [list(run) for is_fence, run in runs if not is_fence]
    first, *others = [block for block in blocks if any(map(_has_light_dice, block))] or [
        block for block in blocks if any(line.holds_dice for line in block)
    ]
    if others:
        number = next(line.number for line in others[0] if line.holds_dice)
        raise UnreadableError(
            msg("line {line} holds dice outside the block that the first ones are in", line=number)
        )
    return first


def _heavy_titles(lines: list[TextLine]) -> set[int]:
    """Above a design in the usual glyphs, a title may use the other weights as it likes."""
    first = next((line for line in lines if _has_light_dice(line)), None)
    if first is None or STRAY.search(first.text.rstrip()):
        return set()
    return {
        line.number for line in lines if line.number < first.number and _PLAINLY_A_TITLE.search(line.text)
    }


def without_words(lines: list[TextLine]) -> list[TextLine]:
    """The rows alone. The nearest words on each side are refused if they look like a mistyped row."""
    with_dice = [at for at, line in enumerate(lines) if line.holds_dice]
    first, last = with_dice[0], with_dice[-1]
    while first > 0 and not STRAY.search(lines[first - 1].text):
        first -= 1
    while last + 1 < len(lines) and not STRAY.search(lines[last + 1].text):
        last += 1
    if first > 0 and not _PLAINLY_A_TITLE.search(lines[first - 1].text):
        _refuse_if_a_row(lines[first - 1], lines[first], Side.N)
    for row in lines[first : last + 1]:
        refuse_strays(row, _WORDS_AMID_ROWS if WORD.search(row.text) else GLYPHS_TO_USE)
    if last + 1 < len(lines):
        _refuse_if_a_row(lines[last + 1], lines[last], Side.S)
    return lines[first : last + 1]


def _refuse_if_a_row(words: TextLine, row: TextLine, towards: Side) -> None:
    text = words.text
    strays = list(STRAY.finditer(text))
    touches = abs(words.number - row.number) == 1

    def is_led_to(stray: re.Match[str]) -> bool:
        glyph = GLYPH_OF.get(row.text[stray.start() : stray.end()])
        return stray[0].isascii() and glyph is not None and towards in OPEN_SIDES[glyph]

    dotted = text.lstrip()[0] in DOTS or text.rstrip(GAPS) + ".." in text
    among_dots = dotted and not WORD.search(text)
    drawn = _ASCII_ART.fullmatch(text) or all(stray[0] in BOX_DRAWING for stray in strays)
    if among_dots or (touches and (drawn or all(map(is_led_to, strays)))):
        refuse_strays(words, msg("if this line is a title or a note, begin it with a word"))
