"""What has been found out about a finished match so far, and how it is put into words."""

from functools import partial
from itertools import count
from typing import Any

from knotdice.bots.questions import PastMove, Strategy
from knotdice.bots.review import Measure, Mistake, MoveReview
from knotdice.core.messages import Text
from knotdice.core.words import counted, minus, percent
from knotdice.engine.match import Match

MARKED = 3
_AT_ONCE = 3  # Moves in each question, so that quick ones do not wait on the pipe.
_ALL_BUT_SURE = 0.99
_NOTABLE_LUCK = 2  # In the scale's least swings.
_WIN_WEIGHT = 5
_SERIALS = count()


class GameReview:
    def __init__(self, match: Match[Any], strategy: Strategy) -> None:
        assert strategy.scale is not None
        self.match, self.scale, self._strategy = match.until(len(match.log)), strategy.scale, strategy
        self.findings: list[MoveReview] = []  # One before each move, and one at the end.
        self.serial = next(_SERIALS)
        states = [match.first_state, *(event.state for event in match.log)]
        # The moves that begin another page, round or game.
        self.breaks = [at for at, state in enumerate(states[:-1]) if match.game.is_between_rounds(state)]
        self.has_luck = any(event.rolled for at, event in enumerate(match.log) if at not in self.breaks)

    @property
    def is_whole(self) -> bool:
        return len(self.findings) > len(self.match.log)

    def next_question(self) -> "partial[list[MoveReview]]":
        first = len(self.findings)
        moves = range(first, min(first + _AT_ONCE, len(self.match.log) + 1))
        return partial(self._strategy.examine_run, [PastMove.of(self.match, index) for index in moves])

    def mistake(self, index: int) -> Mistake | None:
        return self.findings[index].mistake if 0 <= index < len(self.findings) else None

    @property
    def mistakes(self) -> dict[int, Mistake]:
        return {index: finding.mistake for index, finding in enumerate(self.findings) if finding.mistake}

    @property
    def ranked(self) -> list[int]:
        """The moves that cost something, the worst first. There are none until all have been looked at."""
        mistakes = self.mistakes if self.is_whole else {}
        return sorted(mistakes, key=lambda index: -self.weight(mistakes[index]))

    @property
    def costliest(self) -> list[int]:
        return self.ranked[:MARKED]

    def weight(self, mistake: Mistake) -> float:
        """A point that was put out of reach weighs as much as the least lapse, and a sure win as several."""
        return mistake.cost + (mistake.points + _WIN_WEIGHT * mistake.loses_win) * self.scale.least

    def cost(self, mistake: Mistake) -> Text:
        if mistake.loses_win:
            return "It gave up a sure win."
        if mistake.points:
            return f"It put {counted(mistake.points, 'point')} out of reach."
        if self.scale.measure is Measure.CHANCE:
            return f"The chance of a win fell from {percent(mistake.best)} to {percent(mistake.kept)}."
        if self.scale.measure is not Measure.EDGE:
            return f"It cost about {self._amount(mistake.cost)}."
        if mistake.best >= _ALL_BUT_SURE:
            return "A win was all but sure, with a better move."
        if mistake.kept <= -_ALL_BUT_SURE:
            return "It made a loss all but sure."
        return f"It {mistake.contrast.played}." if mistake.contrast else "It worsened the odds further on."

    def why_better(self, mistake: Mistake) -> Text:
        if mistake.contrast:
            better, played, shown = mistake.contrast
            return f"It {better}; the move played {played}. {self._reckoning(mistake.cost, shown)}".rstrip()
        if self.scale.measure is Measure.CHANCE:
            gain = f"leaves a chance of {percent(mistake.best)}, against {percent(mistake.kept)}"
        elif self.scale.measure is Measure.EDGE:
            gain = "comes nearer a win"
        else:
            gain = f"gains about {self._amount(mistake.cost)}"
        return f"Searched a few turns ahead, it {gain}."

    def _reckoning(self, cost: float, gain: float | None) -> str:
        """How a reason comes to the cost, where it does not do so by itself."""
        if not cost or self.scale.measure in (Measure.CHANCE, Measure.EDGE):
            return ""
        if gain is None:
            return f"In all, that is worth about {self._amount(cost)}."
        if self._amount(gain) == self._amount(cost):
            return ""
        return f"That is {self._amount(gain)} now, and about {round(2 * cost) / 2:g} with what follows."

    def luck_of_move(self, index: int) -> str:
        """Of the mover's roll, if that was far from the average."""
        if not 0 <= index < min(len(self.findings), len(self.match.log)):
            return ""
        luck = self.findings[index].luck[self.match.log[index].seat]
        if abs(luck) < _NOTABLE_LUCK * self.scale.least:
            return ""
        words = "The roll was lucky" if luck > 0 else "The roll was unlucky"
        if self.scale.measure is Measure.CHANCE and index + 1 < len(self.findings):
            return f"{words}, and left a chance of {percent(self.findings[index + 1].prospects[0])}."
        return f"{words}."

    def luck_of_seat(self, seat: int) -> str:
        total = sum(finding.luck[seat] for finding in self.findings)
        if self.scale.measure is not Measure.EDGE:
            return self._signed(total)
        return "even" if abs(total) < _NOTABLE_LUCK * self.scale.least else "good" if total > 0 else "bad"

    def choices_of_seat(self, seat: int) -> str:
        costs = [
            mistake.cost for index, mistake in self.mistakes.items() if self.match.log[index].seat == seat
        ]
        if self.scale.measure is not Measure.EDGE:
            return self._signed(-sum(costs))
        return f"{len(costs) or 'no'} slip{'s' * (len(costs) != 1)}"

    @property
    def totals_are_in(self) -> str:
        if self.scale.measure is Measure.EDGE:
            return ""
        return "Chance" if self.scale.measure is Measure.CHANCE else f"{self.scale.unit.capitalize()}s"

    def _signed(self, value: float) -> str:
        rounded = round(100 * value) if self.scale.measure is Measure.CHANCE else round(2 * value) / 2
        return "+" * (rounded > 0) + minus(rounded or 0) + "%" * (self.scale.measure is Measure.CHANCE)

    def _amount(self, value: float) -> str:
        halves = round(2 * value) / 2
        if halves == 0.5:
            return f"half a {self.scale.unit}"
        return f"{halves:g} {self.scale.unit}{'s' * (halves != 1)}"
