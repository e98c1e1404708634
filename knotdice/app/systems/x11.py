"""Linux, under X11 or XWayland."""

import ctypes
import importlib
from collections.abc import Callable
from typing import Any

from pyglet.window import key

from knotdice.app.exits import Exits
from knotdice.app.systems.clipboard import SystemClipboard
from knotdice.app.systems.scan_codes import SCAN_CODES
from knotdice.app.systems.system import (
    Key,
    Listener,
    Size,
    System,
    media_labels,
    position_of,
    unnamed_position,
)
from knotdice.app.systems.x11_clipboard import Selection
from knotdice.app.systems.x11_window import XWindow, xlib

_CODE_OFFSET = 8  # A key's code is its PC scan code and this.
_EXTRA_CODES = (94, 97, 132)  # Of the keys that European, Brazilian and Japanese keyboards add.
_MEDIA = media_labels(
    mute=121, volume_down=122, volume_up=123, next_track=171, play=172, previous_track=173, stop=174
)
_GROUP_BITS = 0x6000  # Which of several layouts is in use.
_WHEEL = {4: (0, 1), 5: (0, -1), 6: (-1, 0), 7: (1, 0)}
_FULL_SCREEN = "_NET_WM_STATE_FULLSCREEN"
_FROM_AN_APPLICATION = 1


