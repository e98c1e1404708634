"""A Celtic Yarn."""

from knotdice.core.messages import msg
from knotdice.games.card import Complexity, Genre, MenuCard, Moment

CARD = MenuCard(
    __name__,
    "yarn",
    "A Celtic Yarn",
    (2,),
    Genre.DUEL,
    15,
    Complexity.MEDIUM,
    msg("Push dice through the tangle until one strand comes free."),
    pictured=Moment(players=2, seed=1, moves=400),
    starter=msg("Whoever last untangled something."),
)
