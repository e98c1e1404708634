"""Readers for the fields that several kinds of puzzle have."""

from knotdice.core.board import Board
from knotdice.core.design_text.characters import plain
from knotdice.core.document import field, list_field
from knotdice.core.errors import UnreadableError
from knotdice.core.faces import FACE_OF, GLYPHS
from knotdice.core.messages import msg, msg_n
from knotdice.core.notation import from_rows
from knotdice.core.words import quoted
from knotdice.puzzles.puzzle import GAP, Fields
from knotdice.solver.flat import MAX_DICE

MAX_SIDE = 200


class StrayGapError(UnreadableError):
    """A gap on the board of a kind that has none. Its arguments are the row and the column, from 1."""


def read_board(fields: Fields, has_gaps: bool = False) -> Board:
    text = fields.get("board")
    written = text.strip("\r\n").splitlines() if isinstance(text, str) else list_field(fields, "board", str)
    rows = [plain(row).rstrip() for row in written]
    if (side := max([len(rows), *map(len, rows)])) > MAX_SIDE:
        raise UnreadableError(
            msg_n(
                "its board is {count:,} cell long, and the limit is {limit}",
                "its board is {count:,} cells long, and the limit is {limit}",
                side,
                limit=MAX_SIDE,
            )
        )
    cells = from_rows(rows)
    if len(cells) > MAX_DICE:
        raise UnreadableError(
            msg_n(
                "it has {count:,} die, and the limit is {limit}",
                "it has {count:,} dice, and the limit is {limit}",
                len(cells),
                limit=MAX_DICE,
            )
        )
    for (x, y), glyph in cells.items():
        if glyph == GAP and not has_gaps:
            raise StrayGapError(y + 1, x + 1)
        if glyph not in FACE_OF and glyph != GAP:
            raise UnreadableError(
                msg(
                    "row {row}, column {column} of the board has {character}, which is none of {glyphs}",
                    row=y + 1,
                    column=x + 1,
                    character=quoted(glyph),
                    glyphs="".join(GLYPHS),
                )
            )
    return cells


def read_glyphs(fields: Fields, name: str) -> str:
    is_list = isinstance(fields.get(name), list)
    text = "".join(list_field(fields, name, str)) if is_list else field(fields, name, str)
    glyphs = "".join(plain(text).replace(",", " ").split())
    if strange := next((glyph for glyph in glyphs if glyph not in FACE_OF), ""):
        raise UnreadableError(
            msg(
                '"{field}" has {character}, which is none of {glyphs}',
                field=name,
                character=quoted(strange),
                glyphs="".join(GLYPHS),
            )
        )
    return glyphs
