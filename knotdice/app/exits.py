"""Every way out of the window, each of which ends in one and the same shutting down."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, ParamSpec, TypeVar

from knotdice.store.crash import report_crash

P = ParamSpec("P")
T = TypeVar("T")
_SIGNALLED = 128  # A shell's status for a signal is this and the signal's number.


class Exits:
    """The guard that brings errors, signals and quitting to one shutting down."""

    def __init__(self, shut_down: Callable[[], None], wake: Callable[[], None]) -> None:
        """`wake` has the window look at `leaving` soon. Any thread may call it."""
        self.leaving = False
        self.has_shut_down = threading.Event()
        self._shut_down, self._wake = shut_down, wake
        self._cause: BaseException | None = None
        self._deaf = self._begun = False

    def guarded(self, handler: Callable[P, T]) -> Callable[P, T | None]:
        """Windows and macOS call handlers from C, where an error would be lost, and go on as they close."""

        def guard(*arguments: P.args, **options: P.kwargs) -> T | None:
            if not self._deaf:
                try:
                    return handler(*arguments, **options)
                except (Exception, KeyboardInterrupt) as error:
                    self._deaf, self._cause = True, error
                    self.leave()
            return None

        return guard

    def leave(self, cause: BaseException | None = None) -> None:
        """Stop once the input that is waiting has been handled, and then raise the cause."""
        self.leaving, self._cause = True, self._cause or cause
        self._wake()

    def leave_at_once(self, end_process: bool = False) -> None:
        """For when the system will not let the event loop end."""
        try:
            self._shut_down_once()
        except Exception as error:
            self._cause = error
        if isinstance(self._cause, Exception):
            print(f"knotdice: {report_crash(self._cause)}", file=sys.stderr)
            self._cause = SystemExit(1)
        if end_process:
            os._exit(1)  # With the display gone, tidying up after it would only fail.
        self.leave()

    @contextmanager
    def covering(self) -> Iterator[None]:
        """However the block ends, shut down. A signal asks it to end."""
        with _hearing_signals(self._on_signal, self._wake):
            try:
                yield
            finally:
                self._shut_down_once()
        if self._cause:
            raise self._cause

    def _on_signal(self, number: int, frame: Any) -> None:
        """It may run between any two lines of the program, so it only takes note."""
        if number == signal.SIGINT and self.leaving and not self._begun:
            raise KeyboardInterrupt  # A second Ctrl+C gets out even of a program that is stuck.
        cause = KeyboardInterrupt() if number == signal.SIGINT else SystemExit(_SIGNALLED + number)
        self.leaving, self._cause = True, self._cause or cause

    def _shut_down_once(self) -> None:
        if not self._begun:
            self._begun = self._deaf = True
            try:
                self._shut_down()
            finally:
                self.has_shut_down.set()


@contextmanager
def _hearing_signals(handler: Callable[[int, Any], None], wake: Callable[[], None]) -> Iterator[None]:
    """Python heeds a signal only while it is running, so a thread wakes a window that sleeps in C."""
    if sys.platform == "win32":  # Its console's events come by another way.
        yield
        return

    def keep_watch() -> None:
        while os.read(reader, 1):
            wake()
        os.close(reader)

    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    threading.Thread(target=keep_watch, name="signals", daemon=True).start()
    old_writer = signal.set_wakeup_fd(writer)
    # One that is being ignored, as under nohup, stays so.
    numbers = (signal.SIGTERM, signal.SIGHUP, signal.SIGINT)
    old = {each: signal.signal(each, handler) for each in numbers if signal.getsignal(each) != signal.SIG_IGN}
    try:
        yield
    finally:
        for number, old_handler in old.items():
            signal.signal(number, old_handler)
        signal.set_wakeup_fd(old_writer)
        os.close(writer)
