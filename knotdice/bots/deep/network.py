"""A value network. It looks at each part of a board alike, adds up what it sees, and then weighs the facts.

A stored network holds whole numbers, and every sum of them fits a float's digits. So it gives the same
answers on every machine, in whatever order the machine adds.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from knotdice.bots.deep.model import Array

UNIT = 4096  # Stored weights, and what passes between layers, are in these parts of 1.
CURVE_STEPS = 256  # For each unit of the logistic curve that is stored with them.
CURVE_REACH = 12


class NetworkInput(NamedTuple):
    """What a network is shown of some positions. All of it is small whole numbers, as floats."""

    parts: Array  # Board by board.
    first_part: Array  # Of each board. Every board has one.
    board: Array  # Of each position. Several may share one.
    facts: Array  # Of each position.


class Network:
    """A learned value function, in whole numbers."""

    def __init__(self, weights: Mapping[str, Array]) -> None:
        self.weights = weights

    @classmethod
    def stored(cls, path: Path) -> "Network":
        with np.load(path) as file:
            return cls({name: file[name] / (1 if name == "curve" else UNIT) for name in file})

    def shares(self, inputs: NetworkInput) -> Array:
        """Out of WIN."""
        steps = np.rint(self.layers(inputs)[-1] * CURVE_STEPS).astype(np.intp) + CURVE_STEPS * CURVE_REACH
        shares: Array = self.weights["curve"].take(steps, mode="clip").astype(np.int64)
        return shares

    def layers(self, inputs: NetworkInput) -> tuple[Array, ...]:
        """The last is the logit."""
        weights = self.weights
        seen = self._relu(inputs.parts @ weights["part"], "part_bias")
        understood = self._relu(seen @ weights["detail"], "detail_bias")
        boards = self._rounded(np.add.reduceat(understood, inputs.first_part))
        joined = (boards @ weights["board"])[inputs.board]
        joined += inputs.facts @ weights["facts"]
        joined = self._rounded(self._relu(joined, "facts_bias"))
        weighed = self._relu(joined @ weights["hidden"], "hidden_bias")
        return seen, understood, boards, joined, weighed, weighed @ weights["output"]

    def _relu(self, sums: Array, bias: str) -> Array:
        sums += self.weights[bias]
        np.maximum(sums, 0, out=sums)
        return sums

    def _rounded(self, values: Array) -> Array:
        values *= UNIT
        np.rint(values, out=values)
        values /= UNIT
        return values


def one_hot(*columns: tuple[Array, int]) -> Array:
    """Side by side, for each array of numbers below its limit, a 1 in that number's place."""
    count, width = len(columns[0][0]), sum(limit for _, limit in columns)
    marks = np.zeros(count * width, np.float32)
    places = np.arange(0, count * width, width)
    for numbers, limit in columns:
        marks[places + numbers] = 1
        places += limit
    return marks.reshape(count, width)
