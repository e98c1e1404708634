"""Distance."""

from knotdice.core.messages import msg
from knotdice.games.card import Complexity, Genre, MenuCard, Moment

CARD = MenuCard(
    __name__,
    "distance",
    "Distance",
    (2, 4),
    Genre.TACTICS,
    15,
    Complexity.MEDIUM,
    msg("Send your two children along the strands, far apart."),
    pictured=Moment(players=2, seed=1, moves=27),
    starter=msg("Whoever last spoke to a far-off relative."),
)
