"""Readers for the fields that several kinds of puzzle have."""

from collections.abc import Collection

from knotdice.core.board import Board, Cell, Extent
from knotdice.core.build import Build, Position
from knotdice.core.design_text.characters import plain
from knotdice.core.document import field, list_field
from knotdice.core.errors import UnreadableError
from knotdice.core.faces import FACE_OF, GLYPHS
from knotdice.core.messages import msg, msg_n
from knotdice.core.notation import from_rows
from knotdice.core.words import quoted
from knotdice.puzzles.puzzle import GAP, Dice, Fields, WrittenDice, in_reading_order
from knotdice.solver.flat import MAX_DICE
from knotdice.store.builds import read_dice

MAX_SIDE = 200


class StrayGapError(UnreadableError):
    """A gap on the board of a kind that has none. Its arguments are the row and the column, from 1."""


def _check_length(cells: int) -> None:
    if cells > MAX_SIDE:
        raise UnreadableError(
            msg_n(
                "its board is {count:,} cell long, and the limit is {limit}",
                "its board is {count:,} cells long, and the limit is {limit}",
                cells,
                limit=MAX_SIDE,
            )
        )


def check_span(cells: Collection[Cell]) -> None:
    """Of a flat puzzle."""
    _check_length(Extent.of(cells).longest if cells else 0)
    if len(cells) > MAX_DICE:
        raise UnreadableError(
            msg_n(
                "it has {count:,} die, and the limit is {limit}",
                "it has {count:,} dice, and the limit is {limit}",
                len(cells),
                limit=MAX_DICE,
            )
        )


def read_stack(fields: Fields, is_glued: bool) -> tuple[Dice, frozenset[Position]]:
    """Dice as a build has them, and those that are fixed."""
    entries = list_field(fields, "dice", dict)
    dice = read_dice(entries)
    # It refuses too many dice, and any that overlap or that float with no glue.
    Build.of(dice, is_glued=is_glued)
    fixed = (at for (at, _), entry in zip(dice, entries, strict=True) if field(entry, "fixed", bool, False))
    return dict(dice), frozenset(fixed)


def written_stack(dice: Dice, fixed: Collection[Position]) -> WrittenDice:
    return [
        {**at._asdict(), "orientation": dice[at], **({"fixed": True} if at in fixed else {})}
        for at in in_reading_order(dice)
    ]


def read_board(fields: Fields, has_gaps: bool = False) -> Board:
    text = fields.get("board")
    written = text.strip("\r\n").splitlines() if isinstance(text, str) else list_field(fields, "board", str)
    rows = [plain(row).rstrip() for row in written]
    _check_length(max([len(rows), *map(len, rows)]))
    check_span(cells := from_rows(rows))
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
