"""Gamepads. A machine without them plays on with keys and mouse."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import pyglet

_STICK_THROW = 0.55
_DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}


class Gamepads:
    """The connected pads. Each has the lowest free number, so one that is plugged in again keeps its seat."""

    def __init__(
        self, on_button: Callable[[int, str, bool], None], on_change: Callable[[set[int]], None]
    ) -> None:
        self._on_button = on_button
        self._on_change = on_change
        self._pads: dict[int, Any] = {}
        self._held: dict[tuple[int, str], set[str]] = {}

    def watch(self) -> None:
        with suppress(Exception):  # There is no manager on a machine without an input folder.
            self._manager = pyglet.input.ControllerManager()
            self._manager.push_handlers(on_connect=self.connect, on_disconnect=self.disconnect)
            for pad in self._manager.get_controllers():
                self.connect(pad)

    def connect(self, pad: Any) -> None:
        number = min(set(range(len(self._pads) + 1)) - self._pads.keys())
        try:
            pad.open()
        except Exception:
            return
        self._pads[number] = pad
        pad.push_handlers(
            on_button_press=lambda _, button: self._on_button(number, button, True),
            on_button_release=lambda _, button: self._on_button(number, button, False),
            on_dpad_motion=lambda _, way: self._steer(number, "dpad", way),
            on_stick_motion=lambda _, stick, way: self._steer(number, stick, way),
        )
        self._on_change(set(self._pads))

    def disconnect(self, pad: Any) -> None:
        for number in [number for number, each in self._pads.items() if each is pad]:
            del self._pads[number]
            for stick in ("dpad", "leftstick"):
                self._steer(number, stick, (0, 0))
            pad.pop_handlers()
        self._on_change(set(self._pads))

    def _steer(self, number: int, stick: str, way: Any) -> None:
        if stick not in ("dpad", "leftstick"):
            return
        held = {name for name, (x, y) in _DIRECTIONS.items() if x * way[0] + y * way[1] > _STICK_THROW}
        before, self._held[number, stick] = self._held.get((number, stick), set()), held
        for name in sorted(held ^ before):
            self._on_button(number, name, name in held)
