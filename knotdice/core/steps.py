"""Long work that is done a step at a time, so that a window can go on between the steps."""

from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeAlias, TypeVar

T = TypeVar("T")
Steps: TypeAlias = Generator[float, None, T]  # Before each step, it yields the share that is done.
_PATIENCE = 0.01  # Seconds.


def at_once(steps: Steps[T]) -> T:
    while True:
        try:
            next(steps)
        except StopIteration as end:
            result: T = end.value
            return result


def aside(work: Callable[[], T]) -> Steps[T]:
    """A last step that cannot be divided, and so is done on another thread."""
    pool = ThreadPoolExecutor(1, "aside")
    future = pool.submit(work)
    pool.shutdown(wait=False)
    while not wait([future], _PATIENCE).done:
        yield 1.0
    return future.result()
