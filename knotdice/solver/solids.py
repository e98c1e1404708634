"""Wrapping a stack, so that no two sides clash anywhere on its outside."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

from knotdice.core.build import Position
from knotdice.core.cube import ORIENTATIONS, Orientation, View, shown
from knotdice.core.faces import FACE_OF, OPEN_BITS, SIDES, Face
from knotdice.core.solid import Rim, Solid, hull_of
from knotdice.solver.nearest import nearest
from knotdice.solver.problem import Options, Problem, Variable
from knotdice.solver.search import Backtracking, answers

_TO_TURN, _TO_CHANGE = 2, 2  # What it costs to turn a die, and to change a side. To close one costs 1 more.
_MOST_BLAMED = 2


@cache
def _patterns(views: tuple[View, ...]) -> tuple[int, ...]:
    return tuple(
        sum(OPEN_BITS[shown(orientation, view)] << 4 * at for at, view in enumerate(views))
        for orientation in ORIENTATIONS
    )


@lru_cache(maxsize=4)
def _all_free(positions: tuple[Position, ...], loops: int | None) -> Problem:
    """One shape is usually asked about many times, with other dice locked."""
    hull = hull_of(frozenset(positions))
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


def solid_problem(
    choices: Mapping[Position, Collection[Orientation]],
    loops: int | None = None,
    alike: Collection[tuple[Rim, Rim]] = (),
) -> Problem:
    """Its dice are in the order of `choices`, and its faces in that of the hull.

    An option is an orientation. Of those that show the same open sides, only the first given is allowed.
    """
    problem, allowed = _all_free(tuple(choices), loops), []
    for place, orientations in zip(problem.places, choices.values(), strict=True):
        distinct = {place.patterns[each]: each for each in reversed(list(orientations))}
        allowed.append(sum(1 << each for each in distinct.values()))
    first_port = {face: 4 * at for at, face in enumerate(hull_of(frozenset(choices)).faces if alike else ())}
    ports = [(first_port[one] + side, first_port[other] + its) for (one, side), (other, its) in alike]
    return problem.allowing(allowed, ports)


def wrappings(
    choices: Mapping[Position, Collection[Orientation]],
    loops: int | None = None,
    *,
    like: Mapping[Position, Orientation] | None = None,
    alike: Collection[tuple[Rim, Rim]] = (),
    search: Backtracking | None = None,
) -> Iterator[dict[Position, Orientation]]:
    """Every way to wrap the stack that has, in each place, one of the orientations given for it.

    Give one orientation for a locked die, and `ORIENTATIONS` for a free one. Ways that show the same open
    sides are given once. `loops`, `like`, `alike`, `search` and GaveUpError are as for `flat.designs`.
    """
    like = {at: like[at] for at in choices if like and at in like and like[at] in choices[at]}
    ordered = {at: [like[at], *each] if at in like else each for at, each in choices.items()}
    liked = {die: like[at] for die, at in enumerate(choices) if at in like}
    for answer in answers(solid_problem(ordered, loops, alike), search, liked) if choices else ():
        yield dict(zip(choices, answer, strict=True))


class Rejoining(NamedTuple):
    """The dice that turn to join or cut some seams, or else those that are in the way."""

    turns: Mapping[Position, Orientation] | None
    in_the_way: Sequence[Position] = ()


def rejoined(
    solid: Solid, wanted: Mapping[Rim, bool], locked: Collection[Position], corner: Face
) -> Rejoining:
    """With these sides open or closed, no new clash, and as little else changed as may be.

    The dice in the way are locked ones, if there would be a way without their locks.
    """
    hull, places = solid.hull, list(solid.dice)
    first_port = {face: 4 * at for at, face in enumerate(hull.faces)}
    fixed = {
        first_port[face] + side: is_open
        for rim, is_open in wanted.items()
        for face, side in (rim, hull.meets[rim])
    }
    loose = {first_port[face] + side for seam in solid.clashes for face, side in seam} - fixed.keys()
    whole = _all_free(tuple(places), None)
    # A port that meets itself is in no seam, so a clash may stay or go.
    problem = replace(whole, meets=[port if port in loose else far for port, far in enumerate(whole.meets)])
    costs, free = [], []
    for at, place in zip(places, whole.places, strict=True):
        views = tuple(hull.faces[port // 4].view for port in place.ports[::4])
        clashing = sum(1 << bit for bit, port in enumerate(place.ports) if port in loose)
        own_costs, options = _costs(views, solid.dice[at], clashing, corner)
        for port in fixed.keys() & place.ports:
            options &= whole.opening[port] if fixed[port] else ~whole.opening[port]
        costs.append(own_costs)
        free.append(options)
    own = list(solid.dice.values())
    held = [options & 1 << own[die] if places[die] in locked else options for die, options in enumerate(free)]
    answer, dead_ends = nearest(problem.allowing(held), own, costs)
    if answer:
        return Rejoining({at: new for at, old, new in zip(places, own, answer, strict=True) if new != old})
    if held != free and (answer := nearest(problem.allowing(free), own, costs).answer):
        return Rejoining(
            None,
            [at for at, old, new in zip(places, own, answer, strict=True) if new != old and at in locked],
        )
    return Rejoining(None, [places[die] for die, _ in dead_ends.most_common(_MOST_BLAMED)])


@lru_cache(maxsize=4096)
def _costs(
    views: tuple[View, ...], own: Orientation, clashing: int, corner: Face
) -> tuple[list[int], Options]:
    """Of each orientation; and the cheapest of each pattern. To change a side that clashes costs nothing."""
    patterns = _patterns(views)

    def cost(orientation: Orientation) -> int:
        changed = (patterns[orientation] ^ patterns[own]) & ~clashing
        return (
            0
            if orientation == own
            else _TO_TURN + _TO_CHANGE * changed.bit_count() + (changed & patterns[own]).bit_count()
        )

    def likeness(orientation: Orientation) -> tuple[int, int, bool]:
        glyphs = [(shown(orientation, view), shown(own, view)) for view in views]
        kept, styled = (
            sum(new == old for new, old in glyphs),
            sum(FACE_OF[new] is corner for new, _ in glyphs),
        )
        return (kept, styled, orientation == own)

    distinct = {patterns[each]: each for each in sorted(ORIENTATIONS, key=likeness)}
    return [cost(each) for each in ORIENTATIONS], sum(1 << each for each in distinct.values())
