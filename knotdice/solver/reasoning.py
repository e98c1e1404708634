"""Solving as a person does: always by the simplest reason that gets anywhere, and never by a guess.

It is propagation and then probing (failed literals), and it records each step. Each is sound,
so a problem that this finishes has just one answer.
"""

from collections import deque
from collections.abc import Mapping
from enum import IntEnum, auto
from typing import NamedTuple

from knotdice.jobs.stopping import StopCounter
from knotdice.solver.problem import Link, Options, Problem, is_settled
from knotdice.solver.propagation import CLOSED, OPEN, Propagator


class Technique(IntEnum):
    """A kind of reason, from the simplest up."""

    RIM = auto()  # No open side faces an empty cell.
    NEIGHBOURS = auto()  # A die agrees with one that is settled.
    SIDES = auto()  # It agrees with a side that is sure, though the die with that side is not.
    COUNTING = auto()  # A face is used up, or has just enough places to go.
    CONNECTED = auto()  # The other way would cut part of the knot off.
    LOOPS = auto()  # The other way would make the wrong number of loops.
    LOOKING_AHEAD = auto()  # The other way fails within a few dice.
    LOOKING_FAR = auto()  # It fails further on.


# How many dice a person follows at a glance, and how many in the head. Any more would be guessing.
_REACH = {Technique.CONNECTED: 3, Technique.LOOPS: 4, Technique.LOOKING_AHEAD: 6, Technique.LOOKING_FAR: 14}
_DICE_BETWEEN_STOPS = 2000  # As many as are copied or counted in about a millisecond.


class Deduction(NamedTuple):
    """One step of reasoning: the dice that it narrows, and why."""

    reason: Technique
    left: Mapping[int, Options]  # For each die that it narrows.
    because: tuple[int, ...] = ()  # The neighbour, the dice that were counted, or those that were followed.
    port: int = -1  # The side that it shows to be open or closed, if it does.
    is_open: bool = False
    snag: Technique | None = None  # What the other way came to.
    kind: Options = 0  # The face that was counted.
    cut_off: tuple[int, ...] = ()  # The dice that the other way would have parted from the rest.


class _Contradiction(NamedTuple):
    """The failure that a probe came to, and the dice that were followed to it."""

    reason: Technique
    dice: tuple[int, ...]
    seams: bytearray  # As they stood then.

    @property
    def needs(self) -> Technique:
        if self.reason in _REACH and len(self.dice) <= _REACH[self.reason]:
            return self.reason
        return (
            Technique.LOOKING_AHEAD
            if len(self.dice) <= _REACH[Technique.LOOKING_AHEAD]
            else Technique.LOOKING_FAR
        )


class _NoAnswerError(Exception):
    """The signal that the options left hold no answer."""

    def __init__(self, reason: Technique) -> None:
        self.reason = reason


