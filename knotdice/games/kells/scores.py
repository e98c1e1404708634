"""The table of the best games of Kells."""

from collections.abc import Sequence

from knotdice.core.messages import in_a_row, msg, msg_in
from knotdice.engine.options import TWO_SETS
from knotdice.games.illumination.rules import ADVANCED
from knotdice.games.kells.rules import Kells
from knotdice.store.scores import ScoreTable, results
from knotdice.store.summary import SavedGame

_TWO_SETS = TWO_SETS.usage
_OPTIONS = {ADVANCED.usage: msg_in("an option", "advanced"), _TWO_SETS: msg_in("an option", "two sets")}


def _rows(games: Sequence[SavedGame]) -> list[tuple[object, ...]]:
    wins = [game for game in results(games) if game.game == Kells.info.id and game.winners]
    wins.sort(key=lambda game: (_TWO_SETS in game.options, -game.scores[0], game.saved))
    return [
        (game.scores[0], game.who, in_a_row(_OPTIONS.get(each, each) for each in game.options), game.when)
        for game in wins
    ]


BEST_KELLS = ScoreTable(
    "kells",
    msg("Best Kells"),
    msg("Win a game of Kells, and its score is kept here."),
    ((msg("Score"), 0.6), (msg("Players"), 3), (msg("Options"), 1.6), (msg("When"), 1.7)),
    _rows,
)
