"""Gamepads that SDL makes up, and then treats as it does real ones."""

import ctypes
from ctypes import c_char_p, c_uint16, c_uint32, c_void_p

from knotdice.app.systems import sdl

PS5, XBOX_SERIES, SWITCH_PRO, NO_BRAND = (
    (0x054C, 0x0CE6),
    (0x045E, 0x0B13),
    (0x057E, 0x2009),
    (0x1234, 0x5678),
)
JOYSTICK, GAMEPAD, WHEEL = 0, 1, 2


class Description(ctypes.Structure):
    _fields_ = (
        *(
            (name, c_uint16)
            for name in ("version", "kind", "axes", "buttons", "hats", "maker", "product", "gap")
        ),
        ("masks", c_uint32 * 2),
        ("name", c_char_p),
        ("callbacks", c_void_p * 7),
    )


class VirtualPad:
    def __init__(self, model=NO_BRAND, kind=GAMEPAD, name="Made-up pad"):
        self._sdl = library = sdl.library()
        library.SDL_JoystickOpen.restype = c_void_p
        description = Description(1, kind, 6, 21, 0, *model, name=name.encode())
        place = library.SDL_JoystickAttachVirtualEx(ctypes.byref(description))
        self._device = library.SDL_JoystickGetDeviceInstanceID(place)
        self._handle = c_void_p(library.SDL_JoystickOpen(place))

    @property
    def light(self):
        return self._sdl.SDL_JoystickGetPlayerIndex(self._handle)

    def hold(self, button, down=True):
        """A number is one of the buttons that the game has no name for."""
        number = button if isinstance(button, int) else sdl.BUTTONS.index(button)
        assert self._sdl.SDL_JoystickSetVirtualButton(self._handle, number, down) == 0

    def lean(self, axis, part):
        assert self._sdl.SDL_JoystickSetVirtualAxis(self._handle, axis, round(part * 32767)) == 0

    def unplug(self):
        library = self._sdl
        devices = [library.SDL_JoystickGetDeviceInstanceID(at) for at in range(library.SDL_NumJoysticks())]
        library.SDL_JoystickDetachVirtual(devices.index(self._device))
        library.SDL_JoystickClose(self._handle)
