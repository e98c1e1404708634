"""The day's puzzle, and the book: a chapter for each grade, which `scripts/make_puzzles.py` chooses."""

from dataclasses import replace
from datetime import date
from functools import cache
from pathlib import Path

from knotdice.puzzles.files import read_puzzle
from knotdice.puzzles.grades import NAMES
from knotdice.puzzles.making.generator import generate
from knotdice.puzzles.puzzle import GRADES, Kind, Puzzle
from knotdice.store.resources import ASSETS

_GRADE_BY_WEEKDAY = (1, 2, 2, 3, 3, 4, 4)


def chapter_path(grade: int) -> Path:
    return ASSETS / "puzzles" / f"{grade}-{NAMES[grade].lower()}.jsonl"


@cache
def chapter(grade: int) -> tuple[Puzzle, ...]:
    """Kind by kind, and each kind from its easiest."""
    return tuple(map(read_puzzle, chapter_path(grade).read_text(encoding="utf-8").splitlines()))


def whole_book() -> list[Puzzle]:
    return [puzzle for grade in GRADES for puzzle in chapter(grade)]


def row(kind: Kind, grade: int) -> list[Puzzle]:
    return [puzzle for puzzle in chapter(grade) if puzzle.kind is kind]


def number_of(puzzle: Puzzle) -> int | None:
    """From 1, through the whole book. None if it is not in it."""
    return next((number for number, each in enumerate(whole_book(), 1) if each == puzzle), None)


def kind_and_grade_on(day: date) -> tuple[Kind, int]:
    """The kinds take turns, and the grade climbs through the week."""
    return list(Kind)[day.toordinal() % len(Kind)], _GRADE_BY_WEEKDAY[day.weekday()]


def title_on(day: date) -> str:
    return f"Puzzle of {day.isoformat()}"


def puzzle_of(day: date) -> Puzzle:
    return replace(generate(*kind_and_grade_on(day), int(f"{day:%Y%m%d}")), title=title_on(day))
