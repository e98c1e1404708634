"""Rows that can be read in two ways. They are read as written, and the reader is told."""

import math
import re
from collections.abc import Iterator

from knotdice.core.board import Board
from knotdice.core.design_text.characters import TextLine
from knotdice.core.messages import Message, msg_n


def doubts(board: Board, rows: list[TextLine], has_words: bool) -> Iterator[Message]:
    if _is_spaced_out(board, [row.text for row in rows]):
        yield msg_n(
            "it is read as {count} design, because a space is an empty cell; "
            "without the spaces it would be one knot",
            "it is read as {count} designs, because a space is an empty cell; "
            "without the spaces it would be one knot",
            len(board.designs),
        )
    if len(rows) > 1:
        for row, others in ((rows[0], rows[1:]), (rows[-1], rows[-2::-1])):
            stands_out = abs(row.number - others[0].number) > 1 or all(
                len(other.text) < len(row.text) for other in others
            )
            if re.fullmatch(" *─{3,}", row.text) and (has_words or stands_out):
                yield msg_n(
                    "line {line} is read as {count} die; if it is a rule, remove it",
                    "line {line} is read as {count} dice; if it is a rule, remove it",
                    row.text.count("─"),
                    line=row.number,
                )


def _is_spaced_out(board: Board, rows: list[str]) -> bool:
    if not any(" " in row.strip() for row in rows) or len(board.designs) == 1:
        return False
    left = min(x for x, _ in board)
    # With a space or more after every cell, the dice stand only in every second or third column.
    stride = math.gcd(*(x - left for x, _ in board))
    if stride > 1:
        closed_up = Board((((x - left) // stride, y), glyph) for (x, y), glyph in board.items())
        if len(closed_up.designs) == 1:
            return True
    cells = ((x, y, glyph) for y, row in enumerate(rows) for x, glyph in enumerate(row.replace(" ", "")))
    return Board(((x, y), glyph) for x, y, glyph in cells if glyph != ".").is_complete
