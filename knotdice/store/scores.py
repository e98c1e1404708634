"""Tables of results. They are worked out from the saved games, so no result can be counted twice."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from knotdice.core.messages import Text, msg
from knotdice.engine.help import Help
from knotdice.engine.kinds import kind_name
from knotdice.engine.match import HUMAN
from knotdice.store.summary import SavedGame


class ScoreTable(NamedTuple):
    """One table of the scores screen: its words, and how its rows are worked out."""

    id: str
    title: Text
    when_empty: Text
    columns: tuple[tuple[Text, float], ...]  # Each one's heading, and its share of the width.
    rows: Callable[[Sequence[SavedGame]], Sequence[Sequence[object]]]  # From every saved game.


class WinCount(NamedTuple):
    """One player's results at one game, and at one level of help."""

    name: Text
    game: str
    wins: int
    played: int
    hinted_wins: int
    help: Help | None  # A computer has none.


def results(games: Iterable[SavedGame]) -> list[SavedGame]:
    return [game for game in games if game.finished and game.ranked]


def wins(games: Iterable[SavedGame]) -> list[WinCount]:
    played: Counter[tuple[Text, str, Help | None]] = Counter()
    won, hinted = played.copy(), played.copy()
    for game in results(games):
        for seat, player in enumerate(game.players):
            # A person may take the computer's name, but not its score.
            key = (
                _name_in_the_scores(game, seat),
                game.game,
                game.help[seat] if player.kind == HUMAN else None,
            )
            played[key] += 1
            won[key] += seat in game.winners
            hinted[key] += seat in game.winners and seat in game.hinted
    alphabetical = sorted(played, key=lambda key: (str(key[0]), key[1], [None, *Help].index(key[2])))
    return [WinCount(*key[:2], won[key], played[key], hinted[key], key[2]) for key in alphabetical]


def _name_in_the_scores(game: SavedGame, seat: int) -> Text:
    """Set-up refuses two people of one name, but games from elsewhere may have them."""
    player = game.players[seat]
    if player.kind != HUMAN:
        return msg("Computer ({kind})", kind=kind_name(player.kind))
    if player in game.players[:seat]:
        return msg("{name} (seat {seat})", name=player.name, seat=seat + 1)
    return player.name
