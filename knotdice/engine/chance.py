"""Where random numbers come from: a seed and a counter, so that one seed gives one game on any machine."""

import secrets
from collections.abc import Callable
from hashlib import blake2b
from typing import TypeAlias

from knotdice.core.cube import ORIENTATIONS, Die

# Given how many numbers were drawn before, and a limit, a source gives a number below the limit.
Source: TypeAlias = Callable[[int, int], int]


def new_seed() -> int:
    """As wide as a number can be that every reader of JSON holds exactly."""
    return secrets.randbits(53)


def bot_seed(seed: int, moves: int = 0) -> int:
    """A computer player's seed, which must not give away the dice.

    It is a one-way hash of the match's, in a domain of its own. It is also too short to single that seed out:
    millions of seeds, each with other dice to come, share every value.
    """
    return int.from_bytes(blake2b(f"{seed}:{moves}".encode(), digest_size=4, person=b"bots").digest())


def seeded(seed: object) -> Source:
    def draw(counter: int, limit: int) -> int:
        return int.from_bytes(blake2b(f"{seed}:{counter}".encode(), digest_size=16).digest()) % limit

    return draw


class Draws:
    """The chance that one move uses, noted down for the log."""

    def __init__(self, source: Source, counter: int) -> None:
        self._source = source
        self._counter = counter
        self.numbers: list[int] = []
        self.rolled: list[int] = []

    def below(self, limit: int) -> int:
        self.numbers.append(self._source(self._counter + len(self.numbers), limit))
        return self.numbers[-1]

    def roll(self, die: Die) -> Die:
        self.rolled.append(die.number)
        return Die(die.number, self.below(len(ORIENTATIONS)))
