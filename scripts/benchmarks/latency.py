"""How soon a racer's press is seen, in a real window. It needs X11 or Xvfb, and xdotool."""

import json
import os
import shutil
import statistics
import subprocess
import sys
import threading
import time
from typing import Any

import pyglet
from environment import ROOT

from benchmarks.common import against
from benchmarks.resources import desktop

_KEYS = "dfwfasfdwdf;l;ijk;lil;dws"  # Each racer's, in turn. A few find nothing to do.
_GAP = 0.7  # Seconds, in which all that the last press set moving comes to rest.


def _press(key: str) -> None:
    subprocess.run(["xdotool", "key", {";": "semicolon", ",": "comma"}.get(key, key)], check=True)


def _race(seen: list[tuple[int, float]], is_running: threading.Event) -> None:
    is_running.wait()
    time.sleep(4)
    subprocess.run(["xdotool", "search", "--name", "^Knot Dice$", "windowfocus", "--sync"], check=True)
    _press("x")
    _press(",")
    time.sleep(12)
    seen.clear()
    for key in _KEYS:
        _press(key)
        time.sleep(_GAP)
    print(json.dumps(seen), flush=True)
    os._exit(0)


def _watched_race() -> None:
    """The real program. After each press it counts the swaps until the table or a label on it changes."""
    from knotdice import cli
    from knotdice.app.driver import Driver

    seen: list[tuple[int, float]] = []
    key_down = Driver.key_down

    def watching(driver: Any, key: Any) -> None:
        window, stage, display, frames = driver._window, driver._app.world.stage, driver._app.display, 0

        def table() -> object:
            return (display.canvas.picture.read(), display._compositor._painting.on_table)

        before, began = table(), time.perf_counter()

        def flip() -> None:
            nonlocal frames
            type(window).flip(window)
            frames, seconds = frames + 1, time.perf_counter() - began
            if table() != before:
                seen.append((frames, seconds))
                del window.flip

        layout = stage.final
        key_down(driver, key)
        if stage.final is not layout:
            window.flip = flip

    Driver.key_down = watching  # type: ignore[assignment]
    is_running = threading.Event()
    pyglet.clock.schedule_once(lambda _: is_running.set(), 0)
    threading.Thread(target=_race, args=(seen, is_running), daemon=True).start()
    cli.main(["play", "fast", "--seed", "4"])


def latency() -> dict[str, object]:
    if not shutil.which("xdotool"):
        sys.exit("This needs xdotool.")
    program = "from benchmarks import latency; latency._watched_race()"
    with desktop() as environment:
        environment["PYTHONPATH"] = os.pathsep.join((str(ROOT), str(ROOT / "scripts")))
        output = subprocess.check_output([sys.executable, "-c", program], env=environment, cwd=ROOT)
    frames, seconds = zip(*json.loads(output), strict=True)
    return {
        "presses": len(_KEYS),
        "that_did_something": len(frames),
        "in_the_next_frame": frames.count(1),
        "most_frames": against(max(frames), 1),
        "median_ms": round(statistics.median(seconds) * 1000, 1),
    }
