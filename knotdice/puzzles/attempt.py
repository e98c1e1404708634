"""One go at a puzzle, which its host keeps up and its presenter shows."""

from collections.abc import Callable
from dataclasses import replace

from knotdice.puzzles.hint import HintStep
from knotdice.puzzles.moves import Restart
from knotdice.puzzles.progress import HintUse, PuzzleProgress, Star, stars_on_offer
from knotdice.puzzles.puzzle import Dice
from knotdice.puzzles.rules import PuzzleGame, PuzzleState
from knotdice.puzzles.solution import Solution


class PuzzleAttempt:
    """A match of a puzzle, with its par, its time, the hint on show and the stars that it earns."""

    def __init__(
        self, game: PuzzleGame, progress: PuzzleProgress, keep: Callable[[PuzzleProgress], None]
    ) -> None:
        self.puzzle, self.progress, self._keep = game.puzzle, progress, keep
        self.match = game.match_after(progress.moves)
        self.hints = progress.hints
        self.seconds: float | None = progress.seconds
        self.shows_time = False
        self.par = game.puzzle.par if game.puzzle.has_par else None  # Until it has been worked out.
        self.hint_step: HintStep | None = None
        self.stars_shown = len(Star)  # Their places come up one at a time.
        self._answer: Dice | None = None
        self._hinted_goal: tuple[int, Dice] | None = None  # With the length of the log when it was given.
        self._restarts = self._count_restarts()

    @property
    def state(self) -> PuzzleState:
        return self.match.state

    @property
    def is_aided(self) -> bool:
        return self.hints in (HintUse.REASON, HintUse.MOVE)

    @property
    def stars(self) -> frozenset[Star]:
        """Those of this attempt."""
        earned = {
            Star.SOLVED: True,
            Star.UNAIDED: not self.is_aided,
            Star.PAR: self.par is not None and self.state.moves <= self.par,
        }
        return frozenset(
            star for star in stars_on_offer(self.puzzle) if earned[star] and self.state.is_solved
        )

    @property
    def can_restart(self) -> bool:
        return self.state != self.match.first_state or self.hints is HintUse.REASON

    @property
    def goal(self) -> Dice | None:
        """The knot to aim for, if the player may see it."""
        if not (self.puzzle.shows_goal or self.is_aided):
            return None
        return self._hinted_goal[1] if self._hinted_goal else self._answer

    def aims_at(self, knot: Dice) -> bool:
        goal = self.goal
        return goal is not None and all(self.puzzle.is_like(at, goal[at], knot[at]) for at in knot)

    def aim_at(self, knot: Dice) -> None:
        """From here on. An undo or a restart goes back to the first."""
        self._hinted_goal = (len(self.match.log), knot)

    def begin_afresh(self) -> None:
        self.match, self.hints, self.seconds = self.match.until(0), HintUse.NONE, 0
        self.save()

    def note_hint(self, shows_a_move: bool) -> None:
        self.hints = HintUse.MOVE if shows_a_move or self.hints is HintUse.MOVE else HintUse.REASON
        self.save()

    def take_solution(self, solution: Solution) -> None:
        self.par, self._answer = solution.par, solution.dice
        self.save()

    def save(self) -> None:
        """Bring the progress up to the match, and keep it if it has changed."""
        self._follow_restarts()
        progress = replace(
            self.progress,
            moves=tuple(event.move for event in self.match.log),
            hints=self.hints,
            seconds=None if self.seconds is None else int(self.seconds),
        )
        if stars := self.stars:
            progress = replace(progress, stars=progress.stars | stars, knot=self.state.orientations)
        if progress != self.progress:
            self.progress = progress
            self._keep(progress)

    def _count_restarts(self) -> int:
        return sum(isinstance(event.move, Restart) for event in self.match.log)

    def _follow_restarts(self) -> None:
        before, self._restarts = self._restarts, self._count_restarts()
        if self._restarts > before and self.hints is HintUse.REASON:
            self.hints = HintUse.BEFORE_RESTART
        elif self._restarts < before and self.hints is HintUse.BEFORE_RESTART:
            self.hints = HintUse.REASON
        if self._hinted_goal and (self._restarts != before or len(self.match.log) < self._hinted_goal[0]):
            self._hinted_goal = None
