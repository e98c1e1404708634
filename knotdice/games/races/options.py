"""The options that the races share."""

from typing import Any

from knotdice.core.messages import msg
from knotdice.engine.game import Game
from knotdice.engine.options import Option, SeatNumberOption

SHAPES = Option("shapes", msg("Shapes"), msg("Our own variant: all fill the same outline, new each round."))
ONE_LOOP = Option("one-loop", msg("One loop"), msg("Our own variant: the knot must be a single strand."))
SLOW = Option("slow", msg("Slower pace"), msg("Rolls take longer, and computers race at half speed."))
HANDICAP = SeatNumberOption(
    "handicap",
    msg("Handicap"),
    msg("Quicker racers tie more knots to win a round. It is set from your times and help."),
    tenths=range(11, 201),
    placeholder="KNOTS",
)


def slowness(game: Game[Any]) -> int:
    """How many times as long as usual the computers take."""
    return 2 if game.has(SLOW) else 1
