"""Bake assets/textures. The faces come from the strand geometry, and the rest from seeded noise."""

import sys
from pathlib import Path

import numpy as np
from PIL import Image

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from knotdice.core.cube import NET
from knotdice.core.faces import OPEN_SIDES, SIDES, Glyph
from knotdice.stage.curves import HALF_WIDTH as OUTLINE
from knotdice.stage.curves import halves
from knotdice.stage.space import Array, ease
from knotdice.store.resources import ASSETS

FACE_SIZE = 320
SILVER = 0.0145  # Half the width of the outline.
RAMP = 4 / FACE_SIZE  # Edges are stored as ramps this wide, which the shader sharpens at any zoom.
FAR = 9.0


def distance_to_half(points: Array, half: Array, other: Array) -> Array:
    """The distance to one half of a piece. It is cut off where the halves meet, which mitres a sharp tip."""

    def onwards(end: Array, before: Array) -> Array:
        return np.asarray(end + 0.3 * (end - before) / np.linalg.norm(end - before))

    line = np.vstack([onwards(half[0], half[1]), half, onwards(half[-1], half[-2])])
    steps = np.diff(line, axis=0)
    offsets = points[..., None, :] - line[:-1]
    along = np.clip((offsets * steps).sum(-1) / (steps**2).sum(-1), 0, 1)
    distances = np.linalg.norm(offsets - along[..., None] * steps, axis=-1)
    past_the_middle = (points - half[-1]) @ (other[-2] - half[-2]) > 0
    near_the_middle = distances.argmin(-1) > len(line) // 2
    return np.where(past_the_middle & near_the_middle, FAR, distances.min(-1))


def bake_face(glyph: Glyph) -> tuple[Array, Array]:
    """The art (silver, tone, and the slopes east and north) and a mask for the piece at each side."""
    axis = (np.arange(FACE_SIZE) + 0.5) / FACE_SIZE - 0.5
    points = np.stack(np.meshgrid(axis, -axis), axis=-1)
    uppers, lowers = np.full((2, 4, FACE_SIZE, FACE_SIZE), FAR)
    from_crossing = np.full((FACE_SIZE, FACE_SIZE), FAR)
    for side in OPEN_SIDES[glyph]:
        upper, lower = halves(glyph, side)
        uppers[side] = distance_to_half(points, upper, lower)
        lowers[side] = distance_to_half(points, lower, upper)
        from_crossing = np.minimum(from_crossing, np.linalg.norm(points - upper[0], axis=-1))
    over, under = uppers.min(axis=0), lowers.min(axis=0)

    def ramp(inside: Array) -> Array:
        return np.asarray(np.clip(0.5 + inside / RAMP, 0, 1))

    to_outline = np.minimum(np.abs(over - OUTLINE), np.maximum(np.abs(under - OUTLINE), OUTLINE - over))
    on_top = over < OUTLINE
    to_centre = np.where(on_top, over, np.minimum(over, under))
    on_strand = to_centre < OUTLINE
    cushion = np.clip(1 - (to_centre / OUTLINE) ** 2, 0, 1)
    # The lower strand darkens as it dives, and the ground darkens beside a strand.
    dive = np.where(on_top, 0, (1 - ease(over, OUTLINE, 0.27)) * (1 - ease(from_crossing, 0.24, 0.36)))
    tone = np.where(on_strand, (0.8 + 0.2 * cushion) * (1 - 0.72 * dive), 0.2 * ease(to_centre, OUTLINE, 0.2))
    height = 0.011 * cushion * ease(to_outline, 0, 0.03) - 0.004 * (1 - ease(to_outline, 0, SILVER * 1.7))
    down, east = np.gradient(height, 1 / FACE_SIZE)
    art = np.stack([ramp(SILVER - to_outline), tone, 0.5 + east / 2, 0.5 - down / 2], axis=-1)
    masks = [
        np.maximum(
            ramp(OUTLINE - uppers[side]), np.minimum(ramp(OUTLINE - lowers[side]), ramp(over - OUTLINE))
        )
        for side in SIDES
    ]
    return art, np.stack(masks, axis=-1)


