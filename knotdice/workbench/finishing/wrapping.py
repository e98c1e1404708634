"""Wrapping a stack as it stands."""

from collections.abc import Hashable, Iterator
from contextlib import suppress

from knotdice.core.build import Build, Position
from knotdice.core.cube import ORIENTATIONS, VIEWS, Orientation
from knotdice.core.errors import KnotDiceError
from knotdice.core.faces import OPEN_BITS
from knotdice.core.messages import Message, msg
from knotdice.core.solid import Solid
from knotdice.solver.search import Backtracking, GaveUpError
from knotdice.solver.solids import wrappings
from knotdice.workbench.finishing.sparing import STEPS_A_TRY, sparing
from knotdice.workbench.finishing.ways import Completion


def _beside(at: Position) -> Iterator[Position]:
    return (at.moved(view.normal) for view in VIEWS)


def _pattern(solid: Solid) -> Hashable:
    return tuple(OPEN_BITS[glyph] for glyph in solid.glyphs.values())


class WrapProblem:
    """The `FinishProblem` of a stack's whole outside."""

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
        dice, locked = self._solid.dice, self._locked
        if any(
            one.position in locked and other.position in locked
            for (one, _), (other, _) in self._solid.clashes
        ):
            raise KnotDiceError(msg("There is no way: two locked dice clash with each other."))
        if self._in_one_loop and not self._is_one_piece():
            raise KnotDiceError(msg("There is no way: one loop cannot reach dice that stand apart."))
        # A die's own orientation comes first, so that one which need not turn does not.
        choices = {at: [own] if at in locked else [own, *ORIENTATIONS] for at, own in dice.items()}
        loops = 1 if self._in_one_loop else None

        def turning_only(free: set[Position]) -> dict[Position, Orientation] | None:
            few = {at: choices[at] if at in free else [own] for at, own in dice.items()}
            with suppress(GaveUpError):
                return next(wrappings(few, loops, like=dice, search=search._replace(steps=STEPS_A_TRY)), None)
            return None

        faults = {face.position for seam in self._solid.clashes for face, _ in seam}
        for at, found in enumerate(wrappings(choices, loops, like=dice if is_first else None, search=search)):
            if is_first and not at:
                nearest = sparing(dice, found, faults, _beside, turning_only)
                yield Completion(nearest, _pattern(Solid(nearest)))
            yield Completion(found, _pattern(Solid(found)))

    def _is_one_piece(self) -> bool:
        unseen = set(self._solid.dice)
        reached = [unseen.pop()]
        for at in reached:
            found = unseen.intersection(_beside(at))
            unseen -= found
            reached += found
        return not unseen
