"""A limited supply of faces, and what counting them rules out."""

from collections.abc import Sequence

_WIDTH = 16  # Of one counter, in bits. All the counters are packed into one number, and added at once.
_TOP_BIT = 1 << _WIDTH - 1


class HandConstraint:
    """A cardinality constraint: so many dice of each kind, one to a place. A kind is a set of options.

    By Hall's theorem the dice can be shared out just when, for each set of kinds, the places that can take
    nothing else are no more than the dice of those kinds. Where they are as many, no other place gets one.
    """

    def __init__(self, kinds: Sequence[int], counts: Sequence[int]) -> None:
        self.kinds, self.counts = kinds, counts
        chosen = [
            [kind for kind in range(len(kinds)) if bits >> kind & 1] for bits in range(1, 2 ** len(kinds) - 1)
        ]
        self._sets = [sum(kinds[kind] for kind in each) for each in chosen]
        self._ones = sum(1 << at * _WIDTH for at in range(len(chosen)))
        self._tops = self._ones * _TOP_BIT
        self._supply = self._tops + sum(
            sum(counts[kind] for kind in each) << at * _WIDTH for at, each in enumerate(chosen)
        )
        self._demands: dict[int, int] = {}
        self._narrowed: dict[tuple[int, int], int] = {}

    def used_up(self, left: Sequence[int]) -> int | None:
        """The sets of kinds that are all spoken for, to give to `narrowed`. None if the dice run short."""
        demands = self._demands
        for options in set(left).difference(demands):
            demands[options] = sum(
                1 << at * _WIDTH for at, each in enumerate(self._sets) if not options & ~each
            )
        spare = self._supply - sum(map(demands.__getitem__, left))
        return ~(spare - self._ones) & self._tops if spare & self._tops == self._tops else None

    def narrowed(self, options: int, used_up: int) -> int:
        if (known := self._narrowed.get((options, used_up))) is None:
            known = options
            for at, each in enumerate(self._sets):
                if used_up >> at * _WIDTH & _TOP_BIT and options & ~each:
                    known &= ~each
            self._narrowed[options, used_up] = known
        return known
