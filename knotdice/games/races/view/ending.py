"""The end of a race."""

from abc import ABC, abstractmethod
from collections import Counter
from functools import cached_property

from knotdice.core.messages import Text, msg, msg_n, sentences
from knotdice.games.races.controls import in_pairs
from knotdice.games.races.nouns import in_seconds
from knotdice.games.races.rules import Call, KnotCall, S
from knotdice.stage.layout import Layout
from knotdice.table.endings.ending import Ending, ScoreLine
from knotdice.table.furniture import QUIET

# By whether a call was the seat's own, and whether it was true.
_GAINS = {
    (True, True): msg("Rounds won"),
    (True, False): msg("False calls"),
    (False, True): msg("Rounds lost"),
    (False, False): msg("Others' false calls"),
}


class RaceEnding(Ending[S], ABC):
    """The end of a race: each call, and what the calls won."""

    @abstractmethod
    def score_in(self, state: S, seat: int) -> int: ...

    def reasons(self, seat: int) -> list[ScoreLine]:
        score = self.score_in(self.match.first_state, seat)
        gains = Counter({msg("To begin with"): score})
        for event in self.match.log:
            before, score = score, self.score_in(event.state, seat)
            if score != before and (call := event.state.last_call):
                gains[_GAINS[call.seat == seat, call.correct]] += score - before
        return [ScoreLine(label, points) for label, points in gains.items() if points]

    def setback(self, seat: int) -> Text:
        name, own = self.name(seat), self._calls(seat)
        winners = [call for call in self._calls(self.winner) if call.correct]
        tied = sum(call.correct for call in own)
        knots = msg_n("{count} knot", "{count} knots", tied)
        if false := len(own) - tied:
            made = msg_n(
                "{name} tied {knots} against {theirs}, and made {count} false call.",
                "{name} tied {knots} against {theirs}, and made {count} false calls.",
                false,
                name=name,
                knots=knots,
                theirs=len(winners),
            )
            return sentences(made, msg("Trace every path before you call."))
        score = msg("{name} tied {knots} against {theirs}.", name=name, knots=knots, theirs=len(winners))
        if not winners:
            return score
        time = in_seconds(sum(call.took for call in winners) / len(winners))
        return sentences(
            score, msg("{name} took {time} seconds a knot.", name=self.name(self.winner), time=time)
        )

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
        return [
            call for call in self.calls if call.is_last and (call.correct or in_pairs(type(self.match.game)))
        ]

    @property
    def best_knot(self) -> KnotCall | None:
        """The quickest for its number of dice."""
        tied = (call for call in self.calls if call.correct)
        return min(tied, key=lambda call: call.took / len(call.board), default=None)

    def _calls(self, seat: int) -> list[KnotCall]:
        return [call for call in self.calls if call.seat == seat]
