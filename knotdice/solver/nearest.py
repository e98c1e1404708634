"""Branch and bound for the answer that is nearest to how the dice lie, when a few of them have to turn."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from knotdice.solver.problem import Problem, each_of, is_settled
from knotdice.solver.propagation import Propagator

_BOUNDS = (24, 48, 96, math.inf)  # Cheap answers are looked for first, or the search would wander off.
_STEPS_A_BOUND = 1_200


class Nearest(NamedTuple):
    """The answer, if one was found, and how often each die was where a try failed."""

    answer: list[int] | None
    dead_ends: Counter[int]


def nearest(problem: Problem, own: Sequence[int], costs: Sequence[Sequence[int]]) -> Nearest:
    """`own` must agree at every seam whose dice are both allowed their own. `costs` are by die and option.

    So only a die that has lost its own option is ever branched on. The steps are few enough to answer
    within a frame or two, and what was best by then is taken.
    """
    start, dead_ends = Propagator(problem), Counter[int]()
    dice = list(range(len(own)))
    empty = [die for die in dice if not start.left[die]]
    if empty or (failed_at := start.propagate(dice[:])) is not None:
        return Nearest(None, Counter(empty or [failed_at or 0]))
    best: list[int] | None = None
    for bound in _BOUNDS:
        stack, steps = [(start, -1, 0)], _STEPS_A_BOUND
        while stack and steps > 0:
            state, die, option = stack.pop()
            if die >= 0:
                state, steps = state.copy(), steps - 1 - len(own) // 50
                state.left[die] = 1 << option
                if (failed_at := state.propagate([die])) is not None:
                    dead_ends[failed_at] += 1
                    continue
            left = state.left
            turning = [each for each in dice if not left[each] >> own[each] & 1]
            cost = sum(min(map(costs[each].__getitem__, each_of(left[each]))) for each in turning)
            if cost >= bound:
                continue
            if unsettled := [each for each in turning if not is_settled(left[each])]:
                die = min(unsettled, key=lambda each: left[each].bit_count())
                dearest_first = sorted(each_of(left[die]), key=costs[die].__getitem__, reverse=True)
                stack += [(state, die, each) for each in dearest_first]
            else:
                bound = cost
                best = [left[each].bit_length() - 1 if each in turning else own[each] for each in dice]
        if best:
            break
    return Nearest(best, dead_ends)
