"""A colour for each loop of a knot, on the table and on paper."""

import colorsys
from collections.abc import Iterable, Sequence

from knotdice.core.strands import CellT, Strand
from knotdice.stage.layout import Colour

# None is white, which is for the strand under the pointer, or red, which is for clashes.
_FIRST: tuple[Colour, ...] = (
    (1.0, 0.79, 0.27, 1.0),
    (0.4, 0.7, 1.0, 1.0),
    (1.0, 0.5, 0.5, 1.0),
    (0.8, 0.58, 1.0, 1.0),
    (0.42, 0.96, 0.88, 1.0),
    (1.0, 0.56, 0.18, 1.0),
)


def loop_colour(number: int, chosen: Sequence[str] = ()) -> Colour:
    """No two are the same, however many loops there are. Chosen colours are used over again."""
    if chosen:
        return from_hex(chosen[number % len(chosen)])
    if number < len(_FIRST):
        return _FIRST[number]
    hue = (0.22 + (number - len(_FIRST)) * 0.618034) % 1
    return (*colorsys.hsv_to_rgb(hue, (0.66, 0.42, 0.82)[number // 8 % 3], 1.0), 1.0)


def coloured_loops(
    strands: Iterable[Strand[CellT]], chosen: Sequence[str] = ()
) -> list[tuple[Strand[CellT], Colour]]:
    """Which loop has which colour, wherever it is shown. The longest comes first.

    It takes all the strands or loops of a board or a solid, in the order in which they are found.
    """
    loops = sorted((each for each in strands if each.is_loop), key=lambda loop: -len(loop.pieces))
    return [(loop, loop_colour(number, chosen)) for number, loop in enumerate(loops)]


def as_bytes(colour: Colour) -> tuple[int, int, int]:
    red, green, blue = (round(255 * each) for each in colour[:3])
    return (red, green, blue)


def as_hex(colour: Colour) -> str:
    return "#" + bytes(as_bytes(colour)).hex()


def from_hex(text: str) -> Colour:
    red, green, blue = bytes.fromhex(text[1:])
    return (red / 255, green / 255, blue / 255, 1.0)
