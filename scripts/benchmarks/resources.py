"""Start-up time, and what the program costs while it sits there. The first two need a display or Xvfb."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path

import psutil
from environment import ROOT
from stagehand import Stagehand

from benchmarks.common import against
from knotdice.games.registry import GAMES
from knotdice.render.gl import windowless_context

_BARE_WINDOW = """
import moderngl, os, pyglet
window = pyglet.window.Window(1280, 720)
moderngl.create_context().clear()
window.flip()
os._exit(0)
"""
_MENU = """
import gc, os
gc.disable()  # As the game does before it loads the window.
from knotdice import cli
from knotdice.app import window
create = window.create_window
def create_to_show_once(*arguments):
    system, context = create(*arguments)
    flip = system.window.flip
    system.window.flip = lambda: (flip(), os._exit(0))
    return system, context
window.create_window = create_to_show_once
cli.main([])
"""


@contextmanager
def desktop() -> Iterator[dict[str, str]]:
    with tempfile.TemporaryDirectory() as home:
        # An installed program runs from compiled files, so these are kept even where that is turned off.
        caching = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(Path(home, "compiled"))}
        environment = os.environ | {"KNOTDICE_HOME": home} | caching
        if sys.platform != "linux" or environment.get("DISPLAY"):
            yield environment
            return
        if not shutil.which("Xvfb"):
            sys.exit("This needs a display, or Xvfb: on Debian or Ubuntu, install xvfb.")
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp", "-noreset"]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        ) as server:
            assert server.stdout
            try:
                yield environment | {"DISPLAY": f":{server.stdout.readline().strip()}"}
            finally:
                server.terminate()


def start() -> dict[str, object]:
    seconds: dict[str, list[float]] = {_BARE_WINDOW: [], _MENU: []}
    with desktop() as environment:
        for program in list(seconds) * 7:
            started = time.perf_counter()
            subprocess.run([sys.executable, "-c", program], env=environment, cwd=ROOT, check=True)
            seconds[program].append(time.perf_counter() - started)
    bare, menu = map(statistics.median, seconds.values())
    return {
        "menu_seconds": round(menu, 2),
        "bare_seconds": round(bare, 2),
        "menu_to_bare": against(menu / bare, 2.0),
    }


def idle() -> dict[str, object]:
    command = [sys.executable, "-m", "knotdice", "play", "kells", "--players", "human,human,human,human"]
    with desktop() as environment, subprocess.Popen(command, env=environment, cwd=ROOT) as game:
        try:
            time.sleep(8)
            process = psutil.Process(game.pid)
            for _ in range(60):  # A slow or busy machine may still be dealing.
                if process.cpu_percent(2) < 2:
                    break
            percent, megabytes = process.cpu_percent(10), process.memory_info().rss / 1e6
        finally:
            game.terminate()
    return {"percent_of_a_core": against(percent, 1.0), "megabytes": against(megabytes, 350)}


def memory() -> dict[str, object]:
    """200 changes of scene, each drawn, after one visit to every game."""
    sizes = []
    with tempfile.TemporaryDirectory() as home:
        hand = Stagehand(windowless_context(), Path(home))
        for seed, spec in enumerate(islice(cycle(GAMES.values()), len(GAMES) + 100)):
            hand.router.to_menu()
            hand.draw()
            hand.router.play(spec.new_match(["human"] * spec.info.players[-1], seed))
            hand.wait(0.5)
            hand.screenshot()
            sizes.append(psutil.Process().memory_info().rss / 1e6)
        hand.close()
    return {
        "peak_megabytes": against(max(sizes), 350),
        "growth_megabytes": against(sizes[-1] - sizes[len(GAMES) - 1], 10),
    }
