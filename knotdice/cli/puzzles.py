"""The commands for puzzles: `puzzle`, `solve` and `generate`."""

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from knotdice.cli.common import load_with_warnings, open_window, print_warning
from knotdice.core.messages import Text
from knotdice.engine.chance import new_seed
from knotdice.puzzles.grades import PuzzleSize
from knotdice.store import files

if TYPE_CHECKING:
    from knotdice.puzzles.puzzle import Puzzle


class KindIds:
    """The registry's kinds of puzzle. It loads the solvers, so the other commands should not wait for it."""

    def __iter__(self) -> Iterator[str]:
        from knotdice.puzzles.registry import KINDS

        return iter(KINDS)


def _load(argument: str) -> "tuple[Puzzle, list[Text]]":
    """A file, which may hold a code, or else a code. Each warning is also printed."""
    from knotdice.puzzles.codes import is_code, read_code
    from knotdice.puzzles.files import read_puzzle

    if is_code(argument) and not Path(argument).suffix and not files.exists(Path(argument)):
        return read_code(argument, print_warning), []
    return load_with_warnings(
        argument, lambda text, warn: (read_code if is_code(text) else read_puzzle)(text, warn)
    )


def open_puzzle(arguments: argparse.Namespace) -> None:
    puzzle, doubts = (None, []) if arguments.file is None else _load(arguments.file)
    open_window(lambda router: router.open_puzzle(puzzle, doubts) if puzzle else router.puzzle_book())


def solve_puzzle(arguments: argparse.Namespace) -> None:
    from knotdice.puzzles.registry import solve

    puzzle, _ = _load(arguments.file)
    solution = solve(puzzle, arguments.most)
    if arguments.json:
        print(json.dumps(solution.report()))
    else:
        print(*solution.report_lines(arguments.most), sep="\n")


def generate_puzzle(arguments: argparse.Namespace) -> None:
    from knotdice.puzzles.codes import write_code
    from knotdice.puzzles.files import puzzle_line
    from knotdice.puzzles.registry import KINDS

    seed = new_seed() if arguments.seed is None else arguments.seed
    # In any other encoding the glyphs would not be read back, so they are escaped.
    is_utf8 = (getattr(sys.stdout, "encoding", None) or "").lower() == "utf-8"
    puzzle = KINDS[arguments.kind].generate(arguments.grade, seed, PuzzleSize(arguments.size))
    print(write_code(puzzle) if arguments.code else puzzle_line(puzzle, ascii_only=not is_utf8))
