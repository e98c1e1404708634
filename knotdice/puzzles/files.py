"""Puzzle files. `docs/puzzles.md` describes them."""

import json
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TypeVar

from knotdice.core.board import Board, Cell, Extent
from knotdice.core.build import Build, Position
from knotdice.core.design_text.characters import plain
from knotdice.core.document import (
    choice_field,
    field,
    list_field,
    number_field,
    read_document,
    write_document,
)
from knotdice.core.errors import KnotDiceError, UnreadableError
from knotdice.core.faces import FACE_OF, GLYPHS
from knotdice.core.notation import Warn, from_rows, to_rows
from knotdice.core.words import counted, nearest, one_line, quoted
from knotdice.puzzles.puzzle import GRADES, Dice, Kind, Puzzle, in_reading_order, laid_flat, top_faces
from knotdice.solver.flat import MAX_DICE
from knotdice.store.builds import read_dice

T = TypeVar("T")
VERSION = 1
MAX_SIDE = 200
_HOLE = "?"
_MOST = 10_000
LONGEST_TITLE, _LONGEST_NOTE = 60, 240
_COMMON_FIELDS = ("format", "version", "kind", "loops", "grade", "par", "title", "note")
_OWN_FIELDS = {
    Kind.TURN: ("board", "fixed"),
    Kind.FILL: ("board", "hand"),
    Kind.SHIFT: ("board", "spare"),
    Kind.WRAP: ("dice",),
}
_RULE_FIELDS = ("loops", "fixed", "hand", "spare")


def written_dice(puzzle: Puzzle, dice: Dice) -> list[str] | list[dict[str, object]]:
    """As the puzzle's file would have them: rows, or for a wrap the dice of a build."""
    if puzzle.kind is Kind.WRAP:
        return [
            {**at._asdict(), "orientation": dice[at], **({"fixed": True} if at in puzzle.fixed else {})}
            for at in in_reading_order(dice)
        ]
    board = Board({at.column: _HOLE for at in puzzle.holes} | dict(top_faces(dice)))
    return to_rows(board, Extent(0, 0, puzzle.extent.right, puzzle.extent.bottom))


def fields_of(puzzle: Puzzle) -> dict[str, object]:
    fixed = [list(at.column) for at in in_reading_order(puzzle.fixed)]
    fields = {
        "kind": puzzle.kind.value,
        "title": puzzle.title or None,
        "grade": puzzle.grade,
        "par": puzzle.par,
        "loops": puzzle.loops,
        _OWN_FIELDS[puzzle.kind][0]: written_dice(puzzle, puzzle.dice),
        "fixed": fixed if fixed and puzzle.kind is Kind.TURN else None,
        "hand": puzzle.hand,
        "spare": puzzle.spare or None,
        "note": puzzle.note or None,
    }
    return {name: value for name, value in fields.items() if value is not None}


def write_puzzle(puzzle: Puzzle) -> str:
    return write_document("puzzle", VERSION, fields_of(puzzle))


def puzzle_line(puzzle: Puzzle, ascii_only: bool = False) -> str:
    """The same on one line, as the book has it."""
    whole = {"format": "knotdice-puzzle", "version": VERSION, **fields_of(puzzle)}
    return json.dumps(whole, ensure_ascii=ascii_only)


def read_puzzle(text: str, warn: Warn = lambda doubt: None) -> Puzzle:
    return from_fields(read_document(text, "puzzle", VERSION), warn)


def from_fields(written: Mapping[str, object], warn: Warn = lambda doubt: None) -> Puzzle:
    fields = {name: value for name, value in written.items() if value is not None}
    kind = Kind(choice_field(fields, "kind", [each.value for each in Kind]))
    try:
        puzzle = _wrap(fields) if kind is Kind.WRAP else _flat(kind, fields)
    except KnotDiceError as error:
        raise UnreadableError(str(error)) from None
    if not puzzle.places:
        raise UnreadableError("it has no dice")
    for name in sorted(fields.keys() - {*_COMMON_FIELDS, *_OWN_FIELDS[kind]}):
        if name in _RULE_FIELDS and fields[name]:
            warn(f'a {kind} puzzle has no "{name}", so it is passed over')
        elif (near := nearest(name, _RULE_FIELDS)) and near not in fields:
            warn(f"{quoted(name)} is passed over (did you mean {quoted(near)}?)")

    def number(name: str, low: int, high: int) -> int | None:
        return number_field(fields, name, low, high) if name in fields else None

    def words(name: str, longest: int) -> str:
        if len(line := one_line(field(fields, name, str, ""))) > longest:
            warn(f'"{name}" is cut short at {longest} characters')
        return line[:longest]

    def label(read: Callable[[], T], default: T) -> T:
        """What does not change the puzzle is no reason to refuse it."""
        try:
            return read()
        except UnreadableError as error:
            warn(f"{error}, so it is passed over")
            return default

    return replace(
        puzzle,
        loops=number("loops", 0, _MOST),
        grade=label(lambda: number("grade", GRADES[0], GRADES[-1]), None),
        par=label(lambda: number("par", 0, _MOST), None),
        title=label(lambda: words("title", LONGEST_TITLE), ""),
        note=label(lambda: words("note", _LONGEST_NOTE), ""),
    )


