"""One go at a puzzle: its moves, undo, and the stars that it earns. Every change is kept as it is made."""

from collections.abc import Callable
from dataclasses import replace

from knotdice.puzzles.moves import Move
from knotdice.puzzles.progress import Page, Star
from knotdice.puzzles.puzzle import Kind, Puzzle
from knotdice.puzzles.rules import PuzzleState
from knotdice.puzzles.solving import solve
from knotdice.solver.search import GaveUpError


def par_of(puzzle: Puzzle) -> int | str:
    """The fewest pushes, or one move for each die that needs it. If there is none, why not."""
    try:
        _, answer, pushes = solve(puzzle, 1)
    except GaveUpError:
        return "This puzzle is beyond the solver, so it has no par."
    if answer is None:
        return "This puzzle has no answer."
    if puzzle.kind is Kind.SHIFT:
        return len(pushes or ())
    return sum(at in puzzle.holes or not puzzle.is_like(at, puzzle.dice[at], answer[at]) for at in answer)


class Attempt:
    def __init__(self, page: Page, keep: Callable[[Page], None]) -> None:
        self.page, self.puzzle = page, page.puzzle
        self.par = page.puzzle.par  # Until it has been worked out.
        self.undone: list[Move] = []
        self._states, self._keep = page.states(), keep

    @property
    def state(self) -> PuzzleState:
        return self._states[-1]

    @property
    def stars(self) -> frozenset[Star]:
        """Those of this attempt."""
        earned = {
            Star.SOLVED: True,
            Star.UNAIDED: not self.page.hinted,
            Star.PAR: self.par is not None and self.state.moves <= self.par,
        }
        return frozenset(star for star in Star if earned[star] and self.state.is_solved)

    def make(self, move: Move) -> None:
        """May assume that it is allowed."""
        self.undone.clear()
        self._go_on(move)

    def undo(self) -> None:
        if self.page.moves:
            self._states.pop()
            self.undone.append(self.page.moves[-1])
            self._change(replace(self.page, moves=self.page.moves[:-1]))

    def redo(self) -> None:
        if self.undone:
            self._go_on(self.undone.pop())

    def begin_afresh(self) -> None:
        self._states, self.undone = self._states[:1], []
        self._change(replace(self.page, moves=(), hinted=False))

    def note_hint(self) -> None:
        self._change(replace(self.page, hinted=True))

    def set_par(self, par: int) -> None:
        self.par = par
        self._change(self.page)

    def _go_on(self, move: Move) -> None:
        self._states.append(self.state.after(move))
        self._change(replace(self.page, moves=(*self.page.moves, move)))

    def _change(self, page: Page) -> None:
        before, self.page = self.page, page
        if stars := self.stars:
            self.page = replace(page, stars=page.stars | stars, knot=self.state.orientations)
        if self.page != before:
            self._keep(self.page)
