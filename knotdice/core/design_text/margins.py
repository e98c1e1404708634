"""What every row shares at its edges: an indent, a quotation's marks, a comment's, or line numbers."""

import re
from itertools import takewhile

from knotdice.core.design_text.characters import ANY_DIE, ASCII_LINES, DOTS, GLYPH_OF, STRAY, TextLine
from knotdice.core.faces import OPEN_SIDES, Side


def without_margins(lines: list[TextLine]) -> list[TextLine]:
    rows = [line.text.rstrip() for line in lines if line.holds_dice]
    left = _margin(rows, Side.W)
    if not left:
        return lines
    # Only marks that come in pairs, such as /* and */, make a margin on the right.
    right = _margin([row[::-1] for row in rows], Side.E)[::-1].lstrip()
    right = "" if re.search(r"\w", right) else right
    return [_trimmed(line, left, right) for line in lines]


def _alike(text: str) -> str:
    """One line's number is as good a margin as another's."""
    return re.sub(r" {0,8}\d+", lambda number: "0" * len(number[0]), text)


def _margin(rows: list[str], side: Side) -> str:
    """Nothing where only gaps are shared, or where what is shared may be a column of mistyped dice."""
    starts = [_alike(ANY_DIE.split(row, maxsplit=1)[0]) for row in rows]
    # What the first and the last in order have in common, all have.
    pairs = zip(min(starts), max(starts), strict=False)
    shared = "".join(one for one, _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
    if numbered := re.match(r" *0+\. ", shared):  # The dot of a numbered list is no gap.
        return numbered[0]
    marks = [stray.end() for stray in STRAY.finditer(shared)]
    if not marks:
        return ""
    margin = shared[: marks[-1]] + re.split(f"[{DOTS}]", shared[marks[-1] :], maxsplit=1)[0]
    if margin[-1].isalnum() or (len(rows) == 1 and any(map(str.isalpha, margin))):
        return ""
    first_dice = {GLYPH_OF.get(row[len(margin)]) for row in rows}
    is_led_to = any(glyph and side in OPEN_SIDES[glyph] for glyph in first_dice)
    return "" if is_led_to and margin[-1] in ASCII_LINES and margin[-2:] not in ("//", "--") else margin


def _trimmed(line: TextLine, left: str, right: str) -> TextLine:
    if not _alike(line.text.ljust(len(left))).startswith(left):
        return line._replace(text="") if _alike(line.text.rstrip()) == left.rstrip() else line
    text = line.text[len(left) :]
    return TextLine(line.number, text.rstrip().removesuffix(right) if right else text, len(left))
