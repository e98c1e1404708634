"""Names and stories in other scripts, with the system's fonts."""

import subprocess
import sys
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from knotdice.stage.space import Rect
from knotdice.ui import theme, widgets
from knotdice.ui.dialogs import Dialog
from knotdice.ui.text import direction, lettering, segments, typefaces
from knotdice.ui.text.editing import Clipboard, TextBuffer
from knotdice.ui.text.field_line import FieldLine
from knotdice.ui.text.shaping import shaped
from tests.conftest import unavailable
from tests.helpers import repeatable

FACE = (theme.BODY, 1.0)
SCIENTIST, FLAG, KI, WATER = "👩\u200d🔬", "🇮🇪", "कि", "น้ำ"
CLUSTERS = ["a", "W", " ", " ", "1", ",", "(", "ש", "שָׁ", "م", "李", "。", SCIENTIST, FLAG, KI, WATER, "\n"]
texts = st.lists(st.sampled_from(CLUSTERS), max_size=25).map("".join)


@pytest.fixture(scope="module")
def fonts():
    for letter in "שمДक李ก😀":
        typeface = typefaces.typeface_for(
            letter, typefaces.script_of(letter), letter == "😀", theme.BODY.font
        )
        if typeface is None or typeface.has_colour != (letter == "😀"):
            unavailable(f"no font here has {letter}")


def as_seen(text):
    """The clusters from left to right."""
    spans = sorted(lettering.spans(text, *FACE), key=lambda span: span.from_x + span.to_x)
    return direction.unmarked("".join(text[span.start : span.end] for span in spans))


def glyphs(text, font=theme.BODY.font):
    return [glyph.number for run in shaped(text, font, 16) for glyph in run.glyphs]


def hebrew(text):
    """Capitals stand for Hebrew letters, so that this file shows the order that is meant."""
    return text.translate({ord("A") + at: 0x5D0 + at for at in range(26)})


@pytest.mark.parametrize(
    ("written", "seen"),
    [
        ("ABC", "CBA"),
        ("ABC DE wins by 12.", "ED CBA wins by 12."),
        ("ABC: 12, DE: 7 and bob", "CBA: 12, ED: 7 and bob"),
        ("AB CD and EF GH", "DC BA and HG FE"),
        ("part 3: ABC (4 dice)", "part 3: CBA (4 dice)"),
        ("\u202eAB wins 12", "\u202eBA wins 12"),
        ("\u2067AB wins 12", "\u2067BA wins 12"),
        ("AB 123 CD!", "!DC 123 BA"),
        ("AB CD EF GH bob (IJ) KL MN.", ".NM LK )JI( bob HG FE DC BA"),
        (direction.RIGHT_TO_LEFT + "bob AB.", ".BA bob"),
        (direction.LEFT_TO_RIGHT + "so AB, CD.", "so DC ,BA."),
    ],
)
def test_the_order_on_the_screen(fonts, written, seen):
    assert as_seen(hebrew(written)) == hebrew(seen)


def test_the_ink_is_in_that_order_too(fonts):
    ink = np.asarray(lettering.ink("לווו", theme.BODY, 3.0)) > 128
    highest = np.flatnonzero(ink[np.flatnonzero(ink.any(axis=1))[0]])
    assert highest.min() > ink.shape[1] / 2  # Only the first letter is tall.


def test_brackets_are_mirrored_and_arabic_letters_join(fonts):
    assert glyphs("א(")[0] == typefaces.own(theme.BODY.font).font(False).get_nominal_glyph(ord(")"))
    assert len({*glyphs("ههه"), *glyphs("ه")}) == 4


def test_a_hindi_vowel_sign_goes_before_its_letter_whatever_was_drawn_first(fonts):
    lettering.ink("Дмитрий", *FACE)
    (letter,), (sign, after) = glyphs("क"), glyphs(KI)
    assert sign != 0 and after == letter


