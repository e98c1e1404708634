"""Minarets."""

from knotdice.core.messages import msg
from knotdice.games.card import Complexity, Genre, MenuCard, Moment

CARD = MenuCard(
    __name__,
    "minarets",
    "Minarets",
    (3, 4),
    Genre.TACTICS,
    15,
    Complexity.HIGH,
    msg("Build with both neighbours, and score the worse building."),
    pictured=Moment(players=3, seed=16, moves=18),
    starter=msg("Whoever last built something."),
)
