"""The part of SDL that reads gamepads. It opens no window, and all its calls belong on one thread."""

import ctypes
import sys
from collections.abc import Iterator
from ctypes import c_char_p, c_int, c_uint16, c_void_p
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

_FILES = {"win32": "SDL2.dll", "darwin": "SDL2.framework/Versions/A/SDL2"}
_HINTS = {
    b"SDL_NO_SIGNAL_HANDLERS": b"1",  # `Exits` has them.
    b"SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS": b"1",  # The window is not SDL's, so it cannot know the focus.
    b"SDL_JOYSTICK_RAWINPUT": b"0",  # XInput, unlike that, tells twin Xbox pads apart by their lights.
}
# The result and the arguments of each function that has more than plain numbers.
_TYPES: dict[str, tuple[Any, ...]] = {
    "SDL_GetError": (c_char_p,),
    "SDL_JoystickNameForIndex": (c_char_p, c_int),
    "SDL_JoystickPathForIndex": (c_char_p, c_int),
    "SDL_JoystickGetDeviceVendor": (c_uint16, c_int),
    "SDL_JoystickGetDeviceProduct": (c_uint16, c_int),
    "SDL_GameControllerOpen": (c_void_p, c_int),
    "SDL_GameControllerClose": (None, c_void_p),
    "SDL_GameControllerGetSerial": (c_char_p, c_void_p),
    "SDL_GameControllerSetPlayerIndex": (None, c_void_p, c_int),
}
_CONTROLLERS, _TAKE, _LAST_EVENT, _REMOVE = 0x2000, 2, 0xFFFF, 1
_BATCH = 128

ADDED, REMOVED, AXIS, BUTTON_DOWN, BUTTON_UP = 0x605, 0x606, 0x650, 0x651, 0x652
# In the order of SDL's numbers for them.
BUTTONS = (
    *("a", "b", "x", "y", "back", "guide", "start", "leftstick", "rightstick"),
    *("leftshoulder", "rightshoulder", "up", "down", "left", "right"),
)
MAKES = {
    1: "Xbox 360",
    2: "Xbox One or Series",
    3: "PS3",
    4: "PS4",
    5: "Switch Pro",
    7: "PS5",
    **dict.fromkeys((11, 12, 13), "Joy-Con"),
}
# Wheels, flight sticks, dance mats, guitars, drums and throttles.
NOT_FOR_THE_HAND = (2, 4, 5, 6, 7, 9)


class PadEvent(ctypes.Structure):
    """An SDL_Event, as it is laid out for a gamepad's button or axis."""

    _fields_ = (
        ("kind", ctypes.c_uint32),
        ("time", ctypes.c_uint32),
        ("device", ctypes.c_int32),
        ("part", ctypes.c_uint8),
        ("_gap", ctypes.c_uint8 * 3),
        ("value", ctypes.c_int16),
        ("_rest", ctypes.c_uint8 * 38),
    )


def library_file() -> Path:
    return Path(import_module("sdl2dll").get_dllpath(), _FILES.get(sys.platform, "libSDL2-2.0.so"))


@cache
def library() -> ctypes.CDLL:
    loaded = ctypes.CDLL(str(library_file()))
    for name, (result, *arguments) in _TYPES.items():
        function = getattr(loaded, name)
        function.restype, function.argtypes = result, arguments
    if sys.platform == "win32":
        # Held for good. SDL frees it on stopping, when Wine's may still have a thread running in it.
        ctypes.windll.kernel32.LoadLibraryW("xinput1_4.dll")
    return loaded


def start() -> None:
    for hint in _HINTS.items():
        library().SDL_SetHint(*hint)
    if library().SDL_InitSubSystem(_CONTROLLERS):
        raise OSError(text(library().SDL_GetError()))


def stop() -> None:
    library().SDL_QuitSubSystem(_CONTROLLERS)


def events() -> Iterator[PadEvent]:
    """In batches, since after each call this thread must wait for Python's lock again."""
    _pass_on_messages()
    library().SDL_PumpEvents()
    count = _BATCH
    while count == _BATCH:
        batch = (PadEvent * _BATCH)()
        count = library().SDL_PeepEvents(batch, _BATCH, _TAKE, 0, _LAST_EVENT)
        yield from batch[: max(0, count)]


def text(given: bytes | None) -> str:
    return (given or b"").decode(errors="replace")


def _pass_on_messages() -> None:
    """Windows tells SDL of a new pad by a message to this thread, which only SDL's video would take."""
    if sys.platform == "win32":
        message = ctypes.create_string_buffer(64)  # Room for a MSG.
        while ctypes.windll.user32.PeekMessageW(message, None, 0, 0, _REMOVE):
            ctypes.windll.user32.DispatchMessageW(message)
