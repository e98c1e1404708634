"""The end of Tri na Coillte."""

from knotdice.core.board import Cell
from knotdice.core.words import counted
from knotdice.games.coillte.rules import CoillteState, Step
from knotdice.games.duels.ending import DuelEnding
from knotdice.stage.layout import Layout
from knotdice.table.endings.ending import ScoreLine, Tally, lit_knotwork


class CoillteEnding(DuelEnding[CoillteState]):
    has_scores = False

    def winning_tally(self, seat: int) -> Tally:
        turns = sum(event.seat == seat and isinstance(event.move, Step) for event in self.match.log)
        steps = counted(len(self._route) - 1, "step")
        lines = [ScoreLine(f"Caught in {steps}")]
        return Tally(turns, "turn of the chase" if turns == 1 else "turns of the chase", lines)

    def outplayed(self, seat: int) -> str:
        steps = counted(self.match.previous_state.steps, "step")
        return (
            f"{self.name(seat)} stopped where one push could bring the token within reach, "
            f"and the chase gave {steps} to {self.name(self.winner)}."
        )

    def decorate(self, layout: Layout) -> None:
        if self.was_played_out:
            grid = self.state.grid
            layout.lights += lit_knotwork(grid.board, grid.numbers, self._route, self.glow(self.winner))

    @property
    def _route(self) -> set[Cell]:
        """The dice that the winner walked over, with the first."""
        before = self.match.previous_state
        return {before.tokens[self.winner], *before.reach[self.state.tokens[self.winner]]}
