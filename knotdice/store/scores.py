"""Tables of results. They are worked out from the saved games, so no result can be counted twice."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from knotdice.match.match import HUMAN
from knotdice.store.saves import Knot, SavedGame


class Tally(NamedTuple):
    name: str
    game: str
    wins: int
    played: int
    hinted_wins: int


def _results(games: Iterable[SavedGame]) -> list[SavedGame]:
    return [game for game in games if game.finished and game.ranked]


def library(games: Iterable[SavedGame]) -> list[SavedGame]:
    """Finished books and abbeys, best first."""
    volumes = (game for game in _results(games) if game.game in ("book", "abbey") and game.winners)
    return sorted(volumes, key=lambda game: -game.scores[0])


def best_kells(games: Iterable[SavedGame]) -> list[SavedGame]:
    wins = (game for game in _results(games) if game.game == "kells" and game.winners)
    return sorted(wins, key=lambda game: ("sets=2" in game.options, -game.scores[0], game.saved))


def fastest_knots(games: Iterable[SavedGame]) -> list[tuple[Knot, SavedGame]]:
    """For each number of dice, the quickest knot that a person has tied."""
    best: dict[int, tuple[Knot, SavedGame]] = {}
    for game in games:
        for knot in game.knots if game.ranked else ():
            quicker = knot.dice not in best or knot.milliseconds < best[knot.dice][0].milliseconds
            if quicker and game.players[knot.seat].kind == HUMAN:
                best[knot.dice] = (knot, game)
    return [best[dice] for dice in sorted(best)]


def wins(games: Iterable[SavedGame]) -> list[Tally]:
    played: Counter[tuple[str, str]] = Counter()
    won, hinted = played.copy(), played.copy()
    for game in _results(games):
        if game.game == "story":  # Nobody wins one.
            continue
        for seat, player in enumerate(game.players):
            key = (player.name if player.kind == HUMAN else f"Computer ({player.kind})", game.game)
            played[key] += 1
            won[key] += seat in game.winners
            hinted[key] += seat in game.winners and game.hinted
    return [Tally(*key, won[key], played[key], hinted[key]) for key in sorted(played)]
