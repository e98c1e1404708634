"""What long work calls as it goes: to stop when it is no longer wanted, and to say how far it has come.

Outside a job these do nothing, so the same code serves the command line.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_is_unwanted: ContextVar[Callable[[], bool]] = ContextVar("is_unwanted", default=lambda: False)
_on_progress: ContextVar[Callable[[float], None]] = ContextVar("on_progress", default=lambda share: None)


class StoppedError(Exception):
    """The signal that unwinds a cancelled job. Its work must not catch it."""


@contextmanager
def stopping_when(
    is_unwanted: Callable[[], bool], on_progress: Callable[[float], None] = lambda share: None
) -> Iterator[None]:
    stop_token, progress_token = _is_unwanted.set(is_unwanted), _on_progress.set(on_progress)
    try:
        yield
    finally:
        _is_unwanted.reset(stop_token)
        _on_progress.reset(progress_token)


def stop_if_unwanted() -> None:
    """Long work calls this every few milliseconds."""
    if _is_unwanted.get()():
        raise StoppedError


def report_progress(share: float) -> None:
    """From 0 to 1. It is a check for stopping too."""
    _on_progress.get()(share)
    stop_if_unwanted()


class StopCounter:
    """A count of work in a loop too tight to check each pass. It checks at first, then `every` so much."""

    __slots__ = ("_every", "_left")

    def __init__(self, every: int) -> None:
        self._every, self._left = every, 0

    def add(self, work: int) -> None:
        self._left -= work
        if self._left < 0:
            self._left = self._every
            stop_if_unwanted()
