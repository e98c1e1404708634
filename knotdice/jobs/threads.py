"""Doing a job on another thread of this process."""

import time
from collections.abc import Callable

from knotdice.jobs.job import Job, JobResult
from knotdice.jobs.stopping import stopping_when

_YIELD_EVERY = 0.001  # Seconds.


def run_on_this_thread(job: Job, work: Callable[[], object]) -> None:
    yielded = time.perf_counter()

    def is_unwanted() -> bool:
        """It lets go of the interpreter often, or each call to OpenGL would wait 5 ms for it."""
        nonlocal yielded
        if time.perf_counter() - yielded > _YIELD_EVERY:
            time.sleep(0)
            yielded = time.perf_counter()
        return not job.is_pending

    with stopping_when(is_unwanted, job.set_progress):
        job.set_result(JobResult.of(work))
