"""How many presses a knot takes, and how the rivals compare."""

import statistics
from collections import defaultdict

from benchmarks.common import new_match
from knotdice.bots.rivals import Rival
from knotdice.bots.simulate import simulate
from knotdice.match.racer import Racer
from knotdice.rules.fast import Fast
from knotdice.rules.race import Start

_GAMES = 200


def _presses(aided: bool) -> dict[int, list[int]]:
    """`hard` races alone, and every key that it presses is counted, the cursor's included."""
    counts: dict[int, list[int]] = defaultdict(list)
    for seed in range(_GAMES):
        match = new_match("fast", ["hard", "human"], seed)
        rival = Rival(Racer(match, 0, aided), "hard")
        for _ in range(6):
            match.play(0, Start(), rival.due)
            rival.racer.restart()
            presses = 0
            while match.state.running:
                presses += rival.act(rival.due) is not None
            counts[len(match.state.last_call.board)].append(presses)
    return counts


def races() -> dict[str, object]:
    figures: dict[str, object] = {}
    for name, aided in (("median_presses", False), ("median_presses_aided", True)):
        counts = _presses(aided)
        figures[name] = {f"{dice} dice": statistics.median(counts[dice]) for dice in (4, 9)}
    orders = (["hard", "easy"], ["easy", "hard"])
    wins = sum(
        simulate(Fast(2), kinds, _GAMES // 2, 2026 + seat, lambda *_: None).wins[seat]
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
