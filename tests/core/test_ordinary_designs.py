"""Designs as people type, paste and export them. Each file in tests/inputs stands for a kind."""

import csv
import io
import re
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from knotdice.core.board import Board
from knotdice.core.errors import UnreadableError
from knotdice.core.faces import GLYPHS
from knotdice.core.notation import read_design, to_rows
from knotdice.store.files import load
from tests.helpers import repeatable

INPUTS = Path(__file__).parents[1] / "inputs"
KNOT = ["╭┬╴", "╰╯."]
TEXT = "╭┬╴\n╰╯.\n"

designs = st.dictionaries(
    st.tuples(st.integers(0, 4), st.integers(0, 3)), st.sampled_from(GLYPHS), min_size=1, max_size=12
).map(lambda glyphs: to_rows(Board(glyphs)))
margins = st.sampled_from(["", "\t", "\t\t", "  ", "> ", ">> ", "// ", "//", "# ", " * ", "-- ", "; ", "% "])


def read(text):
    warnings = []
    return to_rows(read_design(text, warnings.append)), list(map(str, warnings))


@pytest.mark.parametrize(
    "name",
    [
        "underlined-title.txt",
        "note-below.txt",
        "short-title.txt",
        "tab-indent.txt",
        "quoted.txt",
        "middle-dot.txt",
        "spreadsheet.csv",
    ],
)
def test_the_sample_is_the_knot(name):
    assert load(INPUTS / name, read) == (KNOT, [])


def test_heavy_corners_are_sharp():
    assert load(INPUTS / "heavy.txt", read) == (["┌┬╴", "└┘."], [])


THE_KNOT = [
    "Ring\n════\n" + TEXT,
    "結\n───\n\n" + TEXT,
    "────\nRing\n────\n" + TEXT,
    "~~~~\nRing\n~~~~\n" + TEXT,
    "── A ring ──\n" + TEXT,
    "═══ A ring ═══\n" + TEXT,
    "Ring\n────\n```\n" + TEXT + "```\n",
    "> Ring\n> ────\n>\n> ╭┬╴\n> ╰╯.\n>\n> Nice.",
    "1. ╭┬╴\n2. ╰╯.",
    "> ```\n> ╭┬╴\n> ╰╯.\n> ```",
    "REM Ring\nREM ────\nREM ╭┬╴\nREM ╰╯.",
    TEXT + "\n──────\nBy Una",
    TEXT + "\nNotes\n─────\nIt rained.",
    TEXT + "-- Una",
    TEXT + '(c) 2020, me; all "mine"',
    *(f"{title}\n{TEXT}" for title in ("A", "7", "1.", "№ 3", "🪢", "J.S.", "***", "<pre>")),
    "/*\n * ╭┬╴\n * ╰╯.\n */",
    "/* ╭┬╴ */\n/* ╰╯. */",
    "`╭┬╴`\n`╰╯.`",
    "|╭┬╴\n|╰╯.",
    "     9\t╭┬╴\n    10\t╰╯.",
    "╭┬╴\v╰╯.",
    "\u200e╭\u200b┬╴\n\ufeff╰╯.",
    "sep=!\n╭!┬!╴\n╰!╯!",
    "Ring,,\n,,\nA,B,C\n╭, ┬, ╴\n╰, ╯, .\n,,\nBy Una,,",
    ",0,1,2\n0,╭,┬,╴\n1,╰,╯,",
    '"╭" "┬" "╴"\n"╰" "╯" ""',
    '"╭┬╴",,\n"╰╯.",,',
    "| a | b | c |\n|---|---|---|\n| ╭ | ┬ | ╴ |\n| ╰ | ╯ |   |",
    "| ╭ | ┬ | ╴ |\n|:-:|:-:|:-:|\n| ╰ | ╯ |   |",
    "╭|┬|╴\n╰|╯",
    "> ╭;┬;╴\n> ╰;╯;",
]


@pytest.mark.parametrize("text", THE_KNOT, ids=range(len(THE_KNOT)))
def test_others_of_the_same_kinds_are_the_knot(text):
    assert read(text) == (KNOT, [])


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("╒╤╕\n╞╪╡\n╙╨╜", ["┌┬┐", "├┼┤", "└┴┘"]),
        ("╺┄┅╌═╼╾╸\n╻┆┋╏║╽╿╹", ["╶──────╴", "╷││││││╵"]),
        ("┍┭┒\n┞╃┪\n┕┺┚", ["┌┬┐", "├┼┤", "└┴┘"]),
        ("╷…╷", ["╷...╷"]),
        ("╷\t\t\n\t\t\n╵\t\t", ["╷", ".", "╵"]),
        (";  ╷\n; ╶╯", [".╷", "╶╯"]),
        ("Title\n\n───", ["───"]),
        ("───\nA note", ["───"]),
        ("```text\n───\n```", ["───"]),
        ("Title\n.───\n╷...", [".───", "╷..."]),
        ("Title\n──\n╷.", ["──", "╷."]),
    ],
)
def test_what_is_read(text, rows):
    assert read(text) == (rows, [])


