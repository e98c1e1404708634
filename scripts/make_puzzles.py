"""Choose the puzzle book from many generated puzzles, and write it to assets/puzzles. It takes minutes."""

import sys
from collections import Counter
from dataclasses import replace
from itertools import count, islice
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from knotdice.core.cube import shown
from knotdice.core.faces import OPEN_BITS
from knotdice.puzzles.book import chapter_path
from knotdice.puzzles.files import from_fields, puzzle_line
from knotdice.puzzles.grades import rate
from knotdice.puzzles.making.generator import generate, wrapped_block
from knotdice.puzzles.making.knots import blemishes
from knotdice.puzzles.making.luck import Luck
from knotdice.puzzles.puzzle import GRADES, Kind, Puzzle, top_faces
from knotdice.puzzles.solving import solve
from knotdice.store import files

_ROW, _CANDIDATES = 7, 56
_FIRST_SEED = 1_000_000  # Away from those that people will try.
_OPENERS: dict[Kind, dict[str, object]] = {
    Kind.TURN: {
        "board": ["╭┤╰", "╰┴╮"],
        "note": "Click a die to turn it, or right-click to turn it back. Join every open side to another: "
        "none may point off the edge.",
    },
    Kind.FILL: {
        "board": ["╭?┬╮", "├┼?┤", "╰┴┴?"],
        "hand": "╰┬┼",
        "note": "Choose a die in the tray, and click the gap that it fits. The neighbours show which sides "
        "of a gap must be open.",
    },
    Kind.SHIFT: {
        "board": ["┬╮╷", "╰┴╯"],
        "spare": "╮",
        "note": "The top row is one place out. Right-click to turn the spare die until it would fit the top "
        "left corner, then click the arrow there to push it in.",
    },
    Kind.WRAP: {
        "dice": [
            {"x": 0, "z": 0, "level": 0, "orientation": 16, "fixed": True},
            {"x": 1, "z": 0, "level": 0, "orientation": 0},
        ],
        "note": "The dark die is fixed. Click a face of the other to turn it, and drag or scroll on it "
        "to tip it, until no cross is left.",
    },
}
# The first of a row teaches what is new in it.
_NOTES = {
    (Kind.TURN, 2): "Work inwards from the rim, and pin each die that you are sure of. "
    "Some dice need two neighbours to settle them.",
    (Kind.TURN, 3): "The knot must be all in one piece. Two end-caps never face each other.",
    (Kind.TURN, 4): "When nothing is forced, suppose that one side is open, and follow it for a few dice.",
    (Kind.FILL, 2): "Count the tray. When a face is used up, no other gap can have it.",
    (Kind.FILL, 3): "Leave no part of the knot cut off. Where only one way out is left, it must be open.",
    (Kind.FILL, 4): "When nothing is forced, suppose that one side is open, and see if the tray runs short.",
    (
        Kind.SHIFT,
        2,
    ): "The die that falls out goes in next. Which one does the knot need, and where is it now?",
    (Kind.SHIFT, 3): "A push moves the dice of every line that it crosses. Which must come last?",
    (Kind.WRAP, 2): "A die's faces come as a set. When you are sure of one, it tells you about the others.",
    (
        Kind.WRAP,
        3,
    ): "Several ways have no clash, but only one is a single loop. Loops light up as they close.",
}
# The blocks that close a row of wraps.
_LAST_BLOCKS = {2: (2, 2, 3), 4: (3, 3, 3), 5: (3, 3, 3)}


def _effort(puzzle: Puzzle) -> int:
    rating = rate(puzzle)
    assert rating and rating.grade == puzzle.grade
    return rating.effort


def _opener(kind: Kind) -> Puzzle:
    par = 1 if kind is Kind.SHIFT else None
    return from_fields({"kind": kind, "grade": 1, "par": par, "title": f"How to {kind}", **_OPENERS[kind]})


def _last_block(grade: int) -> Puzzle:
    made = (wrapped_block(grade, Luck(f"book {seed}"), _LAST_BLOCKS[grade]) for seed in count())
    return max(islice(filter(None, made), 3), key=_effort)


def _answer(puzzle: Puzzle) -> frozenset[object]:
    solution = solve(puzzle)
    assert solution.answers == 1 and solution.dice
    dice = solution.dice.items()
    return frozenset((at, OPEN_BITS[shown(die, view)]) for at, die in dice for view in puzzle.views[at])


def _row(kind: Kind, grade: int, titles: Counter[str], answers: set[frozenset[object]]) -> list[Puzzle]:
    """The candidates are banded by effort, and each band gives its handsomest that is least like the rest."""
    first = [_opener(kind)] if grade == 1 else []
    last = [_last_block(grade)] if kind is Kind.WRAP and grade in _LAST_BLOCKS else []
    seeds = range(_FIRST_SEED, _FIRST_SEED + _CANDIDATES)
    candidates = sorted((generate(kind, grade, seed) for seed in seeds), key=_effort)
    chosen: list[Puzzle] = []
    answers.update(map(_answer, first))

    def faults(puzzle: Puzzle) -> float:
        is_a_repeat = _answer(puzzle) in answers
        looks = 0 if kind is Kind.WRAP else blemishes(top_faces(solve(puzzle).dice or {}))
        in_the_row = sum(each.title == puzzle.title for each in chosen + last)
        return 100 * is_a_repeat + 4 * in_the_row + 0.7 * titles[puzzle.title] + looks

    bands = _ROW - len(first) - len(last)
    for band in range(bands):
        puzzle = min(candidates[band * _CANDIDATES // bands : (band + 1) * _CANDIDATES // bands], key=faults)
        chosen.append(puzzle)
        titles[puzzle.title] += 1
        answers.add(_answer(puzzle))
    chosen[0] = replace(chosen[0], note=_NOTES.get((kind, grade), ""))
    return first + chosen + last


def main() -> None:
    titles: Counter[str] = Counter()
    answers: set[frozenset[object]] = set()
    for grade in GRADES:
        puzzles = [puzzle for kind in Kind for puzzle in _row(kind, grade, titles, answers)]
        files.save(chapter_path(grade), "".join(puzzle_line(puzzle) + "\n" for puzzle in puzzles))
        print(chapter_path(grade).name, len(puzzles), flush=True)


if __name__ == "__main__":
    main()
