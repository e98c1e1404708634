"""Osbox."""

from knotdice.core.messages import msg
from knotdice.games.card import Complexity, Genre, MenuCard, Moment

CARD = MenuCard(
    __name__,
    "osbox",
    "Osbox",
    (2,),
    Genre.DUEL,
    30,
    Complexity.MEDIUM,
    msg("No luck at all: push in any face, and close knots to score."),
    pictured=Moment(players=2, seed=1, moves=12),
)
