"""A throwaway game, to show what a new one costs: this folder, and one registration."""

from knotdice.games.card import Complexity, Genre, MenuCard, Moment

CARD = MenuCard(
    __name__,
    "crowns",
    "Crowns",
    (2,),
    Genre.DUEL,
    1,
    Complexity.LOW,
    "Make more joins than your rival.",
    Moment(2, 1, 8),
)
