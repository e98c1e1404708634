"""An evening's standings across games. Like the scores, they are worked out from the saved games."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from knotdice.core.words import are_one_name
from knotdice.engine.match import HUMAN
from knotdice.store import dates
from knotdice.store.scores import results
from knotdice.store.summary import DamagedSave, SavedGame, StoredGame

LONGEST_BREAK = timedelta(hours=6)


class Standing(NamedTuple):
    """One person's row in the evening's table."""

    place: int  # From 1. Those who are level on points and wins share one.
    name: str
    points: int
    wins: int
    played: int


class EveningGame(NamedTuple):
    """One of the evening's games."""

    game: SavedGame
    points: Mapping[int, int]  # By each person's seat.


class Evening(NamedTuple):
    """A run of games between people, with no long break in it."""

    rounds: Sequence[EveningGame]  # Newest first.

    @classmethod
    def latest(
        cls,
        saves: Iterable[SavedGame | DamagedSave],
        games: Mapping[str, StoredGame],
        since: datetime | None = None,
    ) -> "Evening":
        """The games between two or more people, back to the last long break, and not past `since`.

        A game whose date has yet to come belongs to no evening.
        """
        rounds: list[EveningGame] = []
        finished = results(
            each for each in saves if isinstance(each, SavedGame) and not dates.is_ahead(each.saved)
        )
        for game in sorted(finished, key=lambda each: each.saved, reverse=True):
            people = [seat for seat, player in enumerate(game.players) if player.kind == HUMAN]
            if (since and game.saved <= since) or (
                rounds and rounds[-1].game.saved - game.saved > LONGEST_BREAK
            ):
                break
            if len(people) > 1 and not games[game.game].unwon_unit:
                rounds.append(
                    EveningGame(game, _points(game, people, games[game.game].rules.info.cooperative))
                )
        return cls(rounds)

    @property
    def is_under_way(self) -> bool:
        return bool(self.rounds) and dates.now() - self.rounds[0].game.saved <= LONGEST_BREAK

    def standings(self) -> list[Standing]:
        totals: dict[str, tuple[int, int, int]] = {}
        for game, points in self.rounds:
            for seat, gain in points.items():
                name = game.players[seat].name
                name = next((known for known in totals if are_one_name(known, name)), name)
                total, wins, played = totals.get(name, (0, 0, 0))
                totals[name] = (total + gain, wins + (seat in game.winners), played + 1)
        return sorted(
            Standing(1 + sum(other[:2] > own[:2] for other in totals.values()), name, *own)
            for name, own in totals.items()
        )


def _points(game: SavedGame, people: Sequence[int], as_a_team: bool) -> dict[int, int]:
    """Games score on scales of their own, so only the order of finishing is compared."""
    if as_a_team:
        return {seat: int(seat in game.winners) for seat in people}
    return {seat: sum(game.places[seat] < game.places[other] for other in people) for seat in people}
