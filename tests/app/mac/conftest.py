import ctypes
import importlib
import importlib.util
import json
import math
import platform
import signal
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock

import moderngl
import pytest

from knotdice.app.app import App
from knotdice.jobs.runner import JobRunner
from knotdice.ui.bindings.in_force import Keys
from tests.app.mac import appkit
from tests.app.mac.appkit import COMMAND, CONTROL, OPTION, SHIFT, Event

# Modules that keep hold of pyglet, and so must be loaded afresh with it.
_AFRESH = (
    "pyglet",
    *(f"knotdice.app.{name}" for name in ("window", "driver", "systems", "speaker", "gamepads")),
)
# Each key by the name that pyglet gives its number, with what it types alone and with Shift.
_US = {
    **{letter: letter + letter.upper() for letter in "abcdefghijklmnopqrstuvwxyz"},
    **{digit: digit + shifted for digit, shifted in zip("1234567890", "!@#$%^&*()", strict=True)},
    "MINUS": "-_",
    "EQUALS": "=+",
    "LEFTBRACKET": "[{",
    "RIGHTBRACKET": "]}",
    "BACKSLASH": "\\|",
    "SEMICOLON": ";:",
    "QUOTE": "'\"",
    "BACKQUOTE": "`~",
    "COMMA": ",<",
    "PERIOD": ".>",
    "SLASH": "/?",
    "SPACE": "  ",
}
_GERMAN = {"y": "zZ", "z": "yY", "SEMICOLON": "öÖ", "QUOTE": "äÄ", "LEFTBRACKET": "üÜ", "RIGHTBRACKET": "+*"}
LAYOUTS = {
    "us": _US,
    "de": _US | _GERMAN | {"MINUS": "ß?", "EQUALS": "´`", "SLASH": "-_"},
    "ru": _US
    | {
        key: own + own.upper()
        for key, own in zip("qwertyuiopasdfghjklzxcvbnm", "йцукенгшщзфывапролдячсмить", strict=True)
    },
}
# Each modifier's flag, and the bit that says that it is the left one.
_MODIFIERS = {"LSHIFT": SHIFT | 2, "LCTRL": CONTROL | 1, "LOPTION": OPTION | 32, "LCOMMAND": COMMAND | 8}


