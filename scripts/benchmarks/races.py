"""How many presses a knot takes, and how the rivals compare."""

import statistics
from collections import defaultdict

from knotdice.engine.chance import bot_seed
from knotdice.games.races.racer import Racer
from knotdice.games.races.rivals import Rival
from knotdice.games.races.rules import Start
from knotdice.games.registry import GAMES

_GAMES = 200


def _presses(aided: bool) -> dict[int, list[int]]:
    """`hard` races alone, and every key that it presses is counted, the cursor's included."""
    counts: dict[int, list[int]] = defaultdict(list)
    for seed in range(_GAMES):
        match = GAMES["fast"].new_match(["hard", "human"], seed)
        racer, rival = Racer(match, 0, aided), Rival("hard", bot_seed(seed), 0)
        for _ in range(6):
            match.play(0, Start(), rival.due)
            racer.restart()
            presses = 0
            while match.state.running:
                now = rival.due
                if press := rival.act(racer.mat, racer.cursor, now):
                    presses += 1
                    if racer.press(press, now):
                        rival.stumble()
                        racer.held = None
            counts[len(match.state.last_call.board)].append(presses)
    return counts


def races() -> dict[str, object]:
    figures: dict[str, object] = {}
    for name, aided in (("median_presses", False), ("median_presses_aided", True)):
        counts = _presses(aided)
        figures[name] = {f"{dice} dice": statistics.median(counts[dice]) for dice in (4, 9)}
    orders = (["hard", "easy"], ["easy", "hard"])
    wins = sum(
        GAMES["fast"].simulate(kinds, _GAMES // 2, 2026 + seat).wins[seat]
        for seat, kinds in enumerate(orders)
    )
    return figures | {
        "hard_beats_easy": {
            "measured": wins / _GAMES,
            "games": _GAMES,
            "target": 0.9,
            "met": wins >= 0.9 * _GAMES,
        }
    }
