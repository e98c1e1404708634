"""What closing and wrapping share."""

from collections.abc import Hashable, Iterator, Mapping
from typing import NamedTuple, Protocol

from knotdice.core.build import Position
from knotdice.core.cube import Orientation
from knotdice.core.messages import Message
from knotdice.solver.search import Backtracking


class Completion(NamedTuple):
    """One way to finish a build."""

    orientations: Mapping[Position, Orientation]  # With any dice that have to be added.
    pattern: Hashable  # Its open sides. Ways that share them are one way.


class FinishProblem(Protocol):
    """A build as it is put to the solver."""

    @property
    def terms(self) -> Hashable:
        """While these stay the same, so do the ways."""

    @property
    def present(self) -> Hashable | None:
        """The pattern of the dice as they lie, if that is a way already."""

    @property
    def is_mirrored(self) -> bool:
        """Every way must be the same on both sides of the bench's mirrors."""

    @property
    def no_way(self) -> Message:
        """What to say if there is none."""

    def ways(self, search: Backtracking, is_first: bool) -> Iterator[Completion]:
        """Every way, at least once, and the better-looking first. A first answer changes few dice.

        It raises KnotDiceError where it can tell the player just what stands in the way.
        """
