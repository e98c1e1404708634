"""Copying and pasting on X11, where the text is fetched from the program that copied it.

pyglet waits for ever on one that does not answer, reads only short UTF-8, and sends too few bytes of ours.
"""

import ctypes
import select
import time
from collections.abc import Callable
from typing import Any

from knotdice.app.systems.clipboard import LONGEST_PASTE, readable_text
from knotdice.app.systems.x11_window import XWindow, xlib

_PATIENCE = 1.0  # The seconds that an owner may stay silent.
_LONGEST_TRANSFER = 5.0
_TEXT_KINDS = ("UTF8_STRING", "STRING", "TEXT", "COMPOUND_TEXT", "text/plain", "text/plain;charset=utf-8")


class Selection:
    """X11's CLIPBOARD selection."""

    def __init__(self, window: XWindow) -> None:
        self._window, self._display = window, window.display
        self._clipboard = window.atom("CLIPBOARD")
        self._copied = ""

    def write(self, text: str) -> None:
        self._copied = text
        xlib.XSetSelectionOwner(self._display, self._clipboard, self._window.id, xlib.CurrentTime)

    def read(self) -> str:
        if xlib.XGetSelectionOwner(self._display, self._clipboard) == self._window.id:
            return self._copied
        # The answer goes to a window of its own, so a late one cannot be taken for the next paste's.
        inbox = XWindow(
            self._display, xlib.XCreateSimpleWindow(self._display, self._window.root.id, 0, 0, 1, 1, 0, 0, 0)
        )
        xlib.XSelectInput(self._display, inbox.id, xlib.PropertyChangeMask)
        received = bytearray()
        try:
            if not self._fetch(inbox, "UTF8_STRING", received):
                self._fetch(inbox, "STRING", received)
        except TimeoutError:
            pass  # What has come so far is kept.
        finally:
            xlib.XDestroyWindow(self._display, inbox.id)
        return readable_text(bytes(received))

    def answer(self, event: Any) -> None:
        """Another program is pasting what was copied here."""
        request, atom = event.xselectionrequest, self._window.atom
        encodings = {atom("UTF8_STRING"): "utf-8", atom("STRING"): "latin-1"}
        asker, place = XWindow(self._display, request.requestor), request.property or request.target
        if request.target == atom("TARGETS"):
            asker.put_atoms(place, [request.target, *encodings])
        elif request.target in encodings:
            asker.put_bytes(place, request.target, self._copied.encode(encodings[request.target], "replace"))
        else:
            place = 0
        reply = xlib.XEvent()
        told = reply.xselection
        told.type, told.requestor, told.selection = xlib.SelectionNotify, asker.id, request.selection
        told.target, told.property, told.time = request.target, place, request.time
        xlib.XSendEvent(self._display, asker.id, False, 0, ctypes.byref(reply))

    def _fetch(self, inbox: XWindow, target: str, received: bytearray) -> bool:
        """False if there is no owner, or it has nothing of that kind."""
        atom, text_kinds = inbox.atom, set(map(inbox.atom, _TEXT_KINDS))
        xlib.XConvertSelection(
            self._display, self._clipboard, atom(target), self._clipboard, inbox.id, xlib.CurrentTime
        )
        if not self._next(inbox, xlib.SelectionNotify).xselection.property:
            return False
        while xlib.XCheckTypedWindowEvent(self._display, inbox.id, xlib.PropertyNotify, xlib.XEvent()):
            pass
        kind, data = inbox.get("CLIPBOARD", delete=True)
        in_parts, deadline = kind == atom("INCR"), time.monotonic() + _LONGEST_TRANSFER
        while True:
            if kind in text_kinds:
                received += data[: 4 * LONGEST_PASTE - len(received)]
            # Parts are taken even when there is no room for them, or the owner would wait for ever.
            if not (in_parts and (data or kind == atom("INCR")) and time.monotonic() < deadline):
                return True
            self._next(
                inbox, xlib.PropertyNotify, lambda event: event.xproperty.state == xlib.PropertyNewValue
            )
            kind, data = inbox.get("CLIPBOARD", delete=True)

    def _next(self, inbox: XWindow, kind: int, wanted: Callable[[Any], bool] = lambda event: True) -> Any:
        event, deadline = xlib.XEvent(), time.monotonic() + _PATIENCE
        while (left := deadline - time.monotonic()) > 0:
            if not xlib.XCheckTypedWindowEvent(self._display, inbox.id, kind, event):
                select.select([xlib.XConnectionNumber(self._display)], [], [], min(left, 0.02))
            elif wanted(event):
                return event
        raise TimeoutError
