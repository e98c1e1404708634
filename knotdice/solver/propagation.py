"""Constraint propagation: all that follows, without a guess, from the options that the dice have left."""

from knotdice.solver.problem import Options, Problem, next_port

UNKNOWN, CLOSED, OPEN = 0, 1, 2


def find_root(parents: list[int], member: int) -> int:
    """The find of union-find, with path halving."""
    while (parent := parents[member]) != member:
        parents[member] = parents[parent]
        member = parent
    return member


class Propagator:
    """A problem part of the way to an answer. `left` holds the domains: each die's remaining options.

    Loops are counted as they close. Each corner of a face holds a scrap of strand, whose ends lie just
    before (`2 * port`) and just after (`2 * port + 1`) the ports. A closed port ties its own two ends, and an
    open seam ties each to its like across the seam. `_ends` gives, for a loose end, its strand's other end.
    """

    __slots__ = (
        "_ends",
        "_groups",
        "_rings",
        "_walls",
        "left",
        "loops",
        "problem",
        "seams",
        "unknown",
        "wanted",
        "work",
    )

    def __init__(self, problem: Problem, counts_rings: bool = True) -> None:
        """Nothing follows until `propagate` is given every die."""
        self.problem = problem
        self.left: list[Options] = [place.allowed for place in problem.places]
        self.seams = bytearray(len(problem.seams))
        self.unknown = len(self.seams)
        self.loops = self._rings = self.work = 0
        self.wanted = None if problem.loops is None else (problem.loops, problem.loops)  # Least and most.
        self._ends: list[int] = []
        self._walls: list[int] = []  # The posts that closed seams link, as a union-find forest.
        self._groups: list[int] = []  # The dice that open seams link, likewise.
        if problem.loops is not None:
            for port in range(len(problem.meets)):
                self._ends += (2 * next_port(port, -1) + 1, 2 * next_port(port))
        if plane := problem.plane:
            self._walls = list(range(max(plane.posts) + 1))
            self._groups = [] if plane.rings is None or not counts_rings else list(range(len(self.left)))
        for port in problem.rim:
            self.left[problem.die_of[port]] &= ~problem.opening[port]
            if self._ends:
                self._tie(2 * port, 2 * port + 1)
            if self._walls:
                self._wall(port)

    def copy(self) -> "Propagator":
        twin = Propagator.__new__(Propagator)
        twin.problem, twin.left, twin.seams = self.problem, self.left[:], self.seams[:]
        twin._ends, twin._walls, twin._groups = self._ends[:], self._walls[:], self._groups[:]
        twin.unknown, twin.loops, twin._rings, twin.work = self.unknown, self.loops, self._rings, 0
        twin.wanted = self.wanted
        return twin

    def propagate(self, changed: list[int]) -> int | None:
        """Work out what follows from a change to these dice. Gives the die at which it fails, if any."""
        left, seams, links, hand = self.left, self.seams, self.problem.links, self.problem.hand
        twins = self.problem.twins
        while changed:
            die = changed.pop()
            self.work += 1
            options = left[die]
            for seam, opening, other, other_opening, port in links[die]:
                if seams[seam]:
                    continue
                if not options & opening:
                    seams[seam], theirs = CLOSED, left[other] & ~other_opening
                elif not options & ~opening:
                    seams[seam], theirs = OPEN, left[other] & other_opening
                else:
                    continue
                if not theirs or not self.decide(port, die, other, seams[seam] == OPEN):
                    return other
                if theirs != left[other]:
                    left[other] = theirs
                    changed.append(other)
            if twins and (failed_at := self._copy_to_twins(die, changed)) is not None:
                return failed_at
            if hand and not changed:
                self.work += len(left) // 8
                if (used_up := hand.used_up(left)) is None:
                    return die
                for other, theirs in enumerate(left):
                    if theirs & (theirs - 1) and (fewer := hand.narrowed(theirs, used_up)) != theirs:
                        left[other] = fewer
                        changed.append(other)
        return None

    @property
    def loops_can_be_met(self) -> bool:
        """An unknown seam has strands through it that will close one more loop at least, and two at most."""
        if self.wanted is None:
            return True
        least, most = self.wanted
        return self.loops + bool(self.unknown) <= most and least <= self.loops + 2 * self.unknown

    def decide(self, port: int, die: int, other: int, is_open: bool) -> bool:
        """Note one seam. False if that parts the design, or leaves it the wrong rings or loops."""
        self.unknown -= 1
        if not is_open:
            if self._walls and not self._wall(port):
                return False
        elif self._groups:
            ours, theirs = find_root(self._groups, die), find_root(self._groups, other)
            self._groups[ours] = theirs
            self._rings += ours == theirs
            if self.problem.plane and self._rings > (self.problem.plane.rings or 0):
                return False
        if not self._ends:
            return True
        near, far = 2 * port, 2 * self.problem.meets[port]
        self._tie(near, far if is_open else near + 1)
        self._tie(far + 1, near + 1 if is_open else far)
        return self.loops_can_be_met

    def is_needed(self, port: int) -> bool:
        """Whether to close this unknown seam would part the design."""
        if not (plane := self.problem.plane):
            return False
        return find_root(self._walls, plane.posts[port]) == find_root(
            self._walls, plane.posts[next_port(port, -1)]
        )

    def _copy_to_twins(self, die: int, changed: list[int]) -> int | None:
        left = self.left
        for opening, other, other_opening in self.problem.twins.get(die, ()):
            if not left[die] & opening:
                theirs = left[other] & ~other_opening
            elif not left[die] & ~opening:
                theirs = left[other] & other_opening
            else:
                continue
            if not theirs:
                return other
            if theirs != left[other]:
                left[other] = theirs
                changed.append(other)
        return None

    def _wall(self, port: int) -> bool:
        """False if it closes a ring of walls."""
        assert self.problem.plane
        walls, posts = self._walls, self.problem.plane.posts
        one, other = find_root(walls, posts[port]), find_root(walls, posts[next_port(port, -1)])
        walls[one] = other
        return one != other

    def _tie(self, one: int, other: int) -> None:
        ends = self._ends
        if ends[one] == other:
            self.loops += 1
        else:
            first, last = ends[one], ends[other]
            ends[first], ends[last] = last, first
