"""What has been found out about a finished match so far, and how it is put into words."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import count
from typing import Any

from knotdice.bots.questions import PastMove, Strategy
from knotdice.bots.review import Measure, Mistake, MoveReview
from knotdice.core.messages import Message, Text, figures, msg, msg_in, msg_n, sentences
from knotdice.core.nouns import percent
from knotdice.engine.match import Match

MARKED = 3
NO_MISTAKE = msg("The computer found no move that it could clearly better.")
_AT_ONCE = 3  # Moves in each question, so that quick ones do not wait on the pipe.
_ALL_BUT_SURE = 0.99
_NOTABLE_LUCK = 2  # In the scale's least swings.
_WIN_WEIGHT = 5
_SERIALS = count()


class GameReview:
    """The review of one finished match, as far as it has got."""

    def __init__(self, match: Match[Any], strategy: Strategy, stored: Sequence[MoveReview] = ()) -> None:
        """`stored` are the findings of an earlier look at it, which lack their reasons."""
        assert strategy.scale is not None
        self.match, self.scale, self._strategy = match.until(len(match.log)), strategy.scale, strategy
        self.findings: list[MoveReview] = []  # One before each move, and one at the end.
        self.stored = stored
        self.serial = next(_SERIALS)
        states = [match.first_state, *(event.state for event in match.log)]
        # The moves that begin another page, round or game.
        self.breaks = [at for at, state in enumerate(states[:-1]) if match.game.is_between_rounds(state)]
        self.has_luck = any(event.rolled for at, event in enumerate(match.log) if at not in self.breaks)

    @property
    def is_whole(self) -> bool:
        return len(self.findings) > len(self.match.log)

    def next_question(self) -> Callable[[], list[MoveReview]]:
        first = len(self.findings)
        if first < len(self.stored):
            return self.reasons_for(range(first, len(self.stored)))
        moves = range(first, min(first + _AT_ONCE, len(self.match.log) + 1))
        return partial(self._strategy.examine_run, [PastMove.of(self.match, index) for index in moves])

    def reasons_for(self, moves: Iterable[int]) -> Callable[[], list[MoveReview]]:
        """Work that gives these stored findings their reasons."""
        return partial(
            self._strategy.explain_run, [(PastMove.of(self.match, at), self.stored[at]) for at in moves]
        )

    def question_on(self, tried: Match[Any], index: int) -> Callable[[], Mistake | None]:
        """Work that weighs another move in place of one of the match's, just as that was weighed."""
        return partial(self._strategy.mistake_in, PastMove.of(tried, index))

    def mistake(self, index: int) -> Mistake | None:
        return self.findings[index].mistake if 0 <= index < len(self.findings) else None

    @property
    def mistakes(self) -> dict[int, Mistake]:
        return {index: finding.mistake for index, finding in enumerate(self.findings) if finding.mistake}

    @property
    def worst_first(self) -> list[int]:
        mistakes = self.mistakes
        return sorted(mistakes, key=lambda index: -self.weight(mistakes[index]))

    @property
    def ranked(self) -> list[int]:
        """The moves that cost something, the worst first. There are none until all have been looked at."""
        return self.worst_first if self.is_whole else []

    @property
    def best_moves(self) -> dict[int, int]:
        """By seat, for each that made a move worth finding: the one that gained most."""
        findings = self.findings if self.is_whole else []
        gains = sorted((each.good.gain, index) for index, each in enumerate(findings) if each.good)
        return dict(sorted({self.match.log[index].seat: index for _, index in gains}.items()))

    @property
    def costliest(self) -> list[int]:
        return self.ranked[:MARKED]

    def weight(self, mistake: Mistake) -> float:
        """A point put out of reach weighs as much as the least mistake, and a sure win as several."""
        return mistake.cost + (mistake.points + _WIN_WEIGHT * mistake.loses_win) * self.scale.least

    def cost(self, mistake: Mistake) -> Message:
        if mistake.loses_win:
            return msg("It gave up a sure win.")
        if mistake.points:
            return msg_n(
                "It put {count} point out of reach.", "It put {count} points out of reach.", mistake.points
            )
        if self.scale.measure is Measure.CHANCE:
            best, kept = percent(mistake.best), percent(mistake.kept)
            return msg("The chance of a win fell from {best} to {kept}.", best=best, kept=kept)
        if self.scale.measure is not Measure.EDGE:
            return msg("It cost about {amount}.", amount=self._amount(mistake.cost))
        if mistake.best >= _ALL_BUT_SURE:
            return msg("A win was all but sure, with a better move.")
        if mistake.kept <= -_ALL_BUT_SURE:
            return msg("It made a loss all but sure.")
        if mistake.contrast:
            # For translators: "It" is a move, and the value is what the move does.
            return msg("It {does}.", does=mistake.contrast.played)
        return msg("It worsened the odds further on.")

    def why_better(self, mistake: Mistake) -> Text:
        if mistake.contrast:
            better, played, gain, *_ = mistake.contrast
            # For translators: "It" is the better move, and each value is what a move does.
            contrast = msg("It {better}; the move played {played}.", better=better, played=played)
            return sentences(contrast, self._reckoning(mistake.cost, gain))
        if self.scale.measure is Measure.CHANCE:
            best, kept = percent(mistake.best), percent(mistake.kept)
            return msg(
                "Searched a few turns ahead, it leaves a chance of {best}, against {kept}.",
                best=best,
                kept=kept,
            )
        if self.scale.measure is Measure.EDGE:
            return msg("Searched a few turns ahead, it comes nearer a win.")
        return msg("Searched a few turns ahead, it gains about {amount}.", amount=self._amount(mistake.cost))

    def why_good(self, index: int) -> Text:
        """Of a move that was worth finding."""
        good = self.findings[index].good
        assert good is not None
        if self.scale.measure is Measure.EDGE:
            gain = msg("It came nearer a win than a plainer move would.")
        elif self.scale.measure is Measure.CHANCE:
            gain = msg("It added {chance} to the chance of a win.", chance=percent(good.gain))
        else:
            gain = msg("It gained about {amount}.", amount=self._amount(good.gain))
        if not good.contrast:
            return gain
        # For translators: "It" is a good move, and each value is what a move does.
        contrast = msg(
            "It {better}; a plainer move {plain}.", better=good.contrast.better, plain=good.contrast.played
        )
        return contrast if self.scale.measure is Measure.EDGE else sentences(contrast, gain)

    def _reckoning(self, cost: float, gain: float | None) -> Message | None:
        """How a reason comes to the cost, where it does not do so by itself."""
        if not cost or self.scale.measure in (Measure.CHANCE, Measure.EDGE):
            return None
        if gain is None:
            return msg("In all, that is worth about {amount}.", amount=self._amount(cost))
        if _to_a_half(gain) == _to_a_half(cost):
            return None
        return msg(
            "That is {amount} now, and about {number} with what follows.",
            amount=self._amount(gain),
            number=figures(_to_a_half(cost)),
        )

    def luck_of_move(self, index: int) -> Text:
        """Of the mover's roll, if that was far from the average."""
        if not 0 <= index < min(len(self.findings), len(self.match.log)):
            return ""
        luck = self.findings[index].luck[self.match.log[index].seat]
        if abs(luck) < _NOTABLE_LUCK * self.scale.least:
            return ""
        if self.scale.measure is not Measure.CHANCE or index + 1 >= len(self.findings):
            return msg("The roll was lucky.") if luck > 0 else msg("The roll was unlucky.")
        chance = percent(self.findings[index + 1].prospects[0])
        if luck > 0:
            return msg("The roll was lucky, and left a chance of {chance}.", chance=chance)
        return msg("The roll was unlucky, and left a chance of {chance}.", chance=chance)

    def luck_of_seat(self, seat: int) -> Text:
        total = sum(finding.luck[seat] for finding in self.findings)
        if self.scale.measure is not Measure.EDGE:
            return self._signed(total)
        if abs(total) < _NOTABLE_LUCK * self.scale.least:
            return msg_in("luck", "even")
        return msg_in("luck", "good") if total > 0 else msg_in("luck", "bad")

    def choices_of_seat(self, seat: int) -> Text:
        costs = [
            mistake.cost for index, mistake in self.mistakes.items() if self.match.log[index].seat == seat
        ]
        if self.scale.measure is not Measure.EDGE:
            return self._signed(-sum(costs))
        return msg_n("{count} slip", "{count} slips", len(costs)) if costs else msg("no slips")

    @property
    def totals_are_in(self) -> Text:
        if self.scale.measure is Measure.EDGE:
            return ""
        return msg("Chance") if self.scale.measure is Measure.CHANCE else self.scale.unit.title

    def _signed(self, value: float) -> Text:
        is_chance = self.scale.measure is Measure.CHANCE
        rounded = round(100 * value) if is_chance else _to_a_half(value)
        number = figures(rounded or 0, "+g" if rounded > 0 else "g")
        return msg("{number}%", number=number) if is_chance else number

    def _amount(self, value: float) -> Message:
        unit, rounded = self.scale.unit, _to_a_half(value)
        return unit.half if rounded == 0.5 else unit.amount(rounded)


def _to_a_half(value: float) -> float:
    return round(2 * value) / 2