def test_every_box_drawing_line_but_the_diagonals_is_a_die():
    for character in map(chr, range(0x2500, 0x2580)):
        if "DIAGONAL" not in unicodedata.name(character):
            assert read(character)[0][0] in GLYPHS


@pytest.mark.parametrize(
    ("text", "rows", "warning"),
    [
        ((INPUTS / "spaced.txt").read_text(encoding="utf-8"), ["╭.┬.╴", "╰.╯.."], "3 designs.* one knot"),
        (". ╷ .\n╶ ┴ ╴", ["..╷..", "╶.┴.╴"], "without the spaces"),
        ("╭  ╮\n╰  ╯", ["╭..╮", "╰..╯"], "without the spaces"),
        ("╭┬ ╴\n╰╯", ["╭┬.╴", "╰╯.."], "without the spaces"),
        ("Ring\n\n────\n" + TEXT, ["────", "╭┬╴.", "╰╯.."], "line 3 is read as 4 dice"),
        (TEXT + "───\nBy Una", [*KNOT, "───"], "line 3 is read as 3 dice"),
        ("┏┓ top\n╰╯", ["╰╯"], "line 1 has box-drawing lines"),
    ],
)
def test_a_doubt_is_read_as_written_with_a_warning(text, rows, warning):
    read_rows, (given_warning,) = read(text)
    assert read_rows == rows
    assert re.search(warning, given_warning)


@pytest.mark.parametrize("text", ["╭╮ ╭╮\n╰╯ ╰╯", "╶╴ ╶╴", "╭─╮\n│ │\n╰─╯", "╭.╮\n╰.╯", "╷ ╷\n╵ ╵"])
def test_spaces_that_are_meant_give_no_warning(text):
    assert read(text)[1] == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ((INPUTS / "ascii.txt").read_text(encoding="utf-8"), "ASCII.* use ─ for -, │ for \\|.*╰╭╮╯"),
        ("Ring\n/--\\\n|  |\n\\--/", "line 3 .*ASCII"),
        ("╭-╮\n╰-╯", "line 1, column 2: '-'.*ASCII"),
        ("╶|╴", "line 1, column 2"),
        ("╷\n|\n╵", "line 2, column 1"),
        ("+-+\n╰─╯", "line 1, column 1"),
        ("╭╮\nLJ", "line 2, column 1: 'L'"),
        ("x\n╵", "line 1, column 1: 'x'"),
        ("╶─╴\n..x", "line 2, column 3: 'x'"),
        ("x╭╮\nx╰╯", "line 1, column 1: 'x'"),
        ("|─╮\n|─╯", "line 1, column 1"),
        ("> ╭╮\n╰╯", "line 1, column 1: '>'"),
        ("> ╭╮\n> ╰x", "line 2, column 4: 'x'"),
        ("╭┬╴ the tail\n╰╯.", "line 1, column 5: 't'"),
        ("╭,┬,╴\n╰,╯x,", "line 2, cell 2: '╯x'"),
        (",x,\n╶,┴,╴", "line 1, .*'x'"),
        ("Title\n─────", "line 2 is taken as the title's underline"),
        (">  ╷\n>\n> ╶╯", "line 2 is blank"),
    ],
)
def test_what_may_be_a_slip_is_refused_with_its_place(text, cause):
    with pytest.raises(UnreadableError, match=cause):
        read_design(text)


@repeatable
@given(
    designs,
    margins,
    st.sampled_from([[], ["Ring", "────"], ["結", ""], ["My ring, no. 2", "═══", ""]]),
    st.sampled_from([[], ["Tied on a wet Sunday."], ["", "終"]]),
    st.sampled_from(".·•・"),
)
def test_any_design_survives_any_dress(rows, margin, above, below, dot):
    lines = [*above, *(row.replace(".", dot) for row in rows), *below]
    assert read("".join(f"{margin}{line}\n" for line in lines))[0] == rows


@repeatable
@given(designs, st.sampled_from(",;\t"), st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]), st.booleans())
def test_any_design_survives_a_spreadsheet(rows, separator, quoting, has_title):
    file = io.StringIO()
    cells = [[glyph.strip(".") for glyph in row] for row in rows]
    title = [["Ring; mine, all mine"] + [""] * (len(rows[0]) - 1), [""] * len(rows[0])] if has_title else []
    csv.writer(file, delimiter=separator, quoting=quoting).writerows(title + cells)
    assert read(file.getvalue())[0] == rows


@repeatable
@given(designs, st.data(), st.sampled_from("xo0+-|?"))
def test_a_mistyped_die_beside_others_is_never_passed_over(rows, data, slip):
    y = data.draw(st.integers(0, len(rows) - 1))
    rows[y] = f"╶{rows[y]}{slip}╴"
    with pytest.raises(UnreadableError, match=f"line {y + 1}, column"):
        read_design("\n".join(rows))
