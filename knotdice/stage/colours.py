"""A colour for each loop of a knot, on the table and on paper."""

import colorsys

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


def loop_colour(number: int) -> Colour:
    """No two are the same, however many loops there are."""
    if number < len(_FIRST):
        return _FIRST[number]
    hue = (0.22 + (number - len(_FIRST)) * 0.618034) % 1
    return (*colorsys.hsv_to_rgb(hue, (0.66, 0.42, 0.82)[number // 8 % 3], 1.0), 1.0)