@pytest.mark.parametrize("word", ["Ωμέγα", "Nguyễn", "हिन्दी"])
def test_a_word_keeps_to_one_font_and_is_bold_in_bold(fonts, word):
    assert len(shaped(word, theme.BODY.font, 16)) == 1 and 0 not in glyphs(word)
    usual, bold = (np.sum(lettering.ink(word, style, 1.0)) for style in (theme.BODY, theme.BOLD))
    assert bold > usual * 1.1


def test_english_looks_the_same_beside_another_script(fonts):
    def inked(text):
        ink = lettering.ink(text, *FACE)
        return ink.crop(ink.getbbox())

    alone = inked("Told by")
    margin = lettering.sheet("Told by 李", *FACE).margin
    beside = lettering.ink("Told by 李", *FACE).crop((0, 0, margin + alone.width + 2, 100))
    assert beside.crop(beside.getbbox()) == alone


@pytest.mark.parametrize("emoji", ["🍎", SCIENTIST, "👍🏽", "❤\ufe0f"])
def test_an_emoji_is_one_picture_in_its_own_colours(fonts, emoji):
    assert lettering.width(emoji, *FACE) < 1.5 * theme.BODY.size
    assert lettering.ink(emoji, *FACE).getbbox() is None
    pixels = np.asarray(lettering.colours(emoji, *FACE)).astype(int)
    assert np.ptp(pixels[pixels[..., 3] > 200][:, :3], axis=1).max() > 60


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("他说：「你好。」", ["他", "说：", "「你", "好。」"]),
        ("ちょっと", ["ちょっ", "と"]),
        ("แมวกินปลา", ["แมว", "กิน", "ปลา"]),
        ("Player 3 has 2 dice.", ["Player 3 ", "has ", "2 ", "dice."]),
        ("well-known words", ["well-known ", "words"]),
    ],
)
def test_where_lines_may_break(text, words):
    assert [text[start:end] for start, end in pairwise((0, *segments.word_ends(text)))] == words


def test_each_line_of_a_paragraph_runs_the_way_that_the_whole_does(fonts):
    story = hebrew("AB CD EF GH IJ KL MN OP abcdefghij, QR.")
    *_, last = lettering.lines(story, *FACE, lettering.width(hebrew("abcdefghij, QR."), *FACE) + 2)
    assert as_seen(last) == hebrew(".RQ ,abcdefghij")


@repeatable
@given(texts, st.integers(30, 200))
def test_wrapping_and_shortening_fit_and_cut_no_cluster(text, room):
    lines, whole = lettering.wrapped(text, *FACE, room), set(segments.boundaries(text))
    assert "".join(text[start:end] for start, end in lines) == text.replace("\n", "")
    for start, end in lines:
        assert {start, end} <= whole
        assert lettering.width(text[start:end].rstrip(), *FACE) <= room + 4 or not whole & {
            *range(start + 1, end)
        }
    short = lettering.shortened(text, *FACE, room)
    assert len(short.removesuffix("…")) in whole and lettering.width(short, *FACE) <= room


@repeatable
@given(
    st.text(st.characters() | st.sampled_from("\ud800\0\u202e\u2067\u2069\u200d\u0301\u2029א "), max_size=12)
)
def test_any_text_at_all_is_drawn(text):
    for line in (text, *lettering.lines(text, *FACE, 50)):
        assert lettering.ink(line, *FACE).size == lettering.sheet(line, *FACE).size
        assert sum(span.end - span.start for span in lettering.spans(line, *FACE)) == len(line)


@pytest.mark.parametrize("cluster", [SCIENTIST, FLAG, KI, WATER, "q\u0323\u0307"])
def test_keys_take_a_cluster_as_one_letter(cluster):
    def after(keys):
        buffer = TextBuffer(cluster * 3)
        for key in keys.split():
            buffer.press(key, Clipboard())
        buffer.insert("|")
        return buffer.text.replace(cluster, "o")

    assert [after(keys) for keys in ("backspace", "home delete", "left", "home right shift+right")] == [
        "oo|",
        "|oo",
        "oo|o",
        "o|o",
    ]


