"""Frame times of the real game, with its panels, from the step of time until the driver has finished."""

import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from stagehand import FRAME, Stagehand

from benchmarks.baseline import SIZE, Floor
from benchmarks.common import against
from knotdice.bots.thinker import Thinker
from knotdice.engine.match import Match
from knotdice.games.registry import GAMES
from knotdice.render.gl import windowless_context

_MOST_FRAMES = 3000  # Of any one game.


@contextmanager
def _stage(thinker: Thinker | None = None) -> Iterator[tuple[Stagehand, Floor]]:
    context = windowless_context()
    with tempfile.TemporaryDirectory() as home:
        hand = Stagehand(context, Path(home), SIZE, thinker=thinker)
        try:
            yield hand, Floor(context)
        finally:
            hand.close()


def _timed(hand: Stagehand, going: Callable[[], object], most: int = 100_000) -> list[float]:
    """The milliseconds of each frame that is drawn while something is going on."""
    times: list[float] = []
    while going() and len(times) < most:
        started = time.perf_counter()
        hand.app.advance(FRAME)
        if hand.draw():
            hand.context.finish()
            times.append((time.perf_counter() - started) * 1000)
    return times


def _deal(hand: Stagehand, seed: int) -> list[float]:
    """Four players' Kells: 36 dice, of which eight are thrown at once."""
    hand.router.play(GAMES["kells"].new_match(["human"] * 4, seed))
    hand.screenshot()
    return _timed(hand, lambda: hand.stage.busy)


def frames() -> dict[str, object]:
    times: dict[str, list[float]] = {"frame": [], "best_frame": [], "orbit_frame": [], "race_frame": []}
    with _stage() as (hand, floor):
        for seed in range(4):
            for name, quality in (("best_frame", "best"), ("frame", "auto")):
                hand.shell.change_settings(quality=quality)
                floor.sample()
                times[name] += _deal(hand, seed)
            hand.key("o")
            times["orbit_frame"] += _timed(hand, lambda: True, 40)
            floor.sample()
            hand.router.play(GAMES["fast"].new_match(["hard"] * 6, seed, ["keep-rolling"]))
            hand.wait(15)
            times["race_frame"] += _timed(hand, lambda: True, 120)
    medians = {name: statistics.median(each) for name, each in times.items()}
    targets = {"frame": 1.5, "best_frame": 4.0, "race_frame": 2.0}
    return {
        **{f"{name}_ms": round(median, 2) for name, median in medians.items()},
        "floor_ms": round(floor.milliseconds, 2),
        **{
            f"{name}_to_floor": against(medians[name] / floor.milliseconds, most)
            for name, most in targets.items()
        },
        "orbit_frame_to_floor": round(medians["orbit_frame"] / floor.milliseconds, 2),
    }


def _is_playing(hand: Stagehand, match: Match[Any]) -> bool:
    """Where a table waits for a person to say that a part is told, Enter says so."""
    if hand.screen.text_buffer:
        hand.key("enter")
    return not match.outcome or hand.stage.animating


def play() -> dict[str, object]:
    """Every frame of whole games between computer players: rolls, placements, camera moves and saving."""
    figures: dict[str, object] = {}
    with _stage(Thinker()) as (hand, floor):
        for game_id, spec in GAMES.items():
            seats = next(count for count in spec.info.players if count > 1)
            match = spec.new_match(["hard" if spec.info.timed else "easy"] * seats, 1)
            floor.sample()
            hand.router.play(match)
            hand.shell.dialogs.clear()
            hand.screenshot()
            times = sorted(_timed(hand, partial(_is_playing, hand, match), _MOST_FRAMES))
            median, worst = statistics.median(times), times[int(len(times) * 0.99)]
            figures[game_id] = {
                "frames": len(times),
                "median_ms": round(median, 2),
                "worst_percent_ms": round(worst, 2),
                "worst_to_median": against(worst / median, 3.0),
            }
    return figures | {"floor_ms": round(floor.milliseconds, 2)}
