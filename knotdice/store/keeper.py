"""The one keeper of all that a player makes. It writes in the background, and tries again until it can."""

import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

from knotdice.core.errors import KnotDiceError
from knotdice.core.messages import Text

RETRY_SECONDS = 2.0
_POLL_SECONDS = 0.25


class Unsaved(NamedTuple):
    """A piece of work that is not on the disk, and why."""

    what: Text
    problem: Text


class _Work(NamedTuple):
    """A write that waits its turn, and its name for the player."""

    what: Text
    write: Callable[[], None]


class Keeper:
    """The background writer, with its queue of writes and the failures that it will try again."""

    def __init__(self) -> None:
        self._writer = ThreadPoolExecutor(1, "keeper")
        self._lock = threading.Lock()
        self._waiting: dict[Hashable, _Work] = {}
        self._problems: dict[Hashable, Text] = {}
        self._attempts: list[Future[None]] = []
        self._since_attempt = 0.0

    def keep(self, key: Hashable, what: Text, write: Callable[[], None]) -> None:
        """Write at once, in place of anything that still waits under this key.

        `write` runs on another thread, so it must hold a copy of its data. It raises KnotDiceError if it
        fails, and is then run again. `what` names the work to the player.
        """
        with self._lock:
            self._waiting[key] = _Work(what, write)
        self._attempt()

    def forget(self, key: Hashable) -> None:
        self.wait()
        with self._lock:
            self._waiting.pop(key, None)
            self._problems.pop(key, None)

    def holds(self, key: Hashable) -> bool:
        return key in self._waiting

    @property
    def unsaved(self) -> list[Unsaved]:
        """What has been tried, and is still not on the disk."""
        with self._lock:
            return [Unsaved(self._waiting[key].what, problem) for key, problem in self._problems.items()]

    def wait(self) -> None:
        """Until everything has been tried."""
        while self._attempts:
            self._attempts.pop(0).result()

    def flush(self) -> list[Unsaved]:
        """Try everything once more, now, and give what is left."""
        if self._waiting:
            self._attempt()
        self.wait()
        return self.unsaved

    def advance(self, seconds: float) -> None:
        while self._attempts and self._attempts[0].done():
            self._attempts.pop(0).result()
        self._since_attempt += seconds
        if self._waiting and not self._attempts and self._since_attempt >= RETRY_SECONDS:
            self._attempt()

    @property
    def next_wake(self) -> float | None:
        if self._attempts:
            return _POLL_SECONDS
        return RETRY_SECONDS - self._since_attempt if self._waiting else None

    def _attempt(self) -> None:
        self._since_attempt = 0.0
        self._attempts.append(self._writer.submit(self._write_all))

    def _write_all(self) -> None:
        with self._lock:
            batch = list(self._waiting.items())
        for key, work in batch:
            try:
                work.write()
            except KnotDiceError as error:
                with self._lock:
                    self._problems[key] = error.message
            else:
                with self._lock:
                    self._problems.pop(key, None)
                    if self._waiting[key] is work:
                        del self._waiting[key]
