"""A review as it is worked out in the background, from where any earlier look at the game left it."""

from collections.abc import Callable, Sequence
from typing import Any

from knotdice.bots.questions import Strategy
from knotdice.bots.review import MoveReview
from knotdice.core.messages import msg
from knotdice.engine.match import Match
from knotdice.jobs.job import Job
from knotdice.store.reviews.format import StoredReview
from knotdice.store.reviews.store import ReviewStore
from knotdice.table.review.game_review import GameReview
from knotdice.ui.shell import Shell

FAILED = msg("The computer could not finish its review.")


class Weighing:
    """The run of jobs that makes a game's review, and stores it so that no move is weighed twice."""

    def __init__(
        self, shell: Shell, store: ReviewStore, name: str, match: Match[Any], strategy: Strategy
    ) -> None:
        """`name` is the game's fingerprint."""
        self.name, self.has_failed = name, False
        self._shell, self._store = shell, store
        if (stored := store.read(name)) and not stored.fits(match):
            store.discard(name)
            stored = None
        for problem in store.take_problems():
            shell.notify(problem, once=True)
        self.review = GameReview(match, strategy, stored.findings() if stored else ())
        self._kept = len(self.review.stored)
        self._job = Job()

    def start(self, on_news: Callable[[], None]) -> None:
        """`on_news` is called after each few moves, and on a fault."""

        def take(findings: Sequence[MoveReview]) -> None:
            self.review.findings += findings
            if self.review.is_whole:
                self._keep()
            self.start(on_news)
            on_news()

        def fail(error: Exception) -> None:
            self.has_failed = True
            self._shell.report_fault(error, FAILED)
            on_news()

        if not (self.review.is_whole or self._job.is_pending):
            self.has_failed = False
            self._job = self._shell.jobs.start(self.review.next_question(), take, fail)

    def stop(self) -> None:
        self._job.cancel()
        self._keep()

    def _keep(self) -> None:
        review = self.review
        if len(review.findings) > self._kept:
            self._kept = len(review.findings)
            self._store.keep(self.name, StoredReview.of(review.match, review.findings, review.worst_first))
