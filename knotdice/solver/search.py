"""Backtracking search: every answer to a problem, by trying one die's options at a time and propagating."""

from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from random import Random
from typing import NamedTuple

from knotdice.core.errors import KnotDiceError
from knotdice.core.messages import msg_n
from knotdice.jobs.stopping import StopCounter
from knotdice.solver.patches import loops_in, patch
from knotdice.solver.problem import Problem, each_of, is_settled
from knotdice.solver.propagation import Propagator

STEPS = 500_000  # A step is about the work of looking at one die.
_STEPS_FOR_AN_ANSWER = 300  # Each answer earns more, so that a long count is not cut short.
_STEPS_FOR_A_TRY = 3
_STEPS_BETWEEN_STOPS = 200
_FIRST_CUTOFF = 40  # The dead ends in a row after which the search restarts.
_STEPS_BEFORE_LOCAL_SEARCH = 50_000
_STEPS_FOR_A_PATCH = 1500
_PATCH_SIZE = 20
_IDLE_STEPS_FOR_A_DIE = 1500  # Patches grow while they bring nothing.
_ANSWERS_FOR_A_PATCH = 12
_IDLE_STEPS = 70_000  # Local search ends after so many that bring it no nearer, nor a new answer.


class GaveUpError(KnotDiceError):
    """The error of a search that ran out of steps. There may be more answers, or there may not."""


class Backtracking(NamedTuple):
    """A search's seed and budget. With the same problem they give the same answers, in order, anywhere."""

    seed: int = 0
    steps: int = STEPS
    weave: float = 0.0  # How much sooner an option is tried for each open side, where luck is worth 1.


class _Backtracker:
    """A backtracking search with restarts, which branches on the die with the fewest options for its weight.

    A die gains weight at each dead end that it has a part in, as in dom/wdeg. Each restart has a higher
    cutoff than the last, so in the end one runs to completion.
    """

    def __init__(self, problem: Problem, search: Backtracking, liked: Mapping[int, int]) -> None:
        self._problem, self._search, self._liked = problem, search, liked
        self._random = Random(search.seed).random  # The one method whose numbers Python keeps for good.
        self._steps_left, self._stop = search.steps, StopCounter(_STEPS_BETWEEN_STOPS)
        self._weights = [1.0] * len(problem.places)
        self._found: set[bytes] = set()
        self._last: list[int] | None = None

    def answers(self, loops: tuple[int, int] | None = None) -> Iterator[list[int]]:
        """`loops` is the least and the most that will do, in place of the problem's own number."""
        self._stop.add(len(self._problem.places))
        start = Propagator(self._problem)
        start.wanted = loops or start.wanted
        dice = list(range(len(start.left)))
        if not all(start.left) or start.propagate(dice[:]) is not None or not start.loops_can_be_met:
            return
        # A range of loops is asked of a patch, which must not be patched in its turn.
        cutoff, may_search_locally = _FIRST_CUTOFF, self._problem.loops is not None and loops is None
        while not (yield from self._depth_first(start, dice, cutoff)):
            cutoff += cutoff // 2
            # What is liked may be what it is stuck on.
            self._liked = {die: option for die, option in self._liked.items() if self._random() < 0.7}
            if may_search_locally and self._search.steps - self._steps_left > _STEPS_BEFORE_LOCAL_SEARCH:
                may_search_locally = False
                yield from self._local_search()

    def _local_search(self) -> Iterator[list[int]]:
        """Large neighbourhood search: one patch after another of a knot with the wrong loops is laid afresh.

        A loop may be settled only by the last die, so the search of a large problem can be lost for ever in
        the wrong corner. This proves nothing, and has steps of its own so as to take none from that search.
        """
        problem, wanted, idle = self._problem, self._problem.loops or 0, 0
        steps = min(self._search.steps, STEPS) * 3 // 5
        knot = self._last
        if knot is None:
            knots, spent = self._solve_briefly(replace(problem, loops=None), 1, steps // 4)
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
            knots, spent = self._solve_briefly(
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

    def _solve_briefly(
        self, problem: Problem, most: int, steps: int, loops: tuple[int, int] | None = None
    ) -> tuple[list[list[int]], int]:
        """Such answers to another problem as come quickly, and the steps that they took."""
        backtracker = _Backtracker(
            problem, Backtracking(int(self._random() * 2**32), steps, self._search.weave), {}
        )
        found: list[list[int]] = []
        with suppress(GaveUpError):
            found.extend(islice(backtracker.answers(loops), most))
        earned = _STEPS_FOR_AN_ANSWER * len(found)
        return found, steps + earned - backtracker._steps_left + 2 * len(problem.places)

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

    def _depth_first(
        self, start: Propagator, dice: list[int], cutoff: int
    ) -> Generator[list[int], None, bool]:
        """True if every answer has now been given."""
        stack: list[tuple[Iterator[Propagator | None], list[int]]] = [(iter([start]), dice)]
        dead_ends = 0
        while stack and dead_ends < cutoff:
            tries, dice = stack[-1]
            state = next(tries, False)
            if isinstance(state, bool):
                stack.pop()
            elif state is None:
                dead_ends += 1
            elif dice := [die for die in dice if state.left[die] & (state.left[die] - 1)]:
                stack.append((self._branches(state, dice), dice))
            elif self._is_new(answer := [options.bit_length() - 1 for options in state.left]):
                dead_ends = 0
                yield answer
        return not stack

    def _branches(self, state: Propagator, dice: Sequence[int]) -> Iterator[Propagator | None]:
        left, weights, wanted = state.left, self._weights, self._problem.loops
        self._spend(len(dice) // 16)
        _, die = min([(left[die].bit_count() / weights[die], die) for die in dice])
        tries = (self._try(state, die, option) for option in self._in_order(state, die))
        if wanted is None or state.loops >= wanted - 1:
            return tries
        return iter(sorted(tries, key=lambda each: -each.loops if each else 0))

    def _try(self, state: Propagator, die: int, option: int) -> Propagator | None:
        if self._steps_left < 0:
            raise GaveUpError(
                msg_n(
                    "the solver gave up: this needs more than its {count} step",
                    "the solver gave up: this needs more than its {count:,} steps",
                    self._search.steps,
                )
            )
        after = state.copy()
        after.left[die] = 1 << option
        failed_at = after.propagate([die])
        self._spend(after.work + _STEPS_FOR_A_TRY)
        if failed_at is None:
            return after
        self._weights[die] += 1
        self._weights[failed_at] += 1
        return None

    def _in_order(self, state: Propagator, die: int) -> list[int]:
        """At random, but with what is liked first, and so as to use a hand up evenly."""
        options, hand = state.left[die], self._problem.hand
        chances = {option: self._random() for option in each_of(options)}
        if weave := self._search.weave:
            patterns = self._problem.places[die].patterns
            chances = {each: luck + weave * patterns[each].bit_count() for each, luck in chances.items()}
        if hand:
            self._spend(len(state.left) // 8)
            for kind, count in zip(hand.kinds, hand.counts, strict=True):
                if options & kind:
                    takers = [each for each in state.left if each & kind]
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
    return _Backtracker(problem, search or Backtracking(), liked or {}).answers()
