"""Designs as text: one glyph a die, and a dot for no die. `docs/formats.md` describes what is read."""

from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import TypeAlias

from knotdice.core.board import Board, Extent
from knotdice.core.design_text.characters import DICE, TextLine, numbered_lines, plain
from knotdice.core.design_text.doubts import doubts
from knotdice.core.design_text.margins import without_margins
from knotdice.core.design_text.prose import without_ornaments, without_words
from knotdice.core.design_text.sheets import from_sheet, refuse_wrong_cell
from knotdice.core.errors import KnotDiceError, UnreadableError
from knotdice.core.messages import Message, Text, figures, msg, msg_n

MAX_DICE = 10_000
MAX_CELLS = 1_000_000  # In a design that is written out, where each empty one takes a dot.
_BEYOND_DOUBT = 10 * MAX_DICE  # So many are not underlines, and are refused before any more work.
Warn: TypeAlias = Callable[[Text], object]


def from_rows(rows: Iterable[str]) -> Board:
    return Board(
        ((x, y), glyph) for y, row in enumerate(rows) for x, glyph in enumerate(row) if glyph not in ". "
    )


def to_rows(board: Board, extent: Extent | None = None) -> list[str]:
    if not board and extent is None:
        return []
    left, top, right, bottom = extent or Extent.of(board)
    return ["".join(board.get((x, y), ".") for x in range(left, right + 1)) for y in range(top, bottom + 1)]


def write_design(board: Board) -> str:
    if board and (extent := Extent.of(board)).width * extent.height > MAX_CELLS:
        raise KnotDiceError(
            msg(
                "The dice are too far apart to write as text: they span {width} by {height} "
                "cells, and the limit is {most} in all",
                width=figures(extent.width, ","),
                height=figures(extent.height, ","),
                most=figures(MAX_CELLS, ","),
            )
        )
    return "".join(row + "\n" for row in to_rows(board))


def read_design(text: str, warn: Warn = lambda doubt: None) -> Board:
    """Read a design as people save it. `warn` is told of anything that may have been meant otherwise."""
    if (at_most := _count_dice(text)) > _BEYOND_DOUBT:
        raise _too_many(at_most)
    warnings: list[Message] = []
    lines = _as_grid(without_ornaments(numbered_lines(text), warnings.append))
    filled = [line._replace(text=line.text.rstrip()) for line in lines if line.text.strip()]
    rows = [row._replace(text=plain(row.text)) for row in without_words(filled)]
    _check_blank_lines(rows, lines)
    if (dice := _count_dice("".join(row.text for row in rows))) > MAX_DICE:
        raise _too_many(dice)
    board = from_rows(row.text for row in rows)
    for warning in (*warnings, *doubts(board, rows, has_words=len(filled) > len(rows))):
        warn(warning)
    return board


def _count_dice(text: str) -> int:
    return sum(map(text.count, DICE))


def _too_many(dice: int) -> UnreadableError:
    return UnreadableError(
        msg_n(
            "it holds {number} die, and the limit is {most}",
            "it holds {number} dice, and the limit is {most}",
            dice,
            number=figures(dice, ","),
            most=figures(MAX_DICE, ","),
        )
    )


def _as_grid(lines: list[TextLine]) -> list[TextLine]:
    """One character to a cell, with no separators or margins."""
    if sheet := from_sheet(lines):
        return sheet
    lines = without_margins(lines)
    if sheet := from_sheet(lines):
        return sheet
    refuse_wrong_cell(lines)
    return lines


def _check_blank_lines(rows: list[TextLine], lines: list[TextLine]) -> None:
    """Where spaces stand for dots, a blank line between rows might be an empty row, or might not."""
    body = plain("".join(line.text for line in lines if rows[0].number <= line.number <= rows[-1].number))
    if " " in body and "." not in body:
        for above, below in pairwise(rows):
            if below.number > above.number + 1:
                raise UnreadableError(
                    msg(
                        "line {line} is blank: remove it, or put a dot there if it is an empty row",
                        line=above.number + 1,
                    )
                )
