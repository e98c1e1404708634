"""Knot So Fast Too."""

from knotdice.core.messages import msg
from knotdice.games.card import Complexity, Genre, MenuCard, Moment

CARD = MenuCard(
    __name__,
    "fast-too",
    "Knot So Fast Too",
    (3, 4),
    Genre.RACE,
    15,
    Complexity.MEDIUM,
    msg("A league of head-to-head races, in which leaders carry more dice."),
    pictured=Moment(players=3, seed=1, moves=60),
    starter=msg("This player is in the first match."),
)
