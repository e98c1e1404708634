"""Puzzles as codes to paste."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knotdice.cli import main
from knotdice.core.codes import LONGEST_CODE
from knotdice.core.errors import UnreadableError
from knotdice.puzzles import book
from knotdice.puzzles.codes import read_code, write_code
from knotdice.puzzles.files import from_fields, read_puzzle
from knotdice.puzzles.grades import PuzzleSize
from knotdice.puzzles.registry import KINDS
from tests.puzzles.players import sit_down

SAMPLES = Path(__file__).parents[1] / "samples"
PUZZLE = book.row("fill", 2)[1]
CODE = write_code(PUZZLE)


def test_every_puzzle_of_the_book_and_the_largest_come_back_whole():
    dice = [
        {"x": at % 14 * 701, "z": at // 14 * 613, "level": 0, "orientation": at * at % 23}
        for at in range(200)
    ]
    for puzzle in (*book.whole_book(), from_fields({"kind": "wrap", "dice": dice, "title": "Do Shíle 🎲"})):
        assert read_code(write_code(puzzle)) == puzzle


def test_codes_of_version_1_open():
    codes = (SAMPLES / "codes" / "v1" / "codes.txt").read_text(encoding="utf-8").split()
    files = sorted((SAMPLES / "puzzles" / "v1").iterdir())
    assert list(map(read_code, codes)) == [read_puzzle(each.read_text(encoding="utf-8")) for each in files]


@pytest.mark.parametrize(
    "sent",
    [
        CODE.upper(),
        f"Try this: “{CODE}”. It took me an hour!",
        f"> {CODE[:40]}\r\n> {CODE[40:]}\r\n",
        CODE[:6] + CODE[6:].replace("0", "o").replace("1", "l"),
    ],
)
def test_a_code_is_read_as_people_send_it(sent):
    assert read_code(sent) == PUZZLE


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.integers(6, len(CODE) - 1), st.sampled_from(["", *"abcxyz279"]), st.sampled_from([1, len(CODE)]))
def test_a_slip_is_always_caught(at, letter, dropped):
    if (typed := CODE[:at] + letter + CODE[at + dropped :]) != CODE:
        with pytest.raises(UnreadableError, match="mistyped or cut short"):
            read_code(typed)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hello", "not a puzzle's code"),
        ("knot2-abc", "newer Knot Dice"),
        ("knot1-" + "a" * LONGEST_CODE, "at most"),
    ],
    ids=["none", "newer", "long"],
)
def test_what_is_no_code_is_told_apart(text, cause):
    with pytest.raises(UnreadableError, match=cause):
        read_code(text)


def test_a_code_is_copied_from_the_pause_menu_and_pasted_in_the_contents(hand):
    sit_down(hand, PUZZLE)
    hand.key("escape")
    hand.click("code")
    hand.key("m")
    hand.click("code")
    hand.key("ctrl+v", "backspace", "enter")
    assert "mistyped or cut short" in hand.words()
    hand.key("ctrl+v", "enter")
    assert hand.scene.host.attempt.puzzle == PUZZLE


def test_the_command_line_writes_and_solves_a_code(capsys, tmp_path):
    assert main(["generate", "mend", "--seed", "4", "--size", "large", "--code"]) == 0
    code = capsys.readouterr().out.strip()
    assert read_code(code) == KINDS["mend"].generate(2, 4, PuzzleSize.LARGE)
    (tmp_path / "code.txt").write_text(f"{code}\n", encoding="utf-8")
    for argument in (code, str(tmp_path / "code.txt")):
        assert main(["solve", argument]) == 0
        assert capsys.readouterr().out.startswith(f"par: {read_code(code).par}\n")
    assert main(["solve", code[:-3]]) == 1
    assert "mistyped" in capsys.readouterr().err
