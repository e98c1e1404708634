"""How soon "Finish it for me" answers for 36 dice, and whether the window goes on while it looks."""

import statistics
import tempfile
import time
from dataclasses import replace
from itertools import product
from pathlib import Path
from random import Random

from stagehand import FRAME, Stagehand

from benchmarks.common import against
from knotdice.core.build import Build, Position
from knotdice.core.cube import ORIENTATIONS
from knotdice.jobs.runner import JobRunner
from knotdice.render.gl import windowless_context
from knotdice.workbench.scene import Workbench

_PRESSES = 6
_SHAPES = {
    "6 x 6 flat": (6, 6, 1),
    "12 x 3 flat": (12, 3, 1),
    "6 x 6 wall": (6, 1, 6),
    "4 x 3 x 3 block": (4, 3, 3),
    "2 x 2 x 9 tower": (2, 2, 9),
}


def _press(hand: Stagehand, bench: Workbench) -> tuple[float, float]:
    """The seconds to the answer, with frames drawn meanwhile, and the longest that input had to wait."""
    began = last = time.perf_counter()
    hand.key("q")
    longest = time.perf_counter() - began
    while bench.commands.finisher.is_busy:
        last = time.perf_counter()
        hand.draw()
        time.sleep(max(0.0, FRAME - (time.perf_counter() - last)))
        hand.app.advance(time.perf_counter() - last)
        longest = max(longest, time.perf_counter() - last)
    return time.perf_counter() - began, longest


def finishing() -> dict[str, object]:
    """Each starts from a roll. With locks, nine dice of the first answer are locked, and one is turned."""
    figures: dict[str, object] = {}
    with tempfile.TemporaryDirectory() as folder:
        hand = Stagehand(windowless_context(), Path(folder), jobs=JobRunner())
        for name, sizes in _SHAPES.items():
            luck, times = Random(name), []
            for in_one_loop, has_locks in product((False, True), repeat=2):
                places = (Position(*each) for each in product(*map(range, sizes)))
                hand.router.workbench(Build.of((at, luck.choice(ORIENTATIONS)) for at in places))
                bench = hand.scene
                assert isinstance(bench, Workbench)
                hand.draw()
                bench.commands.in_one_loop = in_one_loop
                times.append(_press(hand, bench))
                if has_locks:
                    numbers = luck.sample([die.number for _, die in bench.editor.build], 9)
                    bench.editor.change(replace(bench.editor.build, locked=frozenset(numbers)))
                    hand.key("r")
                times += [_press(hand, bench) for _ in range(_PRESSES)]
            answers, waits = zip(*times, strict=True)
            figures[name] = {
                "presses": len(times),
                "median_ms": round(statistics.median(answers) * 1000),
                "slowest_seconds": against(max(answers), 1.0),
                "longest_wait_for_input_ms": round(max(waits) * 1000),
            }
        hand.close()
    return figures
