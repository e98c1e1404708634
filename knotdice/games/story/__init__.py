"""Knot the Whole Story."""

from knotdice.core.messages import msg
from knotdice.games.card import Complexity, Genre, MenuCard, Moment

CARD = MenuCard(
    __name__,
    "story",
    "Knot the Whole Story",
    (2, 3, 4),
    Genre.STORY,
    25,
    Complexity.MEDIUM,
    msg("Tell one tale together, with a twist for every die."),
    pictured=Moment(players=2, seed=2, moves=16),
    has_computers=False,
)