class Reasoner:
    """A solver that keeps, in `steps`, each deduction that it makes."""

    def __init__(self, problem: Problem) -> None:
        self.steps: list[Deduction] = []
        self._problem, self._links = problem, problem.links
        self._state = Propagator(problem, counts_rings=False)
        self.left = self._state.left
        self._is_sound, self._stop = all(self.left), StopCounter(_DICE_BETWEEN_STOPS)
        for die, place in enumerate(problem.places):
            if self.left[die] != place.allowed:
                self.steps.append(Deduction(Technique.RIM, {die: self.left[die]}))
        self._settled = deque(die for die, options in enumerate(self.left) if is_settled(options))
        self._unsettled = deque(die for die, options in enumerate(self.left) if not is_settled(options))
        self._free = tuple(die for die, place in enumerate(problem.places) if not is_settled(place.allowed))
        given = [place.allowed for place in problem.places if is_settled(place.allowed)]
        hand = problem.hand
        self._supply = {
            kind: count - sum(1 for options in given if options & kind)
            for kind, count in (zip(hand.kinds, hand.counts, strict=True) if hand else ())
        }

    @property
    def doubtful(self) -> int:
        return sum(not is_settled(options) for options in self.left)

    def run(self, hardest: Technique = Technique.LOOKING_FAR) -> bool:
        """True if it reaches the answer. It may be run again, with harder reasons, from where it stopped."""
        try:
            while self._is_sound:
                self._stop.add(len(self.left))
                self._propagate(hardest)
                counting = self._count(self.left) if hardest >= Technique.COUNTING else None
                if not self._state.unknown:
                    return True
                if not (step := counting or self._best_probe(hardest)):
                    break
                self._take(step)
        except _NoAnswerError:
            self._is_sound = False
        return False

    def _take(self, step: Deduction) -> None:
        self.steps.append(step)
        for die, options in step.left.items():
            self.left[die] = options
            (self._settled if is_settled(options) else self._unsettled).append(die)

    def _propagate(self, hardest: Technique) -> None:
        while self._settled or (self._unsettled and hardest >= Technique.SIDES):
            reason = Technique.NEIGHBOURS if self._settled else Technique.SIDES
            die = (self._settled or self._unsettled).popleft()
            self._stop.add(len(self._links[die]))
            for link in self._links[die]:
                if not self._state.seams[link.seam] and (theirs := self._revise(self._state, die, link)):
                    is_open = self._state.seams[link.seam] == OPEN
                    self._take(Deduction(reason, {link.other: theirs}, (die,), link.port, is_open))
                    if reason is Technique.SIDES:  # Simpler steps may follow now.
                        self._unsettled.append(die)
                        break

    def _revise(self, state: Propagator, die: int, link: Link) -> Options:
        """Decide an unknown seam if this die is sure of it. Gives the other's options, if they are fewer."""
        left, (seam, opening, other, other_opening, port) = state.left, link
        is_open = bool(left[die] & opening)
        if is_open and left[die] & ~opening:
            return 0
        state.seams[seam] = OPEN if is_open else CLOSED
        if not (theirs := left[other] & (other_opening if is_open else ~other_opening)):
            raise _NoAnswerError(Technique.NEIGHBOURS)
        if not is_open and state.is_needed(port):
            raise _NoAnswerError(Technique.CONNECTED)
        if not state.decide(port, die, other, is_open):
            raise _NoAnswerError(Technique.LOOPS)
        return theirs if theirs != left[other] else 0

    def _count(self, left: list[Options]) -> Deduction | None:
        for kind, supply in self._supply.items():
            takers = [die for die in self._free if left[die] & kind]
            sure = tuple(die for die in takers if not left[die] & ~kind)
            if not len(sure) <= supply <= len(takers):
                raise _NoAnswerError(Technique.COUNTING)
            if len(sure) < len(takers) and supply in (len(sure), len(takers)):
                kept = ~kind if supply == len(sure) else kind
                narrowed = {die: left[die] & kept for die in takers if die not in sure}
                return Deduction(
                    Technique.COUNTING, narrowed, sure if kept != kind else tuple(takers), kind=kind
                )
        return None

    def _best_probe(self, hardest: Technique) -> Deduction | None:
        """The deduction at the seam for which one way fails soonest."""
        if hardest < Technique.CONNECTED:
            return None
        best: tuple[_Contradiction, int, Link, bool] | None = None
        reach, seams, meets = _REACH[hardest], self._state.seams, self._problem.meets
        unknown = (
            (die, link, is_open)
            for die in self._free
            for link in self._links[die]
            if not seams[link.seam] and link.port < meets[link.port]
            for is_open in (False, True)
        )
        for die, link, is_open in unknown:
            failure = self._probe(die, link.opening if is_open else ~link.opening, link, reach)
            if failure and failure.needs <= hardest and (not best or _effort(failure) < _effort(best[0])):
                best, reach = (
                    (failure, die, link, not is_open),
                    max(len(failure.dice) - 1, _REACH[Technique.LOOPS]),
                )
                if failure.needs <= Technique.LOOPS:
                    break
        if not best:
            return None
        failure, die, link, is_open = best
        sides = {link.other: link.other_opening, die: link.opening}
        left = {each: self.left[each] & (bits if is_open else ~bits) for each, bits in sides.items()}
        cut_off = self._smaller_part(failure.seams) if failure.reason is Technique.CONNECTED else ()
        return Deduction(
            failure.needs, left, failure.dice, link.port, is_open, failure.reason, cut_off=cut_off
        )

    def _smaller_part(self, seams: bytearray) -> tuple[int, ...]:
        part = [0]
        for die in part:
            self._stop.add(len(part))
            part += [
                link.other
                for link in self._links[die]
                if seams[link.seam] != CLOSED and link.other not in part
            ]
        return min(tuple(part), tuple(die for die in range(len(self.left)) if die not in part), key=len)

    def _probe(self, first: int, options: Options, first_link: Link, reach: int) -> _Contradiction | None:
        self._stop.add(len(self.left))
        state = self._state.copy()
        left, seams, waiting = state.left, state.seams, deque([first])
        followed = dict.fromkeys((first, first_link.other))
        left[first] &= options
        try:
            while waiting:
                die = waiting.popleft()
                for link in self._links[die]:
                    if seams[link.seam] or (left[die] & link.opening and left[die] & ~link.opening):
                        continue
                    if die not in followed and len(followed) == reach:
                        break
                    followed[die] = None
                    if theirs := self._revise(state, die, link):
                        left[link.other] = theirs
                        waiting.append(link.other)
                if not waiting and (step := self._count(left)):
                    for die, theirs in step.left.items():
                        left[die] = theirs
                        waiting.append(die)
        except _NoAnswerError as error:
            return _Contradiction(error.reason, tuple(followed), seams)
        return None


def _effort(failure: _Contradiction) -> tuple[Technique, int]:
    return failure.needs, len(failure.dice)
