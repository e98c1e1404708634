"""An X11 window's properties, through which it talks to the window manager and to other programs."""

import ctypes
import importlib
from collections.abc import Sequence
from typing import Any

xlib: Any = importlib.import_module("pyglet.libs.x11.xlib")  # It has no type annotations.
_LONGEST_PROPERTY = 1 << 24  # In units of four bytes.
_BYTES = ctypes.POINTER(ctypes.c_ubyte)


class XWindow:
    """A handle on an X11 window, ours or another program's."""

    def __init__(self, display: Any, number: int) -> None:
        self.display, self.id = display, number

    @property
    def root(self) -> "XWindow":
        return XWindow(self.display, xlib.XDefaultRootWindow(self.display))

    @property
    def size(self) -> tuple[int, int]:
        attributes = xlib.XWindowAttributes()
        xlib.XGetWindowAttributes(self.display, self.id, ctypes.byref(attributes))
        return (attributes.width, attributes.height)

    def atom(self, name: str) -> int:
        return int(xlib.XInternAtom(self.display, name.encode(), False))

    def get(self, name: str, delete: bool = False) -> tuple[int, bytes]:
        """A property's kind and its content. One that is not there is empty."""
        kind, bits, count, left, data = xlib.Atom(), ctypes.c_int(), xlib.Atom(), xlib.Atom(), _BYTES()
        answers = map(ctypes.byref, (kind, bits, count, left, data))
        xlib.XGetWindowProperty(
            self.display,
            self.id,
            self.atom(name),
            0,
            _LONGEST_PROPERTY,
            delete,
            xlib.AnyPropertyType,
            *answers,
        )
        # Xlib widens each 32-bit item to a C long.
        width = ctypes.sizeof(ctypes.c_long) if bits.value == 32 else bits.value // 8
        content = ctypes.string_at(data, count.value * width) if data else b""
        xlib.XFree(data)
        return kind.value, content

    def numbers(self, name: str) -> list[int]:
        return memoryview(self.get(name)[1]).cast("L").tolist()

    def put_bytes(self, name: int, kind: int, data: bytes) -> None:
        self._put(name, kind, 8, (ctypes.c_ubyte * len(data))(*data))

    def put_atoms(self, name: int, atoms: Sequence[int]) -> None:
        self._put(name, self.atom("ATOM"), 32, (xlib.Atom * len(atoms))(*atoms))

    def ask_manager(self, request: str, *numbers: int) -> None:
        event = xlib.XEvent()
        message = event.xclient
        message.type, message.window = xlib.ClientMessage, self.id
        message.message_type, message.format = self.atom(request), 32
        message.data.l[: len(numbers)] = numbers
        to_manager = xlib.SubstructureRedirectMask | xlib.SubstructureNotifyMask
        xlib.XSendEvent(self.display, self.root.id, False, to_manager, ctypes.byref(event))

    def _put(self, name: int, kind: int, bits: int, items: Any) -> None:
        data = ctypes.cast(items, _BYTES)
        xlib.XChangeProperty(self.display, self.id, name, kind, bits, xlib.PropModeReplace, data, len(items))
