"""Finding every answer to a problem, by trying the options of one die at a time."""

from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from random import Random
from typing import NamedTuple

from knotdice.core.errors import KnotDiceError
from knotdice.jobs.stopping import StopCounter
from knotdice.solver.patches import loops_in, patch
from knotdice.solver.problem import Problem, each_of, is_settled
from knotdice.solver.progress import Progress

STEPS = 500_000  # A step is about the work of looking at one die.
_STEPS_FOR_AN_ANSWER = 300  # Each answer earns more, so that a long count is not cut short.
_STEPS_FOR_A_TRY = 3
_STEPS_BETWEEN_STOPS = 200
_FIRST_PATIENCE = 40  # The dead ends in a row after which the search starts afresh.
_STEPS_BEFORE_MENDING = 50_000
_STEPS_FOR_A_PATCH = 1500
_PATCH_SIZE = 20
_IDLE_STEPS_FOR_A_DIE = 1500  # Patches grow while they bring nothing.
_ANSWERS_FOR_A_PATCH = 12
_IDLE_STEPS = 70_000  # Mending ends after so many that bring it no nearer, and give no new answer.


class GaveUpError(KnotDiceError):
    """The search ran out of steps. There may be more answers, or there may not."""


class Backtracking(NamedTuple):
    """How to look. The same problem and search give the same answers, in order, on any machine."""

    seed: int = 0
    steps: int = STEPS


