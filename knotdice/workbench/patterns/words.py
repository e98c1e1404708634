"""A word as a knot, in capitals that are five dice high."""

import unicodedata

from knotdice.core.board import Board, Cell
from knotdice.core.errors import KnotDiceError
from knotdice.core.faces import OPEN_SIDES, Face, Glyph, Side
from knotdice.core.messages import msg
from knotdice.core.notation import from_rows
from knotdice.core.words import quoted
from knotdice.workbench.shaping import glyph_with, plait

# Each is a complete design, in rows from the top.
LETTERS = {
    "A": "╭─╮ │.│ ├─┤ │.│ ╵.╵",
    "B": "┌─╮. │.│. ├─┴╮ │..│ └──╯",
    "C": "╭─╴ │.. │.. │.. ╰─╴",
    "D": "┌─╮. │.╰╮ │..│ │.╭╯ └─╯.",
    "E": "┌─╴ │.. ├╴. │.. └─╴",
    "F": "┌─╴ │.. ├╴. │.. ╵..",
    "G": "╭──╴ │... │.╶┐ │..│ ╰──╯",
    "H": "╷.╷ │.│ ├─┤ │.│ ╵.╵",
    "I": "╶┬╴ .│. .│. .│. ╶┴╴",
    "J": "..╷ ..│ ..│ ╷.│ ╰─╯",
    "K": "╷..╷ │.╭╯ ├─┤. │.╰╮ ╵..╵",
    "L": "╷.. │.. │.. │.. └─╴",
    "M": "╭─┬─╮ │.│.│ │.╵.│ │...│ ╵...╵",
    "N": "┌╮..╷ │╰╮.│ │.│.│ │.╰╮│ ╵..╰┘",
    "O": "╭─╮ │.│ │.│ │.│ ╰─╯",
    "P": "┌─╮ │.│ ├─╯ │.. ╵..",
    "Q": "╭─╮. │.│. │.│. │.│. ╰─┴╴",
    "R": "┌──╮ │..│ ├─┬╯ │.╰╮ ╵..╵",
    "S": "╭─╴ │.. ╰─╮ ..│ ╶─╯",
    "T": "╶┬╴ .│. .│. .│. .╵.",
    "U": "╷.╷ │.│ │.│ │.│ ╰─╯",
    "V": "╷...╷ │...│ ╰╮.╭╯ .│.│. .╰─╯.",
    "W": "╷...╷ │...│ │.╷.│ │.│.│ ╰─┴─╯",
    "X": "╷...╷ ╰╮.╭╯ .├─┤. ╭╯.╰╮ ╵...╵",
    "Y": "╷.╷ │.│ ╰┬╯ .│. .╵.",
    "Z": "╶──┐ ..╭╯ .╭╯. ╭╯.. └──╴",
    "0": "┌─┐ │.│ │.│ │.│ └─┘",
    "1": "╶┐. .│. .│. .│. ╶┴╴",
    "2": "╶─╮ ..│ ╭─╯ │.. └─╴",
    "3": "╶─╮ ..│ .╶┤ ..│ ╶─╯",
    "4": "╷.╷ │.│ └─┤ ..│ ..╵",
    "5": "┌─╴ │.. └─╮ ..│ ╶─╯",
    "6": "╭─╴ │.. ├─╮ │.│ ╰─╯",
    "7": "╶─┐ ..│ .╭╯ .│. .╵.",
    "8": "╭─╮ │.│ ├─┤ │.│ ╰─╯",
    "9": "╭─╮ │.│ ╰─┤ ..│ ╶─╯",
    "♥": "╭╮.╭╮ ├┼┬┼┤ ╰┼┼┼╯ .╰┼╯. ..╵..",
}
_HEIGHT, _SPACE = 5, 2
# What Unicode does not take apart by itself. A dash is a space, and a mark too small for a die is left out.
_SPELLINGS = str.maketrans(
    {"Æ": "AE", "Œ": "OE", "Ø": "O", "Ł": "L", "Đ": "D", "Ð": "D", "Þ": "TH", "ẞ": "SS", "❤": "♥"}
    | dict.fromkeys("-‐–—_", " ")
    | dict.fromkeys("'’‘ʼ.,", "")
)


def spelled(text: str) -> str:
    """In the letters that there are. Accents are left off."""
    plain = (
        each for each in unicodedata.normalize("NFKD", text) if unicodedata.category(each) not in ("Mn", "Cf")
    )
    letters = " ".join("".join(plain).upper().translate(_SPELLINGS).split())
    if unknown := next((each for each in letters if each not in LETTERS and each != " "), None):
        raise KnotDiceError(
            msg(
                "There is no knot for {letter}. There are the letters A to Z, the digits and ♥.",
                letter=quoted(unknown),
            )
        )
    return letters


def word_knot(text: str, is_on_a_line: bool) -> Board:
    """On a line, each letter is tied down to one cord that runs under them all, which makes one design."""
    glyphs: dict[Cell, Glyph] = {}
    feet, left = [], 0
    for letter in spelled(text):
        if letter == " ":
            left += _SPACE
            continue
        rows = LETTERS[letter].split()
        glyphs |= {(left + x, y): glyph for (x, y), glyph in from_rows(rows).items()}
        standing = (x for x, glyph in enumerate(rows[-1]) if glyph != ".")
        middle = 0 if letter == "V" else (len(rows[0]) - 1) / 2  # A stalk under its middle would make it a Y.
        feet.append(left + min(standing, key=lambda x: abs(x - middle)))
        left += len(rows[0]) + 1
    if is_on_a_line and feet[1:]:
        line = [(x, _HEIGHT + 1) for x in range(left - 1)]
        glyphs |= plait({*line, *((x, _HEIGHT) for x in feet)}, Face.ROUNDED)
        for x in feet:
            foot = glyphs[x, _HEIGHT - 1]
            glyphs[x, _HEIGHT - 1] = glyph_with(OPEN_SIDES[foot] | {Side.S}, Face.ROUNDED, foot)
            glyphs[x, _HEIGHT] = "│"
    return Board(glyphs)
