"""Puzzle files. `docs/puzzles.md` describes them."""

import json
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from knotdice.core.document import choice_field, field, number_field, read_document, write_document
from knotdice.core.errors import KnotDiceError, UnreadableError
from knotdice.core.messages import msg, msg_n, one_of
from knotdice.core.notation import Warn
from knotdice.core.words import nearest, one_line, quoted
from knotdice.puzzles.fields import StrayGapError
from knotdice.puzzles.grades import GRADES
from knotdice.puzzles.puzzle import Fields, Puzzle
from knotdice.puzzles.registry import KINDS, spec_of

T = TypeVar("T")
VERSION = 1
LABELS = ("title", "note", "grade", "par")  # The fields that do not change the puzzle.
LONGEST_TITLE, _LONGEST_NOTE = 60, 240
_MOST = 10_000
_COMMON_FIELDS = ("format", "version", "kind", "loops", *LABELS)


def fields_of(puzzle: Puzzle) -> dict[str, object]:
    fields = {
        "kind": puzzle.kind,
        "title": puzzle.title or None,
        "grade": puzzle.grade,
        "par": puzzle.par,
        "loops": puzzle.loops,
        **puzzle.written(),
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


def from_fields(written: Fields, warn: Warn = lambda doubt: None) -> Puzzle:
    fields = {name: value for name, value in written.items() if value is not None}
    puzzle = _read_own_fields(fields)
    _warn_of_stray_fields(puzzle, fields, warn)

    def number(name: str, low: int, high: int) -> int | None:
        return number_field(fields, name, low, high) if name in fields else None

    def words(name: str, longest: int) -> str:
        if len(line := one_line(field(fields, name, str, ""))) > longest:
            warn(
                msg_n(
                    '"{field}" is cut short at {count} character',
                    '"{field}" is cut short at {count} characters',
                    longest,
                    field=name,
                )
            )
        return line[:longest]

    def label(read: Callable[[], T], default: T) -> T:
        """What does not change the puzzle is no reason to refuse it."""
        try:
            return read()
        except UnreadableError as error:
            # For translators: the problem is a whole error message, about one field of a file.
            warn(msg("{problem}, so it is passed over", problem=error.message))
            return default

    return replace(
        puzzle,
        loops=number("loops", 0, _MOST),
        grade=label(lambda: number("grade", GRADES[0], GRADES[-1]), None),
        par=label(lambda: number("par", 0, _MOST), None),
        title=label(lambda: words("title", LONGEST_TITLE), ""),
        note=label(lambda: words("note", _LONGEST_NOTE), ""),
    )


def _read_own_fields(fields: Fields) -> Puzzle:
    spec = KINDS[choice_field(fields, "kind", list(KINDS))]
    try:
        puzzle: Puzzle = spec.puzzle.read(fields)
    except StrayGapError as error:
        row, column = error.args
        kinds = one_of(each.words.name for each in KINDS.values() if each.puzzle.has_gaps)
        raise UnreadableError(
            msg(
                "row {row}, column {column} is a ?, which only a {kind} puzzle may have",
                row=row,
                column=column,
                kind=kinds,
            )
        ) from None
    except KnotDiceError as error:
        raise UnreadableError(error.message) from None
    if not puzzle.places:
        raise UnreadableError(msg("it has no dice"))
    return puzzle


def _warn_of_stray_fields(puzzle: Puzzle, fields: Fields, warn: Warn) -> None:
    """Of those that would change some kind of puzzle, or that look like a slip for one."""
    rule_fields = ["loops", *(name for spec in KINDS.values() for name in spec.puzzle.own_fields[1:])]
    for name in sorted(fields.keys() - {*_COMMON_FIELDS, *puzzle.own_fields}):
        if name in rule_fields and fields[name]:
            kind = spec_of(puzzle).words.name
            warn(msg('a {kind} puzzle has no "{field}", so it is passed over', kind=kind, field=name))
        elif (near := nearest(name, rule_fields)) and near not in fields:
            warn(msg("{field} is passed over (did you mean {near}?)", field=quoted(name), near=quoted(near)))
