"""Designs as text: one glyph a die, and a dot for no die."""

import re
from collections.abc import Iterable
from itertools import pairwise

from knotdice.core.board import Board, Extent
from knotdice.core.errors import UnreadableError
from knotdice.core.faces import FACE_OF, GLYPHS

MAX_DICE = 10_000
_SPACES = " \u00a0"
_GAPS = "." + _SPACES
_FENCES = ("```", "~~~")


def from_rows(rows: Iterable[str]) -> Board:
    return Board(
        ((x, y), glyph) for y, row in enumerate(rows) for x, glyph in enumerate(row) if glyph not in _GAPS
    )


def to_rows(board: Board, extent: Extent | None = None) -> list[str]:
    if not board and extent is None:
        return []
    left, top, right, bottom = extent or Extent.of(board)
    return ["".join(board.get((x, y), ".") for x in range(left, right + 1)) for y in range(top, bottom + 1)]


def write_design(board: Board) -> str:
    return "".join(row + "\n" for row in to_rows(board))


def read_design(text: str) -> Board:
    """Read a design as people save it: with a title, a Markdown fence, blank lines or spaces for dots."""
    raw_lines = re.split(r"\r\n|\r|\n", text)
    numbered = enumerate((line.rstrip() for line in raw_lines), start=1)
    lines = [(number, line) for number, line in numbered if line]
    rows = _without_title(_inside_fence(lines))
    for number, row in rows:
        _check_characters(number, row)
    _check_blank_lines(rows, raw_lines)
    dice = sum(len(row) - sum(map(row.count, _GAPS)) for _, row in rows)
    if dice == 0:
        raise UnreadableError(f"it holds no dice; a die is one of {''.join(GLYPHS)}")
    if dice > MAX_DICE:
        raise UnreadableError(f"it holds {dice:,} dice, and the limit is {MAX_DICE:,}")
    return from_rows(row for _, row in rows)


def _holds_dice(line: str) -> bool:
    return not FACE_OF.keys().isdisjoint(line)


def _inside_fence(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    fences = [index for index, (_, line) in enumerate(lines) if line.lstrip().startswith(_FENCES)]
    if not fences:
        return lines
    first, last = fences[0], fences[1] if len(fences) > 1 else len(lines)
    for number, line in lines[: first + 1] + lines[last:]:
        if _holds_dice(line):
            raise UnreadableError(f"line {number} holds dice outside the first fenced block")
    return lines[first + 1 : last]


def _without_title(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """A title has words and no dice. One stray letter among dots is more likely a mistyped die."""
    for index, (_, line) in enumerate(lines):
        if _holds_dice(line) or not re.search(r"[^\W_]{2}|^[#=]|^---", line):
            return lines[index:]
    return []


def _check_characters(number: int, row: str) -> None:
    for column, character in enumerate(row, start=1):
        if character not in FACE_OF and character not in _GAPS:
            raise UnreadableError(
                f"line {number}, column {column}: {character!r} (U+{ord(character):04X}) "
                "is not a die, a dot or a space"
            )


def _check_blank_lines(rows: list[tuple[int, str]], raw_lines: list[str]) -> None:
    """Where spaces stand for dots, a blank line between rows might be an empty row, or might not."""
    body = "".join(raw_lines[rows[0][0] - 1 : rows[-1][0]]) if rows else ""
    if any(space in body for space in _SPACES) and "." not in body:
        for (above, _), (below, _) in pairwise(rows):
            if below > above + 1:
                raise UnreadableError(
                    f"line {above + 1} is blank: remove it, or put a dot there if it is an empty row"
                )
