"""Which dice shade each solid: those that form a crease with it, and those between it and the lamp."""

from functools import lru_cache

import numpy as np

from knotdice.stage.frame import SOLID_COLUMNS, from_bytes
from knotdice.stage.space import TO_LAMP, Array

OCCLUDERS = 5  # As many as `shade.glsl` takes.
_MOST_PAIRS = 1_000_000  # Beyond this, dice are too small on the screen for their shade to be seen.
_TOUCHING, _NEAR, _BESIDE_THE_RAY = 1.05, 2.0, 1.75
_NONE = 99.0  # So far away that it shades nothing.


def with_occluders(solids: Array, casters: Array, are_dice: bool) -> Array:
    """Each row, followed by the offsets to the casters that matter most to it."""
    return _with_occluders(solids.tobytes(), casters.tobytes(), are_dice)


@lru_cache(maxsize=8)  # While the camera or a light moves, the dice do not.
def _with_occluders(solid_rows: bytes, caster_rows: bytes, are_dice: bool) -> Array:
    solids, casters = from_bytes(solid_rows, SOLID_COLUMNS), from_bytes(caster_rows, SOLID_COLUMNS)
    count, columns = solids.shape
    rows = np.empty((count, columns + 3 * OCCLUDERS), "f4")
    rows[:, :columns], rows[:, columns:] = solids, _NONE
    if 0 < count * len(casters) <= _MOST_PAIRS:
        offsets = casters[None, :, :3] - solids[:, None, :3]
        squares, towards = np.einsum("ijk,ijk->ij", offsets, offsets), offsets @ TO_LAMP
        distances, aside = np.sqrt(squares), np.sqrt(np.abs(squares - towards * towards))
        ranks = np.where((towards > 0) & (aside < _BESIDE_THE_RAY), 1 + aside / 2 + towards / 50, np.inf)
        np.minimum(ranks, distances, out=ranks, where=distances < _NEAR)
        if are_dice:
            ranks[distances < _TOUCHING] = np.inf  # Itself, and those that only hide one of its faces.
        best = (np.arange(count)[:, None], ranks.argsort(axis=1, kind="stable")[:, :OCCLUDERS])
        chosen = offsets[best]
        chosen[ranks[best] == np.inf] = _NONE
        rows[:, columns : columns + chosen[0].size] = chosen.reshape(count, -1)
    return rows
