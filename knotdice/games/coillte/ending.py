"""The end of Tri na Coillte."""

from knotdice.core.board import Cell
from knotdice.core.messages import Message, msg, msg_n
from knotdice.engine.pushing import Push
from knotdice.games.coillte.nouns import steps
from knotdice.games.coillte.rules import CoillteState
from knotdice.games.duels.ending import DuelEnding
from knotdice.stage.layout import Layout
from knotdice.table.endings.ending import ScoreLine, Tally, lit_knotwork


class CoillteEnding(DuelEnding[CoillteState]):
    """The ending of Tri na Coillte, which lights the way to the catch."""

    has_scores = False

    def winning_tally(self, seat: int) -> Tally:
        turns = sum(event.seat == seat and isinstance(event.move, Push) for event in self.match.log)
        lines = [ScoreLine(msg("Caught in {steps}", steps=steps(len(self._route) - 1)))]
        # For translators: it stands under a large number.
        return Tally(turns, msg_n("turn of the chase", "turns of the chase", turns), lines)

    def outplayed(self, seat: int) -> Message:
        return msg(
            "{name} stopped where one push could bring the token within reach, "
            "and the chase gave {steps} to {winner}.",
            name=self.name(seat),
            steps=steps(self.match.previous_state.steps),
            winner=self.name(self.winner),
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
