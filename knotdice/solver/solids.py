"""Wrapping a stack, so that no two sides clash anywhere on its outside."""

from collections.abc import Collection, Iterator, Mapping
from functools import cache, lru_cache

from knotdice.core.build import Position
from knotdice.core.cube import ORIENTATIONS, Orientation, View, shown
from knotdice.core.faces import OPEN_BITS, SIDES
from knotdice.core.solid import Hull
from knotdice.solver.problem import Problem, Variable
from knotdice.solver.search import Backtracking, answers


@cache
def _patterns(views: tuple[View, ...]) -> tuple[int, ...]:
    return tuple(
        sum(OPEN_BITS[shown(orientation, view)] << 4 * at for at, view in enumerate(views))
        for orientation in ORIENTATIONS
    )


@lru_cache(maxsize=4)
def _all_free(positions: tuple[Position, ...], loops: int | None) -> Problem:
    """One shape is usually asked about many times, with other dice locked."""
    hull = Hull(positions)
    number = {face: at for at, face in enumerate(hull.faces)}
    views: dict[Position, list[View]] = {position: [] for position in positions}
    ports: dict[Position, list[int]] = {position: [] for position in positions}
    meets: list[int] = []
    for face in hull.faces:
        views[face.position].append(face.view)
        for side in SIDES:
            far_face, far_side = hull.meets[face, side]
            ports[face.position].append(len(meets))
            meets.append(4 * number[far_face] + far_side)
    every = (1 << len(ORIENTATIONS)) - 1
    return Problem(
        [Variable(ports[at], _patterns(tuple(views[at])), every) for at in positions], meets, loops
    )


def solid_problem(choices: Mapping[Position, Collection[Orientation]], loops: int | None = None) -> Problem:
    """Its dice are in the order of `choices`, and its faces in that of the hull.

    An option is an orientation. Of those that show the same open sides, only the first given is allowed.
    """
    problem, allowed = _all_free(tuple(choices), loops), []
    for place, orientations in zip(problem.places, choices.values(), strict=True):
        distinct = {place.patterns[each]: each for each in reversed(list(orientations))}
        allowed.append(sum(1 << each for each in distinct.values()))
    return problem.allowing(allowed)


def wrappings(
    choices: Mapping[Position, Collection[Orientation]],
    loops: int | None = None,
    *,
    like: Mapping[Position, Orientation] | None = None,
    search: Backtracking | None = None,
) -> Iterator[dict[Position, Orientation]]:
    """Every way to wrap the stack that has, in each place, one of the orientations given for it.

    Give one orientation for a locked die, and `ORIENTATIONS` for a free one. Ways that show the same open
    sides are given once. `loops`, `like`, `search` and GaveUpError are as for `flat.designs`.
    """
    like = {at: like[at] for at in choices if like and at in like and like[at] in choices[at]}
    ordered = {at: [like[at], *each] if at in like else each for at, each in choices.items()}
    liked = {die: like[at] for die, at in enumerate(choices) if at in like}
    for answer in answers(solid_problem(ordered, loops), search, liked) if choices else ():
        yield dict(zip(choices, answer, strict=True))