class Mac:
    """`play` runs the real program. The player is a generator, which yields to let time pass."""

    def __init__(self, context, home, monkeypatch):
        self._context, self._home, self._patch = context, home, monkeypatch
        self._flags = self._stamp = 0
        self.shut_downs = 0

    def play(self, player, first, scale=1, chip="Intel", layout="us", **settings):
        if settings:
            self._home.mkdir(exist_ok=True)
            document = {"format": "knotdice-settings", "version": 1, **settings}
            (self._home / "settings.json").write_text(json.dumps(document))
        self.machine = appkit.Machine(scale, chip)
        self.machine.on_sleep = self._on_sleep
        self._layout, self._player, self._wait_until, self._failure = LAYOUTS[layout], player(), 0, None
        self._load().open_window(first)
        if self._failure:
            raise self._failure
        assert self._player is None, "it stopped before the player had finished"
        assert self.machine.swallowed == []

    def _load(self):
        machine, patch = self.machine, self._patch
        forget_pyglet()
        sys.modules.update(machine.modules(Path(importlib.util.find_spec("pyglet").origin).parent))
        patch.setattr(platform, "release", lambda: "23.0.0")
        patch.setattr(platform, "machine", lambda: "x86_64" if machine.chip == "Intel" else "arm64")
        pyglet = importlib.import_module("pyglet")
        pyglet.compat_platform, pyglet.options.shadow_window = "darwin", False
        pyglet.clock.set_default(pyglet.clock.Clock(lambda: machine.now))
        with patch.context() as briefly:  # pyglet takes one name straight from AppKit.
            briefly.setattr(
                ctypes, "c_void_p", type("Pointer", (ctypes.c_void_p,), {"in_dll": appkit.nothing})
            )
            importlib.import_module("knotdice.app.systems.macos")
        pyglet.window.Window._create_projection = lambda window: setattr(window, "ubo", MagicMock())
        # The pictures go to the tests' own OpenGL.
        pyglet.gl.Context.set_current = pyglet.gl.Context.destroy = appkit.nothing
        screen = self._context.framebuffer(self._context.renderbuffer([side * 2 for side in appkit.SCREEN]))
        patch.setattr(self._context, "_screen", screen)
        patch.setattr(moderngl, "init_context", appkit.nothing)
        patch.setattr(moderngl, "get_context", lambda: self._context)

        self._codes = vars(importlib.import_module("pyglet.libs.darwin.quartzkey"))
        printed = {self._codes[f"QZ_{key}"]: text for key, text in self._layout.items()}
        importlib.import_module("knotdice.app.systems.macos_keys")._libraries = lambda: appkit.carbon(printed)
        driver, window = (importlib.import_module(f"knotdice.app.{name}") for name in ("driver", "window"))
        driver.time = SimpleNamespace(perf_counter=lambda: machine.now)
        driver.Speaker.connect = driver.Gamepads.watch = appkit.nothing
        patch.setattr("knotdice.app.app.App", self._watched_app)
        window.JobRunner = lambda: JobRunner(inline=True)
        return window

    def _watched_app(self, *arguments):
        self.app = app = App(*arguments)
        shut_down = app.shut_down

        def counted():
            self.shut_downs += 1
            shut_down()

        # Nobody looks at these pictures, and smoothing them is slow.
        app.shut_down, app.display.draw = counted, lambda target, world, paint, refine: paint()
        return app

    def _on_sleep(self, until):
        machine = self.machine
        if machine.now < self._wait_until:
            machine.now = min(until, self._wait_until)
        elif self._player:
            try:
                self._wait_until = machine.now + (next(self._player) or 0.02)
            except StopIteration as finished:
                self._player = None
                if finished.value != "it will end by itself":
                    machine.window.delegate().windowShouldClose_(None)
            except Exception as error:
                self._player, self._failure = None, error
                machine.application.terminate_(None)
        elif until < math.inf:
            machine.now = until
        else:
            assert machine.posted.wait(30), "it is asleep for good"
            machine.posted.clear()

    @property
    def points(self):
        return self.machine.window.contentView().size

    @property
    def text(self):
        return self.app.director.screen.text_buffer.text

    def resize(self, width, height):
        self.machine.window.contentView().setFrameSize_(appkit.rect(0, 0, width, height).size)

    def key(self, name, kind=appkit.KEY_DOWN, repeat=False):
        if name in _MODIFIERS:
            self._flags, kind = self._flags ^ _MODIFIERS[name], appkit.FLAGS_CHANGED
        typed = self._layout.get(name, ("", ""))[bool(self._flags & SHIFT)]
        self._stamp += 1
        facts = {"characters": typed, "charactersIgnoringModifiers": typed, "isARepeat": repeat}
        code = self._codes[f"QZ_{name}"]
        self.machine.post(
            Event(kind, keyCode=code, modifierFlags=self._flags, timestamp=self._stamp, **facts)
        )

    def tap(self, *chords):
        for chord in chords:
            for name in chord.split("+"):
                self.key(name)
            for name in reversed(chord.split("+")):
                self.key(name, appkit.KEY_UP)

    def mouse(self, selector, pixel, **facts):
        """The place is in the app's pixels from the top. Cocoa gives it in points from the bottom."""
        x, y = (each / self.machine.scale for each in pixel)
        place = SimpleNamespace(x=x, y=self.points[1] - y)
        self.machine.post(Event(selector, locationInWindow=place, modifierFlags=self._flags, **facts))

    def scroll(self, pixel, left=0, up=0, trackpad=True):
        """A trackpad counts in points, and a wheel in lines. The older deltas are in lines for both."""
        per_line = 10 if trackpad else 1
        deltas = {
            "scrollingDeltaX": left,
            "scrollingDeltaY": up,
            "deltaX": left / per_line,
            "deltaY": up / per_line,
        }
        self.mouse("scrollWheel:", pixel, hasPreciseScrollingDeltas=trackpad, **deltas)


def forget_pyglet():
    return {name: sys.modules.pop(name) for name in list(sys.modules) if name.startswith(_AFRESH)}


@pytest.fixture
def mac(launch, context, home, monkeypatch):
    if sys.platform != "linux":
        pytest.skip("the stand-in for Cocoa is for Linux")
    modules = forget_pyglet()
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    monkeypatch.setattr(Keys, "writing", Keys.writing)
    yield Mac(context, home, monkeypatch)
    forget_pyglet()
    sys.modules.update(modules)
    for number, handler in handlers.items():
        signal.signal(number, handler)
