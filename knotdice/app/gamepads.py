"""Gamepads, read on a thread of their own. A machine without them plays on with keys and mouse."""

import threading
import time
from collections.abc import Callable
from functools import partial

import pyglet

from knotdice.app.pad_reader import PadReader

# SDL must be asked for news. These are the seconds between askings.
_WHILE_IN_USE, _WHILE_LAID_DOWN, _WITH_NO_PAD = 0.004, 0.04, 0.5
_LAID_DOWN_AFTER = 30.0
_LONGEST_CLOSING = 1.0


class _Courier(pyglet.event.EventDispatcher):
    """The carrier of calls from the pads' thread to the window's."""

    event_types = ["on_call"]  # noqa: RUF012

    def post(self, handler: Callable[..., object], *arguments: object) -> None:
        pyglet.app.platform_event_loop.post_event(self, "on_call", partial(handler, *arguments))

    def on_call(self, call: Callable[[], object]) -> None:
        call()


class Gamepads:
    """The watch on the gamepads. The handlers are those of `PadReader`, and run on the window's thread."""

    def __init__(
        self,
        on_button: Callable[[int, str, bool], None],
        on_change: Callable[[dict[int, str]], None],
        on_unknown: Callable[[str], None],
    ) -> None:
        courier = _Courier()
        self._handlers = [partial(courier.post, each) for each in (on_button, on_change, on_unknown)]
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._keep_watch, name="gamepads", daemon=True)

    def watch(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._closing.set()
        if self._thread.is_alive():
            self._thread.join(_LONGEST_CLOSING)

    def _keep_watch(self) -> None:
        try:
            reader = PadReader(*self._handlers)
        except OSError:  # `knotdice doctor` says why.
            return
        pause = last_used = 0.0
        while not self._closing.wait(pause):
            if reader.read():
                last_used = time.monotonic()
            is_in_use = time.monotonic() - last_used < _LAID_DOWN_AFTER
            pause = (_WHILE_IN_USE if is_in_use else _WHILE_LAID_DOWN) if reader.has_pads else _WITH_NO_PAD
        reader.close()
