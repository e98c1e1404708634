"""Kells."""

from knotdice.core.messages import msg
from knotdice.games.card import Complexity, Genre, MenuCard, Moment

CARD = MenuCard(
    __name__,
    "kells",
    "Kells",
    (1, 2, 3, 4),
    Genre.TEAM,
    15,
    Complexity.LOW,
    msg("Close one compact knot together, and waste hardly a die."),
    pictured=Moment(players=2, seed=3, moves=99),
    first_for=(1, 2),
    starter=msg("Whoever last drew a picture."),
    weekly=msg("The week's Kells"),
)
