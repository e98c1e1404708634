"""The commands for puzzles: `puzzle`, `solve` and `generate`."""

import argparse
import json
import sys
from collections.abc import Iterator

from knotdice.cli.common import load_with_warnings, open_window
from knotdice.engine.chance import new_seed


class KindIds:
    """The registry's kinds of puzzle. It loads the solvers, so the other commands should not wait for it."""

    def __iter__(self) -> Iterator[str]:
        from knotdice.puzzles.registry import KINDS

        return iter(KINDS)


def open_puzzle(arguments: argparse.Namespace) -> None:
    from knotdice.puzzles.files import read_puzzle

    puzzle, doubts = (None, []) if arguments.file is None else load_with_warnings(arguments.file, read_puzzle)
    open_window(lambda router: router.open_puzzle(puzzle, doubts) if puzzle else router.puzzle_book())


def solve_puzzle(arguments: argparse.Namespace) -> None:
    from knotdice.puzzles.files import read_puzzle
    from knotdice.puzzles.registry import solve

    puzzle, _ = load_with_warnings(arguments.file, read_puzzle)
    solution = solve(puzzle, arguments.most)
    if arguments.json:
        print(json.dumps(solution.report()))
    else:
        print(*solution.report_lines(arguments.most), sep="\n")


def generate_puzzle(arguments: argparse.Namespace) -> None:
    from knotdice.puzzles.files import puzzle_line
    from knotdice.puzzles.registry import KINDS

    seed = new_seed() if arguments.seed is None else arguments.seed
    # In any other encoding the glyphs would not be read back, so they are escaped.
    is_utf8 = (getattr(sys.stdout, "encoding", None) or "").lower() == "utf-8"
    print(puzzle_line(KINDS[arguments.kind].generate(arguments.grade, seed), ascii_only=not is_utf8))
