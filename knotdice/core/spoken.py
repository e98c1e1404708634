"""Dice and places, as they are spoken. Directions are those of the table before the camera is turned."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from knotdice.core.board import Board, Cell, beside
from knotdice.core.faces import FACE_OF, OPEN_SIDES, SIDES, Glyph, Side
from knotdice.core.messages import Message, Text, all_of, msg, msg_in, msg_n
from knotdice.core.nouns import face_name
from knotdice.core.words import with_semicolons

_WAYS = {
    Side.N: msg_in("a side of a die", "up"),
    Side.E: msg_in("a side of a die", "right"),
    Side.S: msg_in("a side of a die", "down"),
    Side.W: msg_in("a side of a die", "left"),
}


class Aiming(NamedTuple):
    """What a tool has picked, and where it is aimed. Any part may be missing."""

    what: Text = ""
    glyph: Glyph = ""
    cell: Cell | None = None
    board: int = 0


def directions(sides: Iterable[Side]) -> Text:
    return all_of(_WAYS[side] for side in sorted(sides))


def turned_face(glyph: Glyph) -> Message:
    face, sides = face_name(FACE_OF[glyph]), OPEN_SIDES[glyph]
    # For translators: as in "branch, open up, right and down".
    return (
        face if len(sides) == len(SIDES) else msg("{face}, open {sides}", face=face, sides=directions(sides))
    )


def from_the_centre(cell: Cell) -> Message:
    """The centre is where the first die goes, so no place changes its name as a design grows."""
    x, y = cell
    across = (
        msg_n("{count} right", "{count} right", x) if x > 0 else msg_n("{count} left", "{count} left", -x)
    )
    down = msg_n("{count} down", "{count} down", y) if y > 0 else msg_n("{count} up", "{count} up", -y)
    if x and y:
        # For translators: a place on the table, as in "2 right, 1 up".
        return msg("{across}, {down}", across=across, down=down)
    return across if x else down if y else msg_in("a place on the table", "centre")


def in_a_grid(cell: Cell, columns: int, rows: int) -> Message:
    """A cell of a grid that starts at 0, 0, or one from which a die is pushed into it."""
    column, row = cell[0] + 1, cell[1] + 1
    if column < 1:
        return msg("left of row {row}", row=row)
    if column > columns:
        return msg("right of row {row}", row=row)
    if row < 1:
        return msg("above column {column}", column=column)
    if row > rows:
        return msg("below column {column}", column=column)
    return msg("row {row}, column {column}", row=row, column=column)


def die_at(glyph: Glyph, place: Text) -> Message:
    # For translators: as in "2 right, 1 up: chain, open up and down."
    return msg("{place}: {die}.", place=place, die=turned_face(glyph))


def token_at(name: str, place: Text) -> Message:
    return msg("The token of {name}: {place}.", name=name, place=place)


def board_in_words(board: Board, place: Callable[[Cell], Text], has_ends: bool) -> list[Text]:
    """The spaces that open ends lead to, since the next move needs those, and then each die, row by row."""
    lines: list[Text] = []
    spaces = {beside(*end) for end in board.open_ends} if has_ends else set()
    for cell in sorted(spaces, key=_by_rows):
        ways = {side for side in SIDES if board.is_open(beside(cell, side), side.opposite)}
        at, sides = place(cell), directions(ways)
        lines.append(msg("{place}: a space for a die that is open {sides}.", place=at, sides=sides))
    return [*lines, *(die_at(board[cell], place(cell)) for cell in sorted(board, key=_by_rows))]


def _by_rows(cell: Cell) -> Cell:
    return (cell[1], cell[0])


def holding(holder: Text, dice: list[Text]) -> Message:
    if not dice:
        return msg("{holder}: no dice.", holder=holder)
    return msg("{holder}: {dice}.", holder=holder, dice=with_semicolons(dice))
