"""Words, frames and borders."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knotdice.core.board import Extent
from knotdice.core.cube import FRONT, TOP
from knotdice.core.faces import Face
from knotdice.core.notation import from_rows, to_rows
from knotdice.workbench.mirrors import Reflection
from knotdice.workbench.patterns.frames import BorderWeave, FrameWeave, border, frame
from knotdice.workbench.patterns.words import LETTERS, spelled, word_knot
from tests.screens.obstructions import obstructions
from tests.workbench.bench import arch, flat, opened, rows, wrapped


def test_every_letter_is_a_complete_design_of_its_own():
    boards = {letter: from_rows(shape.split()) for letter, shape in LETTERS.items()}
    assert [letter for letter, board in boards.items() if not board.is_complete] == []
    assert len(set(boards.values())) == len(LETTERS) == 37


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.text([*LETTERS, " "], min_size=1, max_size=8).filter(str.strip))
def test_a_word_on_its_line_is_one_design_and_off_it_one_for_each_letter(text):
    assert word_knot(text, True).is_complete
    assert len(word_knot(text, False).complete_designs) == len(text.replace(" ", ""))


@pytest.mark.parametrize(
    ("typed", "letters"),
    [
        ("Síle", "SILE"),
        (" o’Neill ", "ONEILL"),
        ("Anne-Søs", "ANNE SOS"),
        ("Straße", "STRASSE"),
        ("Ｉ❤️u", "I♥U"),
        ("i<3u", "I♥U"),
    ],
)
def test_a_name_is_spelled_in_the_letters_that_there_are(typed, letters):
    assert spelled(typed) == letters


@settings(max_examples=80, derandomize=True, deadline=None, database=None)
@given(st.integers(0, 9), st.integers(0, 4), st.sampled_from([*FrameWeave, *BorderWeave]))
def test_a_frame_or_a_border_is_complete_symmetric_and_of_its_size(across, down, weave):
    make, least = (frame, weave.least) if isinstance(weave, FrameWeave) else (border, 2)
    width, height = least + across, least + down
    board, mirror = make(width, height, weave, Face.SHARP), Reflection(width - 1)
    assert (board.is_complete, Extent.of(board)) == (True, (0, 0, width - 1, height - 1))
    assert all(board[mirror.cell(cell)] == mirror.glyph(glyph, TOP) for cell, glyph in board.items())
    assert ((width // 2, height // 2) in board) == (make is border)


@pytest.mark.parametrize("stands", [False, True])
def test_a_typed_name_comes_as_one_knot_and_is_one_undo(hand, editor, stands):
    hand.click("words")
    hand.type("Áine")
    if stands:
        hand.click("pose")
    hand.click("Make it")
    assert rows(editor) == to_rows(word_knot("AINE", True))
    assert ("Yes Complete" in hand.words(), editor.view, editor.build.is_glued) == (
        True,
        FRONT if stands else TOP,
        stands,
    )
    hand.key("u")
    assert (editor.build.dice, editor.build.is_glued) == (0, False)


@pytest.mark.parametrize(("typed", "cause"), [("Зоя", "no knot for 'З'"), ("W" * 20, "the bench holds 200")])
def test_a_word_that_cannot_be_made_is_refused_as_it_is_typed(hand, editor, typed, cause):
    hand.key("shift+t")
    hand.type(typed)
    hand.key("enter")
    assert (cause in hand.words(), hand.screen is hand.scene, editor.build.dice) == (True, False, 0)


def test_a_frame_is_sized_and_then_set_down_round_what_is_there(hand):
    editor = opened(hand, flat("╶╴"))
    hand.key("shift+t")
    for control in ("frame", "weave previous", "width previous", "ok"):
        hand.click(control)
    hand.key("enter")
    assert rows(editor) == ["╭────╮", "│....│", "│.╶╴.│", "│....│", "╰────╯"]


def test_a_button_adds_a_heart(hand, editor):
    hand.key("shift+t")
    hand.type("I")
    hand.click("heart")
    hand.type("U")
    hand.key("enter")
    assert rows(editor) == to_rows(word_knot("I♥U", True))


def test_of_u_v_and_y_only_y_stands_on_a_stalk():
    assert to_rows(word_knot("UVY", True))[-3:] == ["│.│..│.│...│.", "╰┬╯..╰┬╯...│.", "╶┴────┴────┴╴"]


@pytest.mark.parametrize(("stands", "keys"), [(False, ""), (True, ""), (True, "r"), (True, "r r shift+m")])
def test_a_word_comes_in_sight_and_clear_of_a_build_and_is_then_judged(hand, stands, keys):
    editor = opened(hand, wrapped(arch(), is_glued=True))
    hand.camera.look_from(3.0, 0.2)
    hand.key("shift+t")
    hand.type("Maeve")
    if stands:
        hand.click("pose")
    hand.click("Make it")
    hand.settle()
    assert (hand.camera.is_moved, math.cos(hand.camera.yaw)) == (False, pytest.approx(1))
    assert list(obstructions(hand)) == []
    assert min(ghost.at[2] for ghost in hand.stage.final.ghosts) == 2
    hand.key(*keys.split(), "enter")
    word = {at for at, die in editor.build if die.number in editor.selection}
    (design,) = (each for each in editor.layer().board.complete_designs if len(each) == len(word))
    assert {editor.layer().face(cell).position for cell in design} == word
