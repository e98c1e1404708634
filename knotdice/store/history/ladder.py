"""A game's ladder of rivals, as `scripts/make_ladder.py` rated them, and a person's rating on it."""

import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from knotdice.core.messages import Message, msg, msg_n
from knotdice.engine.kinds import HUMAN, RIVALS
from knotdice.store.resources import ASSETS

TABLE = ASSETS / "ladder.json"
_FIRST_RUNGS = 3  # The most that one game can move a newcomer's rating. An even game moves it half as far.
_LEAST_RUNGS = 0.4  # The same for a rating that has settled.
_SETTLING = 0.25
_SHORTEST_RUNG = 100  # Where luck keeps the rivals closer than this, a rating still moves as far.


class Rating(NamedTuple):
    """One person's Elo rating in one game."""

    points: float
    games: int = 0  # Rated ones.
    swings: int = 0  # How often a rise has followed a fall, or a fall a rise.
    change: float = 0  # The latest that was not nothing.
    beaten: frozenset[str] = frozenset()  # Rivals.


def chance(rating: float, against: float) -> float:
    """Of finishing ahead, in a game that is decided."""
    return float(1 / (1 + 10 ** ((against - rating) / 400)))


class RivalLadder(NamedTuple):
    """The rivals' ratings in one game, as it is played by the fewest and with no options."""

    seats: int
    ratings: Mapping[str, int]

    @property
    def newcomer(self) -> Rating:
        return Rating(self.ratings[RIVALS[0]])

    def nearest(self, points: float) -> list[str]:
        """All the rivals, with the nearest first."""
        return sorted(RIVALS, key=lambda kind: abs(self.ratings[kind] - points))

    def after(self, rating: Rating, results: Iterable[tuple[str, int]]) -> Rating:
        """A game's results are by rival: 1 for finishing ahead, -1 for behind, and 0 for level.

        Steps stay long while they all go one way, and shorten with each swing, so any level is soon found.
        """
        decided = [(kind, result > 0) for kind, result in results if result]
        surprise = sum(is_ahead - chance(rating.points, self.ratings[kind]) for kind, is_ahead in decided)
        swings = rating.swings + (surprise * rating.change < 0)
        rung = (self.ratings[RIVALS[-1]] - self.ratings[RIVALS[0]]) / (len(RIVALS) - 1)
        factor = max(rung, _SHORTEST_RUNG) * max(_LEAST_RUNGS, _FIRST_RUNGS / (1 + _SETTLING * swings))
        change = factor * surprise / max(len(decided), 1)
        beaten = rating.beaten.union(kind for kind, is_ahead in decided if is_ahead)
        return Rating(rating.points + change, rating.games + 1, swings, change or rating.change, beaten)

    def objection(self, kinds: Sequence[str], options: Collection[object]) -> Message | None:
        """Why a game of people and computer players is not the one that was measured."""
        if not {*kinds} <= {HUMAN, *RIVALS}:
            return msg("Unrated: that computer player is not on the ladder.")
        if len(kinds) != self.seats:
            return msg_n(
                "Unrated: the ladder is for {count} player.",
                "Unrated: the ladder is for {count} players.",
                self.seats,
            )
        return msg("Unrated: the ladder is played with no options.") if options else None


@cache
def ladders() -> dict[str, RivalLadder]:
    """By game."""
    return {
        game_id: RivalLadder(entry["seats"], dict(zip(RIVALS, entry["ratings"], strict=True)))
        for game_id, entry in json.loads(TABLE.read_text(encoding="utf-8")).items()
    }


def ladder_for(game_id: str, kinds: Collection[str]) -> RivalLadder | None:
    """The game's, if it has one and a person faces the computer."""
    return ladders().get(game_id) if HUMAN in kinds and {*kinds} != {HUMAN} else None
