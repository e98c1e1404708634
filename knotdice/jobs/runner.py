"""Starting jobs, and handing their results to the window. A screen has the runner as `shell.jobs`.

    self._job = shell.jobs.start(partial(solve, puzzle), self._show_answer, self._show_failure)
    self._job.is_pending, self._job.progress, self._job.cancel()

The work calls `stop_if_unwanted` or `report_progress` as it goes. A callback runs on the window's thread, and
the screen is refreshed after it. `on_error` is given a KnotDiceError as it was raised, and any other as a
JobError. Results wait while a dialog is open, unless the job `is_modal`: the dialog's own. Leaving a scene
cancels every job, so a scene starts its first in `on_enter` and not as it is made.
"""

import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeAlias, TypeVar

from knotdice.jobs.job import Job, SteppedJob
from knotdice.jobs.steps import Steps
from knotdice.jobs.threads import run_on_this_thread

if TYPE_CHECKING:
    from knotdice.jobs.worker import Worker

T = TypeVar("T")
OnError: TypeAlias = Callable[[Exception], object]


def _in_one_step(work: Callable[[], T]) -> Steps[T]:
    yield from ()
    return work()


class JobRunner:
    """The owner of every job. An `inline` one, for tests and scripts, does each whole as it is collected."""

    def __init__(self, inline: bool = False) -> None:
        self.wake: Callable[[], None] = lambda: None  # Any thread calls it, to have `deliver` called soon.
        self.worker: Worker | None = None
        self._apart: list[Worker] = []  # Each ends with its one job.
        self.is_inline = inline
        self._jobs: dict[Job, float] = {}  # Each with its progress as last shown.

    def start(
        self, work: Callable[[], T], on_done: Callable[[T], object], on_error: OnError, is_modal: bool = False
    ) -> Job:
        """In the second process, after any that are there already. The work and its result must pickle."""
        if self.is_inline:
            return self.start_steps(_in_one_step(work), on_done, on_error, is_modal)
        if self.worker is None:
            from knotdice.jobs.worker import Worker  # multiprocessing is slow to import.

            self.worker = Worker()
        job = Job(on_done, on_error, is_modal, self._wake)
        self.worker.submit(job, work)
        return self._add(job)

    def start_apart(self, work: Callable[[], T], on_done: Callable[[T], object], on_error: OnError) -> Job:
        """In a process of its own: for long work that no other should wait behind. It is modal."""
        if self.is_inline:
            return self.start_steps(_in_one_step(work), on_done, on_error, is_modal=True)
        from knotdice.jobs.worker import Worker

        job, worker = Job(on_done, on_error, True, self._wake), Worker()
        worker.submit(job, work)
        worker.finish()
        self._apart.append(worker)
        return self._add(job)

    def start_thread(
        self, work: Callable[[], T], on_done: Callable[[T], object], on_error: OnError, is_modal: bool = False
    ) -> Job:
        """On a thread of its own: for work that is mostly over before a process could start, or is large."""
        if self.is_inline:
            return self.start_steps(_in_one_step(work), on_done, on_error, is_modal)
        job = Job(on_done, on_error, is_modal, self._wake)
        threading.Thread(target=run_on_this_thread, args=(job, work), name="job", daemon=True).start()
        return self._add(job)

    def start_steps(
        self, steps: Steps[T], on_done: Callable[[T], object], on_error: OnError, is_modal: bool = False
    ) -> Job:
        """On the window's thread, a step a frame: for work that needs OpenGL."""
        return self._add(SteppedJob(steps, on_done, on_error, is_modal))

    def deliver(self, is_under_dialog: Callable[[], bool] = lambda: False) -> bool:
        """Step each job or give its result, as is due. True if there is anything new to show."""
        has_news = False
        for job, shown in list(self._jobs.items()):
            if self._is_due(job, is_under_dialog()):
                job.collect()
                has_news = True
            if job.is_pending:
                self._jobs[job] = job.progress
                has_news |= self._jobs[job] != shown
            else:
                del self._jobs[job]
        return has_news

    @property
    def is_busy(self) -> bool:
        return any(job.is_pending for job in self._jobs)

    def has_due(self, is_under_dialog: bool) -> bool:
        return any(self._is_due(job, is_under_dialog) for job in self._jobs)

    def cancel_all(self) -> None:
        for job in self._jobs:
            job.cancel()

    def close(self) -> None:
        self.cancel_all()
        self.wake = lambda: None
        while self._apart:
            self._apart.pop().close()
        if self.worker:
            self.worker.close()
            self.worker = None

    def _add(self, job: Job) -> Job:
        self._jobs[job] = 0.0
        return job

    def _wake(self) -> None:
        self.wake()

    @staticmethod
    def _is_due(job: Job, is_under_dialog: bool) -> bool:
        return job.is_pending and job.is_due and not job.is_held and (job.is_modal or not is_under_dialog)
