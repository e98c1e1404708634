"""Which dice shade each solid: those that form a crease with it, and those between it and the lamp."""

import numpy as np

from knotdice.stage.space import TO_LAMP, Array

OCCLUDERS = 5  # As many as `shade.glsl` takes.
_MOST_PAIRS = 1_000_000  # Beyond this, dice are too small on the screen for their shade to be seen.
_TOUCHING, _NEAR, _BESIDE_THE_RAY = 1.05, 2.0, 1.75
_NONE = 99.0  # So far away that it shades nothing.


def with_occluders(solids: Array, casters: Array, are_dice: bool) -> Array:
    """Each row, followed by the offsets to the casters that matter most to it."""
    chosen = np.full((len(solids), OCCLUDERS, 3), _NONE, "f4")
    if 0 < len(solids) * len(casters) <= _MOST_PAIRS:
        offsets = casters[None, :, :3] - solids[:, None, :3]
        distances = np.linalg.norm(offsets, axis=2)
        towards = offsets @ TO_LAMP
        aside = np.sqrt(np.maximum(distances**2 - towards**2, 0))
        in_the_way = np.where((towards > 0) & (aside < _BESIDE_THE_RAY), 1 + aside / 2 + towards / 50, np.inf)
        ranks = np.minimum(np.where(distances < _NEAR, distances, np.inf), in_the_way)
        if are_dice:
            ranks[distances < _TOUCHING] = np.inf  # Itself, and those that only hide one of its faces.
        best = np.argsort(ranks, axis=1, kind="stable")[:, :OCCLUDERS, None]
        matters = np.isfinite(np.take_along_axis(ranks[..., None], best, axis=1))
        chosen[:, : best.shape[1]] = np.where(matters, np.take_along_axis(offsets, best, axis=1), _NONE)
    return np.hstack([solids, chosen.reshape(len(solids), OCCLUDERS * 3)])