class _Searcher:
    """It learns which dice lead to dead ends, and starts afresh with those when it is stuck.

    Each start is more patient than the last, so in the end one runs to completion.
    """

    def __init__(self, problem: Problem, search: Backtracking, liked: Mapping[int, int]) -> None:
        self._problem, self._search, self._liked = problem, search, liked
        self._random = Random(search.seed).random  # The one method whose numbers Python keeps for good.
        self._steps_left, self._stop = search.steps, StopCounter(_STEPS_BETWEEN_STOPS)
        self._trouble = [1.0] * len(problem.places)
        self._found: set[bytes] = set()
        self._last: list[int] | None = None

    def answers(self, loops: tuple[int, int] | None = None) -> Iterator[list[int]]:
        """`loops` is the least and the most that will do, in place of the problem's own number."""
        self._stop.add(len(self._problem.places))
        start = Progress(self._problem)
        start.wanted = loops or start.wanted
        dice = list(range(len(start.left)))
        if not all(start.left) or start.follow(dice[:]) is not None or not start.loops_can_be_met:
            return
        patience, may_mend = _FIRST_PATIENCE, self._problem.loops is not None
        while not (yield from self._descend(start, dice, patience)):
            patience += patience // 2
            # What is liked may be what it is stuck on.
            self._liked = {die: option for die, option in self._liked.items() if self._random() < 0.7}
            if may_mend and self._search.steps - self._steps_left > _STEPS_BEFORE_MENDING:
                may_mend = False
                yield from self._mended()

    def _mended(self) -> Iterator[list[int]]:
        """Answers made from a knot with the wrong loops, by laying one patch of it afresh after another.

        A loop may be settled only by the last die, so the search of a large problem can be lost for ever in
        the wrong corner. This proves nothing, and has steps of its own so as to take none from that search.
        """
        problem, wanted, idle = self._problem, self._problem.loops or 0, 0
        steps = min(self._search.steps, STEPS) * 3 // 5
        knot = self._last
        if knot is None:
            knots, spent = self._few(replace(problem, loops=None), 1, steps // 4)
            if not knots:
                return
            knot, steps = knots[0], steps - spent
        loops = loops_in(problem, knot)
        while steps > 0 and idle < _IDLE_STEPS:
            # One part lies on a loop that might be joined to another, and one anywhere, to trade dice with.
            loop = loops[int(self._random() * (len(loops) - 1)) if len(loops) > wanted else -1]
            seeds = [loop[int(self._random() * len(loop))], int(self._random() * len(knot))]
            size = _PATCH_SIZE + idle // _IDLE_STEPS_FOR_A_DIE
            free = patch(problem, seeds[: 1 + bool(problem.hand)], size, self._random)
            allowed = [
                place.allowed if die in free else 1 << knot[die] for die, place in enumerate(problem.places)
            ]
            no_worse = (min(len(loops), wanted), max(len(loops), wanted))
            knots, spent = self._few(
                problem.allowing(allowed), _ANSWERS_FOR_A_PATCH, _STEPS_FOR_A_PATCH + idle // 8, no_worse
            )
            steps, idle = steps - spent, idle + spent
            self._stop.add(spent)
            for each in (each for each in knots if each != knot):
                steps -= len(knot) // 2
                self._stop.add(len(knot))
                if abs(len(its := loops_in(problem, each)) - wanted) <= abs(len(loops) - wanted):
                    knot, loops, idle = each, its, idle if len(its) == len(loops) else 0
                if len(its) == wanted and self._is_new(each):
                    steps, idle = steps + _STEPS_FOR_AN_ANSWER, 0
                    yield each

    def _few(
        self, problem: Problem, most: int, steps: int, loops: tuple[int, int] | None = None
    ) -> tuple[list[list[int]], int]:
        """Such answers to another problem as come quickly, and the steps that they took."""
        searcher = _Searcher(problem, Backtracking(int(self._random() * 2**32), steps), {})
        found: list[list[int]] = []
        with suppress(GaveUpError):
            found.extend(islice(searcher.answers(loops), most))
        earned = _STEPS_FOR_AN_ANSWER * len(found)
        return found, steps + earned - searcher._steps_left + 2 * len(problem.places)

    def _spend(self, steps: int) -> None:
        self._steps_left -= steps
        self._stop.add(steps)

    def _is_new(self, answer: list[int]) -> bool:
        if (key := bytes(answer)) in self._found:
            return False
        self._found.add(key)
        self._last = answer
        self._steps_left += _STEPS_FOR_AN_ANSWER
        return True

    def _descend(self, start: Progress, dice: list[int], patience: int) -> Generator[list[int], None, bool]:
        """True if every answer has now been given."""
        stack: list[tuple[Iterator[Progress | None], list[int]]] = [(iter([start]), dice)]
        dead_ends = 0
        while stack and dead_ends < patience:
            tries, dice = stack[-1]
            progress = next(tries, False)
            if isinstance(progress, bool):
                stack.pop()
            elif progress is None:
                dead_ends += 1
            elif dice := [die for die in dice if progress.left[die] & (progress.left[die] - 1)]:
                stack.append((self._tries(progress, dice), dice))
            elif self._is_new(answer := [options.bit_length() - 1 for options in progress.left]):
                dead_ends = 0
                yield answer
        return not stack

    def _tries(self, progress: Progress, dice: Sequence[int]) -> Iterator[Progress | None]:
        left, trouble, wanted = progress.left, self._trouble, self._problem.loops
        self._spend(len(dice) // 16)
        _, die = min([(left[die].bit_count() / trouble[die], die) for die in dice])
        tries = (self._try(progress, die, option) for option in self._in_order(progress, die))
        if wanted is None or progress.loops >= wanted - 1:
            return tries
        return iter(sorted(tries, key=lambda each: -each.loops if each else 0))

    def _try(self, progress: Progress, die: int, option: int) -> Progress | None:
        if self._steps_left < 0:
            raise GaveUpError(f"the solver gave up: this needs more than its {self._search.steps:,} steps")
        after = progress.copy()
        after.left[die] = 1 << option
        failed_at = after.follow([die])
        self._spend(after.work + _STEPS_FOR_A_TRY)
        if failed_at is None:
            return after
        self._trouble[die] += 1
        self._trouble[failed_at] += 1
        return None

    def _in_order(self, progress: Progress, die: int) -> list[int]:
        """At random, but with what is liked first, and so as to use a hand up evenly."""
        options, hand = progress.left[die], self._problem.hand
        chances = {option: self._random() for option in each_of(options)}
        if hand:
            self._spend(len(progress.left) // 8)
            for kind, count in zip(hand.kinds, hand.counts, strict=True):
                if options & kind:
                    takers = [each for each in progress.left if each & kind]
                    sure = sum(map(is_settled, takers))
                    share = (count - sure) / (len(takers) - sure)
                    for option in each_of(options & kind):
                        chances[option] = share * (1 + chances[option])
        liked = self._liked.get(die)
        return sorted(chances, key=lambda option: (option != liked, -chances[option]))


def answers(
    problem: Problem, search: Backtracking | None = None, liked: Mapping[int, int] | None = None
) -> Iterator[list[int]]:
    """Each answer once, as an option for each die. `liked` are tried first. May raise GaveUpError."""
    return _Searcher(problem, search or Backtracking(), liked or {}).answers()