class X11(System):
    """The desktop of Linux, through Xlib."""

    def __init__(self, screen: Any, size: Size, config: Any) -> None:
        _tolerate_fractional_dpi(screen)
        super().__init__(screen, size, _first_match(screen, config))
        self._own = XWindow(self.window._x_display, self.window._window)
        self._selection = Selection(self._own)
        self.clipboard = SystemClipboard(self._selection.read, self._selection.write)
        self._group = 0
        self._held: set[int] = set()
        self._full_screen = self._awaiting_manager = False
        self._windowed: tuple[int, ...] = (0, 0, *size)

    def listen(self, listener: Listener, exits: Exits) -> None:
        self._listener = listener
        outer, view = self.window._event_handlers, self.window._view_event_handlers
        for handlers in (outer, view):
            handlers[xlib.KeyPress] = handlers[xlib.KeyRelease] = exits.guarded(self._on_key)
        view[xlib.ButtonPress] = exits.guarded(self._with_wheel(view[xlib.ButtonPress]))
        outer[xlib.PropertyNotify] = exits.guarded(self._on_property)
        outer[xlib.SelectionRequest] = exits.guarded(self._selection.answer)
        outer[xlib.DestroyNotify] = lambda event: exits.leave_at_once(end_process=True)
        self.window.push_handlers(on_activate=exits.guarded(self._on_activate))
        # When the server goes, as it does at log-out, Xlib calls this and then ends the process.
        self._on_lost = xlib.XIOErrorHandler(lambda display: exits.leave_at_once(end_process=True))
        xlib.XSetIOErrorHandler(self._on_lost)

    def labels(self) -> dict[str, str]:
        event, text, found = xlib.XKeyEvent(), ctypes.create_string_buffer(16), dict(_MEDIA)
        event.type, event.display, event.state = xlib.KeyPress, self._own.display, self._group
        for code in (*(each + _CODE_OFFSET for each in SCAN_CODES), *_EXTRA_CODES):
            event.keycode = code
            length = xlib.XLookupString(event, text, len(text) - 1, None, None)
            if (label := text.raw[:length].decode(errors="ignore")).strip():
                found[self._position(code, 0)] = label
        return found

    @property
    def is_full_screen(self) -> bool:
        return self._full_screen

    def set_full_screen(self, wanted: bool) -> None:
        """pyglet would make a new window, and throw away the keys that were pressed meanwhile."""
        own, screen, self._full_screen = self._own, self._screen, wanted
        if own.atom(_FULL_SCREEN) in own.root.numbers("_NET_SUPPORTED"):
            self._awaiting_manager = True
            own.ask_manager("_NET_WM_STATE", wanted, own.atom(_FULL_SCREEN), 0, _FROM_AN_APPLICATION)
            return
        if wanted:
            self._windowed = (*self.window.get_location(), *own.size)
        place = (screen.x, screen.y, screen.width, screen.height) if wanted else self._windowed
        xlib.XMoveResizeWindow(own.display, own.id, *place)

    def _room(self) -> tuple[float, float]:
        screen = self._screen
        display = screen.display._display
        area = XWindow(display, xlib.XDefaultRootWindow(display)).numbers("_NET_WORKAREA")
        width, height = area[2:4] if len(area) >= 4 else (screen.width, screen.height)
        return (
            min(width, screen.width) / screen.get_scale(),
            min(height, screen.height) / screen.get_scale(),
        )

    def _on_key(self, event: Any) -> None:
        # These are read first, since an input method may clear them.
        code, state, symbol = event.xkey.keycode, event.xkey.state, xlib.KeySym()
        xlib.XLookupString(event.xkey, None, 0, ctypes.byref(symbol), None)
        self._group = state & _GROUP_BITS
        # Dead keys compose only for the outer window, and events often name the view inside it.
        event.xany.window = self._own.id
        composing = xlib.XFilterEvent(event, self._own.id)
        if event.type == xlib.KeyRelease:
            self._held.discard(code)
            self._listener.key_up(code)
            return
        text = "" if composing else self._text(event, symbol.value)
        # A held key comes as more presses with no release, and a composed letter as a press of no key.
        if code and code not in self._held:
            self._held.add(code)
            control = bool(state & xlib.ControlMask) and not state & xlib.Mod1Mask
            position = self._position(code, symbol.value)
            self._listener.key_down(Key(code, position, bool(state & xlib.ShiftMask), control))
        if text and not state & (xlib.ControlMask | xlib.Mod1Mask):
            self._listener.typed(text)

    def _position(self, code: int, symbol: int) -> str:
        if code - _CODE_OFFSET in SCAN_CODES:
            return SCAN_CODES[code - _CODE_OFFSET]
        if not key.NUM_HOME <= symbol <= key.NUM_9:  # Only the keypad changes with what is held or locked.
            symbol = xlib.XKeycodeToKeysym(self._own.display, code, 0)
        position = position_of(symbol) if symbol in key._key_names else unnamed_position(code)
        # A British keyboard's extra key prints a backslash, and is not the key at that position.
        is_taken = code in _EXTRA_CODES and position in SCAN_CODES.values()
        return unnamed_position(code) if is_taken else position

    def _text(self, event: Any, symbol: int) -> str:
        text = ctypes.create_string_buffer(256)
        if self.window._x_ic:
            length = xlib.Xutf8LookupString(self.window._x_ic, event.xkey, text, len(text), None, None)
            return text.raw[:length].decode(errors="ignore").strip("\0")
        # pyglet opens no input method where the locale is not UTF-8. Latin-1 letters are their own symbols.
        length = xlib.XLookupString(event.xkey, text, len(text), None, None)
        return chr(symbol) if symbol <= 0xFF else text.raw[:length].decode(errors="ignore")

    def _with_wheel(self, on_button: Callable[[Any], None]) -> Callable[[Any], None]:
        def on_press(event: Any) -> None:
            if event.xbutton.button in _WHEEL:
                self._listener.scrolled(
                    *_WHEEL[event.xbutton.button], bool(event.xbutton.state & xlib.ShiftMask)
                )
            else:
                on_button(event)

        return on_press

    def _on_activate(self) -> None:
        """Keys that were let go elsewhere are free again, and those that are still down are not new."""
        down = ctypes.create_string_buffer(32)
        xlib.XQueryKeymap(self._own.display, down)
        self._held = {code for code in self._held if down.raw[code // 8] >> code % 8 & 1}

    def _on_property(self, event: Any) -> None:
        """The window manager has keys and menus of its own for full screen."""
        if event.xproperty.atom == self._own.atom("_NET_WM_STATE"):
            full_screen = self._own.atom(_FULL_SCREEN) in self._own.numbers("_NET_WM_STATE")
            if self._awaiting_manager:
                self._awaiting_manager = full_screen != self._full_screen
            else:
                self._full_screen = full_screen


def _first_match(screen: Any, wanted: Any) -> Any:
    """The framebuffer that pyglet would take, after reading out each of the driver's hundreds."""
    glx, own = (importlib.import_module(f"pyglet.gl.{name}") for name in ("glx", "xlib"))
    display, asked = screen.display, (ctypes.c_int * 5)(glx.GLX_DOUBLEBUFFER, 1, glx.GLX_X_RENDERABLE, 1, 0)
    if not (found := glx.glXChooseFBConfig(display._display, display.x_screen, asked, ctypes.c_int())):
        return wanted  # For pyglet to refuse.
    info = own.glx_info.GLXInfo(display._display)
    return own.XlibDisplayConfig(own.XlibCanvas(display, None), info, found[0], wanted)


def _tolerate_fractional_dpi(screen: Any) -> None:
    """pyglet reads Xft.dpi as a whole number, and fails on a setting such as 144.5."""
    try:
        screen.get_dpi()
    except ValueError as error:
        dpi = round(float(str(error).split("'")[1]))
        type(screen).get_dpi = lambda self: dpi
