"""Making, solving and hinting, which would hold up the window."""

from collections.abc import Callable
from typing import TypeVar

from knotdice.core.errors import KnotDiceError
from knotdice.core.messages import msg
from knotdice.jobs.job import Job
from knotdice.ui.shell import Shell

T = TypeVar("T")


def start_solver(shell: Shell, work: Callable[[], T], on_done: Callable[[T], object]) -> Job:
    """In the second process. If it fails, a notice says so."""

    def on_error(error: Exception) -> None:
        if isinstance(error, KnotDiceError):
            shell.notify(error.message)
        else:
            shell.report_fault(error, msg("The solver had to stop."))

    return shell.jobs.start(work, on_done, on_error)
