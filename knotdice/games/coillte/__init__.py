"""Tri na Coillte."""

from knotdice.core.messages import msg
from knotdice.games.card import Complexity, Genre, MenuCard, Moment

CARD = MenuCard(
    __name__,
    "coillte",
    "Tri na Coillte",
    (2,),
    Genre.DUEL,
    10,
    Complexity.MEDIUM,
    msg("Shift the forest's paths, and catch the other token."),
    pictured=Moment(players=2, seed=1, moves=7),
    starter=msg("The other player chooses the corners."),
)
