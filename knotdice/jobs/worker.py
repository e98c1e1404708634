"""Doing jobs in a second process, so that the table keeps its frame rate.

Only one thread touches the pipe, and it is not the window's. It sends a job, and then nothing but one empty
message to call that job off, until the result has come. So the pipe cannot fill.
"""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from typing import Any

from knotdice.core.messages import catalogue_in_use, use_catalogue
from knotdice.jobs.job import Job, JobResult
from knotdice.jobs.stopping import stopping_when
from knotdice.jobs.threads import run_on_this_thread

_GLANCE = 0.01  # The seconds between looks at whether the job under way is still wanted.
_GRACE = 0.07  # A job that has not stopped by itself in so long is ended with its process.
_CALL_OFF = b""


def _serve(connection: Any) -> None:
    """The pipe closes when the game ends in any way, even by being killed, and this process ends with it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(5)
    with suppress(EOFError, OSError):
        while True:
            if (pickled := connection.recv_bytes()) != _CALL_OFF:
                connection.send_bytes(_pickled_result(connection, pickled))


def _pickled_result(connection: Any, pickled: bytes) -> bytes:
    reported = None

    def send_progress(share: float) -> None:
        nonlocal reported
        if int(100 * share) != reported:
            reported = int(100 * share)
            connection.send(share)

    def load_and_run() -> object:
        catalogue, work = pickle.loads(pickled)
        use_catalogue(*catalogue)
        send_progress(0.0)  # The imports are over, so from here it can be held to the grace.
        return work()

    with stopping_when(connection.poll, send_progress):
        result = JobResult.of(load_and_run)
    try:
        return pickle.dumps(result)
    except Exception as error:
        return pickle.dumps(JobResult.failure(error))


class Worker:
    """The second process and its queue of jobs, which it does in order. It is started by the first."""

    def __init__(self) -> None:
        self.process: BaseProcess | None = None
        self._connection: Any = None
        self._queue: SimpleQueue[tuple[Job, bytes] | None] = SimpleQueue()
        self._is_closed = False
        self._lock = threading.Lock()  # Held while the process is started or ended.
        threading.Thread(target=self._feed, name="jobs", daemon=True).start()

    def submit(self, job: Job, work: Callable[[], object]) -> None:
        """The work is copied now, so the window may go on to change what it was made from."""
        self._queue.put((job, pickle.dumps((catalogue_in_use(), work))))

    def finish(self) -> None:
        """The process ends after the jobs that it has."""
        self._queue.put(None)

    def close(self) -> None:
        self._is_closed = True
        self._queue.put(None)
        self._kill()

    def _feed(self) -> None:
        while entry := self._queue.get():
            job, pickled = entry
            try:
                job.set_result(self._exchange(job, pickled) if job.is_pending else JobResult())
            except (EOFError, OSError):
                # The process died or could not start. Slow frames are better than a stuck turn.
                self._disconnect()
                if job.is_pending:
                    run_on_this_thread(job, lambda: pickle.loads(pickled)[1]())  # noqa: B023
            except Exception as error:
                self._disconnect()
                job.set_result(JobResult.failure(error))
        self._disconnect()

    def _exchange(self, job: Job, pickled: bytes) -> JobResult:
        connection = self._connection or self._connect()
        connection.send_bytes(pickled)
        has_begun, deadline = False, None
        while deadline is None or time.monotonic() < deadline:
            if connection.poll(_GLANCE):
                if isinstance(reply := connection.recv(), JobResult):
                    return reply
                has_begun = True
                job.set_progress(reply)
            if has_begun and deadline is None and not job.is_pending:
                connection.send_bytes(_CALL_OFF)
                deadline = time.monotonic() + _GRACE
        self._disconnect()
        return JobResult()

    def _connect(self) -> Any:
        with self._lock:
            if self._is_closed:
                raise EOFError
            spawning = multiprocessing.get_context("spawn")
            self._connection, far_end = spawning.Pipe()
            with far_end:
                process = spawning.Process(target=_serve, args=(far_end,), daemon=True)
                process.start()
            self.process = process
        return self._connection

    def _disconnect(self) -> None:
        self._kill()
        if self._connection:
            self._connection.close()
            self._connection = None

    def _kill(self) -> None:
        with self._lock:
            if self.process:
                self.process.kill()
                self.process.join()
                self.process = None
