"""The table's picture, kept between frames so that only the part that changed is drawn again.

Smoothing is what a software renderer cannot afford over a whole window. So at `fast` quality a large change
is drawn rough, and smoothed band by band as soon as the table is still.
"""

from enum import StrEnum
from itertools import product
from typing import NamedTuple

import moderngl
import numpy as np
from PIL import Image

from knotdice.render.camera import Camera
from knotdice.render.frame import Frame
from knotdice.render.gl import is_software
from knotdice.render.renderer import TO_LAMP, Renderer
from knotdice.render.space import Array

_SMOOTH_BUDGET = 70_000  # Pixels a frame.
_BAND_BUDGET = 110_000
_CORNERS = np.array(list(product((-1, 1), repeat=3)), float)


class Quality(StrEnum):
    AUTO = "auto"
    FAST = "fast"
    BEST = "best"


class Region(NamedTuple):
    """Pixels, from the bottom left."""

    left: int
    bottom: int
    right: int
    top: int

    @property
    def area(self) -> int:
        return (self.right - self.left) * (self.top - self.bottom)

    def joined(self, other: "Region | None") -> "Region":
        if other is None:
            return self
        return Region(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))


class Canvas:
    def __init__(self, context: moderngl.Context, renderer: Renderer, size: tuple[int, int]) -> None:
        self.quality = Quality.AUTO
        self._context = context
        self._renderer = renderer
        self._software = is_software(context)
        self._owned: list[moderngl.Framebuffer | moderngl.Renderbuffer] = []
        self.resize(size)

    def resize(self, size: tuple[int, int]) -> None:
        self.release()
        self.size = size
        self.picture = self._framebuffer(0)
        self._smooth = self._framebuffer(min(4, self._context.max_samples))
        self.forget()

    def forget(self) -> None:
        """Draw everything afresh next time."""
        self._drawn: tuple[Frame, Array] | None = None
        self._rough: Region | None = None

    def release(self) -> None:
        while self._owned:
            self._owned.pop().release()

    @property
    def is_rough(self) -> bool:
        return self._rough is not None

    def update(self, frame: Frame, camera: Camera) -> None:
        if self._drawn is None or not np.array_equal(self._drawn[1], camera.matrix):
            region: Region | None = Region(0, 0, *self.size)
        else:
            region = self._changed_region(self._drawn[0], frame, camera)
        self._drawn = (frame, camera.matrix)
        if region is not None:
            fast = self.quality is Quality.FAST or (self.quality is Quality.AUTO and self._software)
            rough = fast and region.area > _SMOOTH_BUDGET
            self._draw(frame, camera, region, smooth=not rough)
            if rough:
                self._rough = region.joined(self._rough)

    def refine(self, camera: Camera) -> None:
        """Smooth one band of what was drawn rough."""
        if self._rough and self._drawn:
            rough = self._rough
            bottom = max(rough.bottom, rough.top - 1 - _BAND_BUDGET // (rough.right - rough.left))
            self._draw(self._drawn[0], camera, rough._replace(bottom=bottom), smooth=True)
            self._rough = rough._replace(top=bottom) if bottom > rough.bottom else None

    def _framebuffer(self, samples: int) -> moderngl.Framebuffer:
        colour = self._context.renderbuffer(self.size, samples=samples)
        depth = self._context.depth_renderbuffer(self.size, samples=samples)
        framebuffer = self._context.framebuffer(colour, depth)
        self._owned += [colour, depth, framebuffer]
        return framebuffer

    def _draw(self, frame: Frame, camera: Camera, region: Region, smooth: bool) -> None:
        casters = frame.dice
        if region.area < self.size[0] * self.size[1]:
            casters = casters[_touching(self._bounds(_shadows(casters), camera), region)]
            frame = Frame(*(rows[_touching(self._bounds(rows, camera), region)] for rows in frame))
        target = self._smooth if smooth else self.picture
        box = (region.left, region.bottom, region.right - region.left, region.top - region.bottom)
        target.scissor = box
        target.use()
        target.clear(0, 0, 0, 1, viewport=box)
        self._renderer.draw(target, frame, casters, camera)
        if smooth:
            self._context.copy_framebuffer(self.picture, target)  # The scissor limits this too.

    def _changed_region(self, old: Frame, new: Frame, camera: Camera) -> Region | None:
        if old is new:
            return None
        changes = Frame(*map(_differing, old, new))
        spheres = np.vstack([rows[:, :4] for rows in (*changes, _shadows(changes.dice))])
        bounds = self._bounds(spheres, camera)
        bounds = bounds[_touching(bounds, Region(0, 0, *self.size))]
        if not len(bounds):
            return None
        low, high = np.maximum(bounds[:, :2].min(axis=0), 0), np.minimum(bounds[:, 2:].max(axis=0), self.size)
        return Region(*np.floor(low).astype(int).tolist(), *np.ceil(high).astype(int).tolist())

    def _bounds(self, spheres: Array, camera: Camera) -> Array:
        """For each sphere, the pixels that it may cover: left, bottom, right and top."""
        if not len(spheres):
            return np.zeros((0, 4))
        matrix = camera.matrix[:, [0, 1, 3]]
        axes = matrix[:3].T / np.linalg.norm(matrix[:3].T, axis=1, keepdims=True)
        upright = np.linalg.qr(axes[::-1].T)[0].T  # A box square to the view fits a sphere most tightly.
        corners = spheres[:, None, :3] + spheres[:, None, 3:4] * (_CORNERS @ upright)
        clip = corners @ matrix[:3] + matrix[3]
        pixels = (clip[..., :2] / np.maximum(clip[..., 2:], 1e-3) + 1) / 2 * self.size
        bounds = np.hstack([pixels.min(axis=1) - 2, pixels.max(axis=1) + 2])
        bounds[(clip[..., 2] <= 1e-3).any(axis=1)] = (0, 0, *self.size)
        return bounds


def read_picture(framebuffer: moderngl.Framebuffer) -> Image.Image:
    image = Image.frombytes("RGB", framebuffer.size, framebuffer.read(components=3))
    return image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)


def _differing(old: Array, new: Array) -> Array:
    """The rows that are in only one of the two."""
    if old.shape == new.shape:
        changed = (old != new).any(axis=1)
        return np.vstack([old[changed], new[changed]])
    rows = {row.tobytes() for row in old} ^ {row.tobytes() for row in new}
    return np.frombuffer(b"".join(rows), "f4").reshape(-1, new.shape[1])


def _shadows(dice: Array) -> Array:
    """Spheres round the shadows that dice cast. The sizes follow `shadow.vert`."""
    heights = dice[:, 1:2]
    return np.hstack([dice[:, :3] - TO_LAMP * heights / TO_LAMP[1], 1.5 + 0.16 * heights])


def _touching(bounds: Array, region: Region) -> Array:
    return np.asarray((bounds[:, :2] < region[2:]).all(axis=1) & (bounds[:, 2:] > region[:2]).all(axis=1))
