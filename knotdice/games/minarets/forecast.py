"""What a die would do to every score, shown while it is only aimed."""

from typing import NamedTuple

from knotdice.bots.luck import played
from knotdice.engine.moves import Move
from knotdice.games.minarets.rules import BuildingScore, Minarets, MinaretsState, score_buildings


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


class Forecast(NamedTuple):
    """The score of every building and every seat."""

    buildings: list[BuildingScore]
    seats: list[int]

    @classmethod
    def of(cls, game: Minarets, state: MinaretsState, move: Move | None = None) -> "Forecast":
        """As they stand, or after a legal move."""
        state = played(game, state, state.turn, move) if move else state
        return cls(score_buildings(state.buildings), [lower for lower, _ in game.standings(state)])
