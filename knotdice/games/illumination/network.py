"""A small learned network: a row for each feature, summed and passed through two small layers.

Everything in it is a whole number, so it gives the same answers on every machine.
"""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from knotdice.games.illumination.features import Feature
from knotdice.store.resources import ASSETS

LEARNED = ASSETS / "learned"
UNIT_BITS = 10  # A stored weight is in 1024ths.
CURVE_BITS = 8  # The logistic curve is stored in steps of a 256th.


class ValueNetwork:
    """A stored network, which values a page for each hand that might be held."""

    def __init__(self, path: Path) -> None:
        with np.load(path) as stored:
            self._row_of = {tuple(each): row for row, each in enumerate(stored["features"].tolist())}
            self._rows, self._hidden, self._hidden_bias, self._output, self._output_bias, self._curve = (
                stored[name].astype(np.int64)
                for name in ("rows", "hidden", "hidden_bias", "output", "output_bias", "curve")
            )

    def shares(self, features: Iterable[Feature]) -> list[int]:
        """For each column, how much of what is at stake will be won, out of CERTAIN."""
        rows = [row for each in features if (row := self._row_of.get(each)) is not None]
        summed = np.maximum(self._rows.take(rows, axis=0).sum(axis=0), 0)
        hidden = np.maximum((summed @ self._hidden >> UNIT_BITS) + self._hidden_bias, 0)
        logits = (hidden @ self._output >> UNIT_BITS) + self._output_bias
        steps = (logits >> UNIT_BITS - CURVE_BITS) + len(self._curve) // 2
        shares: list[int] = self._curve.take(steps, mode="clip").tolist()
        return shares
