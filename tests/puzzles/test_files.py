"""What a puzzle's file may hold, and what is said of one that is wrong."""

import json
import re

import pytest

from knotdice.core.errors import UnreadableError
from knotdice.puzzles.files import from_fields, read_puzzle, write_puzzle

TURN = {"kind": "turn", "board": ["╷╷"]}
FILL = {"kind": "fill", "board": ["╶??"], "hand": "─╴"}
SHIFT = {"kind": "shift", "board": ["╮╷", "╰╯"], "spare": "╯"}
DICE = [{"x": 0, "z": 0, "level": level, "orientation": 3} for level in range(2)]
WRAP = {"kind": "wrap", "dice": [DICE[0] | {"fixed": True}, DICE[1]]}


@pytest.mark.parametrize("fields", [TURN, TURN | {"fixed": [[1, 0]]}, FILL, SHIFT, WRAP])
@pytest.mark.parametrize(
    "labels",
    [{}, {"grade": 1, "par": 0, "loops": 0}, {"grade": 5, "par": 9, "title": "T" * 60, "note": "Mind it."}],
)
def test_a_file_is_written_as_it_was_read(fields, labels):
    document, doubts = {"format": "knotdice-puzzle", "version": 1, **fields, **labels}, []
    assert json.loads(write_puzzle(read_puzzle(json.dumps(document), doubts.append))) == document
    assert not doubts


def test_a_hand_may_be_a_list_and_a_null_is_no_value():
    assert from_fields(FILL | {"hand": ["─", "╴"], "loops": None}) == from_fields(FILL)


def test_a_board_may_be_one_text():
    assert from_fields(SHIFT | {"board": "╮╷\n╰╯\n"}) == from_fields(SHIFT)


@pytest.mark.parametrize("rows", [["─" * 200] * 2, ["││"] * 200], ids=["wide", "tall"])
def test_the_largest_board(rows):
    assert len(from_fields(TURN | {"board": rows}).dice) == 400


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        (TURN | {"board": []}, "it has no dice"),
        (TURN | {"board": ["─" * 201]}, "201 cells long, and the limit is 200"),
        (TURN | {"board": ["─" * 200] * 2 + ["─"]}, "401 dice, and the limit is 400"),
        (TURN | {"board": ["╷╷╷", "╵╵?"]}, "row 2, column 3 is a ?"),
        (TURN | {"board": ["╷╷╷", "╵╵é"]}, "row 2, column 3 of the board has"),
        (TURN | {"fixed": [[0, 1]]}, "not the [x, y] of a die"),
        (FILL | {"hand": "─é"}, "which is none of"),
        (FILL | {"hand": "─"}, "has 1 glyph, and the board has 2 cells to fill"),
        (SHIFT | {"board": ["╭─╮", "╰─"]}, "row 2 lacks die 3"),
        (WRAP | {"dice": DICE[1:]}, "rests on nothing"),
    ],
)
def test_a_puzzle_that_cannot_be_played_is_refused(fields, reason):
    with pytest.raises(UnreadableError, match=re.escape(reason)):
        from_fields(fields)


@pytest.mark.parametrize(
    ("stray", "doubt"),
    [
        ({"grade": 6}, "so it is passed over"),
        ({"hand": "─"}, 'puzzle has no "hand"'),
        ({"loop": 1}, "did you mean"),
        ({"loop": 1, "loops": 1}, None),
        ({"hand": ""}, None),
        ({"author": "Aoife"}, None),
    ],
)
def test_a_field_that_is_passed_over_is_mentioned_if_it_might_have_mattered(stray, doubt):
    doubts = []
    assert from_fields(TURN | stray, doubts.append).dice == from_fields(TURN).dice
    assert [doubt in str(each) for each in doubts] == ([True] if doubt else [])
