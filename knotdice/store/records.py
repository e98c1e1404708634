"""The records that a finished game sets. Like the scores, they are worked out from the saved games."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby, takewhile

from knotdice.core.messages import Text
from knotdice.core.words import dice
from knotdice.engine.match import HUMAN
from knotdice.store.scores import results
from knotdice.store.summary import Knot, SavedGame


def records(game: SavedGame, others: Iterable[SavedGame], amount: Callable[[int], Text] | None) -> list[str]:
    """`others` come newest first. `amount` puts a score into words, in a game that has scores."""
    if not game.ranked:
        return []
    ranked = [each for each in others if each.ranked]
    earlier = [each for each in results(ranked) if each.game == game.game]
    found = [_fastest_knot(game, ranked)]
    if winners := _people_who_won(game):
        best = _best_score(game, earlier, amount) if amount else _longest_run(game, earlier)
        found += [_marked(record, game, winners) for record in (best, _first_win_over(game, earlier))]
    return list(filter(None, found))


def _marked(record: str, game: SavedGame, holders: Sequence[int]) -> str:
    return f"{record}, with hints" if record and game.hinted.intersection(holders) else record


def _people_who_won(game: SavedGame) -> list[int]:
    return [seat for seat in game.winners if game.players[seat].kind == HUMAN]


def _best_score(game: SavedGame, earlier: Sequence[SavedGame], amount: Callable[[int], Text]) -> str:
    """Among people's wins with the same options and number of players."""
    alike = (
        each
        for each in earlier
        if (set(each.options), len(each.players)) == (set(game.options), len(game.players))
    )
    best = max((each.scores[seat] for each in alike for seat in _people_who_won(each)), default=None)
    score = game.scores[_people_who_won(game)[0]]
    if best is None:
        return "A first record to beat" if score > 0 else ""
    return f"A new record!\nThe best was {amount(best)}" if score > best else ""


def _longest_run(game: SavedGame, earlier: Sequence[SavedGame]) -> str:
    winner = game.players[_people_who_won(game)[0]]
    wins = [
        any(each.players[seat] == winner for seat in each.winners)
        for each in earlier
        if winner in each.players
    ]
    run = 1 + sum(takewhile(bool, wins))
    longest = max((sum(same) for _, same in groupby(wins)), default=0)
    if not longest:
        return f"A first win for {winner.name}"
    return f"A new record!\n{run} wins in a row" if run > longest else ""


def _first_win_over(game: SavedGame, earlier: Sequence[SavedGame]) -> str:
    def beaten(each: SavedGame) -> set[str]:
        losers = (player for seat, player in enumerate(each.players) if seat not in each.winners)
        return {player.kind for player in losers} if _people_who_won(each) else set()

    new = beaten(game).difference(*map(beaten, earlier))
    kind = next((kind for kind in ("hard", "medium", "easy") if kind in new), None)
    return f"A first win over the {kind} computer" if kind else ""


def _fastest_knot(game: SavedGame, others: Sequence[SavedGame]) -> str:
    """The largest knot that a person tied faster than any of its size before, in either race."""

    def tied(each: SavedGame) -> list[Knot]:
        return [knot for knot in each.knots if each.players[knot.seat].kind == HUMAN]

    before = [knot for each in others for knot in tied(each)]
    for knot in sorted(tied(game), key=lambda knot: (-knot.dice, knot.milliseconds)):
        if all(knot.milliseconds < each.milliseconds for each in before if each.dice == knot.dice):
            record = f"The fastest knot of {dice(knot.dice)}:\n{knot.milliseconds / 1000:.2f} seconds"
            return _marked(record, game, [knot.seat])
    return ""
