"""Looks for a way in a job, and remembers those that it has offered."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import NamedTuple

from knotdice.core.errors import KnotDiceError
from knotdice.core.messages import msg
from knotdice.jobs.job import Job
from knotdice.jobs.runner import JobRunner
from knotdice.solver.search import Backtracking, GaveUpError
from knotdice.workbench.finishing.ways import Completion, FinishProblem


class Offer(NamedTuple):
    """A way to finish, as it is offered to the player."""

    way: Completion
    total: int = 0  # How many ways there are, once they have all been seen and it has begun again.


def find(problem: FinishProblem, seen: frozenset[Hashable], search: Backtracking) -> Offer:
    again = None
    try:
        for way in problem.ways(search, is_first=not seen):
            if way.pattern not in seen:
                return Offer(way)
            if again is None and way.pattern != problem.present:
                again = way
    except GaveUpError:
        if problem.is_mirrored:
            raise KnotDiceError(
                msg("No way that keeps the symmetry was found in time. Try again, or put the mirror away.")
            ) from None
        raise KnotDiceError(
            msg("No way was found in time, though there may be one. Try again, or lock fewer dice.")
        ) from None
    if again is None:
        raise KnotDiceError(msg("There is no other way: this is the only one.") if seen else problem.no_way)
    return Offer(again, len(seen))


class Finisher:
    """The runner of Finish it for me. Most answers take less than starting a process, so it uses a thread."""

    def __init__(
        self, jobs: JobRunner, on_offer: Callable[[Offer], object], on_error: Callable[[Exception], object]
    ) -> None:
        self.job = Job()
        self._jobs, self._on_offer, self._on_error = jobs, on_offer, on_error
        self._terms: Hashable = None
        self._seen: set[Hashable] = set()
        self._asked = 0

    @property
    def is_busy(self) -> bool:
        return self.job.is_pending

    def start(self, problem: FinishProblem) -> None:
        self.stop()
        if problem.terms != self._terms:
            self._terms, self._seen = problem.terms, set()
        if problem.present is not None:
            self._seen.add(problem.present)
        self._asked += 1
        # What is on the bench may not be a way any more, and then the one that was offered will do again.
        seen = frozenset(self._seen if problem.present is not None else ())
        look = partial(find, problem, seen, Backtracking(self._asked))
        self.job = self._jobs.start_thread(look, self._take, self._on_error)

    def stop(self) -> None:
        self.job.cancel()

    def _take(self, offer: Offer) -> None:
        if offer.total:
            self._seen.clear()
        self._seen.add(offer.way.pattern)
        self._on_offer(offer)
