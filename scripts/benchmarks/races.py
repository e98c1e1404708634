"""How many presses a knot takes, how the rivals compare, and whether a race can be won without thinking."""

import statistics
from collections import defaultdict
from itertools import combinations
from typing import NamedTuple

from benchmarks.faceless import race_facelessly
from knotdice.engine.chance import bot_seed
from knotdice.engine.help import Help
from knotdice.engine.notes import SeatSetup
from knotdice.engine.options import written
from knotdice.games.races.handicap import as_options, worked_out
from knotdice.games.races.rivals import Rival
from knotdice.games.races.schemes import ControlMode, opening_move, racer_for
from knotdice.games.registry import GAMES

_GAMES = 200
_SIZES = (4, 9)
_MOST_SIMPLE, _MOST_STANDARD = {"4 dice": 14, "9 dice": 32}, {"4 dice": 18, "9 dice": 40}
_REFLEX_GAMES, _CLOSE = 200, (0.35, 0.65)
_UNTUNED = 3026  # Nothing was tuned on the seeds from here on.
_RIVALS = ("gentle", "easy", "medium", "hard")


class _Knot(NamedTuple):
    presses: int
    milliseconds: int


def _knots(kind: str, setup: SeatSetup) -> dict[int, list[_Knot]]:
    """A rival races alone, and every key that it presses is counted, the cursor's included."""
    knots: dict[int, list[_Knot]] = defaultdict(list)
    for seed in range(_GAMES):
        match = GAMES["fast"].new_match([kind, "human"], seed)
        match.setups = (setup, *match.setups[1:])
        rival = Rival(kind, bot_seed(seed), 0)
        while _SIZES[-1] > (len(match.state.last_call.board) if match.log else 0):
            match.play(0, opening_move(match), rival.due)
            racer, presses = racer_for(match, 0), 0
            while match.state.running:
                now = rival.due
                if press := rival.act(racer.mat, racer.cursor, now):
                    presses += 1
                    if racer.press(press, now):
                        rival.stumble()
                        racer.let_go()
            call = match.state.last_call
            knots[len(call.board)].append(_Knot(presses, call.took))
    return knots


def _median_presses(knots: dict[int, list[_Knot]]) -> dict[str, float]:
    return {f"{dice} dice": statistics.median(knot.presses for knot in knots[dice]) for dice in _SIZES}


def _median_seconds(knots: dict[int, list[_Knot]]) -> dict[str, float]:
    return {
        f"{dice} dice": round(statistics.median(knot.milliseconds for knot in knots[dice]) / 1000, 1)
        for dice in _SIZES
    }


def _reflex_wins() -> float:
    wins = 0
    for seed in range(_REFLEX_GAMES):
        seat = seed % 2
        match = GAMES["fast"].new_match(["easy", "human"] if seat else ["human", "easy"], _UNTUNED + seed)
        race_facelessly(match, seat)
        wins += match.outcome is not None and seat in match.outcome.winners
    return wins / _REFLEX_GAMES


def _share_of_wins(stronger: str, weaker: str, with_handicap: bool) -> float:
    """Half of the games are from each seat."""
    spec, wins = GAMES["fast"], 0
    for seat, kinds in enumerate(([stronger, weaker], [weaker, stronger])):
        handicap = as_options(worked_out(spec.new_match(kinds, 0), [])) if with_handicap else ()
        wins += spec.simulate(kinds, _GAMES // 2, _UNTUNED + seat, written(handicap)).wins[seat]
    return wins / _GAMES


def _within(presses: dict[str, float], most: dict[str, int]) -> dict[str, object]:
    return {"target": most, "met": all(presses[size] <= most[size] for size in most)}


def races() -> dict[str, object]:
    simple = {kind: _knots(kind, ControlMode.LEARNER.setup) for kind in _RIVALS}
    standard = {kind: _knots(kind, ControlMode.STANDARD.setup) for kind in _RIVALS}
    presses, standard_presses = _median_presses(simple["hard"]), _median_presses(standard["hard"])
    wins, reflex_wins = _share_of_wins("hard", "easy", with_handicap=False), _reflex_wins()
    handicapped = {
        f"{stronger} against {weaker}": _share_of_wins(stronger, weaker, with_handicap=True)
        for weaker, stronger in combinations(_RIVALS, 2)
    }
    return {
        "median_presses": _median_presses(_knots("hard", ControlMode.EXPERT.setup)),
        "median_presses_aided": _median_presses(
            _knots("hard", ControlMode.EXPERT.setup._replace(help=Help.LEARNER))
        ),
        "median_presses_simple": presses,
        "simple_presses_within": _within(presses, _MOST_SIMPLE),
        "median_presses_simple_easy": _median_presses(simple["easy"]),
        "median_seconds_simple": {kind: _median_seconds(knots) for kind, knots in simple.items()},
        "median_presses_standard": standard_presses,
        "standard_presses_within": _within(standard_presses, _MOST_STANDARD),
        "median_seconds_standard": {kind: _median_seconds(knots) for kind, knots in standard.items()},
        "hard_beats_easy": {"measured": wins, "games": _GAMES, "target": 0.9, "met": wins >= 0.9},
        "reflex_wins": reflex_wins,
        "reflex_wins_within": {"games": _REFLEX_GAMES, "target": 0.1, "met": reflex_wins <= 0.1},
        "handicapped_wins": handicapped,
        "handicapped_wins_within": {
            "games": _GAMES,
            "target": _CLOSE,
            "met": all(_CLOSE[0] <= share <= _CLOSE[1] for share in handicapped.values()),
        },
    }