def noise(rng: np.random.Generator, shape: tuple[int, int], down: float, across: float) -> Array:
    """Smooth noise that tiles, with about so many features down and across."""
    rows, columns = np.fft.fftfreq(shape[0], 1 / shape[0]), np.fft.rfftfreq(shape[1], 1 / shape[1])
    keep = np.exp(-((rows[:, None] / down) ** 2) - (columns[None] / across) ** 2)
    field = np.fft.irfft2(np.fft.rfft2(rng.normal(size=shape)) * keep, shape)
    return np.asarray((field - field.mean()) / field.std())


def warped(field: Array, down: Array, across: Array) -> Array:
    rows, columns = np.indices(field.shape)
    return np.asarray(
        field[(rows + down).astype(int) % len(field), (columns + across).astype(int) % field.shape[1]]
    )


def bake_marble() -> Array:
    rng, shape = np.random.default_rng(3), (512, 512)
    swirl = noise(rng, shape, 2.5, 2.5) + 0.3 * noise(rng, shape, 7, 7)
    swirl = warped(swirl, 26 * noise(rng, shape, 4, 4), 26 * noise(rng, shape, 4, 4))
    clouds = (
        0.5 + 0.2 * np.sin(swirl * 2.6) + 0.09 * np.sin(swirl * 7 + 1) + 0.045 * noise(rng, shape, 22, 22)
    )
    veins = np.exp(-((np.sin(swirl * 2.1 + 0.4) / 0.16) ** 2)) * ease(noise(rng, shape, 4, 4), -0.8, 1.2)
    return np.asarray(clouds + 0.26 * veins + 0.012 * noise(rng, shape, 150, 150))


def bake_wood() -> Array:
    """Three planks, each cut a little differently through the rings of a log."""
    rng, shape = np.random.default_rng(11), (1024, 2048)
    rows = np.indices(shape)[0] / shape[0] * 3
    plank, across = np.floor(rows).astype(int), rows % 1
    planks = []
    for heart, shade in ((0.35, 0.0), (0.72, 0.035), (-0.2, -0.025)):
        depth = 0.3 + 0.075 * noise(rng, shape, 0.6, 1.7)
        radius = np.hypot(across - heart, depth) + 0.007 * noise(rng, shape, 9, 7)
        rings = (radius * 27 + 0.45 * np.sin(radius * 41) + 0.05 * noise(rng, shape, 260, 30)) % 1
        latewood = ease(rings, 0.3, 0.88) * (1 - ease(rings, 0.86, 1))
        planks.append(0.6 + shade - latewood * (0.13 + 0.035 * noise(rng, shape, 14, 3)))
    wood = np.choose(plank, planks)
    wood += (
        0.035 * noise(rng, shape, 12, 2)
        + 0.03 * noise(rng, shape, 170, 7)
        + 0.02 * noise(rng, shape, 420, 60)
    )
    wood -= 0.11 * ease(noise(rng, shape, 520, 110), 1.2, 2.4)
    seam = np.minimum(across, 1 - across) * shape[0] / 3
    return np.asarray(wood - 0.3 * np.exp(-((seam / 1.2) ** 2)) - 0.04 * np.exp(-seam / 7))


def picture(values: Array) -> Image.Image:
    return Image.fromarray((np.clip(values, 0, 1) * 255).round().astype(np.uint8))


def main() -> None:
    folder = ASSETS / "textures"
    art, pieces = zip(*map(bake_face, NET), strict=True)
    picture(np.vstack(art)).save(folder / "faces.png", optimize=True)
    picture(np.vstack(pieces)).save(folder / "pieces.png", optimize=True)
    picture(bake_marble()).save(folder / "marble.png", optimize=True)
    picture(bake_wood()).save(folder / "wood.jpg", quality=90)


if __name__ == "__main__":
    main()