def test_a_limit_does_not_cut_a_cluster():
    buffer = TextBuffer("ab", limit=7)
    buffer.insert(SCIENTIST * 2)
    assert (buffer.text, buffer.overflowed) == ("ab" + SCIENTIST, True)


def test_arrows_go_the_way_they_point_in_hebrew():
    buffer = TextBuffer(hebrew("AB CD"))
    for key, caret in (("right", 4), ("ctrl+right", 3), ("left", 4), ("backspace", 3), ("home", 0)):
        buffer.press(key, Clipboard())
        assert buffer.caret == caret


@repeatable
@given(st.lists(texts | st.sampled_from(["left", "right", "up", "down", "end", "backspace", "delete"])))
def test_the_caret_never_lands_inside_a_cluster(steps):
    buffer = TextBuffer(limit=40, multiline=True)
    for step in steps:
        buffer.press(step, Clipboard()) if step.isalpha() and step.isascii() else buffer.insert(step)
        buffer.lines = lettering.wrapped(buffer.text, *FACE, 60)
        assert buffer.caret in segments.boundaries(buffer.text) and len(buffer.text) <= 40


def field_line(text):
    return FieldLine(TextBuffer(text), 0, Rect(100, 0, 300, 22), *FACE)


@pytest.mark.parametrize("text", ["plain", "שלום עולם ", "السلام", "किताब", f"a{SCIENTIST}李{FLAG}"])
def test_a_click_on_the_caret_leaves_it_there(fonts, text):
    line, places = field_line(text), list(segments.boundaries(text))
    carets = [line.caret_x(at) for at in places]
    assert [line.index_at(x + 0.5) for x in carets] == places
    assert carets == sorted(carets, reverse=line.from_the_right)
    assert carets[0] == pytest.approx(400 if direction.starts_from_the_right(text) else 100)


def test_a_selection_over_a_change_of_direction_is_in_two_pieces(fonts):
    line = field_line(hebrew("ab ABCD ef"))
    first, second = line.selected(1, 5)
    assert (first.x, second.x) == pytest.approx((line.caret_x(1), line.caret_x(5)))
    assert len(line.selected(0, 10)) == 1


class OneField(Dialog):
    def __init__(self, shell, text):
        super().__init__(shell)
        self.buffer = TextBuffer(text)

    def paint(self, ui):
        widgets.text_field(ui, "field", Rect(100, 100, 400, 34), self.buffer)


def test_a_field_on_the_screen_starts_on_the_right_and_shows_colour(fonts, hand):
    hand.router.to_menu()
    hand.shell.open(dialog := OneField(hand.shell, "שלום 🍎"))
    picture = np.asarray(hand.screenshot())[106:128, 110:490].astype(int)
    red = np.flatnonzero(((picture[..., 0] > 180) & (picture[..., 1] < 80)).any(axis=0))
    dark = np.flatnonzero((picture[..., :3].max(axis=2) < 110).any(axis=0))
    assert 300 < red.min() < red.max() < dark.max() - 20
    assert "שלום 🍎" in hand.words()
    hand.click_pixel(495, 117)
    assert dialog.buffer.caret == 0


PLAIN_ENGLISH = """
import sys
import knotdice.app.app
from knotdice.ui import theme
from knotdice.ui.text import lettering
from knotdice.ui.text.editing import TextBuffer

buffer = TextBuffer()
buffer.insert("Zoë’s “knot” – 2 × 3…")
for line in lettering.lines(buffer.text, theme.BODY, 1.0, 60):
    lettering.ink(line, theme.BODY, 1.0)
print(*{"bidi", "icu4py", "markdown_it", "uharfbuzz"}.intersection(sys.modules))
"""


def test_english_loads_none_of_the_libraries():
    command = [sys.executable, "-c", PLAIN_ENGLISH]
    assert subprocess.run(command, capture_output=True, check=True).stdout.strip() == b""
