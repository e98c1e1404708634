"""Frame times of the real game, with its panels, from the step of time until the driver has finished."""

import statistics
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from time import perf_counter, thread_time
from typing import Any

from stagehand import FRAME, Stagehand

from benchmarks.baseline import SIZE, Floor
from benchmarks.common import against, unshared_time
from benchmarks.driver_time import DriverTime
from knotdice.engine.match import Match
from knotdice.games.illumination.campaign import finished_pages
from knotdice.games.registry import GAMES
from knotdice.games.showcase import played
from knotdice.jobs.runner import JobRunner
from knotdice.render.gl import windowless_context

_MOST_FRAMES = 3000  # Of any one game.
_WALLS = 30
_TARGETS = {
    "frame": 1.5,
    "best_frame": 6.0,
    "orbit_frame": 2.0,
    "abbey_frame": 3.0,
    "race_frame": 2.0,
    "python": 0.3,
}


@contextmanager
def _stage(jobs: JobRunner | None = None) -> Iterator[tuple[Stagehand, Floor]]:
    context = windowless_context()
    with tempfile.TemporaryDirectory() as home:
        hand = Stagehand(context, Path(home), SIZE, jobs=jobs)
        try:
            yield hand, Floor(context)
        finally:
            hand.close()


def _timed(
    hand: Stagehand, going: Callable[[], object], now: Callable[[], float], most: int = 100_000
) -> list[float]:
    """The milliseconds of each frame that is drawn while something is going on."""
    times: list[float] = []
    while going() and len(times) < most:
        started = now()
        hand.app.advance(FRAME)
        if hand.draw():
            hand.context.finish()
            times.append((now() - started) * 1000)
    return times


def _deal(hand: Stagehand, seed: int, now: Callable[[], float]) -> list[float]:
    """Four players' Kells: 36 dice, of which eight are thrown at once."""
    hand.router.play(GAMES["kells"].new_match(["human"] * 4, seed))
    hand.screenshot()
    return _timed(hand, lambda: hand.stage.busy, now)


def _orbit(hand: Stagehand, now: Callable[[], float]) -> list[float]:
    hand.camera.turntable = True
    return _timed(hand, lambda: True, now, 40)


def _great_abbey() -> Match[Any]:
    """The walls of a real abbey that have a dozen dice or more, over and over."""
    spec = GAMES["abbey"]
    match = played(spec, spec.card.pictured._replace(moves=4000))
    walls = [wall for wall in finished_pages(match.state) if len(wall.placed) >= 12]
    *earlier, last = islice(cycle(walls), _WALLS)
    state = replace(match.state, earlier_pages=tuple(earlier), page=last, closed=True)
    match.log[-1] = replace(match.log[-1], state=state)
    assert len(finished_pages(match.state)) == _WALLS
    return match


def frames(busy: bool = False) -> dict[str, object]:
    now, own = (unshared_time, thread_time) if busy else (perf_counter, perf_counter)
    times: dict[str, list[float]] = {name: [] for name in _TARGETS}
    abbey, driver = _great_abbey(), DriverTime(own)
    with _stage() as (hand, floor):
        for seed in range(4):
            for name, quality in (("best_frame", "best"), ("frame", "auto")):
                hand.shell.change_settings(quality=quality)
                floor.sample(now)
                times[name] += _deal(hand, seed, now)
            times["orbit_frame"] += _orbit(hand, now)
            floor.sample(now)
            with driver.counting():
                times["python"] += _deal(hand, seed, lambda: own() - driver.seconds)
            hand.router.play(GAMES["fast"].new_match(["hard"] * 6, seed, ["keep-rolling"]))
            hand.wait(15)
            times["race_frame"] += _timed(hand, lambda: True, now, 120)
            floor.sample(now)
            hand.router.play(abbey)
            hand.wait(6)
            hand.shell.dialogs.clear()  # It asks for a name.
            times["abbey_frame"] += _orbit(hand, now)
    medians = {name: statistics.median(each) for name, each in times.items()}
    ratios = {name: median / floor.milliseconds for name, median in medians.items()}
    return {
        **{f"{name}_ms": round(median, 2) for name, median in medians.items()},
        "floor_ms": round(floor.milliseconds, 2),
        **{f"{name}_to_floor": against(ratios[name], most) for name, most in _TARGETS.items()},
        # This one field has always been a bare number.
        "orbit_frame_to_floor": round(ratios["orbit_frame"], 2),
        "orbit_to_floor": against(ratios["orbit_frame"], _TARGETS["orbit_frame"]),
    }


def _is_playing(hand: Stagehand, match: Match[Any]) -> bool:
    """Where a table waits for a person to say that a part is told, Enter says so."""
    if hand.screen.text_buffer:
        hand.key("enter")
    return not match.outcome or hand.stage.animating


def play(busy: bool = False, frames: int = _MOST_FRAMES) -> dict[str, object]:
    """Every frame of whole games between computer players: rolls, placements, camera moves and saving."""
    now = unshared_time if busy else perf_counter
    times: dict[str, list[float]] = {}
    with _stage(JobRunner()) as (hand, floor):
        for game_id, spec in GAMES.items():
            seats = next(count for count in spec.info.players if count > 1)
            match = spec.new_match(["hard" if spec.info.timed else "easy"] * seats, 1)
            floor.sample(now)
            hand.router.play(match)
            hand.shell.dialogs.clear()
            hand.screenshot()
            times[game_id] = sorted(_timed(hand, partial(_is_playing, hand, match), now, frames))
    figures: dict[str, object] = {"floor_ms": round(floor.milliseconds, 2)}
    for game_id, each in times.items():
        median, worst = statistics.median(each), each[int(len(each) * 0.99)]
        figures[game_id] = {
            "frames": len(each),
            "median_ms": round(median, 2),
            "worst_percent_ms": round(worst, 2),
            "worst_to_floor": against(worst / floor.milliseconds, 3.0),
            "worst_to_median": against(worst / median, 3.0),
        }
    return figures
