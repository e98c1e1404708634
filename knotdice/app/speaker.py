"""The speaker. A machine without one plays on in silence, until one is plugged in."""

import importlib
import math
import os
import random
import sys
import wave
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyglet

from knotdice.store.resources import ASSETS

_SAME_MOMENT = 0.012  # Sounds of one kind that fall closer together than this are played once.
_LATE_START = 0.05  # A mixer begins sounds in batches, so one may be this much younger than it seems.
_CEILING = 0.95
_STANDARD_ERROR = 2
_BETWEEN_TRIES = 3.0
_DRIVERS = "pyglet.media.drivers"


class _Playback:
    """One recording of a sound, and how loud it still gets after each moment."""

    def __init__(self, path: Path) -> None:
        self.source = pyglet.media.load(str(path), streaming=False)
        with wave.open(str(path)) as file:
            self._rate = file.getframerate()
            levels = np.abs(np.frombuffer(file.readframes(file.getnframes()), "<i2") / 32768)
        self._peaks = np.append(np.maximum.accumulate(levels[::-1])[::-1], 0)

    def peak_after(self, seconds: float) -> float:
        return float(self._peaks[min(max(0, int(seconds * self._rate)), len(self._peaks) - 1)])


class _Voice(NamedTuple):
    """A recording that is being played."""

    player: Any
    take: _Playback
    began: float


class Speaker:
    """The player of sound effects."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._takes: dict[str, list[_Playback]] = {}
        self._last_played: dict[str, float] = {}
        self._voices: list[_Voice] = []
        self._next_try = math.inf

    def connect(self) -> None:
        # Audio drivers fail in ways of their own, and none is a reason to stop a game.
        with suppress(Exception):
            if not driver_name():
                self._next_try = self._clock() + _BETWEEN_TRIES
                return
            self._next_try = math.inf
            for path in sorted((ASSETS / "sounds").glob("*.wav")):
                self._takes.setdefault(path.stem.partition("-")[0], []).append(_Playback(path))

    def play(self, name: str, volume: float) -> None:
        now = self._clock()
        if now >= self._next_try:  # Only when there is something to hear, so that a still table sleeps.
            with suppress(Exception):
                _replace_silent_driver()
            self.connect()
        if name in self._takes and now - self._last_played.get(name, -1) > _SAME_MOMENT:
            self._last_played[name] = now
            with suppress(Exception):
                voice = _Voice(pyglet.media.Player(), random.choice(self._takes[name]), now)
                voice.player.volume = volume
                voice.player.queue(voice.take.source)
                self._voices = [*(each for each in self._voices if each.player.source), voice]
                self._make_room(now)
                voice.player.play()

    def close(self) -> None:
        while self._voices:
            with suppress(Exception):
                self._voices.pop().player.delete()

    def _make_room(self, now: float) -> None:
        """A mixer adds its sounds up, and a handful of dice would crackle. So they all give way alike."""
        total = sum(
            each.player.volume * each.take.peak_after(now - each.began - _LATE_START) for each in self._voices
        )
        if total > _CEILING:
            for each in self._voices:
                each.player.volume *= _CEILING / total


def driver_name() -> str:
    """Such as `openal`, or nothing if no device answered."""
    with _hushed():
        driver = pyglet.media.get_audio_driver()  # type: ignore[no-untyped-call]
    name = type(driver).__name__.removesuffix("Driver").lower()
    return "" if driver is None or name == "silent" else name


def _replace_silent_driver() -> None:
    """pyglet chooses only once, on import. A driver that lacked a device then may have one now."""
    # PulseAudio needs no second try: it always has a device, and moves the sound to a new one.
    loaded = sys.modules.get(f"{_DRIVERS}.{'xaudio2' if sys.platform == 'win32' else 'openal'}")
    if not loaded:
        return
    # Only Windows has this. It is asked first, since an XAudio2 that fails to start is never freed.
    devices = importlib.import_module("pyglet.media.devices").get_audio_device_manager()
    if devices is None or devices.get_default_output():
        drivers: Any = sys.modules[_DRIVERS]
        with _hushed():
            silent, drivers._audio_driver = drivers._audio_driver, loaded.create_audio_driver()
        silent.delete()


@contextmanager
def _hushed() -> Iterator[None]:
    """Where there is no sound card, ALSA writes a page about it from C."""
    try:
        real = os.dup(_STANDARD_ERROR)
    except OSError:  # An app that was double-clicked may have no such stream.
        yield
        return
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), _STANDARD_ERROR)
        yield
    finally:
        os.dup2(real, _STANDARD_ERROR)
        os.close(real)
