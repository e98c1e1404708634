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

from knotdice.render.gl import is_software, unbind
from knotdice.render.renderer import GLOOM, Renderer
from knotdice.stage.camera import Camera
from knotdice.stage.frame import Frame
from knotdice.stage.space import TO_LAMP, Array

_SMOOTH_BUDGET = 70_000  # Pixels a frame.
_MOVING_BUDGET = 30_000  # Such a frame has planning and painting to do as well.
_REGION_COST = 45_000  # Drawing one more region takes about as long as this many pixels.
_CORNERS = np.array(list(product((-1, 1), repeat=3)), float)


class Quality(StrEnum):
    """The setting that trades the picture against speed."""

    AUTO = "auto"
    FAST = "fast"
    BEST = "best"


class Region(NamedTuple):
    """A rectangle of pixels, from the bottom left."""

    left: int
    bottom: int
    right: int
    top: int

    @property
    def area(self) -> int:
        return (self.right - self.left) * (self.top - self.bottom)

    @property
    def box(self) -> tuple[int, int, int, int]:
        return (self.left, self.bottom, self.right - self.left, self.top - self.bottom)

    def joined(self, other: "Region | None") -> "Region":
        if other is None:
            return self
        return Region(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))


class Canvas:
    """The framebuffers that hold the table's last picture, and what in it is out of date."""

    def __init__(self, context: moderngl.Context, renderer: Renderer, size: tuple[int, int]) -> None:
        self.quality = Quality.AUTO
        self.backdrop = (*GLOOM, 1.0)
        self._context = context
        self._renderer = renderer
        self._software = is_software(context)
        self._owned: list[moderngl.Framebuffer | moderngl.Renderbuffer] = []
        self.resize(size)

    def resize(self, size: tuple[int, int]) -> None:
        self.release()
        self.size = size
        self.picture = self._framebuffer(0)
        self._smooth: moderngl.Framebuffer | None = None
        self.forget()

    def forget(self) -> None:
        """Draw everything afresh next time."""
        self._drawn: tuple[Frame, Array] | None = None
        self._rough: Region | None = None
        self._left_out: Region | None = None  # Of what is rough.

    def release(self) -> None:
        unbind(self._context)
        while self._owned:
            self._owned.pop().release()

    @property
    def is_rough(self) -> bool:
        return self._rough is not None

    def update(
        self, frame: Frame, camera: Camera, cover: Region | None = None, in_motion: bool = False
    ) -> list[Region]:
        """Gives the regions that were drawn. A whole rough picture leaves out what is under `cover`."""
        whole = Region(0, 0, *self.size)
        if self._drawn is None or not np.array_equal(self._drawn[1], camera.matrix):
            regions = [whole]
        else:
            regions = self._changed_regions(self._drawn[0], frame, camera)
        self._drawn = (frame, camera.matrix)
        fast = self.quality is Quality.FAST or (self.quality is Quality.AUTO and self._software)
        budget = _MOVING_BUDGET if in_motion else _SMOOTH_BUDGET
        rough = fast and sum(region.area for region in regions) > budget
        if regions == [whole]:
            self._left_out = cover if rough else None
        self._draw(frame, camera, regions, not rough, self._left_out if regions == [whole] else None)
        for region in regions if rough else ():
            self._rough = region.joined(self._rough)
        return regions

    def uncover(self, camera: Camera, cover: Region | None) -> list[Region]:
        """Draw what was left out and is no longer under the cover, and give it."""
        gap = self._left_out
        if not (gap and self._drawn) or (cover and cover.joined(gap) == cover):
            return []
        self._left_out = None
        if cover and cover._replace(bottom=gap.bottom) == gap:  # A panel has got shorter.
            gap, self._left_out = gap._replace(top=cover.bottom), cover
        self._draw(self._drawn[0], camera, [gap], smooth=False)
        self._rough = gap.joined(self._rough)
        return [gap]

    def refine(self, camera: Camera) -> list[Region]:
        """Smooth one band of what was drawn rough, and give it."""
        if not (self._rough and self._drawn):
            return []
        rough = self._rough
        bottom = max(rough.bottom, rough.top - 1 - _SMOOTH_BUDGET // (rough.right - rough.left))
        band = [rough._replace(bottom=bottom)]
        self._draw(self._drawn[0], camera, band, smooth=True)
        self._rough = rough._replace(top=bottom) if bottom > rough.bottom else None
        self._left_out = self._rough and self._left_out
        return band

    def _framebuffer(self, samples: int) -> moderngl.Framebuffer:
        colour = self._context.renderbuffer(self.size, samples=samples)
        depth = self._context.depth_renderbuffer(self.size, samples=samples)
        framebuffer = self._context.framebuffer(colour, depth)
        self._owned += [colour, depth, framebuffer]
        return framebuffer

    def _draw(
        self, frame: Frame, camera: Camera, regions: list[Region], smooth: bool, cover: Region | None = None
    ) -> None:
        batches = [*frame, frame.dice]
        bounds: list[Array] = []
        if regions and regions[0].area < self.size[0] * self.size[1]:
            bounds = np.split(self._reach(frame, camera), np.cumsum([len(rows) for rows in frame]))
        if smooth and not self._smooth:
            self._smooth = self._framebuffer(min(4, self._context.max_samples))
        target = (smooth and self._smooth) or self.picture
        for region in regions:
            *own, casters = [
                rows[_touching(each, region)] for rows, each in zip(batches, bounds, strict=False)
            ] or batches
            target.scissor = box = region.box
            target.use()
            target.clear(*self.backdrop, viewport=box)
            if cover:
                _block(target, cover)
            self._renderer.draw(target, Frame(*own), casters, camera, fine=smooth)
            if smooth:
                self._context.copy_framebuffer(self.picture, target)  # The scissor limits this too.

    def _changed_regions(self, old: Frame, new: Frame, camera: Camera) -> list[Region]:
        if old is new:
            return []
        changes = Frame(*map(_differing, old, new))
        bounds = self._reach(changes, camera)
        bounds = np.clip(bounds[_touching(bounds, Region(0, 0, *self.size))], 0, self.size * 2)
        corners = np.hstack([np.floor(bounds[:, :2]), np.ceil(bounds[:, 2:])]).astype(int)
        return _merged([Region(*each) for each in corners.tolist()])

    def _reach(self, frame: Frame, camera: Camera) -> Array:
        """The bounds of every row of the frame, and then of each die's shadow."""
        bounds = self._bounds(np.vstack([rows[:, :4] for rows in (*frame, _shadows(frame.dice))]), camera)
        # On its way down to the table, a shadow may fall on other dice.
        dice, shadows = bounds[: len(frame.dice)], bounds[len(bounds) - len(frame.dice) :]
        shadows[:] = np.hstack([np.minimum(dice, shadows)[:, :2], np.maximum(dice, shadows)[:, 2:]])
        return bounds

    def _bounds(self, spheres: Array, camera: Camera) -> Array:
        """For each sphere, the pixels that it may cover: left, bottom, right and top."""
        if not len(spheres):
            return np.zeros((0, 4))
        matrix = camera.matrix[:, [0, 1, 3]]
        corners = spheres[:, None, :3] + spheres[:, None, 3:4] * (_CORNERS @ camera.axes)
        clip = corners @ matrix[:3] + matrix[3]
        pixels = (clip[..., :2] / np.maximum(clip[..., 2:], 1e-3) + 1) / 2 * self.size
        bounds = np.hstack([pixels.min(axis=1) - 2, pixels.max(axis=1) + 2])
        bounds[(clip[..., 2] <= 1e-3).any(axis=1)] = (0, 0, *self.size)
        return bounds


def read_picture(framebuffer: moderngl.Framebuffer) -> Image.Image:
    image = Image.frombytes("RGB", framebuffer.size, framebuffer.read(components=3))
    return image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)


def _block(target: moderngl.Framebuffer, region: Region) -> None:
    """Make a region nearer than anything, so that nothing is shaded there."""
    target.color_mask = (False, False, False, False)
    target.clear(depth=0.0, viewport=region.box)
    target.color_mask = (True, True, True, True)
    target.use()


def _merged(regions: list[Region]) -> list[Region]:
    """Regions are joined wherever one draw would be quicker than two."""
    apart: list[Region] = []
    for region in regions:
        while near := next(
            (each for each in apart if each.joined(region).area < each.area + region.area + _REGION_COST),
            None,
        ):
            apart.remove(near)
            region = region.joined(near)
        apart.append(region)
    return apart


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
    return np.hstack([dice[:, :3] - TO_LAMP * heights / TO_LAMP[1], 1.3 + 0.15 * heights])


def _touching(bounds: Array, region: Region) -> Array:
    return np.asarray((bounds[:, :2] < region[2:]).all(axis=1) & (bounds[:, 2:] > region[:2]).all(axis=1))
