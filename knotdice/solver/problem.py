"""Flat designs and solids as one problem: each die takes one of its options, and sides that meet agree.

A *port* is one side of one face that shows, numbered `4 * face + side`. A *seam* is two ports that meet. An
answer is the set of seams that are open, so two options of a die always differ in some port.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import NamedTuple, TypeAlias

from knotdice.solver.hand import HandConstraint

RIM = -1  # What a port meets where there is no die.
Options: TypeAlias = int  # A set of a die's options, as bits.


def each_of(options: Options) -> Iterator[int]:
    while options:
        lowest = options & -options
        yield lowest.bit_length() - 1
        options ^= lowest


def is_settled(options: Options) -> bool:
    return not options & (options - 1)


class Variable(NamedTuple):
    """A die's place. Bit `i` of a pattern says that `ports[i]` is open."""

    ports: Sequence[int]
    patterns: Sequence[int]  # One for each option.
    allowed: Options


class Link(NamedTuple):
    """A seam as one of its dice sees it. Round the corner of a solid, the other die is the same one."""

    seam: int
    opening: Options  # Those of this die that open the seam.
    other: int
    other_opening: Options
    port: int


class Plane(NamedTuple):
    """The constraint that a flat design adds: it must be all in one piece."""

    # For each port, the point of the grid at its clockwise end. Closed seams make walls between these
    # points, and the design is in one piece just so long as the walls enclose nothing.
    posts: Sequence[int]
    rings: int | None  # The joins beyond those that a tree needs, where the faces settle that.


def next_port(port: int, quarters: int = 1) -> int:
    return port & ~3 | (port + quarters) & 3


@cache
def _openings(patterns: Sequence[int], ports: int) -> list[Options]:
    """Most dice share their patterns."""
    return [sum((each >> bit & 1) << at for at, each in enumerate(patterns)) for bit in range(ports)]


@dataclass(frozen=True)
class Problem:
    """A constraint satisfaction problem, with a variable for each die."""

    places: Sequence[Variable]
    meets: Sequence[int]  # For each port, the port that it meets, or RIM.
    loops: int | None = None
    plane: Plane | None = None
    hand: HandConstraint | None = None
    alike: Sequence[tuple[int, int]] = ()  # Pairs of ports that are both open or both closed, for symmetry.

    def allowing(self, allowed: Sequence[Options], alike: Sequence[tuple[int, int]] = ()) -> "Problem":
        """The same with other options and any more symmetry, sharing all that follows from its shape."""
        places = [place._replace(allowed=each) for place, each in zip(self.places, allowed, strict=True)]
        other = replace(self, places=places, alike=[*self.alike, *alike])
        shared = ("seams", "die_of", "opening", "links", "rim", *(() if alike else ("twins",)))
        vars(other).update({name: getattr(self, name) for name in shared})
        return other

    @cached_property
    def seams(self) -> list[tuple[int, int]]:
        return [(port, far) for port, far in enumerate(self.meets) if port < far]

    @cached_property
    def die_of(self) -> dict[int, int]:
        return {port: die for die, place in enumerate(self.places) for port in place.ports}

    @cached_property
    def opening(self) -> dict[int, Options]:
        """For each port, the options of its die that leave it open."""
        return {
            port: options
            for place in self.places
            for port, options in zip(place.ports, _openings(place.patterns, len(place.ports)), strict=True)
        }

    @cached_property
    def links(self) -> list[list[Link]]:
        links: list[list[Link]] = [[] for _ in self.places]
        die_of, opening = self.die_of, self.opening
        for seam, ports in enumerate(self.seams):
            for port, far in (ports, ports[::-1]):
                links[die_of[port]].append(Link(seam, opening[port], die_of[far], opening[far], port))
        return links

    @cached_property
    def twins(self) -> dict[int, list[tuple[Options, int, Options]]]:
        """By die, for each port that has a like: the options that open it, and the like's die and options."""
        twins: dict[int, list[tuple[Options, int, Options]]] = {}
        for port, like in sorted({pair for each in self.alike for pair in (each, each[::-1])}):
            twin = (self.opening[port], self.die_of[like], self.opening[like])
            twins.setdefault(self.die_of[port], []).append(twin)
        return twins

    @cached_property
    def rim(self) -> list[int]:
        return [port for port, far in enumerate(self.meets) if far == RIM]
