"""Turns what SDL reports into numbered gamepads and their buttons."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from knotdice.app.pad_numbers import PadIdentity, PadNumbers
from knotdice.app.systems import sdl

_FULL_THROW = 32768
# A stick lets go nearer the middle than it takes hold, so that a thumb at rest on the line does not chatter.
_TAKES_HOLD, _LETS_GO = 0.55, 0.4
_DIRECTIONS = {0: ("left", "right"), 1: ("up", "down")}  # Along each axis of the left stick.


class PadModel(NamedTuple):
    """What kind of device is plugged in. Its name is left out, since an owner may have put theirs in it."""

    make: str
    code: str  # The numbers of its maker and its product.
    is_known: bool


@dataclass
class _Pad:
    """A gamepad that is open."""

    handle: int
    number: int
    buttons: set[str] = field(default_factory=set)
    stick: set[str] = field(default_factory=set)
    reported: set[str] = field(default_factory=set)


class PadReader:
    """The devices that are plugged in. It raises OSError if SDL cannot start."""

    def __init__(
        self,
        on_button: Callable[[int, str, bool], None],
        on_change: Callable[[dict[int, str]], None],
        on_unknown: Callable[[str], None],
    ) -> None:
        """`on_change` is given the make of each pad that is plugged in, by its number."""
        self._on_button, self._on_change, self._on_unknown = on_button, on_change, on_unknown
        self.models: dict[int, PadModel] = {}  # By SDL's number for each plugging in.
        self._pads: dict[int, _Pad] = {}
        self._numbers = PadNumbers()
        sdl.start()
        self._sdl = sdl.library()

    @property
    def has_pads(self) -> bool:
        return bool(self._pads)

    def read(self) -> bool:
        """Pass on all that has happened. True if a pad came, went or was used."""
        before = set(self._pads)
        was_used = False
        for event in sdl.events():
            if event.kind in (sdl.ADDED, sdl.REMOVED):
                self._count()
            elif event.kind in (sdl.AXIS, sdl.BUTTON_DOWN, sdl.BUTTON_UP) and event.device in self._pads:
                _note(pad := self._pads[event.device], event)
                was_used |= self._report(pad, pad.buttons | pad.stick)
        return was_used or before != set(self._pads)

    def close(self) -> None:
        for pad in self._pads.values():
            self._sdl.SDL_GameControllerClose(pad.handle)
        sdl.stop()

    def _count(self) -> None:
        """An event names a place in SDL's list, which may have shifted since. So the list is read afresh."""
        places = range(self._sdl.SDL_NumJoysticks())
        present = {self._sdl.SDL_JoystickGetDeviceInstanceID(place): place for place in places}
        for device in self.models.keys() - present.keys():
            self._remove(device)
        for device in sorted(present.keys() - self.models.keys()):
            self._add(device, present[device])

    def _add(self, device: int, place: int) -> None:
        library = self._sdl
        maker, product = (
            library.SDL_JoystickGetDeviceVendor(place),
            library.SDL_JoystickGetDeviceProduct(place),
        )
        code, handle = f"{maker:04x}:{product:04x}", library.SDL_GameControllerOpen(place)
        make = sdl.MAKES.get(library.SDL_GameControllerTypeForIndex(place), "")
        self.models[device] = PadModel(make, code, bool(handle))
        if handle:
            serial, path = (
                library.SDL_GameControllerGetSerial(handle),
                library.SDL_JoystickPathForIndex(place),
            )
            number = self._numbers.take(PadIdentity.of(sdl.text(serial), code, sdl.text(path)))
            self._pads[device] = _Pad(handle, number)
            library.SDL_GameControllerSetPlayerIndex(handle, number)  # Its lights show this, if it has any.
            self._tell_of_change()
        elif library.SDL_JoystickGetDeviceType(place) not in sdl.NOT_FOR_THE_HAND:
            self._on_unknown(sdl.text(library.SDL_JoystickNameForIndex(place)).strip() or code)

    def _remove(self, device: int) -> None:
        del self.models[device]
        if pad := self._pads.pop(device, None):
            self._report(pad, set())
            self._sdl.SDL_GameControllerClose(pad.handle)
            self._numbers.give_up(pad.number)
            self._tell_of_change()

    def _tell_of_change(self) -> None:
        self._on_change({pad.number: self.models[device].make for device, pad in self._pads.items()})

    def _report(self, pad: _Pad, held: set[str]) -> bool:
        released, pressed, pad.reported = pad.reported - held, held - pad.reported, held
        for button in (*sorted(released), *sorted(pressed)):
            self._on_button(pad.number, button, button in held)
        return bool(released or pressed)


def _note(pad: _Pad, event: sdl.PadEvent) -> None:
    if event.kind == sdl.AXIS:
        for sign, way in zip((-1, 1), _DIRECTIONS.get(event.part, ()), strict=False):
            is_held = sign * event.value / _FULL_THROW > (_LETS_GO if way in pad.stick else _TAKES_HOLD)
            (pad.stick.add if is_held else pad.stick.discard)(way)
    elif event.part < len(sdl.BUTTONS):
        (pad.buttons.add if event.kind == sdl.BUTTON_DOWN else pad.buttons.discard)(sdl.BUTTONS[event.part])
