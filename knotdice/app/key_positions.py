"""Where keys are on the keyboard, whatever is printed on them.

pyglet reports only what a key means in the present layout, so each system needs a little help.
"""

import ctypes
import sys
from typing import Any

from pyglet.window import key

from knotdice.app.scan_codes import SCAN_CODES

_X11_OFFSET = 8
_X11_GROUP_BITS = 0x6000
_NAMES = {"return": "enter", "num_enter": "enter", "num_add": "+", "num_subtract": "-"}
_X11_TAB = 23  # With Shift, X11 gives this key a symbol that pyglet does not know.


def symbol_name(symbol: int) -> str:
    if 32 < symbol < 127:
        return chr(symbol).lower()
    name = key.symbol_string(symbol).lower()
    return _NAMES.get(name, name)


class KeyPositions:
    """For macOS, where pyglet's symbols already go by position."""

    def __init__(self, window: Any) -> None:
        self._window = window

    def position(self, symbol: int) -> str:
        return symbol_name(symbol)

    def labels(self) -> dict[str, str]:
        return {}


class _X11Positions(KeyPositions):
    def __init__(self, window: Any) -> None:
        super().__init__(window)
        self._group = 0
        translate = window._event_text_symbol

        def by_position(event: Any) -> tuple[str | None, int]:
            # Reading the code first matters: an input method may clear it.
            code, self._group = event.xkey.keycode, event.xkey.state & _X11_GROUP_BITS
            # Dead keys compose only for the outer window, and events often name the view inside it.
            event.xany.window = window._window
            text, symbol = translate(event)
            if code == _X11_TAB:
                return text, key.TAB
            return text, ord(SCAN_CODES[code - _X11_OFFSET]) if code - _X11_OFFSET in SCAN_CODES else symbol

        window._event_text_symbol = by_position

    def labels(self) -> dict[str, str]:
        from pyglet.libs.x11 import xlib

        event, text, found = xlib.XKeyEvent(), ctypes.create_string_buffer(16), {}
        event.type, event.display, event.state = xlib.KeyPress, self._window._x_display, self._group
        for code, position in SCAN_CODES.items():
            event.keycode = code + _X11_OFFSET
            length = xlib.XLookupString(event, text, len(text) - 1, None, None)
            if (label := text.raw[:length].decode(errors="ignore")).strip():
                found[position] = label
        return found


class _WindowsPositions(KeyPositions):
    def position(self, symbol: int) -> str:
        return next((position for position, own, _ in self._keys() if own == symbol), symbol_name(symbol))

    def labels(self) -> dict[str, str]:
        return {position: label for position, _, label in self._keys() if label.isprintable()}

    def _keys(self) -> list[tuple[str, int, str]]:
        from pyglet.libs.win32 import _user32, winkey

        keys = []
        for code, position in SCAN_CODES.items():
            virtual = _user32.MapVirtualKeyW(code, 1)
            character = _user32.MapVirtualKeyW(virtual, 2)
            symbol = winkey.keymap.get(virtual) or winkey.chmap.get(character) or key.user_key(virtual)
            keys.append((position, symbol, chr(character & 0xFFFF).lower()))
        return keys


def key_positions(window: Any) -> KeyPositions:
    if hasattr(window, "_event_text_symbol"):
        return _X11Positions(window)
    return (_WindowsPositions if sys.platform == "win32" else KeyPositions)(window)


def shortcut_name(position: str, label: str) -> str:
    """A shortcut goes by the letter on its key. Digits, and letters of other scripts, go by position."""
    return label.lower() if label.isascii() and not position.isdigit() else position
