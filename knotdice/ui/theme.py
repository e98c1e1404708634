"""Vellum, ink and one gold accent."""

from functools import lru_cache
from typing import NamedTuple

from knotdice.engine.match import COLOURS, Player, colours_of
from knotdice.stage.layout import Colour

INK: Colour = (0.16, 0.11, 0.07, 1.0)
SOFT_INK: Colour = (0.39, 0.3, 0.2, 1.0)
VELLUM: Colour = (0.95, 0.9, 0.78, 1.0)
PAPER: Colour = (0.99, 0.97, 0.9, 1.0)
GOLD: Colour = (1.0, 0.79, 0.27, 1.0)
DEEP_GOLD: Colour = (0.62, 0.43, 0.08, 1.0)
GREEN: Colour = (0.05, 0.31, 0.19, 1.0)
RED: Colour = (0.64, 0.11, 0.08, 1.0)
BRIGHT_RED: Colour = (1.0, 0.24, 0.17, 1.0)
SLATE: Colour = (0.2, 0.22, 0.26, 1.0)
NIGHT: Colour = (0.08, 0.05, 0.03, 1.0)
WHITE: Colour = (1.0, 1.0, 1.0, 1.0)
MEDALS: tuple[Colour, ...] = (GOLD, (0.8, 0.82, 0.85, 1.0), (0.82, 0.55, 0.33, 1.0))  # From first place.


class SeatLook(NamedTuple):
    """A seat's colours and shape. `paint` is the wooden token's, and `glow` lights things on the table."""

    paint: Colour
    glow: Colour
    emblem: str


SEATS = (
    SeatLook((0.96, 0.76, 0.12, 1.0), (1.0, 0.84, 0.2, 1.0), "disc"),
    SeatLook((0.14, 0.36, 0.82, 1.0), (0.4, 0.68, 1.0, 1.0), "triangle"),
    SeatLook((0.96, 0.94, 0.89, 1.0), (1.0, 1.0, 0.97, 1.0), "square"),
    SeatLook((0.13, 0.12, 0.14, 1.0), (0.1, 0.1, 0.12, 1.0), "diamond"),
    SeatLook((0.78, 0.18, 0.14, 1.0), (1.0, 0.64, 0.64, 1.0), "star"),
    SeatLook((0.1, 0.68, 0.68, 1.0), (0.35, 0.95, 0.92, 1.0), "plus"),
)
LOOKS = dict(zip(COLOURS, SEATS, strict=True))


def keyline(colour: Colour) -> Colour:
    """What edges a mark of this colour, or writes on it."""
    red, green, blue, _ = colour
    return NIGHT if 0.3 * red + 0.6 * green + 0.1 * blue > 0.42 else PAPER


@lru_cache(maxsize=16)
def looks_of(players: tuple[Player, ...]) -> tuple[SeatLook, ...]:
    """In place of `SEATS`, wherever a colour stands for one of these players."""
    return tuple(LOOKS[colour] for colour in colours_of(players))


class Style(NamedTuple):
    """A font, with its size and its line's height."""

    font: str
    size: int
    line: int


_PLAIN, _BOLD, _UNCIAL = "AtkinsonHyperlegible-Regular", "AtkinsonHyperlegible-Bold", "UncialAntiqua-Regular"
SMALL, SMALL_BOLD = Style(_PLAIN, 14, 19), Style(_BOLD, 14, 19)
BODY, BOLD = Style(_PLAIN, 16, 22), Style(_BOLD, 16, 22)
SUBHEAD, HEADING, TITLE = Style(_UNCIAL, 19, 27), Style(_UNCIAL, 24, 32), Style(_UNCIAL, 42, 52)
SCORE = Style(_BOLD, 48, 54)

# Screens are laid out for any size from the first up. A window beyond the second is scaled, not filled.
SMALLEST_SCREEN = (850, 480)
USUAL_SCREEN = (1280, 720)
