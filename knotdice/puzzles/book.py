"""The day's puzzle, and the book: a chapter for each grade, which `scripts/make_puzzles.py` chooses."""

from dataclasses import replace
from datetime import date
from functools import cache
from pathlib import Path

from knotdice.puzzles.files import read_puzzle
from knotdice.puzzles.grades import GRADES
from knotdice.puzzles.puzzle import Puzzle
from knotdice.puzzles.registry import KINDS
from knotdice.puzzles.words import daily_title
from knotdice.store.resources import ASSETS

_CHAPTER_FILES = {1: "1-novice", 2: "2-apprentice", 3: "3-scribe", 4: "4-illuminator", 5: "5-master"}
_GRADE_BY_WEEKDAY = (1, 2, 2, 3, 3, 4, 4)


def chapter_path(grade: int) -> Path:
    return ASSETS / "puzzles" / f"{_CHAPTER_FILES[grade]}.jsonl"


@cache
def chapter(grade: int) -> tuple[Puzzle, ...]:
    """Kind by kind, and each kind from its easiest."""
    return tuple(map(read_puzzle, chapter_path(grade).read_text(encoding="utf-8").splitlines()))


def whole_book() -> list[Puzzle]:
    return [puzzle for grade in GRADES for puzzle in chapter(grade)]


def row(kind: str, grade: int) -> list[Puzzle]:
    return [puzzle for puzzle in chapter(grade) if puzzle.kind == kind]


def number_of(puzzle: Puzzle) -> int | None:
    """From 1, through the whole book. None if it is not in it."""
    return next((number for number, each in enumerate(whole_book(), 1) if each == puzzle), None)


def kind_and_grade_on(day: date) -> tuple[str, int]:
    """The kinds take turns, and the grade climbs through the week."""
    return list(KINDS)[day.toordinal() % len(KINDS)], _GRADE_BY_WEEKDAY[day.weekday()]


def puzzle_of(day: date) -> Puzzle:
    kind, grade = kind_and_grade_on(day)
    puzzle: Puzzle = KINDS[kind].generate(grade, int(f"{day:%Y%m%d}"))
    return replace(puzzle, title=daily_title(day))
