"""Kells: The Book."""

from knotdice.core.messages import msg
from knotdice.games.card import Complexity, Genre, MenuCard, Moment

CARD = MenuCard(
    __name__,
    "book",
    "Kells: The Book",
    (1, 2, 3, 4),
    Genre.TEAM,
    None,
    Complexity.MEDIUM,
    msg("Fill page after page. Only the dice in closed knots go on."),
    pictured=Moment(players=2, seed=1, moves=34),
    starter=msg("Whoever last finished a book."),
)
