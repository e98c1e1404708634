"""A real X server, the real program in a window on it, and real key presses and clicks."""

import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from knotdice.app.systems.scan_codes import SCAN_CODES
from knotdice.core.errors import KnotDiceError
from knotdice.games.registry import read_match
from knotdice.store import files
from tests.conftest import unavailable

ROOT = Path(__file__).resolve().parents[2]
_KEYSYMS = {"enter": "Return", "escape": "Escape", "space": "space", "tab": "Tab"}
_CODES = {position: code + 8 for code, position in SCAN_CODES.items()}


def eventually(look, seconds=40):
    deadline = time.monotonic() + seconds
    while not (seen := look()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return seen


def need(*programs):
    if missing := [each for each in programs if not shutil.which(each)]:
        unavailable(f"this needs {missing[0]}: docs/systems.md lists the packages")


@contextmanager
def x_server(*options, size="1400x900"):
    if sys.platform != "linux":
        pytest.skip("only on Linux does the game use an X server")
    need("Xvfb", "xdotool")
    command = [*f"Xvfb -displayfd 1 -screen 0 {size}x24 -nolisten tcp -noreset".split(), *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


class Desktop:
    patience = 40

    def __init__(self, display, home):
        self.home = home
        self.python = sys.executable
        self.environment = os.environ | {"DISPLAY": display, "KNOTDICE_HOME": str(home)}
        self.process = None
        self.others = []
        self.log = home.parent / "heard.jsonl"

    def run(self, *command):
        return subprocess.run(
            list(map(str, command)), env=self.environment, capture_output=True, text=True
        ).stdout

    def start(self, *arguments, program=("-m", "knotdice"), settle=1.5):
        self.process = self.spawn(self.python, *program, *arguments)
        self.find_window()
        # The window is up before the app is. Nothing is lost meanwhile, but nothing is in time either.
        time.sleep(settle)

    def spawn(self, *command, folder=ROOT):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        # A job in a script's background inherits an order to ignore some signals.
        command = ("env", "--default-signal=INT,HUP", *command)
        return subprocess.Popen(list(map(str, command)), env=self.environment, cwd=folder, text=True, **pipes)

    def find_window(self):
        def look():
            assert self.process.poll() is None, self.errors()
            return self.run("xdotool", "search", "--onlyvisible", "--name", "^Knot Dice$").split()

        self.window = eventually(look, self.patience)[0]
        self.run("xdotool", "windowfocus", "--sync", self.window, "mousemove", "--window", self.window, 3, 3)

    def close_window(self):
        """As its button does. This needs a window manager."""
        self.run("wmctrl", "-i", "-c", self.window)
        return self.process.wait(self.patience)

    def errors(self):
        """What the program wrote to standard error. Another process may still hold the pipe open."""
        os.set_blocking(self.process.stderr.fileno(), False)
        return (self.process.stderr.buffer.read() or b"").decode(errors="replace")

    def start_watched(self, *arguments):
        """With a log of what reaches the app."""
        self.log.write_text("")
        self.start(self.log, *arguments, program=("-m", "tests.app.watched"), settle=0)
        eventually(lambda: self.heard("draw"), self.patience)

    def heard(self, what):
        calls = (json.loads(line) for line in self.log.read_text().split("\n")[:-1])
        return [arguments for name, *arguments in calls if name == what]

    def alongside(self, *command, **options):
        need(command[0])
        options = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL} | options
        self.others.append(subprocess.Popen(list(map(str, command)), env=self.environment, **options))
        return self.others[-1]

    def manage_windows(self):
        need("wmctrl")
        if not (ready := self.home.parent / "managed").exists():
            self.alongside("openbox", "--sm-disable", "--startup", f"touch '{ready}'")
            eventually(ready.exists)

    def size(self):
        geometry = dict(
            each.split("=")
            for each in self.run("xdotool", "getwindowgeometry", "--shell", self.window).split()
        )
        return (int(geometry["WIDTH"]), int(geometry["HEIGHT"]))

    def stop(self):
        for process in filter(None, (self.process, *self.others)):
            process.kill()
            process.wait()

    def keys(self, *positions, pause=0.012):
        """Keys are sent by their place, whatever the layout prints on them."""
        codes = [_CODES.get(each) or _KEYSYMS.get(each, each.capitalize()) for each in positions]
        self.run("xdotool", "key", "--delay", round(pause * 1000), *codes)

    def point(self, x, y):
        self.run("xdotool", "mousemove", "--window", self.window, round(x), round(y))

    def saved(self):
        for path in (self.home / "games").glob("*.json"):
            with suppress(KnotDiceError):
                return files.load(path, read_match)
        return None

    def moves(self):
        saved = self.saved()
        return [(event.seat, event.move) for event in saved.log] if saved else []


class WineDesktop(Desktop):
    """The same, with Windows Python. scripts/test_windows.sh has made Wine's prefix, and named it."""

    patience = 60

    def __init__(self, display, home, python):
        super().__init__(display, home)
        self.python = python
        self.environment["KNOTDICE_HOME"] = f"Z:{home}"
        self.manage_windows()

    def spawn(self, *command, folder=ROOT):
        return super().spawn("wine", *command, folder=folder)

    def call(self, *command):
        process = self.spawn(*command)
        output, errors = process.communicate(timeout=900)
        assert process.returncode == 0, errors
        return output

    def stop(self):
        # Wine's server holds on to the display that it began with.
        for order in ("--kill", "--wait"):
            self.run("wineserver", order)
        super().stop()
