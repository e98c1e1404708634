"""Thinking in another process, so that the table keeps its frame rate."""

import multiprocessing
import os
import signal
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.process import BaseProcess
from typing import Any

from knotdice.bots.stopping import StoppedError, stopping_when


class ThinkingError(Exception):
    """A computer player raised. The traceback is in a note, since it may come from the other process."""


def _answer(question: Callable[[], Any]) -> Any:
    try:
        return question()
    except StoppedError:
        return None
    except Exception as error:
        failure = ThinkingError(f"{type(error).__name__}: {error}")
        failure.add_note("".join(traceback.format_exception(error)))
        return failure


def _serve(connection: Any) -> None:
    """The pipe closes when the game ends in any way, even by being killed, and this process ends with it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(5)
    with suppress(EOFError, OSError):
        while True:
            # Anything that arrives meanwhile calls the question off, and needs no answer itself.
            if (question := connection.recv()) is not None:
                with stopping_when(connection.poll):
                    connection.send(_answer(question))


class Thinker:
    """Answers one question at a time. Asking another, or cancelling, makes the last answer void."""

    def __init__(self, in_process: bool = False) -> None:
        self._in_process = in_process
        self._process: BaseProcess | None = None
        self._connection: Any = None
        self._question: Callable[[], Any] | None = None
        self._sent: Callable[[], Any] | None = None

    def ask(self, question: Callable[[], Any]) -> None:
        """The question must be picklable, and must not give None."""
        self.cancel()
        self._question = question

    def cancel(self) -> None:
        """A search that is under way stops within a few milliseconds."""
        if self._sent is not None and self._sent is self._question:
            with suppress(OSError):  # The next exchange finds that the process has died.
                self._connection.send(None)
        self._question = None

    def poll(self) -> Any:
        """The answer, or None while there is none yet. Raises ThinkingError, once, if the question raised."""
        question = self._question
        if question is None:
            return None
        try:
            answer = _answer(question) if self._in_process else self._exchange(question)
        except (EOFError, OSError):
            # The process died or could not start. A slow frame is better than a stuck turn.
            self.close()
            answer = _answer(question)
        if answer is not None:
            self._question = None
        if isinstance(answer, ThinkingError):
            raise answer
        return answer

    def close(self) -> None:
        if self._process:
            self._connection.close()
            self._process.kill()
            self._process.join()
        self._process = self._sent = self._question = None

    def _exchange(self, question: Callable[[], Any]) -> Any:
        if self._process is None:
            spawning = multiprocessing.get_context("spawn")
            self._connection, far_end = spawning.Pipe()
            process = spawning.Process(target=_serve, args=(far_end,), daemon=True)
            process.start()
            far_end.close()
            self._process = process
        if self._sent is not None and self._connection.poll():
            answer, answered, self._sent = self._connection.recv(), self._sent, None
            if answered is question and answer is not None:
                return answer
        if self._sent is None:
            self._connection.send(question)
            self._sent = question
        return None
