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
HEART = "<3"  # As any keyboard can type it.
_HEIGHT, _SPACE = 5, 2
_DROPPED = "UV"  # On a stalk these would be a Y, so they reach down to the line.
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
    letters = " ".join("".join(plain).upper().replace(HEART, "♥").translate(_SPELLINGS).split())
    if unknown := next((each for each in letters if each not in LETTERS and each != " "), None):
        raise KnotDiceError(
            msg(
                "There is no knot for {letter}. There are A to Z, the digits, and <3 for a heart.",
                letter=quoted(unknown),
            )
        )
    return letters


def word_knot(text: str, is_on_a_line: bool) -> Board:
    """On a line, each letter is tied down to one cord that runs under them all, which makes one design."""
    glyphs: dict[Cell, Glyph] = {}
    letters, feet, left = spelled(text), [], 0
    is_tied = is_on_a_line and len(letters) > 1
    for letter in letters:
        if letter == " ":
            left += _SPACE
            continue
        rows = LETTERS[letter].split()
        if is_tied and letter in _DROPPED:
            rows.insert(1, rows[1])
        glyphs |= {(left + x, y): glyph for (x, y), glyph in from_rows(rows).items()}
        standing = (x for x, glyph in enumerate(rows[-1]) if glyph != ".")
        feet.append((left + min(standing, key=lambda x: abs(2 * x + 1 - len(rows[0]))), len(rows) - 1))
        left += len(rows[0]) + 1
    if is_tied:
        stalks = [(x, _HEIGHT) for x, _ in feet]
        line = plait({*((x, _HEIGHT + 1) for x in range(left - 1)), *stalks}, Face.ROUNDED)
        glyphs = line | dict.fromkeys(stalks, "│") | glyphs
        for foot in feet:
            glyphs[foot] = glyph_with(OPEN_SIDES[glyphs[foot]] | {Side.S}, Face.ROUNDED, glyphs[foot])
    return Board(glyphs)
