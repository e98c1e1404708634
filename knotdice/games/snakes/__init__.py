"""Snakes."""

from knotdice.core.messages import msg
from knotdice.games.card import Complexity, Genre, MenuCard, Moment

CARD = MenuCard(
    __name__,
    "snakes",
    "Snakes",
    (2, 3, 4),
    Genre.LUCK,
    10,
    Complexity.LOW,
    msg("Crawl on or play safe? The farthest snake wins."),
    pictured=Moment(players=2, seed=1, moves=12),
    first_for=(3, 4),
    starter=None,
)
