import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from knotdice.core.board import Board, Extent
from knotdice.core.design_text.characters import GLYPH_OF
from knotdice.core.errors import KnotDiceError, UnreadableError
from knotdice.core.faces import GLYPHS
from knotdice.core.notation import read_design, write_design
from knotdice.store.files import decode, load
from tests.helpers import repeatable

PLAIN = ".╷..\n╭┼─┐\n.┤..\n"
NET = {(1, 0): "╷", (0, 1): "╭", (1, 1): "┼", (2, 1): "─", (3, 1): "┐", (1, 2): "┤"}

boards = st.dictionaries(
    st.tuples(st.integers(-3, 3), st.integers(-3, 3)), st.sampled_from(GLYPHS), min_size=1, max_size=12
).map(Board)


def at_origin(board):
    extent = Extent.of(board)
    return {(x - extent.left, y - extent.top): glyph for (x, y), glyph in board.items()}


@pytest.fixture
def opened(tmp_path):
    def open_design(data):
        path = tmp_path / "knot.txt"
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
        return load(path, read_design)

    return open_design


SAVED = {
    "plain": PLAIN,
    "no last newline": PLAIN.rstrip(),
    "CRLF": PLAIN.replace("\n", "\r\n"),
    "CR": PLAIN.replace("\n", "\r"),
    "BOM": PLAIN.encode("utf-8-sig"),
    "UTF-16 LE": codecs.BOM_UTF16_LE + PLAIN.replace("\n", "\r\n").encode("utf-16-le"),
    "UTF-16 BE": codecs.BOM_UTF16_BE + PLAIN.encode("utf-16-be"),
    "UTF-32": PLAIN.encode("utf-32"),
    "spaces": PLAIN.replace(".", " "),
    "no-break spaces": PLAIN.replace(".", "\u00a0"),
    "ragged": ".╷\n╭┼─┐......\n.┤\n",
    "blank lines round it": f"\n  \n{PLAIN}\n\t\n",
    "blank lines between dotted rows": PLAIN.replace("\n", "\n\n"),
    "title": f"The net, no. 1\n{PLAIN}",
    "title in another script": f"Узел\n\n{PLAIN}",
    "underlined title": f"Net\n===\n{PLAIN}",
    "title and spaces": "My net\n\n" + PLAIN.replace(".", " "),
    "fence": f"# Net\n\nSome words.\n\n```text\n{PLAIN}```\n\nMore words.\n",
    "tilde fence": f"~~~\n{PLAIN}~~~\n",
    "unclosed fence": f"```\n{PLAIN}",
}


@pytest.mark.parametrize("how", SAVED)
def test_a_design_is_read_as_people_save_it(opened, how):
    assert opened(SAVED[how]) == NET


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "no dice"),
        ("Only a title\n...\n", "no dice"),
        ("Title\n\n╭╮\n╰x\n", r"line 4, column 2: 'x' \(U\+0078\)"),
        (".x.\n╶─╴\n", "line 1, column 2: 'x'"),
        ("╶─\t╴\n", r"line 1, column 3: '\\t'"),
        ("╶╳╴\n", "line 1, column 2: '╳'"),
        ("╶╴\nthe next\n╶╴\n", "line 2, column 1: 't'.* a file holds only one"),
        ("My ┼ knot\n╶╴\n", "line 1, column 1: 'M'"),
        ("```\n╶╴\n```\n```\n╶─╴\n```\n", "line 5 holds dice outside"),
        (" ╷\n\n╶╯\n", "line 2 is blank"),
        ("╷\n \n╵\n", "line 2 is blank"),
        ("┌─┐".encode("cp437"), "byte 1 is not valid text"),
        (PLAIN.encode("utf-16-le"), "UTF-16 with no byte-order mark"),
        (PLAIN.encode("utf-16")[:-1], "not valid text"),
    ],
)
def test_a_doubtful_design_is_refused_with_the_file_and_the_cause(opened, data, cause):
    with pytest.raises(UnreadableError, match=f"knot.txt: .*{cause}"):
        opened(data)


def test_the_limit_on_dice(opened):
    full = ("┼" * 100 + "\n") * 100
    assert len(opened(full)) == 10_000
    with pytest.raises(UnreadableError, match="10,001 dice, and the limit is 10,000"):
        opened(full + "┼")


def test_the_limit_on_size(opened):
    with pytest.raises(UnreadableError, match="limit of 20 MB"):
        opened(b"." * 20_000_001)


def test_a_missing_file_or_a_folder_is_named(tmp_path):
    for path in (tmp_path / "nothing.txt", tmp_path):
        with pytest.raises(UnreadableError, match=f"cannot read .*{path.name}: "):
            load(path, read_design)


def test_writing():
    assert write_design(Board(NET)) == PLAIN


@repeatable
@given(boards, st.sampled_from(["\n", "\r\n"]), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_round_trip(board, newline, encoding):
    assert read_design(decode(write_design(board).replace("\n", newline).encode(encoding))) == at_origin(
        board
    )


@repeatable
@given(boards)
def test_spaces_for_dots_are_never_misread(board):
    text = write_design(board).replace(".", " ")
    if any(row.isspace() for row in text.splitlines()):
        with pytest.raises(UnreadableError, match="is blank"):
            read_design(text)
    else:
        assert read_design(text) == at_origin(board)


@repeatable
@given(
    st.lists(st.sampled_from([*"┼╶.  \n\n\r\t#x\ufeff\u2028", "```", "Title"]) | st.characters()).map("".join)
)
def test_mangled_text_gives_all_of_its_dice_or_a_refusal(text):
    try:
        board = read_design(text)
    except KnotDiceError as error:
        assert len(str(error).splitlines()) == 1
    else:
        assert list(board.values()) == [GLYPH_OF[each] for each in text if each in GLYPH_OF]


@repeatable
@given(st.sampled_from(["utf-8", "utf-16"]), st.integers(0, 40), st.integers(0, 4), st.binary(max_size=4))
def test_mangled_bytes_give_a_design_or_a_refusal(encoding, at, cut, junk):
    data = PLAIN.encode(encoding)
    try:
        board = read_design(decode(data[:at] + junk + data[at + cut :]))
    except KnotDiceError as error:
        assert len(str(error).splitlines()) == 1
    else:
        assert set(board.values()) <= set(GLYPHS)
