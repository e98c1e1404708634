"""Gamepads. A machine without them plays on with keys and mouse."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

import pyglet

_STICK_THROW = 0.55
_DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}


class _PadIdentity(NamedTuple):
    """What a pad can be known by when it comes back. What the system does not say is empty."""

    serial: object
    model: object
    port: object

    @classmethod
    def of(cls, pad: Any) -> "_PadIdentity":
        """DirectInput gives only the model: pyglet's record of the rest points into freed memory."""
        device: Any = getattr(pad, "device", None)
        model = getattr(pad, "guid", None)
        if hasattr(device, "uniq"):  # Linux. With Bluetooth, the serial is the pad's address.
            return cls(device.uniq, model, device.phys)
        if hid := getattr(device, "device", None):  # macOS.
            return cls(hid.serialNumber, model, hid.locationID)
        return cls(None, model, getattr(device, "index", None))  # XInput's slot, which the pad's light shows.

    def may_be(self, other: "_PadIdentity") -> bool:
        """By its serial first, since a pad is another model on a cable than by Bluetooth."""
        return self.serial == other.serial if self.serial and other.serial else self.model == other.model

    def differences(self, other: "_PadIdentity") -> list[bool]:
        """The weightiest first."""
        return [own != others for own, others in zip(self, other, strict=True)]


class Gamepads:
    """The connected pads, by number. One that comes back has its old number, if that is still free.

    Any other has the lowest free one, so that a spare can stand in for a pad that has died.
    """

    def __init__(
        self, on_button: Callable[[int, str, bool], None], on_change: Callable[[set[int]], None]
    ) -> None:
        self._on_button = on_button
        self._on_change = on_change
        self._pads: dict[int, Any] = {}
        self._gone: list[tuple[_PadIdentity, int]] = []
        self._held: dict[tuple[int, str], set[str]] = {}

    def watch(self) -> None:
        with suppress(Exception):  # There is no manager on a machine without an input folder.
            self._manager = pyglet.input.ControllerManager()
            self._manager.push_handlers(on_connect=self.connect, on_disconnect=self.disconnect)
            for pad in self._manager.get_controllers():
                self.connect(pad)

    def connect(self, pad: Any) -> None:
        try:
            pad.open()
        except Exception:
            return
        number = self._take_number(_PadIdentity.of(pad))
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
            self._gone.append((_PadIdentity.of(pad), number))
            for stick in ("dpad", "leftstick"):
                self._steer(number, stick, (0, 0))
            pad.pop_handlers()
            self._on_change(set(self._pads))

    def _take_number(self, identity: _PadIdentity) -> int:
        # If a spare has taken its number, it is new here.
        self._gone = [
            (was, number) for was, number in self._gone if was != identity or number not in self._pads
        ]
        free = [
            (was, number) for was, number in self._gone if identity.may_be(was) and number not in self._pads
        ]
        if not free:
            return min(set(range(len(self._pads) + 1)) - self._pads.keys())
        likeliest = min(free, key=lambda each: (identity.differences(each[0]), each[1]))
        self._gone.remove(likeliest)
        return likeliest[1]

    def _steer(self, number: int, stick: str, way: Any) -> None:
        if stick not in ("dpad", "leftstick"):
            return
        held = {name for name, (x, y) in _DIRECTIONS.items() if x * way[0] + y * way[1] > _STICK_THROW}
        before, self._held[number, stick] = self._held.get((number, stick), set()), held
        for name in sorted(held ^ before):
            self._on_button(number, name, name in held)
