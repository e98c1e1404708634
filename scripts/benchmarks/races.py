"""How many presses a knot takes, and how the rivals compare."""

import statistics
from collections import defaultdict
from typing import NamedTuple

from knotdice.engine.chance import bot_seed
from knotdice.engine.help import Help
from knotdice.engine.notes import Scheme, SeatSetup
from knotdice.games.races.rivals import Rival
from knotdice.games.races.schemes import opening_move, racer_for
from knotdice.games.registry import GAMES

_GAMES = 200
_SIZES = (4, 9)
_MOST_SIMPLE = {"4 dice": 14, "9 dice": 32}


class _Knot(NamedTuple):
    presses: int
    milliseconds: int


def _knots(kind: str, scheme: Scheme, aided: bool = False) -> dict[int, list[_Knot]]:
    """A rival races alone, and every key that it presses is counted, the cursor's included."""
    knots: dict[int, list[_Knot]] = defaultdict(list)
    for seed in range(_GAMES):
        match = GAMES["fast"].new_match([kind, "human"], seed)
        match.setups = (
            SeatSetup(scheme=scheme, help=Help.LEARNER if aided else Help.STANDARD),
            *match.setups[1:],
        )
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


def races() -> dict[str, object]:
    simple = {kind: _knots(kind, Scheme.SIMPLE) for kind in ("gentle", "easy", "medium", "hard")}
    presses = _median_presses(simple["hard"])
    orders = (["hard", "easy"], ["easy", "hard"])
    wins = sum(
        GAMES["fast"].simulate(kinds, _GAMES // 2, 2026 + seat).wins[seat]
        for seat, kinds in enumerate(orders)
    )
    return {
        "median_presses": _median_presses(_knots("hard", Scheme.EXPERT)),
        "median_presses_aided": _median_presses(_knots("hard", Scheme.EXPERT, aided=True)),
        "median_presses_simple": presses,
        "simple_presses_within": {
            "target": _MOST_SIMPLE,
            "met": all(presses[size] <= most for size, most in _MOST_SIMPLE.items()),
        },
        "median_presses_simple_easy": _median_presses(simple["easy"]),
        "median_seconds_simple": {kind: _median_seconds(knots) for kind, knots in simple.items()},
        "hard_beats_easy": {
            "measured": wins / _GAMES,
            "games": _GAMES,
            "target": 0.9,
            "met": wins >= 0.9 * _GAMES,
        },
    }
