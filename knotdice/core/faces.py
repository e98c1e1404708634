"""The six faces and their 19 turns. A turned face is its glyph in the text notation."""

from enum import IntEnum, StrEnum
from typing import TypeAlias

Glyph: TypeAlias = str


class Side(IntEnum):
    """A side of a face, in clockwise order. In a wall, north is up."""

    N = 0
    E = 1
    S = 2
    W = 3

    def turned(self, quarters: int) -> "Side":
        return SIDES[(self + quarters) % 4]

    @property
    def opposite(self) -> "Side":
        return SIDES[self ^ 2]


SIDES = tuple(Side)


class Face(StrEnum):
    """One of the six designs on a die, however it is turned."""

    END_CAP = "end-cap"
    CHAIN = "chain"
    ROUNDED = "rounded"
    SHARP = "sharp"
    BRANCH = "branch"
    CROSSING = "crossing"


# Each glyph is the one before it turned a quarter clockwise.
TURNS: dict[Face, tuple[Glyph, ...]] = {
    Face.END_CAP: tuple("╵╶╷╴"),
    Face.CHAIN: tuple("│─"),
    Face.ROUNDED: tuple("╰╭╮╯"),
    Face.SHARP: tuple("└┌┐┘"),
    Face.BRANCH: tuple("├┬┤┴"),
    Face.CROSSING: tuple("┼"),
}
_OPEN_IN_FIRST_TURN = {
    Face.END_CAP: "N",
    Face.CHAIN: "NS",
    Face.ROUNDED: "NE",
    Face.SHARP: "NE",
    Face.BRANCH: "NES",
    Face.CROSSING: "NESW",
}

FACE_OF: dict[Glyph, Face] = {glyph: face for face, glyphs in TURNS.items() for glyph in glyphs}
GLYPHS = tuple(FACE_OF)
OPEN_SIDES: dict[Glyph, frozenset[Side]] = {
    glyph: frozenset(Side[name].turned(quarters) for name in _OPEN_IN_FIRST_TURN[face])
    for face, glyphs in TURNS.items()
    for quarters, glyph in enumerate(glyphs)
}
# The same as bits, for code that has to be quick: a side's bit is 1 << side.
OPEN_BITS: dict[Glyph, int] = {glyph: sum(1 << side for side in OPEN_SIDES[glyph]) for glyph in GLYPHS}


def turns_of(glyph: Glyph) -> tuple[Glyph, ...]:
    """Every way in which this face can be turned."""
    return TURNS[FACE_OF[glyph]]


def turned(glyph: Glyph, quarters: int = 1) -> Glyph:
    """The glyph after so many quarter turns clockwise."""
    turns = turns_of(glyph)
    return turns[(turns.index(glyph) + quarters) % len(turns)]
