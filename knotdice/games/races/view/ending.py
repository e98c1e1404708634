"""The end of a race."""

from abc import ABC, abstractmethod
from collections import Counter
from functools import cached_property

from knotdice.core.words import counted
from knotdice.games.races.controls import in_pairs
from knotdice.games.races.rules import Call, KnotCall, S
from knotdice.stage.layout import Layout
from knotdice.table.endings.ending import Ending, ScoreLine
from knotdice.table.furniture import QUIET


class RaceEnding(Ending[S], ABC):
    @abstractmethod
    def score_in(self, state: S, seat: int) -> int: ...

    def reasons(self, seat: int) -> list[ScoreLine]:
        score = self.score_in(self.match.first_state, seat)
        gains = Counter({"To begin with": score})
        for event in self.match.log:
            before, score = score, self.score_in(event.state, seat)
            if score != before and (call := event.state.last_call):
                own = "Knots tied" if call.correct else "False calls"
                gains[own if call.seat == seat else f"Others' {own.lower()}"] += score - before
        return [ScoreLine(label, points) for label, points in gains.items() if points]

    def setback(self, seat: int) -> str:
        tied, rivals = ([call for call in self._calls(each) if call.correct] for each in (seat, self.winner))
        text = f"{self.name(seat)} tied {counted(len(tied), 'knot')} against {len(rivals)}"
        if false := len(self._calls(seat)) - len(tied):
            return f"{text}, and made {counted(false, 'false call')}. Call when no bead or cross is left."
        if not rivals:
            return f"{text}."
        seconds = sum(call.took for call in rivals) / len(rivals) / 1000
        return f"{text}. {self.name(self.winner)} took {seconds:.1f} seconds a knot."

    def decorate(self, layout: Layout) -> None:
        """The last knot stays lit only if a winner tied it."""
        winners, state = self.outcome.winners, self.match.state
        if winners and state.last_call and state.last_call.seat not in winners:
            layout.lights.clear()
            others = (mat for seat, mat in enumerate(state.mats) if seat not in winners)
            layout.change_dice({die.number for mat in others for die in mat.dice}, tint=QUIET)

    @cached_property
    def calls(self) -> list[KnotCall]:
        called = (event for event in self.match.log if isinstance(event.move, Call))
        return [event.state.last_call for event in called if event.state.last_call]

    @cached_property
    def rounds(self) -> list[KnotCall]:
        """The calls that won a die or settled a match."""
        return [call for call in self.calls if call.correct or in_pairs(type(self.match.game))]

    @property
    def best_knot(self) -> KnotCall | None:
        """The quickest for its number of dice."""
        tied = (call for call in self.calls if call.correct)
        return min(tied, key=lambda call: call.took / len(call.board), default=None)

    def _calls(self, seat: int) -> list[KnotCall]:
        return [call for call in self.calls if call.seat == seat]
