"""A dozen things to make by hand, each with one set of dice."""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

from knotdice.core.board import Board, Extent, around
from knotdice.core.build import Build, Position
from knotdice.core.cube import ORIENTATIONS, SET_SIZE, TOP
from knotdice.core.faces import FACE_OF, Face
from knotdice.core.knot_faces import design_in
from knotdice.core.messages import Message, msg, msg_in
from knotdice.core.solid import Solid
from knotdice.core.strands import loops


class ChallengeEntry(NamedTuple):
    """A build as the challenges see it. A design or a solid is there only if it is finished."""

    build: Build
    design: Board | None
    is_standing: bool
    solid: Solid | None

    @classmethod
    def of(cls, build: Build) -> "ChallengeEntry":
        layer, solid = design_in(build), Solid.of(build)
        design = layer.board if layer and layer.board.is_complete else None
        return cls(build, design, bool(layer and layer.view != TOP), solid if solid.is_wrapped else None)

    def has_design(self, count: int | None = None) -> bool:
        """Complete, and in so many loops."""
        return self.design is not None and count in (None, len(loops(self.design)))

    def faces(self, face: Face) -> int:
        return sum(FACE_OF[glyph] is face for glyph in (self.design or {}).values())

    @property
    def is_one_cord(self) -> bool:
        """One loop with no end-cap, which would make it too easy."""
        return self.has_design(1) and not self.faces(Face.END_CAP)

    @property
    def wraps(self) -> int:
        """The loops that it is wrapped in, if it is."""
        return len(self.solid.loops) if self.solid else 0

    @property
    def is_a_cube(self) -> bool:
        return self.build.dice == 8 and Extent.of(self.build.columns).longest == self.build.levels == 2

    @property
    def has_an_opening(self) -> bool:
        """The design goes all the way round an empty cell."""
        board = self.design or Board()
        if not board:
            return False
        left, top, right, bottom = Extent.of(board)
        empty = set(product(range(left - 1, right + 2), range(top - 1, bottom + 2))) - board.keys()
        reached = [(left - 1, top - 1)]
        for cell in reached:
            found = empty.intersection(around(cell))
            empty -= found
            reached += found
        return bool(empty)

    @property
    def has_an_arch(self) -> bool:
        """Some die has a clear way under it, with a die on each side of that way."""
        places = self.build.places
        return any(
            all(
                any(
                    at.below.moved((way * far * east, 0, way * far * south)) in places
                    for far in range(1, SET_SIZE)
                )
                for way in (-1, 1)
            )
            for at in self.build.hanging
            for east, south in ((1, 0), (0, 1))
        )

    @property
    def has_a_hole(self) -> bool:
        """By Euler's formula: a surface of squares with no hole has two more corners than faces."""
        if not self.solid:
            return False
        meets, corners = self.solid.hull.meets, 0
        unseen = set(meets)
        while unseen:
            rim, corners = next(iter(unseen)), corners + 1
            while rim in unseen:
                unseen.remove(rim)
                face, side = meets[rim]
                rim = (face, side.turned(1))
        return corners <= len(self.solid.glyphs)


class BenchChallenge(NamedTuple):
    """Something to make. It starts from a block of this size, or from an empty table."""

    title: Message
    task: Message
    test: Callable[[ChallengeEntry], bool]
    block: tuple[int, int, int] = (0, 0, 0)
    is_glued: bool = False

    def start(self) -> Build:
        places = product(*map(range, self.block))
        dice = ((Position(*at), 7 * number % len(ORIENTATIONS)) for number, at in enumerate(places, 1))
        return Build.of(dice, is_glued=self.is_glued)

    def is_met(self, build: Build) -> bool:
        return 0 < build.dice <= SET_SIZE and self.test(ChallengeEntry.of(build))


# From the easiest. Their ids are saved in the settings.
CHALLENGES = {
    "one-cord": BenchChallenge(
        msg_in("a challenge", "One cord"),
        msg("Close six dice in a single loop, with no end-cap."),
        lambda made: made.build.dice == 6 and made.is_one_cord,
    ),
    "six-faces": BenchChallenge(
        msg_in("a challenge", "Every face"),
        msg("Complete a design that shows all six faces."),
        lambda made: all(map(made.faces, Face)),
    ),
    "four-rings": BenchChallenge(
        msg_in("a challenge", "Four rings"),
        msg("Complete a design of exactly four loops, with twelve dice or fewer."),
        lambda made: made.build.dice <= 12 and made.has_design(4),
    ),
    "window": BenchChallenge(
        msg_in("a challenge", "A window"),
        msg("Go all the way round an empty cell, in a single loop with no end-cap."),
        lambda made: made.is_one_cord and made.has_an_opening,
    ),
    "standing-stone": BenchChallenge(
        msg_in("a challenge", "A standing stone"),
        msg("Raise a wall five dice high, in a single loop with no end-cap."),
        lambda made: made.is_standing and made.build.levels >= 5 and made.is_one_cord,
    ),
    "carpet": BenchChallenge(
        msg_in("a challenge", "The carpet"),
        msg("Close all 18 dice in a single loop, with four crossings or more."),
        lambda made: made.build.dice == SET_SIZE and made.has_design(1) and made.faces(Face.CROSSING) >= 4,
    ),
    "three-high": BenchChallenge(
        msg_in("a challenge", "Three high"),
        msg("Wrap a stack of three dice in a single loop."),
        lambda made: made.build.dice == made.build.levels == 3 and made.wraps == 1,
        (1, 1, 3),
    ),
    "cube": BenchChallenge(
        msg_in("a challenge", "The cube"),
        msg("Wrap a cube of eight dice, underside and all."),
        lambda made: made.is_a_cube and made.wraps > 0,
        (2, 2, 2),
    ),
    "tangle": BenchChallenge(
        msg_in("a challenge", "A tangle"),
        msg("Wrap a cube of eight dice in six loops or more."),
        lambda made: made.is_a_cube and made.wraps >= 6,
        (2, 2, 2),
    ),
    "arch": BenchChallenge(
        msg_in("a challenge", "The arch"),
        msg("Glue an arch, and wrap it."),
        lambda made: made.has_an_arch and made.wraps > 0,
        is_glued=True,
    ),
    "ring": BenchChallenge(
        msg_in("a challenge", "Through the ring"),
        msg("Wrap a shape that has a hole through it, in a single loop."),
        lambda made: made.has_a_hole and made.wraps == 1,
        is_glued=True,
    ),
    "whole-box": BenchChallenge(
        msg_in("a challenge", "The whole box"),
        msg("Wrap exactly 18 dice, of any shape, in a single loop."),
        lambda made: made.build.dice == SET_SIZE and made.wraps == 1,
    ),
}
