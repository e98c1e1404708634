"""`solve` and `generate`, and the files that they read and write."""

import json
import os
import subprocess
import sys
from contextlib import suppress

import pytest

from knotdice.cli import main
from knotdice.puzzles.files import read_puzzle, write_puzzle
from knotdice.puzzles.registry import KINDS

FILL = {"kind": "fill", "board": ["╭??", "??."], "hand": "┬╴╰╰"}
TURN = {"kind": "turn", "board": ["╰╰", "╰╰"]}
SHIFT = {"kind": "shift", "board": ["╮╷", "╰╯"], "spare": "╯"}


@pytest.fixture
def solve(tmp_path, capsys):
    def run(fields, *flags):
        path = tmp_path / "puzzle.json"
        path.write_text(json.dumps({"format": "knotdice-puzzle", "version": 1} | fields))
        status = main(["solve", str(path), *flags])
        out, err = capsys.readouterr()
        return status, json.loads(out) if out and "--json" in flags else out, err

    return run


def test_a_fill_is_solved_with_the_corners_that_its_hand_has(solve):
    assert solve(FILL, "--json") == (0, {"solutions": 1, "solution": ["╭┬╴", "╰╯."]}, "")
    assert solve(FILL | {"hand": "┬╴└└"})[1] == "solutions: 1\n╭┬╴\n└┘.\n"


def test_counting_stops_at_the_most(solve):
    empty = {"kind": "fill", "board": ["???"] * 3}
    assert solve(empty, "--json")[1]["solutions"] == 100
    assert solve(empty, "--json", "--most", "1000")[1]["solutions"] == 431
    assert solve(empty, "--most", "7")[1].startswith("solutions: 7 or more\n")


def test_a_shift_gives_its_pushes(solve):
    pushes = [{"from": "W", "line": 0, "die": "╭"}]
    assert solve(SHIFT, "--json")[1] == {"par": 1, "pushes": pushes, "solution": ["╭╮", "╰╯"]}
    assert "push ╭ into row 1 from the left" in solve(SHIFT)[1]


def test_a_wrap_s_solution_is_a_puzzle_that_is_solved_already(solve):
    dice = [{"x": x, "z": 0, "level": 0, "orientation": 16, "fixed": x == 0} for x in (0, 1)]
    solution = solve({"kind": "wrap", "dice": dice}, "--json")[1]["solution"]
    assert solution[0]["orientation"] == 16
    again = solve({"kind": "wrap", "dice": [die | {"fixed": True} for die in solution]}, "--json")
    assert again[1]["solutions"] == 1


def test_what_cannot_be_solved_says_so(solve):
    assert solve(TURN | {"loops": 1}, "--json") == (0, {"solutions": 0, "solution": None}, "")
    crossings = {"kind": "shift", "board": ["┼" * 13] * 11, "spare": "╯"}
    assert solve(crossings, "--json") == (0, {"par": None, "pushes": None, "solution": None}, "")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        (TURN | {"kind": "turm"}, "did you mean 'turn'"),
        (TURN | {"version": 2}, "newer Knot Dice"),
        (TURN | {"board": []}, "no dice"),
        (TURN | {"board": ["╰x"]}, "row 1, column 2"),
        (TURN | {"board": ["╰?"]}, "only a fill"),
        (TURN | {"board": ["┼" * 21] * 20}, "420 dice, and the limit is 400"),
        (TURN | {"board": ["." * 5000 + "┼"]}, "limit is 200"),
        (TURN | {"fixed": [[2, 0]]}, "[2, 0]"),
        (TURN | {"fixed": [0, 0]}, "must be a list"),
        (TURN | {"loops": -1}, '"loops" must be from 0'),
        (FILL | {"hand": "┬"}, "1 glyph, and the board has 4 cells"),
        (SHIFT | {"board": ["╮╷", "╰"]}, "row 2 lacks die 2"),
        (SHIFT | {"spare": "╯╯"}, "one glyph"),
        ({"kind": "wrap", "dice": [{"x": 0, "z": 0, "level": 1, "orientation": 0}]}, "rests on nothing"),
        ({"kind": "mend", "dice": [{"x": 0, "z": 0, "level": 1, "orientation": 0}]}, "a mend lies flat"),
        (
            {"kind": "mend", "dice": [{"x": x, "z": 0, "level": 0, "orientation": 0} for x in (0, 200)]},
            "limit is 200",
        ),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(solve, fields, cause):
    status, out, err = solve(fields)
    assert (status, out) == (1, "")
    assert cause in err


def test_a_slip_that_may_change_the_puzzle_is_warned_of(solve):
    assert "did you mean 'loops'" in solve(TURN | {"loop": 1})[2]
    status, _, err = solve(TURN | {"grade": "hard", "author": "A. N. Other"})
    assert status == 0
    assert "grade" in err
    assert "author" not in err


@pytest.mark.parametrize("kind", KINDS)
def test_a_puzzle_is_read_back_as_it_was_written(kind, capsys):
    assert main(["generate", kind, "--grade", "1", "--seed", "7"]) == 0
    puzzle = read_puzzle(capsys.readouterr().out)
    assert puzzle == KINDS[kind].generate(1, 7) == read_puzzle(write_puzzle(puzzle))


@pytest.mark.slow
def test_another_process_with_another_encoding_prints_the_same_puzzle_and_loads_no_graphics():
    program = (
        "import sys; from knotdice.cli import main; main(['generate', 'fill', '--seed', '3']);"
        "sys.exit(bool({'pyglet', 'moderngl', 'PIL'} & set(sys.modules)))"
    )
    environment = os.environ | {"PYTHONIOENCODING": "cp437", "PYTHONHASHSEED": "12"}
    printed = subprocess.run(
        [sys.executable, "-c", program], env=environment, capture_output=True, check=True
    )
    assert read_puzzle(printed.stdout.decode()) == KINDS["fill"].generate(2, 3)


def test_the_kinds_come_from_the_registry_and_only_when_they_are_wanted(capsys):
    program = (
        "import sys; from knotdice.cli import main; main(['list']);"
        "sys.exit('knotdice.puzzles.kinds' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True).returncode == 0
    with suppress(SystemExit):
        main(["generate", "twirl"])
    # Some versions of argparse quote them.
    assert "choose from turn, fill, shift, wrap, mend" in capsys.readouterr().err.replace("'", "")
