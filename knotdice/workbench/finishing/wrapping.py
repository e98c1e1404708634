"""Wrapping a stack as it stands."""

from collections.abc import Collection, Hashable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import TypeAlias

from knotdice.core.build import Build, Position
from knotdice.core.cube import ORIENTATIONS, VIEWS, Orientation
from knotdice.core.errors import KnotDiceError
from knotdice.core.faces import OPEN_BITS
from knotdice.core.messages import Message, msg
from knotdice.core.solid import Rim, Solid
from knotdice.solver.search import Backtracking, GaveUpError
from knotdice.solver.solids import wrappings
from knotdice.workbench.finishing.sparing import STEPS_A_TRY, sparing
from knotdice.workbench.finishing.taste import Wrapping, handsome
from knotdice.workbench.finishing.ways import Completion

_Choices: TypeAlias = Mapping[Position, Collection[Orientation]]
_CLASHES_OF_A_SLIP = 5
_MOST_CLASHING = 0.24  # Of the seams between dice. A roll has twice as many.


def _beside(at: Position) -> Iterator[Position]:
    return (at.moved(view.normal) for view in VIEWS)


def _pattern(solid: Solid) -> Hashable:
    return tuple(OPEN_BITS[glyph] for glyph in solid.glyphs.values())


def _completion(way: Wrapping) -> Completion:
    return Completion(way, _pattern(Solid(way)))


class WrapProblem:
    """The `FinishProblem` of a stack's whole outside."""

    is_mirrored = False  # The three faces at a die's corner are never the mirror image of any three.

    def __init__(self, build: Build, in_one_loop: bool) -> None:
        self._solid, self._in_one_loop = Solid.of(build), in_one_loop
        self._locked = {at: die.orientation for at, die in build if die.number in build.locked}

    @property
    def terms(self) -> Hashable:
        return (self._solid.hull.positions, frozenset(self._locked.items()), self._in_one_loop)

    @property
    def present(self) -> Hashable | None:
        solid = self._solid
        return (
            _pattern(solid) if solid.is_wrapped and (len(solid.loops) == 1 or not self._in_one_loop) else None
        )

    @property
    def no_way(self) -> Message:
        if self._locked and self._in_one_loop:
            return msg("There is no way to wrap this in one loop round the locked dice. Unlock some.")
        if self._locked:
            return msg("There is no way to wrap this round the locked dice. Unlock some.")
        if self._in_one_loop:
            return msg("There is no way to wrap this in one loop.")
        return msg("There is no way to wrap this.")

    def ways(self, search: Backtracking, is_first: bool) -> Iterator[Completion]:
        self._check()
        dice, locked, loops = self._solid.dice, self._locked, 1 if self._in_one_loop else None
        # A die's own orientation comes first, so that one which need not turn does not.
        choices = {at: [own] if at in locked else [own, *ORIENTATIONS] for at, own in dice.items()}

        def briefly(
            few: _Choices, like: Wrapping | None, alike: Collection[tuple[Rim, Rim]], brief: Backtracking
        ) -> Wrapping | None:
            with suppress(GaveUpError):
                return next(wrappings(few, loops, like=like, alike=alike, search=brief), None)
            return None

        def turning_only(free: set[Position]) -> Wrapping | None:
            few = {at: choices[at] if at in free else [own] for at, own in dice.items()}
            return briefly(few, dice, (), search._replace(steps=STEPS_A_TRY))

        if is_first and self._is_nearly_wrapped:
            if (found := next(wrappings(choices, loops, like=dice, search=search), None)) is None:
                return
            faults = {face.position for seam in self._solid.clashes for face, _ in seam}
            yield _completion(sparing(dice, found, faults, _beside, turning_only))
        yield from map(_completion, handsome(self._solid.hull, partial(briefly, choices, None), search.seed))
        yield from map(_completion, wrappings(choices, loops, search=search))

    @property
    def _is_nearly_wrapped(self) -> bool:
        """Otherwise the dice lie as they were rolled or stacked, and there is no work to spare."""
        between_dice = sum(one.position != other.position for (one, _), (other, _) in self._solid.hull.seams)
        return len(self._solid.clashes) <= max(_CLASHES_OF_A_SLIP, _MOST_CLASHING * between_dice)

    def _check(self) -> None:
        """Say just what is in the way, where that is plain."""
        solid, locked = self._solid, self._locked
        if any(one.position in locked and other.position in locked for (one, _), (other, _) in solid.clashes):
            raise KnotDiceError(msg("There is no way: two locked dice clash with each other."))
        if self._in_one_loop and not self._is_one_piece():
            raise KnotDiceError(msg("There is no way: one loop cannot reach dice that stand apart."))

    def _is_one_piece(self) -> bool:
        unseen = set(self._solid.dice)
        reached = [unseen.pop()]
        for at in reached:
            found = unseen.intersection(_beside(at))
            unseen -= found
            reached += found
        return not unseen
