"""A game as rows of numbers, a whole turn at a time. A model only looks ahead: the rules give every move."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Generic, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from knotdice.bots.luck import CORNERS_ALIKE
from knotdice.bots.values import WIN
from knotdice.core.cube import Die, shown
from knotdice.core.faces import OPEN_BITS, turns_of
from knotdice.engine.game import State

Array: TypeAlias = NDArray[Any]
Rows: TypeAlias = Array  # A position in each row, which is a whole number of 8-byte words long.

# A pattern is a turned face as the bits of its open sides. A kind is a face, with the two corners as one.
PATTERNS_OF = [sorted(OPEN_BITS[glyph] for glyph in turns_of(shown(way))) for way, _ in CORNERS_ALIKE]
KINDS = len(PATTERNS_OF)
PATTERNS = np.arange(1, 16)
KIND_OF = np.array(
    [next((kind for kind in range(KINDS) if bits in PATTERNS_OF[kind]), -1) for bits in range(16)]
)
ODDS = np.array([weight for _, weight in CORNERS_ALIKE])

# A turn is played with no roll, or after one of at most two rolls. Each result of each is a group of turns.
UNROLLED = 0
MOST_ROLLS = 2
GROUPS = 1 + MOST_ROLLS * KINDS
IMPOSSIBLE = -1000 * WIN

_MIXERS = np.cumprod(np.full(128, 0x9E3779B97F4A7C15, np.uint64))

# Once it has freed a large block, glibc keeps the memory of smaller ones. Taking it afresh doubles the time.
np.empty(24 << 20, np.uint8)


def kind_of(die: Die) -> int:
    return int(KIND_OF[OPEN_BITS[die.top]])


def rolled(kind: Any, roll: Any = 0) -> Any:
    """The group of the turns in which this kind was rolled."""
    return 1 + roll * KINDS + kind


class Turns(NamedTuple):
    """Every way to play a turn from some positions. A roll that is on offer has a turn for every kind."""

    after: Rows  # As the next player meets them.
    parent: Array
    group: Array


class Model(ABC, Generic[State]):
    """A game in numpy. Its values are whole numbers between -WIN and WIN, for the player who is to move."""

    dtype: ClassVar[type] = np.uint8  # Of its rows.
    sign: ClassVar[int] = -1  # It is 1 where the next player is a partner.
    unit: ClassVar[int] = WIN  # As an evaluator's.
    work: int  # How many positions `hard` plays a turn from.
    doubt: int  # A turn that looks this much worse than the best gets a sixteenth of the attention.
    slips: int = 0  # In thousandths: how often a rival is supposed to play any turn, and not the best.

    @abstractmethod
    def encode(self, state: State, mover: int) -> Array:
        """The row for a state between turns, or at the end. The mover is the one whose turn has ended."""

    @abstractmethod
    def turns(self, rows: Rows) -> Turns:
        """May assume that none is settled."""

    @abstractmethod
    def evaluate(self, rows: Rows) -> tuple[Array, Array]:
        """Each row's value, and whether it is settled, so that there is no use in looking further."""


def distinct_rows(rows: Rows) -> tuple[Array, Array]:
    """Where each different row first stands, and for every row, which of those it is."""
    words = np.ascontiguousarray(rows).view("<u8")
    keys = (words ^ words >> np.uint64(29)) @ _MIXERS[: words.shape[1]]
    _, firsts, which = np.unique(keys, return_index=True, return_inverse=True)
    return firsts, which


def best_by_group(count: int, parent: Array, group: Array, values: Array) -> Array:
    best = np.full(count * GROUPS, IMPOSSIBLE, np.int64)
    np.maximum.at(best, parent * GROUPS + group, values)
    return best.reshape(count, GROUPS)


def by_choice(groups: Array) -> Array:
    """From the value of each group, that of not rolling and that of each roll."""
    rolls = groups[:, 1:].reshape(-1, MOST_ROLLS, KINDS) @ ODDS // ODDS.sum()
    return np.column_stack((groups[:, UNROLLED], rolls))
