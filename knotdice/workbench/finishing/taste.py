"""What makes one wrapping look better than another, and a short search for a good one."""

from collections.abc import Callable, Collection, Mapping
from random import Random
from typing import NamedTuple, TypeAlias

from knotdice.core.build import Position
from knotdice.core.cube import Orientation
from knotdice.core.faces import OPEN_SIDES
from knotdice.core.solid import Hull, Rim, Solid
from knotdice.solver.search import Backtracking
from knotdice.workbench.finishing.symmetry import Symmetry, symmetries_of

Wrapping: TypeAlias = Mapping[Position, Orientation]
Solve: TypeAlias = Callable[[Collection[tuple[Rim, Rim]], Backtracking], Wrapping | None]

WEAVE = 0.45
_WORTH = (0.0, 0.0, 0.5, 0.9, 1.0)  # Of a face, by its open sides. An end-cap is a stub, and weaves nothing.
_FOR_SYMMETRY, _FOR_EACH_REPEAT, _FOR_UPRIGHT = 0.1, 0.02, 0.04
_SYMMETRIES_TRIED, _TRIES = 9, 14
_STEPS_A_TRY, _EFFORT = 1_500, 600  # The second is dice, summed over all the tries.
_ENOUGH = 110  # Dice, summed over the wrappings that there are to choose from.


class _Candidate(NamedTuple):
    """A wrapping, with its merit and the symmetry that it was asked to have."""

    merit: float
    way: Wrapping
    symmetry: Symmetry | None


def weave_of(solid: Solid) -> float:
    """From 0 to 1, which would be all crossings."""
    return sum(_WORTH[len(OPEN_SIDES[glyph])] for glyph in solid.glyphs.values()) / len(solid.glyphs)


def _bonus(symmetry: Symmetry | None) -> float:
    if symmetry is None:
        return 0.0
    return _FOR_SYMMETRY + _FOR_EACH_REPEAT * symmetry.order + _FOR_UPRIGHT * symmetry.is_upright


def handsome(hull: Hull, solve: Solve, seed: int) -> list[Wrapping]:
    """The best first. Each symmetry of the shape is tried briefly, and the best of them again and again."""
    luck, found = Random(seed), list[_Candidate]()
    own = sorted(symmetries_of(hull.positions), key=lambda each: -_bonus(each) - 0.06 * luck.random())
    tries = max(3, min(_TRIES, _EFFORT // len(hull.positions)))
    waiting: list[Symmetry | None] = [*own[: min(_SYMMETRIES_TRIED, tries - 1)], None]
    alike: dict[Symmetry | None, list[tuple[Rim, Rim]]] = {None: []}
    for _ in range(tries):
        if len(found) * len(hull.positions) >= _ENOUGH:
            break
        symmetry = waiting.pop(0) if waiting else found[0].symmetry if found else None
        if symmetry and symmetry not in alike:
            alike[symmetry] = [(rim, symmetry.rim(rim)) for rim, _ in hull.seams]
        brief = Backtracking(luck.randrange(2**30), _STEPS_A_TRY + 20 * len(hull.positions), WEAVE)
        if way := solve(alike[symmetry], brief):
            found.append(_Candidate(weave_of(Solid(way)) + _bonus(symmetry), way, symmetry))
            found.sort(key=lambda each: -each.merit)
    return [each.way for each in found]
