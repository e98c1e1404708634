"""Windows."""

import ctypes
from collections.abc import Callable
from ctypes import wintypes
from typing import Any

import pyglet
import pyglet.window  # pyglet's tables of keys cannot be imported before this.
from pyglet.libs.win32 import constants as win
from pyglet.libs.win32 import winkey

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

_ctypes: Any = ctypes  # Its Windows half is hidden from a type checker that runs elsewhere.
# Copies of our own, since pyglet gives its copies argument types of its choosing.
_user32, _kernel32 = _ctypes.WinDLL("user32"), _ctypes.WinDLL("kernel32")
_user32.MonitorFromWindow.restype = _user32.MonitorFromPoint.restype = wintypes.HANDLE
_user32.GetKeyState.restype = ctypes.c_short

_Handler = Callable[[int, int, int], int | None]
_WM_MOUSEHWHEEL = 0x020E
_TO_SCAN_CODE, _TO_VIRTUAL_KEY, _TO_CHARACTER = 0, 1, 2
_EXTENDED, _WAS_DOWN = 1 << 24, 1 << 30
_INTERRUPTS = (0, 1)  # Ctrl+C and Ctrl+Break in the console. The other events end the process.
_BUTTONS_DOWN = win.MK_LBUTTON | win.MK_MBUTTON | win.MK_RBUTTON
_EXTRA_CODES = (0x56, 0x73, 0x7D, 0x7E)  # Of the keys that European, Brazilian and Japanese keyboards add.
_MEDIA = media_labels(
    mute=0xAD, volume_down=0xAE, volume_up=0xAF, next_track=0xB0, previous_track=0xB1, stop=0xB2, play=0xB3
)
# With Num Lock off, only the lack of the extended bit tells these from the keys beside the keypad.
_KEYPAD = {
    win.VK_INSERT: "num_insert",
    win.VK_END: "num_end",
    win.VK_DOWN: "num_down",
    win.VK_NEXT: "num_page_down",
    win.VK_LEFT: "num_left",
    win.VK_CLEAR: "num_begin",
    win.VK_RIGHT: "num_right",
    win.VK_HOME: "num_home",
    win.VK_UP: "num_up",
    win.VK_PRIOR: "num_page_up",
    win.VK_DELETE: "num_delete",
}


class _Monitor(ctypes.Structure):
    """Win32's MONITORINFO."""

    _fields_ = (
        ("length", wintypes.DWORD),
        ("whole", wintypes.RECT),
        ("work", wintypes.RECT),
        ("flags", wintypes.DWORD),
    )


class _WindowPlacement(ctypes.Structure):
    """Win32's WINDOWPLACEMENT."""

    _fields_ = (
        ("length", wintypes.UINT),
        ("flags", wintypes.UINT),
        ("state", wintypes.UINT),
        ("minimised", wintypes.POINT),
        ("maximised", wintypes.POINT),
        ("normal", wintypes.RECT),
    )


