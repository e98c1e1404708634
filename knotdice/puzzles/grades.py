"""The five grades, a puzzle's place among them, and the sizes that a new one may have."""

from enum import StrEnum
from typing import NamedTuple

from knotdice.core.messages import msg

GRADES = range(1, 6)
GRADE_NAMES = {
    1: msg("Novice"),
    2: msg("Apprentice"),
    3: msg("Scribe"),
    4: msg("Illuminator"),
    5: msg("Master"),
}


class PuzzleSize(StrEnum):
    """How many dice a new puzzle has, for its kind and grade."""

    USUAL = "usual"  # Any of those that the book has.
    SMALL = "small"
    MEDIUM = "medium"
    LARGE = "large"


class Difficulty(NamedTuple):
    """How hard a puzzle is."""

    grade: int
    effort: int  # It puts the puzzles of one kind and grade in order.
