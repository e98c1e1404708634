"""Frame times of the real game, with its panels, from the step of time until the driver has finished."""

import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from stagehand import FRAME, Stagehand

from benchmarks.baseline import SIZE, Floor
from benchmarks.common import against, new_match
from knotdice.bots.thinker import Thinker
from knotdice.render.gl import windowless_context
from knotdice.scenes import navigation


@contextmanager
def _stage() -> Iterator[tuple[Stagehand, Floor]]:
    context = windowless_context()
    with tempfile.TemporaryDirectory() as home:
        hand = Stagehand(context, Path(home), SIZE)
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
    navigation.play(hand.app, new_match("kells", ["human"] * 4, seed))
    hand.screenshot()
    return _timed(hand, lambda: hand.app.stage.busy)


def frames() -> dict[str, object]:
    times: dict[str, list[float]] = {"frame": [], "best_frame": [], "orbit_frame": [], "race_frame": []}
    with _stage() as (hand, floor):
        app = hand.app
        for seed in range(4):
            for name, quality in (("best_frame", "best"), ("frame", "auto")):
                app.change_settings(quality=quality)
                floor.sample()
                times[name] += _deal(hand, seed)
            hand.key("o")
            times["orbit_frame"] += _timed(hand, lambda: True, 40)
            floor.sample()
            navigation.play(app, new_match("fast", ["hard"] * 6, seed, ["keep-rolling"]))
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


def play() -> dict[str, object]:
    """Every frame of whole games between computer players: rolls, placements, camera moves and saving."""
    figures: dict[str, object] = {}
    with _stage() as (hand, _):
        app = hand.app
        app.thinker = Thinker()
        for game_id, seats in (("kells", 2), ("osbox", 2), ("minarets", 3)):
            match = new_match(game_id, ["easy"] * seats, 1)
            navigation.play(app, match)
            hand.screenshot()
            times = sorted(_timed(hand, lambda: not match.outcome or app.stage.animating))  # noqa: B023
            median, worst = statistics.median(times), times[int(len(times) * 0.99)]
            figures[game_id] = {
                "frames": len(times),
                "median_ms": round(median, 2),
                "worst_percent_ms": round(worst, 2),
                "worst_to_median": against(worst / median, 3.0),
            }
    return figures