class Windows(System):
    """The desktop of Windows, through Win32."""

    def __init__(self, screen: Any, size: Size, config: Any) -> None:
        super().__init__(screen, size, config)
        # pyglet turns this off for any window but its own full screen, and then does not wait for Windows.
        self.window.context.set_vsync(True)
        self._handle = wintypes.HWND(self.window._hwnd)
        self.clipboard = SystemClipboard(self.window.get_clipboard_text, self._copy)
        self._windowed: _WindowPlacement | None = None
        self._is_filling = False
        self._half_letter = ""
        # Windows staggers new windows down the screen, even if that puts their foot under the taskbar.
        work, frame = _main_monitor().work, wintypes.RECT()
        _user32.GetWindowRect(self._handle, ctypes.byref(frame))
        (room_x, room_y), (width, height) = _size(work), _size(frame)
        self._place(work.left + (room_x - width) // 2, work.top + max(0, room_y - height) // 2, width, height)

    def listen(self, listener: Listener, exits: Exits) -> None:
        self._listener, self._exits = listener, exits
        outer, view = self.window._event_handlers, self.window._view_event_handlers
        handlers: dict[int, _Handler] = {
            **dict.fromkeys((win.WM_KEYDOWN, win.WM_KEYUP, win.WM_SYSKEYDOWN, win.WM_SYSKEYUP), self._on_key),
            win.WM_CHAR: self._on_character,
            win.WM_MOUSEWHEEL: self._on_wheel,
            _WM_MOUSEHWHEEL: self._on_wheel,
        }
        outer |= {message: exits.guarded(handler) for message, handler in handlers.items()}
        view[_WM_MOUSEHWHEEL] = outer[_WM_MOUSEHWHEEL]  # It may go to the window under the pointer, and stop.
        outer[win.WM_ENDSESSION] = self._on_end_of_session
        for message in (win.WM_LBUTTONUP, win.WM_MBUTTONUP, win.WM_RBUTTONUP):
            view[message] = self._keeping_capture(view[message])
        self.window.push_handlers(on_resize=exits.guarded(self._on_resize))
        self._console_handler = _ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.DWORD)(self._on_console)
        _kernel32.SetConsoleCtrlHandler(self._console_handler, True)

    def labels(self) -> dict[str, str]:
        found = dict(_MEDIA)
        for code in (*SCAN_CODES, *_EXTRA_CODES):
            virtual = _user32.MapVirtualKeyW(code, _TO_VIRTUAL_KEY)
            # The top bit marks a dead key, and a key that the layout lacks gives nothing.
            label = chr(_user32.MapVirtualKeyW(virtual, _TO_CHARACTER) & 0xFFFF).lower()
            if label.isprintable() and label.strip():
                found[SCAN_CODES.get(code) or unnamed_position(virtual)] = label
        return found

    @property
    def is_full_screen(self) -> bool:
        return self._windowed is not None

    def set_full_screen(self, wanted: bool) -> None:
        """pyglet would hide the window, move it to the main screen, and come back at its first size."""
        handle = self._handle
        style = _user32.GetWindowLongW(handle, win.GWL_STYLE)
        if wanted:
            self._windowed = _WindowPlacement(ctypes.sizeof(_WindowPlacement))
            _user32.GetWindowPlacement(handle, ctypes.byref(self._windowed))
            _user32.SetWindowLongW(handle, win.GWL_STYLE, style & ~win.WS_OVERLAPPEDWINDOW)
            self._fill_screen()
        elif self._windowed:
            windowed, self._windowed = self._windowed, None
            _user32.SetWindowLongW(handle, win.GWL_STYLE, style | win.WS_OVERLAPPEDWINDOW)
            _user32.SetWindowPlacement(handle, ctypes.byref(windowed))
            self._place(0, 0, 0, 0, win.SWP_NOMOVE | win.SWP_NOSIZE)

    def wake(self) -> None:
        super().wake()
        # While the window is dragged, Windows runs a loop of its own, which heeds only timers.
        if getattr(self.window, "_moving", False):
            pyglet.app.platform_event_loop.set_timer(pyglet.app.event_loop._blocking_timer, 0)

    def _room(self) -> tuple[float, float]:
        width, height = _size(_main_monitor().work)
        return (width / self._screen.get_scale(), height / self._screen.get_scale())

    def _whole(self) -> wintypes.RECT:
        nearest = _user32.MonitorFromWindow(self._handle, win.MONITOR_DEFAULTTONEAREST)
        whole: wintypes.RECT = _monitor(nearest).whole
        return whole

    def _fill_screen(self) -> None:
        whole = self._whole()
        self._is_filling = True  # Windows reports the resizing before the call returns.
        self._place(whole.left, whole.top, *_size(whole))
        self._is_filling = False

    def _place(self, x: int, y: int, width: int, height: int, flags: int = 0) -> None:
        flags |= win.SWP_NOZORDER | win.SWP_NOACTIVATE | win.SWP_FRAMECHANGED
        _user32.SetWindowPos(self._handle, None, x, y, width, height, flags)

    def _copy(self, text: str) -> None:
        # pyglet allows two bytes for each character, so an emoji must be handed over as its two halves.
        self.window.set_clipboard_text("".join(map(chr, memoryview(text.encode("utf-16-le")).cast("H"))))

    def _on_resize(self, *_: object) -> None:
        """The desktop may resize a window that fills the screen, as when it moves it to another monitor."""
        if (
            self._windowed
            and not self._is_filling
            and self.window.get_framebuffer_size() != _size(self._whole())
        ):
            self._fill_screen()

    def _on_key(self, message: int, virtual: int, details: int) -> None:
        """It gives no result, so Windows still sees Alt+F4."""
        # A key that another program presses, such as the keyboard on the screen, may have no scan code.
        scan_code = details >> 16 & 0xFF or _user32.MapVirtualKeyW(virtual, _TO_SCAN_CODE)
        extended = details & _EXTENDED
        code = scan_code | extended
        if message in (win.WM_KEYUP, win.WM_SYSKEYUP):
            self._listener.key_up(code)
        elif not details & _WAS_DOWN:
            if not extended and (scan_code in SCAN_CODES or virtual in _KEYPAD):
                position = SCAN_CODES.get(scan_code) or _KEYPAD[virtual]
            elif virtual in winkey.keymap:
                position = position_of(winkey.keymap[virtual])
            else:
                position = unnamed_position(virtual)
            # Control with Alt is how Windows reports AltGr, which types a letter.
            control = _is_down(win.VK_CONTROL) and not _is_down(win.VK_MENU)
            self._listener.key_down(Key(code, position, _is_down(win.VK_SHIFT), control))

    def _on_character(self, message: int, unit: int, details: int) -> int:
        """An emoji comes in two halves."""
        if 0xD800 <= unit < 0xDC00:
            self._half_letter = chr(unit)
        else:
            units, self._half_letter = self._half_letter + chr(unit), ""
            self._listener.typed(units.encode("utf-16", "surrogatepass").decode("utf-16", "ignore"))
        return 0

    def _on_wheel(self, message: int, details: int, place: int) -> int:
        notches = ctypes.c_short(details >> 16).value / win.WHEEL_DELTA
        across, up = (0.0, notches) if message == win.WM_MOUSEWHEEL else (notches, 0.0)
        self._listener.scrolled(across, up, bool(details & win.MK_SHIFT))
        return 0

    def _keeping_capture(self, on_release: _Handler) -> _Handler:
        """pyglet lets the pointer go when any button rises, and a drag goes on after a right-click."""

        def handler(message: int, buttons: int, place: int) -> int | None:
            result = on_release(message, buttons, place)
            if buttons & _BUTTONS_DOWN:
                _user32.SetCapture(wintypes.HWND(self.window._view_hwnd))
            return result

        return handler

    def _on_end_of_session(self, message: int, is_ending: int, reason: int) -> int:
        if is_ending:  # The process may be ended as soon as this returns.
            self._exits.leave_at_once()
        return 0

    def _on_console(self, event: int) -> bool:
        """On a thread of its own. If the console is closing, the process ends when this returns."""
        self._exits.leave(KeyboardInterrupt() if event in _INTERRUPTS else None)
        if event not in _INTERRUPTS:
            self._exits.has_shut_down.wait()
        return True


def _is_down(virtual: int) -> bool:
    return bool(_user32.GetKeyState(virtual) < 0)


def _size(rect: wintypes.RECT) -> Size:
    return (rect.right - rect.left, rect.bottom - rect.top)


def _monitor(handle: int) -> _Monitor:
    monitor = _Monitor(ctypes.sizeof(_Monitor))
    _user32.GetMonitorInfoW(wintypes.HANDLE(handle), ctypes.byref(monitor))
    return monitor


def _main_monitor() -> _Monitor:
    return _monitor(_user32.MonitorFromPoint(wintypes.POINT(0, 0), win.MONITOR_DEFAULTTOPRIMARY))
