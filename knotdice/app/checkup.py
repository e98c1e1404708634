"""Trying the window, sound, voice and gamepads, for `knotdice doctor`. It changes no player's file."""

import importlib
import os
import shutil
import statistics
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import moderngl

from knotdice.app.app import App
from knotdice.app.pad_reader import PadReader
from knotdice.app.speaker import driver_name
from knotdice.app.systems.speech import NoVoiceError, open_speech
from knotdice.app.window import create_window, find_screen
from knotdice.engine.match import HUMAN
from knotdice.games.registry import GAMES
from knotdice.jobs.runner import JobRunner
from knotdice.store.files import home
from knotdice.store.settings import SettingsFile

_FRAMES, _FRAME_SECONDS = 40, 1 / 60
_LOOKS_FOR_PADS, _BETWEEN_LOOKS = 10, 0.05
_DESKTOPS = ("x11", "wayland")


class Checkup:
    """The trials, each of which gives its findings as JSON would hold them, or raises."""

    def __init__(self) -> None:
        self._scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._home = Path(self._scratch.name)
        with suppress(OSError):
            shutil.copyfile(home() / "settings.json", self._home / "settings.json")
        self._settings_file = SettingsFile(self._home)
        self._window: Any = None
        self._context: moderngl.Context

    def close(self) -> None:
        if self._window:
            self._window.close()
        self._scratch.cleanup()

    def renderer(self) -> dict[str, str]:
        """This opens the window, which the next two need."""
        settings = self._settings_file.values
        system, self._context = create_window(find_screen(), (settings.window_width, settings.window_height))
        self._window = system.window
        self._window.on_close = self._window.on_key_press = lambda *_: None  # They would close it mid-frame.
        return {name: self._context.info[f"GL_{name.upper()}"] for name in ("renderer", "vendor", "version")}

    def screen(self) -> dict[str, object]:
        screen, desktop = self._window.screen, os.environ.get("XDG_SESSION_TYPE")
        mode = screen.get_mode()
        return {
            "size": [screen.width, screen.height],
            "scale": self._window.scale,
            "hertz": round(mode.rate) if mode and mode.rate else None,
            "desktop": desktop if desktop in _DESKTOPS else None,
        }

    def frames(self) -> dict[str, object]:
        """The first game's first roll. A frame's time leaves out the wait for the display."""
        window, spec, settings = self._window, next(iter(GAMES.values())), self._settings_file.values
        settings.reduced_motion, settings.animation_speed = False, 100
        window.dispatch_events()
        pixels = window.get_framebuffer_size()
        app = App(
            self._context, self._home, self._settings_file, JobRunner(inline=True), pixels, window.scale
        )
        try:
            app.router.play(spec.new_match([HUMAN] * spec.info.players[0], 1, []))
            app.shell.dialogs.clear()
            self._frame(app)
            app.keyboard.press("space")
            app.keyboard.release("space")
            began = time.perf_counter()
            times = [self._frame(app) for _ in range(_FRAMES)]
            rate = _FRAMES / (time.perf_counter() - began)
        finally:
            app.shut_down()
        return {
            "median_ms": round(statistics.median(times) * 1000, 1),
            "worst_ms": round(max(times) * 1000, 1),
            "per_second": round(rate),
            "pixels": list(pixels),
            "quality": settings.quality,
        }

    def sound(self) -> str | None:
        # pyglet's sound needs this, and if it fails there, it fails again on the way out.
        importlib.import_module("pyglet.gl")
        return driver_name() or None

    def voice(self) -> str | None:
        """What would read aloud. Nothing is said."""
        with suppress(NoVoiceError), closing(open_speech()) as speech:
            return speech.name
        return None

    def gamepads(self) -> list[dict[str, object]]:
        with closing(PadReader(lambda *_: None, lambda _: None, lambda _: None)) as reader:
            for _ in range(_LOOKS_FOR_PADS):
                if self._window:
                    self._window.dispatch_events()  # A Mac announces some pads only among these.
                reader.read()
                time.sleep(_BETWEEN_LOOKS)
            return [model._asdict() for model in reader.models.values()]

    def _frame(self, app: App) -> float:
        self._window.dispatch_events()
        began = time.perf_counter()
        app.advance(_FRAME_SECONDS)
        app.director.needs_frame = True
        app.draw(self._context.screen)
        self._context.finish()
        spent = time.perf_counter() - began
        self._window.flip()
        return spent
