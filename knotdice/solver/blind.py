"""A player who never reasons: it changes one die after another until its crosses go, or are fewest.

It is min-conflicts local search. A puzzle that it solves can be guessed.
"""

from collections.abc import Mapping, Sequence
from random import Random

from knotdice.jobs.stopping import stop_if_unwanted
from knotdice.solver.problem import RIM, Problem, each_of, is_settled

_ROUNDS = 4  # The times that it goes over all the dice.


class BlindPlayer:
    """Its goes at one problem. Each die lies in one of its options, and a gap is left out."""

    def __init__(self, problem: Problem, start: Mapping[int, int], suits_the_fixed: bool = False) -> None:
        """It may be offered only the options that suit the fixed dice, as the wheel offers a wrap's."""
        self._problem, self._start = problem, start
        self._free = [die for die, place in enumerate(problem.places) if not is_settled(place.allowed)]
        self._options = [list(each_of(place.allowed)) for place in problem.places]
        bits = {port: bit for place in problem.places for bit, port in enumerate(place.ports)}
        self._rim: list[int] = []
        self._meets: list[list[tuple[int, int, int]]] = []  # A bit of its own, and a neighbour and its bit.
        for die, place in enumerate(problem.places):
            fars = list(enumerate(problem.meets[port] for port in place.ports))
            self._rim.append(sum(1 << bit for bit, far in fars if far == RIM))
            meets = ((bit, problem.die_of[far], bits[far]) for bit, far in fars if far != RIM)
            self._meets.append([each for each in meets if each[1] != die])
        for die in self._free if suits_the_fixed else ():
            patterns = problem.places[die].patterns
            for bit, other, its_bit in self._meets[die]:
                if other not in self._free:
                    is_open = problem.places[other].patterns[start[other]] >> its_bit & 1
                    self._options[die] = [
                        option for option in self._options[die] if patterns[option] >> bit & 1 == is_open
                    ]

    def wins(self, answer: Sequence[int], seed: int) -> bool:
        """By the seed, it goes in order or at random, and may at first heed only the dice that it has set."""
        stop_if_unwanted()
        random, places = Random(seed).random, self._problem.places
        lying = dict(self._start)
        if seed & 1:
            lying = {die: option for die, option in lying.items() if die not in self._free}
        for _ in range(_ROUNDS):
            for die in sorted(self._free, key=lambda _: random()) if seed & 2 else self._free:
                heeded, wanted, patterns = self._rim[die], 0, places[die].patterns
                for bit, other, its_bit in self._meets[die]:
                    if other in lying:
                        heeded |= 1 << bit
                        wanted |= (places[other].patterns[lying[other]] >> its_bit & 1) << bit
                if die not in lying or (patterns[lying[die]] ^ wanted) & heeded:
                    lying[die] = min(
                        self._to_hand(die, lying),
                        key=lambda option: ((patterns[option] ^ wanted) & heeded).bit_count() + random(),
                    )
            if all(
                places[die].patterns[lying[die]] == places[die].patterns[answer[die]] for die in self._free
            ):
                return True
        return False

    def _to_hand(self, die: int, lying: Mapping[int, int]) -> Sequence[int]:
        if not (hand := self._problem.hand):
            return self._options[die]
        used = [option for other, option in lying.items() if other != die]
        kinds = zip(hand.kinds, hand.counts, strict=True)
        left = sum(kind for kind, count in kinds if sum(kind >> option & 1 for option in used) < count)
        return [option for option in self._options[die] if left >> option & 1]
