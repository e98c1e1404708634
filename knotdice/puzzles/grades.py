"""The five grades, and a puzzle's place among them."""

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
GRADE_NEEDS = {
    1: msg("The rim and the nearest neighbour tell you all."),
    2: msg("Put clues together, and count the faces."),
    3: msg("Keep the knot in one piece, and mind its loops."),
    4: msg("Look a few dice ahead."),
    5: msg("Look far ahead, or often."),
}


class Difficulty(NamedTuple):
    """How hard a puzzle is."""

    grade: int
    effort: int  # It puts the puzzles of one kind and grade in order.
