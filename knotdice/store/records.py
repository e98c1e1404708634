"""The records that a finished game sets. Like the scores, they are worked out from the saved games."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby, takewhile

from knotdice.core.messages import Message, Text, figures, msg, msg_n
from knotdice.engine.help import most_of
from knotdice.engine.kinds import RIVALS, kind_name
from knotdice.engine.match import HUMAN
from knotdice.store.scores import results
from knotdice.store.summary import Knot, SavedGame

_FIRST_WINS = {  # Hardest first.
    "hard": msg("A first win over the hard computer"),
    "medium": msg("A first win over the medium computer"),
    **{kind: msg("A first win over {rival}", rival=kind_name(kind)) for kind in reversed(RIVALS)},
    "easy": msg("A first win over the easy computer"),
}


def records(game: SavedGame, others: Iterable[SavedGame], amount: Callable[[int], Text] | None) -> list[Text]:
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


def _marked(record: Message | None, game: SavedGame, holders: Sequence[int]) -> Message | None:
    return record and game.with_help(record, holders)


def _people_who_won(game: SavedGame) -> list[int]:
    return [seat for seat in game.winners if game.players[seat].kind == HUMAN]


def _best_score(
    game: SavedGame, earlier: Sequence[SavedGame], amount: Callable[[int], Text]
) -> Message | None:
    """Among people's wins with the same options, number of players and level of help."""
    level = game.help_among(_people_who_won(game))
    alike = (
        each
        for each in earlier
        if (set(each.options), len(each.players)) == (set(game.options), len(game.players))
        and _people_who_won(each)
        and each.help_among(_people_who_won(each)) is level
    )
    best = max((each.scores[seat] for each in alike for seat in _people_who_won(each)), default=None)
    score = game.scores[_people_who_won(game)[0]]
    is_beaten = best is not None and score > best
    return msg("A new record!\nThe best was {score}", score=amount(best or 0)) if is_beaten else None


def _longest_run(game: SavedGame, earlier: Sequence[SavedGame]) -> Message | None:
    """Of wins at this level of help. A loss at any level ends it, so a change of level cannot save it."""
    own = _people_who_won(game)[0]
    winner = game.players[own]
    seated = [(each, each.players.index(winner)) for each in earlier if winner in each.players]
    wins = [
        seat in each.winners
        for each, seat in seated
        if seat not in each.winners or each.help[seat] is game.help[own]
    ]
    run = 1 + sum(takewhile(bool, wins))
    longest = max((sum(same) for _, same in groupby(wins)), default=0)
    return (
        msg_n("A new record!\n{count} win in a row", "A new record!\n{count} wins in a row", run)
        if run > longest > 0
        else None
    )


def _first_win_over(game: SavedGame, earlier: Sequence[SavedGame]) -> Message | None:
    """An earlier win that had more help does not take it away."""
    level = game.help_among(_people_who_won(game))

    def beaten(each: SavedGame) -> set[str]:
        winners = _people_who_won(each)
        if not winners or most_of(each.help_among(winners), level) is not level:
            return set()
        losers = (player for seat, player in enumerate(each.players) if seat not in each.winners)
        return {player.kind for player in losers}

    new = beaten(game).difference(*map(beaten, earlier))
    return next((record for kind, record in _FIRST_WINS.items() if kind in new), None)


def _fastest_knot(game: SavedGame, others: Sequence[SavedGame]) -> Message | None:
    """The largest knot that a person tied faster than any of its size and level before, in either race."""

    def tied(each: SavedGame) -> list[Knot]:
        return [knot for knot in each.knots if each.players[knot.seat].kind == HUMAN]

    before = [(knot, each.help[knot.seat]) for each in others for knot in tied(each)]
    for knot in sorted(tied(game), key=lambda knot: (-knot.dice, knot.milliseconds)):
        alike = [each for each, level in before if (each.dice, level) == (knot.dice, game.help[knot.seat])]
        if alike and all(knot.milliseconds < each.milliseconds for each in alike):
            record = msg_n(
                "The fastest knot of {count} die:\n{seconds} seconds",
                "The fastest knot of {count} dice:\n{seconds} seconds",
                knot.dice,
                seconds=figures(knot.milliseconds / 1000, ".2f"),
            )
            return _marked(record, game, [knot.seat])
    return None
