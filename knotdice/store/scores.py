"""Tables of results. They are worked out from the saved games, so no result can be counted twice."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from knotdice.engine.match import HUMAN
from knotdice.store.saves import SavedGame


class ScoreTable(NamedTuple):
    id: str
    title: str
    when_empty: str
    columns: tuple[tuple[str, float], ...]  # Each one's heading, and its share of the width.
    rows: Callable[[Sequence[SavedGame]], Sequence[Sequence[object]]]  # From every saved game.


class WinCount(NamedTuple):
    name: str
    game: str
    wins: int
    played: int
    hinted_wins: int


def results(games: Iterable[SavedGame]) -> list[SavedGame]:
    return [game for game in games if game.finished and game.ranked]


def wins(games: Iterable[SavedGame]) -> list[WinCount]:
    played: Counter[tuple[str, str]] = Counter()
    won, hinted = played.copy(), played.copy()
    for game in results(games):
        for seat, player in enumerate(game.players):
            key = (player.name if player.kind == HUMAN else f"Computer ({player.kind})", game.game)
            played[key] += 1
            won[key] += seat in game.winners
            hinted[key] += seat in game.winners and game.hinted
    return [WinCount(*key, won[key], played[key], hinted[key]) for key in sorted(played)]
