"""Chance that one seed repeats on any machine."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class SeededRandom:
    """A random generator whose numbers no release of Python will change."""

    def __init__(self, seed: str) -> None:
        self.share = Random(seed).random  # The one method whose numbers Python keeps for good.

    def below(self, limit: int) -> int:
        return int(self.share() * limit)

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.share())
