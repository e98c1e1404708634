"""One go at a puzzle, which its host keeps up and its presenter shows."""

from collections.abc import Callable
from dataclasses import replace

from knotdice.puzzles.hint import HintStep
from knotdice.puzzles.progress import PuzzleProgress, Star
from knotdice.puzzles.rules import SEAT, PuzzleGame, PuzzleState


class PuzzleAttempt:
    """A match of a puzzle, with its par, the hint on show and the stars that it earns."""

    def __init__(
        self, game: PuzzleGame, progress: PuzzleProgress, keep: Callable[[PuzzleProgress], None]
    ) -> None:
        self.puzzle, self.progress, self._keep = game.puzzle, progress, keep
        self.match = game.match_after(progress.moves)
        self.match.hinted = frozenset({SEAT} if progress.hinted else ())
        self.par = game.puzzle.par  # Until it has been worked out.
        self.hint_step: HintStep | None = None
        self.stars_shown = len(Star)  # Their places come up one at a time.

    @property
    def state(self) -> PuzzleState:
        return self.match.state

    @property
    def stars(self) -> frozenset[Star]:
        """Those of this attempt."""
        earned = {
            Star.SOLVED: True,
            Star.UNAIDED: not self.match.hinted,
            Star.PAR: self.par is not None and self.state.moves <= self.par,
        }
        return frozenset(star for star in Star if earned[star] and self.state.is_solved)

    def begin_afresh(self) -> None:
        self.match = self.match.until(0)
        self.match.hinted = frozenset()
        self.save()

    def note_hint(self) -> None:
        self.match.hinted = frozenset({SEAT})
        self.save()

    def set_par(self, par: int) -> None:
        self.par = par
        self.save()

    def save(self) -> None:
        """Bring the progress up to the match, and keep it if it has changed."""
        moves = tuple(event.move for event in self.match.log)
        progress = replace(self.progress, moves=moves, hinted=bool(self.match.hinted))
        if stars := self.stars:
            progress = replace(progress, stars=progress.stars | stars, knot=self.state.orientations)
        if progress != self.progress:
            self.progress = progress
            self._keep(progress)
