"""A handicap, which has a quicker racer tie more knots for each round, so that nobody has to wait."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from statistics import NormalDist
from typing import Any, NamedTuple

from knotdice.core.words import are_one_name
from knotdice.engine.match import HUMAN, Match
from knotdice.engine.options import Variant
from knotdice.games.races.options import HANDICAP, slowness
from knotdice.games.races.rivals import SKILLS
from knotdice.games.races.rules import Call
from knotdice.games.races.schemes import ControlMode, mode_of
from knotdice.store.summary import SavedGame

# A pace is a racer's time for a knot, as a multiple of the easy rival's at Standard.
_EASY_TO_BEGIN, _EASY_A_DIE = 8000, 2600  # Milliseconds.
_MODE_PACES = {ControlMode.LEARNER: 0.7, ControlMode.STANDARD: 1.0, ControlMode.EXPERT: 1.15}
_NEWCOMER = NormalDist(math.log(1.6), 0.7)  # Of the logarithm of a pace, as the next is.
_LUCK = NormalDist(0, 0.3)
_PACES_TRIED = [step / 50 for step in range(-100, 126)]
_MOST_ROUNDS = 40
_FIRST_DICE = 4
_CORRECTION = 0.4  # Seven rounds to two shift the balance by about half as much again.


class _Timing(NamedTuple):
    """The logarithm of the pace that a racer showed in one round."""

    pace: float
    was_beaten: bool  # Then they would have been slower still.

    def likelihood(self, true_pace: float) -> float:
        luck = self.pace - true_pace
        return max(1 - _LUCK.cdf(luck) if self.was_beaten else _LUCK.pdf(luck), 1e-4)


def worked_out(match: Match[Any], games: Sequence[SavedGame]) -> list[float]:
    """The knots that each seat is to tie in a round. The saved games come newest first."""
    paces = [_pace(match, seat, games) for seat in range(len(match.players))]
    return _against_the_least([1 / pace for pace in paces])


def adjusted(finished: Match[Any], handicaps: Sequence[float]) -> list[float]:
    """For a rematch: more for those who won more than their share of the rounds."""
    calls = (event.state.last_call for event in finished.log if isinstance(event.move, Call))
    won = Counter(call.seat for call in calls if call.correct and call.is_last)
    share = max(won.total(), 1) / len(handicaps)
    return _against_the_least(
        [each * math.exp(_CORRECTION * (won[seat] / share - 1)) for seat, each in enumerate(handicaps)]
    )


def as_options(handicaps: Sequence[float]) -> set[Variant]:
    tenths = (round(each * 10) for each in handicaps)
    return {Variant(HANDICAP, each, seat) for seat, each in enumerate(tenths) if each in HANDICAP.tenths}


def _against_the_least(knots: Sequence[float]) -> list[float]:
    return [min(round(each / min(knots), 1), HANDICAP.tenths[-1] / 10) for each in knots]


def _pace(match: Match[Any], seat: int, games: Sequence[SavedGame]) -> float:
    player, mode = match.players[seat], _MODE_PACES[mode_of(match, seat)]
    if player.kind != HUMAN:
        return SKILLS[player.kind].pace * slowness(match.game) * mode
    found = (timing for game in games for timing in _timings(game, player.name))
    timings = list(islice(found, _MOST_ROUNDS))

    def likelihood(pace: float) -> float:
        return math.log(_NEWCOMER.pdf(pace)) + sum(math.log(each.likelihood(pace)) for each in timings)

    return math.exp(max(_PACES_TRIED, key=likelihood)) * mode


def _timings(game: SavedGame, name: str) -> Iterator[_Timing]:
    """With the share that the racer's help and controls had in them taken out.

    Someone who seldom wins does so by luck, so the rounds that they lost must count too. Those are known
    where every racer was in every round.
    """
    seats = (
        at for at, each in enumerate(game.players) if each.kind == HUMAN and are_one_name(each.name, name)
    )
    options = {each.partition("=")[0] for each in game.options}
    seat = next(seats, None)
    if seat is None or seat in game.hinted or not options <= {"keep-rolling", "level", HANDICAP.name}:
        return
    mode, dice = _MODE_PACES[ControlMode.of(game.schemes[seat], game.help[seat])], _FIRST_DICE
    for knot in game.knots:
        if knot.seat == seat:
            yield _Timing(_log_pace(knot.milliseconds, knot.dice, mode), False)
            dice = knot.dice + 1
        elif game.game == "fast" and not options:
            yield _Timing(_log_pace(knot.milliseconds, dice, mode), True)


def _log_pace(milliseconds: int, dice: int, mode: float) -> float:
    return math.log(max(milliseconds, 1) / (_EASY_TO_BEGIN + _EASY_A_DIE * dice) / mode)
