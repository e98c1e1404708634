"""Work that would hold up the window, done in the thinker's process, one piece after another."""

from collections import deque
from collections.abc import Callable
from typing import Any, TypeVar

from knotdice.bots.thinker import Thinker, ThinkingError
from knotdice.engine.clock import Clock
from knotdice.ui.shell import Shell

T = TypeVar("T")
_POLL_SECONDS = 0.04


class Errands:
    def __init__(self, thinker: Thinker, clock: Clock, shell: Shell) -> None:
        self._thinker, self._timer, self._shell = thinker, clock.timer(), shell
        self._waiting: deque[tuple[str, Callable[[], Any], Callable[[Any], object]]] = deque()

    def __contains__(self, name: str) -> bool:
        return any(name == each for each, _, _ in self._waiting)

    def send(self, name: str, question: Callable[[], T], then: Callable[[T], object]) -> None:
        """As for `Thinker.ask`. It replaces any other of that name."""
        self.cancel(name)
        self._waiting.append((name, question, then))
        self._timer.start(0, self._poll)

    def cancel(self, name: str = "") -> None:
        """With no name, all."""
        self._waiting = deque(each for each in self._waiting if name and each[0] != name)
        self._thinker.cancel()

    def _poll(self) -> None:
        if not self._waiting:
            return
        _, question, then = self._waiting[0]
        self._timer.start(_POLL_SECONDS, self._poll)
        self._thinker.ask(question)
        try:
            answer = self._thinker.poll()
        except ThinkingError as error:
            self._waiting.popleft()
            self._shell.report_fault(error, "The solver had to stop.")
            return
        if answer is not None:
            self._waiting.popleft()
            then(answer)
