"""Kells: The Abbey."""

from knotdice.core.messages import msg
from knotdice.games.card import Complexity, Genre, MenuCard, Moment

CARD = MenuCard(
    __name__,
    "abbey",
    "Kells: The Abbey",
    (1, 2, 3, 4),
    Genre.TEAM,
    None,
    Complexity.HIGH,
    msg("Stack upright walls of knots, then walk through your abbey."),
    pictured=Moment(players=2, seed=1, moves=30),
    starter=msg("Whoever last saw a mural."),
)
