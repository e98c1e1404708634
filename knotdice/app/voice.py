"""The voice. It has a thread of its own, since a speech engine may take seconds to start or to answer."""

import threading
import unicodedata
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Protocol

from knotdice.core.messages import catalogue_in_use

_LAST_WAIT = 0.3  # Seconds, for the voice to fall silent as the game ends.
_BETWEEN_LOOKS = 0.03  # At an engine that is busy.


class SpeechEngine(Protocol):
    """The system's speech or screen reader. Each call may raise, and all come from one thread."""

    @property
    def is_busy(self) -> bool:
        """It has no queue of its own, and another line now would cut the last one short."""

    def say(self, text: str, language: str) -> None:
        """It does not wait for the end."""

    def stop(self) -> None: ...

    def close(self) -> None: ...


class SystemVoice:
    """The queue of lines for a speech engine, which is opened for the first of them."""

    def __init__(self, open_engine: Callable[[], SpeechEngine], wake: Callable[[], None]) -> None:
        """`wake` is called, on the voice's thread, when there proves to be no voice."""
        self.has_failed = False
        self._open_engine, self._wake = open_engine, wake
        self._engine: SpeechEngine | None = None
        self._lines: deque[tuple[str, str]] = deque()
        self._must_stop = self._must_reopen = self._is_closing = False
        self._changed = threading.Condition()
        self._thread = threading.Thread(target=self._run, name="voice", daemon=True)
        self._thread.start()

    def start(self) -> None:
        """A screen reader may have been started, or a voice installed, since the last time."""
        with self._changed:
            self.has_failed, self._must_reopen = False, True

    def say(self, lines: Sequence[str], cuts_in: bool) -> None:
        language = catalogue_in_use()[1]
        with self._changed:
            if cuts_in:
                self._lines.clear()
                self._must_stop = True
            self._lines += ((line, language) for line in lines)
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._is_closing = True
            self._changed.notify()
        self._thread.join(_LAST_WAIT)

    def _run(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._lines or self._is_closing)
            is_busy = self._is_busy()  # Not under the lock, for which a frame would then wait.
            with self._changed:
                if self._is_closing:
                    break
                if not self._lines or (is_busy and not self._must_stop):
                    self._changed.wait(_BETWEEN_LOOKS)
                    continue
                line, must_stop, must_reopen = self._lines.popleft(), self._must_stop, self._must_reopen
                self._must_stop = self._must_reopen = False
            if must_reopen:
                self._drop_engine()
            # An engine that worked may have gone, as when a screen reader quits, and another may take over.
            tries = 2 if self._engine else 1
            if not any(self._speak(*line, must_stop) for _ in range(tries)):
                with self._changed:
                    self._lines.clear()
                    self.has_failed = True
                self._wake()
        self._drop_engine()

    def _is_busy(self) -> bool:
        with suppress(Exception):  # The next line finds out what is wrong.
            return bool(self._engine and self._engine.is_busy)
        return False

    def _speak(self, text: str, language: str, must_stop: bool) -> bool:
        # Engines fail in ways of their own, and none is a reason to stop a game.
        try:
            self._engine = self._engine or self._open_engine()
            if must_stop:
                self._engine.stop()
            if words := _speakable(text):
                self._engine.say(words, language)
        except Exception:
            self._drop_engine()
            return False
        return True

    def _drop_engine(self) -> None:
        engine, self._engine = self._engine, None
        if engine:
            with suppress(Exception):
                engine.close()


def _speakable(text: str) -> str:
    """One line, with no control code: a player's text must not be taken for a command to the engine."""
    return "".join(" " if unicodedata.category(each) in ("Cc", "Cs") else each for each in text).strip()
