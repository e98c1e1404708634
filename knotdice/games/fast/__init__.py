"""Knot So Fast."""

from knotdice.core.messages import msg
from knotdice.games.card import Complexity, Genre, MenuCard, Moment
from knotdice.games.trial import TIME_TRIAL

CARD = MenuCard(
    __name__,
    "fast",
    "Knot So Fast",
    (2, 3, 4, 5, 6),
    Genre.RACE,
    10,
    Complexity.LOW,
    msg("Everyone at once: be the first to knot all your dice."),
    pictured=Moment(players=2, seed=1, moves=95),
    first_for=(5, 6),
    starter=None,
    side_modes=(TIME_TRIAL,),
)
