"""The handle on a piece of work, wherever it runs."""

import threading
import traceback
from collections.abc import Callable
from typing import Any, NamedTuple

from knotdice.core.errors import KnotDiceError
from knotdice.jobs.steps import Steps
from knotdice.jobs.stopping import StoppedError, stopping_when


class JobError(Exception):
    """A fault of the program's own in a job. Its traceback, perhaps from another process, is a note."""


class JobResult(NamedTuple):
    """What some work returned or raised. Work that was stopped has neither."""

    value: Any = None
    error: Exception | None = None

    @classmethod
    def of(cls, work: Callable[[], object]) -> "JobResult":
        try:
            return cls(work())
        except StoppedError:
            return cls()
        except Exception as error:
            return cls.failure(error)

    @classmethod
    def failure(cls, error: Exception) -> "JobResult":
        passed_on = (
            error if isinstance(error, KnotDiceError) else JobError(f"{type(error).__name__}: {error}")
        )
        passed_on.add_note("".join(traceback.format_exception(error)))
        return cls(error=passed_on)


class Job:
    """A handle on work that a `JobRunner` began. One of its callbacks is called, unless it is cancelled.

    `Job()` is one that is already over, for a caller that has started none yet.
    """

    def __init__(
        self,
        on_done: Callable[[Any], object] | None = None,
        on_error: Callable[[Exception], object] | None = None,
        is_modal: bool = False,
        wake: Callable[[], None] = lambda: None,
    ) -> None:
        self.progress = 0.0
        self.is_modal, self.is_held = is_modal, False
        self._callbacks = (on_done, on_error) if on_done and on_error else None
        self._result, self._has_ended, self._wake = JobResult(), threading.Event(), wake

    @property
    def is_pending(self) -> bool:
        """It has been neither delivered nor cancelled."""
        return self._callbacks is not None

    @property
    def is_due(self) -> bool:
        """There is something for the window's thread to do."""
        return self._has_ended.is_set()

    def cancel(self) -> None:
        self._callbacks = None

    def hold(self) -> None:
        """Let it work, but keep its result back until `collect`."""
        self.is_held = True

    def collect(self, patience: float = 0.0) -> None:
        """Deliver it now, if it ends within so many seconds. Otherwise it is delivered when it does."""
        self.is_held = False
        if (callbacks := self._callbacks) and self._ends_within(patience):
            self._callbacks, (on_done, on_error) = None, callbacks
            if self._result.error is None:
                on_done(self._result.value)
            else:
                on_error(self._result.error)

    def set_progress(self, share: float) -> None:
        """For whichever thread does the work. The window is woken at most once for each hundredth."""
        before, self.progress = self.progress, share
        if int(100 * before) != int(100 * share):
            self._wake()

    def set_result(self, result: JobResult) -> None:
        """For whichever thread does the work."""
        self._result = result
        self._has_ended.set()
        if self.is_pending:
            self._wake()

    def _ends_within(self, seconds: float) -> bool:
        return self._has_ended.wait(seconds)


class SteppedJob(Job):
    """A job on the window's own thread, which takes one step each time that it is collected."""

    def __init__(
        self,
        steps: Steps[Any],
        on_done: Callable[[Any], object],
        on_error: Callable[[Exception], object],
        is_modal: bool,
    ) -> None:
        super().__init__(on_done, on_error, is_modal)
        self._steps = steps

    @property
    def is_due(self) -> bool:
        return True

    def cancel(self) -> None:
        if self.is_pending:
            super().cancel()
            self._steps.close()

    def _ends_within(self, seconds: float) -> bool:
        try:
            with stopping_when(lambda: False, self.set_progress):
                self.progress = next(self._steps)
        except StopIteration as end:
            self.set_result(JobResult(end.value))
        except Exception as error:
            self.set_result(JobResult.failure(error))
        return self._has_ended.is_set()
