"""Choose the puzzle book from many generated puzzles, and write it to assets/puzzles. It takes minutes."""

import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from knotdice.core.cube import shown
from knotdice.core.faces import OPEN_BITS
from knotdice.puzzles.book import chapter_path
from knotdice.puzzles.files import from_fields, puzzle_line
from knotdice.puzzles.grades import GRADES
from knotdice.puzzles.logic.guessing import blind_goes
from knotdice.puzzles.logic.puzzle import LogicPuzzle
from knotdice.puzzles.making.designs import blemishes, closeness
from knotdice.puzzles.puzzle import Puzzle, top_faces
from knotdice.puzzles.registry import KINDS, rate, solve
from knotdice.puzzles.spec import PuzzleSpec
from knotdice.puzzles.words import as_saved
from knotdice.store import files

_ROW, _CANDIDATES = 7, 56
_FIRST_SEED = 1_000_000  # Away from those that people will try.
_CLOSE_WEAVE = 0.85
_BLIND_GOES = range(100, 400)  # Beyond those that a maker has tried.


def _effort(puzzle: Puzzle) -> int:
    difficulty = rate(puzzle)
    assert difficulty and difficulty.grade == puzzle.grade
    return difficulty.effort


def _answer(puzzle: Puzzle) -> frozenset[object]:
    solution = solve(puzzle)
    assert solution.answers == 1 and solution.dice
    dice = solution.dice.items()
    return frozenset((at, OPEN_BITS[shown(die, view)]) for at, die in dice for view in puzzle.views[at])


def _luck(puzzle: Puzzle) -> int:
    return (
        sum(blind_goes(puzzle, _BLIND_GOES)) if isinstance(puzzle, LogicPuzzle) and puzzle.grade != 1 else 0
    )


def _row(
    spec: PuzzleSpec[Any], grade: int, titles: Counter[str], answers: set[frozenset[object]]
) -> list[Puzzle]:
    """The candidates are banded by effort, and each band gives its handsomest that is least like the rest.

    The first must suit the row's note, and any that luck can solve is marked down.
    """
    plan = spec.book
    first = [from_fields({"kind": spec.id, "grade": 1, **plan.opener})] if plan and grade == 1 else []
    last = [closer] if plan and plan.closer and (closer := plan.closer(grade)) else []
    seeds = range(_FIRST_SEED, _FIRST_SEED + _CANDIDATES)
    candidates = sorted((spec.generate(grade, seed) for seed in seeds), key=_effort)
    chosen: list[Puzzle] = []
    answers.update(map(_answer, first))

    def faults(puzzle: Puzzle) -> float:
        is_a_repeat = _answer(puzzle) in answers
        design = None if puzzle.is_solid else top_faces(solve(puzzle).dice or {})
        looks = blemishes(design) + 20 * max(0, _CLOSE_WEAVE - closeness(design)) if design else 0
        in_the_row = sum(each.title == puzzle.title for each in chosen + last)
        belies_note = plan and not first and not chosen and not plan.suits_note(puzzle)
        sameness = 100 * is_a_repeat + 4 * in_the_row + 0.7 * titles[puzzle.title]
        return 1000 * bool(belies_note) + sameness + looks + _luck(puzzle)

    bands = _ROW - len(first) - len(last)
    for band in range(bands):
        puzzle = min(candidates[band * _CANDIDATES // bands : (band + 1) * _CANDIDATES // bands], key=faults)
        chosen.append(puzzle)
        titles[puzzle.title] += 1
        answers.add(_answer(puzzle))
    row = first + chosen + last
    if note := spec.words.notes.get(grade):
        row[0] = replace(row[0], note=as_saved(note))
    return row


def chapters() -> Iterator[list[Puzzle]]:
    titles: Counter[str] = Counter()
    answers: set[frozenset[object]] = set()
    for grade in GRADES:
        yield [puzzle for spec in KINDS.values() for puzzle in _row(spec, grade, titles, answers)]


def main() -> None:
    for grade, puzzles in zip(GRADES, chapters(), strict=True):
        files.save(chapter_path(grade), "".join(puzzle_line(puzzle) + "\n" for puzzle in puzzles))
        print(chapter_path(grade).name, len(puzzles), flush=True)


if __name__ == "__main__":
    main()
