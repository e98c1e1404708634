import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knotdice.ui import theme
from knotdice.ui.controls import ARROWS, neighbour
from knotdice.ui.text import lettering
from knotdice.ui.text.editing import Clipboard, TextBuffer

QUICK = settings(max_examples=60, derandomize=True, deadline=None, database=None)


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("backspace", "one twX"),
        ("home delete", "Xne two"),
        ("ctrl+backspace", "one X"),
        ("ctrl+left shift+right shift+right", "one Xo"),
        ("shift+left shift+left left", "one tXwo"),
        ("ctrl+shift+left ctrl+x home ctrl+v", "twoXone "),
        ("ctrl+a ctrl+c right ctrl+v", "one twoone twoX"),
        ("home backspace end delete", "one twoX"),
        ("ctrl+a ctrl+v right", "one twoX"),
        ("ctrl+a delete ctrl+z right", "one twoX"),
        ("ctrl+backspace backspace ctrl+z ctrl+z ctrl+z ctrl+y end", "one X"),
    ],
)
def test_editing_keys(keys, text):
    buffer, clipboard = TextBuffer("one two"), Clipboard()
    assert all(buffer.press(key, clipboard) for key in keys.split())
    buffer.insert("X")
    assert buffer.text == text


def test_pasted_text_is_cleaned_composed_and_limited():
    buffer = TextBuffer(limit=6)
    buffer.insert("e\u0301\r\n\x07b")
    assert (buffer.text, buffer.overflowed) == ("é b", False)
    buffer.insert("12345")
    assert (buffer.text, buffer.overflowed) == ("é b123", True)


@QUICK
@given(st.text("ab Wé李\n", max_size=200), st.integers(30, 300))
def test_wrapping_loses_nothing_and_fits(text, room):
    lines = [text[start:end] for start, end in lettering.wrapped(text, theme.BODY, 1.0, room)]
    assert "".join(lines) == text.replace("\n", "")
    assert all(lettering.width(line.rstrip(), theme.BODY, 1.0) <= room + 4 for line in lines)


@QUICK
@given(st.sets(st.tuples(st.integers(-4, 4), st.integers(-4, 4)), min_size=1, max_size=14))
def test_arrow_keys_reach_every_place(cells):
    places, reached = {cell: cell for cell in cells}, [min(cells)]
    for cell in reached:
        reached += {neighbour(places, cell, key) for key in ARROWS} - set(reached)
    assert set(reached) == cells


def test_typing_is_undone_a_word_at_a_time_and_each_draft_is_reported():
    buffer, drafts = TextBuffer("lost"), []
    buffer.select_all()
    for letter in "two words":
        buffer.insert(letter)
    buffer.on_change = drafts.append
    for key in ("ctrl+z", "ctrl+z", "ctrl+z", "ctrl+shift+z"):
        buffer.press(key, Clipboard())
    assert drafts == ["two ", "lost", "two "]
