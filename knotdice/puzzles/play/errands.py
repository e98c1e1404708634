"""Jobs that are known by name."""

from collections.abc import Callable
from typing import TypeVar

from knotdice.jobs.job import Job
from knotdice.ui.shell import Shell

T = TypeVar("T")


class Errands:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._jobs: dict[str, Job] = {}

    def __contains__(self, name: str) -> bool:
        return name in self._jobs and self._jobs[name].is_pending

    def send(self, name: str, question: Callable[[], T], then: Callable[[T], object]) -> None:
        """As for `JobRunner.start`. It replaces any other of that name."""
        self.cancel(name)
        self._jobs[name] = self._shell.jobs.start(question, then, self._failed)

    def cancel(self, name: str = "") -> None:
        """With no name, all."""
        for each, job in self._jobs.items():
            if name in ("", each):
                job.cancel()

    def _failed(self, error: Exception) -> None:
        self._shell.report_fault(error, "The solver had to stop.")
