"""The table of the best games of Kells."""

from collections.abc import Sequence

from knotdice.engine.options import TWO_SETS
from knotdice.games.kells.rules import Kells
from knotdice.store.scores import ScoreTable, results
from knotdice.store.summary import SavedGame

_TWO_SETS = TWO_SETS.usage


def _rows(games: Sequence[SavedGame]) -> list[tuple[object, ...]]:
    wins = [game for game in results(games) if game.game == Kells.info.id and game.winners]
    wins.sort(key=lambda game: (_TWO_SETS in game.options, -game.scores[0], game.saved))
    return [
        (game.scores[0], game.who, ", ".join(game.options).replace(_TWO_SETS, "two sets"), game.when)
        for game in wins
    ]


BEST_KELLS = ScoreTable(
    "kells",
    "Best Kells",
    "Win a game of Kells, and its score is kept here.",
    (("Score", 0.6), ("Players", 3), ("Options", 1.6), ("When", 1.7)),
    _rows,
)
