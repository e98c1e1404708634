"""Finding every answer to a problem, by trying the options of one die at a time."""

from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

from knotdice.core.errors import KnotDiceError
from knotdice.solver.problem import Problem, each_of, is_settled
from knotdice.solver.progress import Progress

STEPS = 500_000  # A step is about the work of looking at one die.
_STEPS_FOR_AN_ANSWER = 300  # Each answer earns more, so that a long count is not cut short.
_STEPS_FOR_A_TRY = 3
_FIRST_PATIENCE = 40  # The dead ends in a row after which the search starts afresh.


class GaveUpError(KnotDiceError):
    """The search ran out of steps, or was stopped. There may be more answers, or there may not."""


class Search(NamedTuple):
    """How to look. The same problem and search give the same answers, in order, on any machine."""

    seed: int = 0
    steps: int = STEPS
    stop: Callable[[], bool] = lambda: False  # Asked at each try.


class _Searcher:
    """It learns which dice lead to dead ends, and starts afresh with those when it is stuck.

    Each start is more patient than the last, so in the end one runs to completion.
    """

    def __init__(self, problem: Problem, search: Search, liked: Mapping[int, int]) -> None:
        self._problem, self._search, self._liked = problem, search, liked
        self._random = Random(search.seed).random  # The one method whose numbers Python keeps for good.
        self._steps_left = search.steps
        self._trouble = [1.0] * len(problem.places)
        self._found: set[bytes] = set()

    def answers(self) -> Iterator[list[int]]:
        start = Progress(self._problem)
        dice = list(range(len(start.left)))
        if not all(start.left) or start.follow(dice[:]) is not None or not start.loops_can_be_met:
            return
        patience = _FIRST_PATIENCE
        while not (yield from self._descend(start, dice, patience)):
            patience += patience // 2
            # What is liked may be what it is stuck on.
            self._liked = {die: option for die, option in self._liked.items() if self._random() < 0.7}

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
            elif (key := bytes(progress.seams)) not in self._found:
                self._found.add(key)
                self._steps_left += _STEPS_FOR_AN_ANSWER
                dead_ends = 0
                yield [options.bit_length() - 1 for options in progress.left]
        return not stack

    def _tries(self, progress: Progress, dice: Sequence[int]) -> Iterator[Progress | None]:
        left, trouble, wanted = progress.left, self._trouble, self._problem.loops
        self._steps_left -= len(dice) // 16
        _, die = min([(left[die].bit_count() / trouble[die], die) for die in dice])
        tries = (self._try(progress, die, option) for option in self._in_order(progress, die))
        if wanted is None or progress.loops >= wanted - 1:
            return tries
        return iter(sorted(tries, key=lambda each: -each.loops if each else 0))

    def _try(self, progress: Progress, die: int, option: int) -> Progress | None:
        if self._steps_left < 0 or self._search.stop():
            raise GaveUpError(f"the solver gave up: this needs more than its {self._search.steps:,} steps")
        after = progress.copy()
        after.left[die] = 1 << option
        failed_at = after.follow([die])
        self._steps_left -= after.work + _STEPS_FOR_A_TRY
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
            self._steps_left -= len(progress.left) // 8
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
    problem: Problem, search: Search | None = None, liked: Mapping[int, int] | None = None
) -> Iterator[list[int]]:
    """Each answer once, as an option for each die. `liked` are tried first. May raise GaveUpError."""
    return _Searcher(problem, search or Search(), liked or {}).answers()
