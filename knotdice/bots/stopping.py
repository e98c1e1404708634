"""Giving up a search whose answer nobody wants any more."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_is_unwanted: ContextVar[Callable[[], bool]] = ContextVar("is_unwanted", default=lambda: False)


class StoppedError(Exception):
    pass


@contextmanager
def stopping_when(is_unwanted: Callable[[], bool]) -> Iterator[None]:
    token = _is_unwanted.set(is_unwanted)
    try:
        yield
    finally:
        _is_unwanted.reset(token)


def stop_if_unwanted() -> None:
    """Long work calls this every few milliseconds."""
    if _is_unwanted.get()():
        raise StoppedError