def _wrap(fields: Mapping[str, object]) -> Puzzle:
    entries = list_field(fields, "dice", dict)
    dice = read_dice(entries)
    Build.of(dice)  # It refuses too many dice, and any that float or overlap.
    fixed = (at for (at, _), entry in zip(dice, entries, strict=True) if field(entry, "fixed", bool, False))
    return Puzzle(Kind.WRAP, dict(dice), frozenset(fixed))


def _flat(kind: Kind, fields: Mapping[str, object]) -> Puzzle:
    cells = _cells(kind, fields)
    dice = laid_flat(Board((cell, glyph) for cell, glyph in cells.items() if glyph != _HOLE))
    if kind is Kind.TURN:
        return Puzzle(kind, dice, frozenset(_fixed(fields, cells)))
    if kind is Kind.SHIFT:
        if len(spare := _glyphs(fields, "spare")) != 1:
            raise UnreadableError(f'"spare" must be one glyph, not {quoted(spare)}')
        width, height = (max((cell[axis] + 1 for cell in cells), default=0) for axis in (0, 1))
        if len(cells) != width * height:
            x, y = next((x, y) for y in range(height) for x in range(width) if (x, y) not in cells)
            raise UnreadableError(f"a shift is a full rectangle, and row {y + 1} lacks die {x + 1}")
        return Puzzle(kind, dice, spare=spare)
    holes = frozenset(Position(*cell) for cell, glyph in cells.items() if glyph == _HOLE)
    hand = _glyphs(fields, "hand") if "hand" in fields else None
    if hand is not None and len(hand) != len(holes):
        given, wanted = counted(len(hand), "glyph"), counted(len(holes), "cell")
        raise UnreadableError(f'"hand" has {given}, and the board has {wanted} to fill')
    return Puzzle(kind, dice, frozenset(dice), holes, hand)


def _cells(kind: Kind, fields: Mapping[str, object]) -> Board:
    text = fields.get("board")
    written = text.strip("\r\n").splitlines() if isinstance(text, str) else list_field(fields, "board", str)
    rows = [plain(row).rstrip() for row in written]
    if (side := max([len(rows), *map(len, rows)])) > MAX_SIDE:
        raise UnreadableError(f"its board is {side:,} cells long, and the limit is {MAX_SIDE}")
    cells = from_rows(rows)
    if len(cells) > MAX_DICE:
        raise UnreadableError(f"it has {len(cells):,} dice, and the limit is {MAX_DICE}")
    for (x, y), glyph in cells.items():
        if glyph == _HOLE and kind is not Kind.FILL:
            raise UnreadableError(f"row {y + 1}, column {x + 1} is a ?, which only a fill puzzle may have")
        if glyph not in FACE_OF and glyph != _HOLE:
            raise _not_a_face(glyph, f"row {y + 1}, column {x + 1} of the board")
    return cells


def _glyphs(fields: Mapping[str, object], name: str) -> str:
    is_list = isinstance(fields.get(name), list)
    text = "".join(list_field(fields, name, str)) if is_list else field(fields, name, str)
    glyphs = "".join(plain(text).replace(",", " ").split())
    if strange := next((glyph for glyph in glyphs if glyph not in FACE_OF), ""):
        raise _not_a_face(strange, f'"{name}"')
    return glyphs


def _not_a_face(character: str, where: str) -> UnreadableError:
    return UnreadableError(f"{where} has {quoted(character)}, which is none of {''.join(GLYPHS)}")


def _fixed(fields: Mapping[str, object], cells: Mapping[Cell, str]) -> list[Position]:
    fixed = []
    for pair in list_field(fields, "fixed", list, optional=True):
        cell = tuple(list_field({"fixed": pair}, "fixed", int))
        if len(cell) != 2 or cell not in cells:
            raise UnreadableError(f'"fixed" has {quoted(pair)}, which is not the [x, y] of a die, from 0')
        fixed.append(Position(*cell))
    return fixed
