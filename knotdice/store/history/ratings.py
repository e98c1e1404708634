"""Everyone's ratings. They are worked out from the saved games, so they follow a rename or a merge."""

import statistics
from collections.abc import Callable, Sequence
from typing import NamedTuple

from knotdice.core.words import plain_name
from knotdice.engine.kinds import HUMAN, RIVALS
from knotdice.store.history.index import PastGame
from knotdice.store.history.ladder import Rating, ladder_for, ladders

_MIDDLE = RIVALS[len(RIVALS) // 2]


class RatingChange(NamedTuple):
    """What one game did to one person's rating."""

    seat: int
    before: Rating
    after: Rating


class Ratings:
    """The ratings that some games lead to."""

    def __init__(
        self, games: Sequence[PastGame] = (), renamed: Callable[[str, float], str] = lambda name, when: name
    ) -> None:
        """The games come newest first."""
        self._ratings: dict[tuple[str, str], Rating] = {}  # By plain name and game.
        self.changes: dict[str, list[RatingChange]] = {}  # By the name of a rated game's file.
        for game in reversed(games):
            kinds = [seat.kind for seat in game.seats]
            if (ladder := ladder_for(game.game, kinds)) and not (
                game.has_undo
                or any(seat.had_hints for seat in game.seats)
                or ladder.objection(kinds, game.options)
            ):
                self._add(game, renamed)

    def _add(self, game: PastGame, renamed: Callable[[str, float], str]) -> None:
        ladder, changes = ladders()[game.game], {}
        rivals = [seat for seat in game.seats if seat.kind != HUMAN]
        for at, own in enumerate(game.seats):
            # Two names may have been merged since, and one game counts once.
            if own.kind == HUMAN and (name := plain_name(renamed(own.name, game.ended))) not in changes:
                before = self._ratings.get((name, game.game), ladder.newcomer)
                results = (
                    (each.kind, (own.place < each.place) - (own.place > each.place)) for each in rivals
                )
                after = self._ratings[name, game.game] = ladder.after(before, results)
                changes[name] = RatingChange(at, before, after)
        self.changes[game.file] = list(changes.values())

    def of(self, name: str, game_id: str) -> Rating:
        """The game must have a ladder."""
        return self._ratings.get((plain_name(name), game_id), ladders()[game_id].newcomer)

    def offered(self, names: Sequence[str], game_id: str) -> list[str]:
        """All the rivals, with the nearest to these people first. With no ladder, that is a middling one."""
        if game_id not in ladders() or not names:
            return sorted(RIVALS, key=lambda kind: abs(RIVALS.index(kind) - RIVALS.index(_MIDDLE)))
        return ladders()[game_id].nearest(statistics.fmean(self.of(name, game_id).points for name in names))
