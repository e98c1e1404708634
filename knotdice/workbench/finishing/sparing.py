"""Of all the ways to finish, finding one that turns few dice. The solver alone only leans towards that."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import TypeVar

Place = TypeVar("Place")
Turn = TypeVar("Turn")
STEPS_A_TRY = 3_000  # Each question is only for a better answer, and is soon given up.
_EFFORT = 2_400  # Dice, summed over all the questions put to the solver.


def sparing(
    own: Mapping[Place, Turn],
    way: Mapping[Place, Turn],
    faults: Collection[Place],
    near: Callable[[Place], Iterable[Place]],
    solve: Callable[[set[Place]], Mapping[Place, Turn] | None],
) -> Mapping[Place, Turn]:
    """A way that changes no more than `way`. `solve` may change only the places that it is given.

    The dice at fault are freed first, and then ring after ring round them. Then each die that has changed is
    held still in its turn, to see whether it need have.
    """

    def changed(found: Mapping[Place, Turn]) -> set[Place]:
        return {at for at in own if found[at] != own[at]}

    tries = max(4, _EFFORT // len(own))
    free, found, smaller = set(faults), None, set[Place]()
    while found is None and smaller < free and len(free) < len(own) and tries:
        found, tries = solve(free), tries - 1
        smaller, free = free, free | {each for at in free for each in near(at) if each in own}
    best = way
    for each in filter(None, (found, way)):
        # Those at fault may stand in for a die that is held.
        held = set[Place]()
        for at in own:
            if tries and each[at] != own[at]:
                other, tries = solve((changed(each) | set(faults)) - held - {at}), tries - 1
                if other is not None and len(changed(other)) <= len(changed(each)):
                    each = other
                    held.add(at)
        best = min(best, each, key=lambda one: len(changed(one)))
    return best
