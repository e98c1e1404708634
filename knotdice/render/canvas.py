"""The table's picture, kept between frames so that only the part that changed is drawn again.

Smoothing is what a weak renderer cannot afford over a whole window. So a `fast` canvas draws a large change
rough, and smooths it band by band as soon as the table is still.
"""

import math

import moderngl
import numpy as np
from PIL import Image

from knotdice.render.gl import is_software, unbind
from knotdice.render.regions import Coverage, Region
from knotdice.render.renderer import GLOOM, Renderer
from knotdice.stage.camera import Camera
from knotdice.stage.frame import Frame
from knotdice.stage.props import Prop, PropLayer
from knotdice.stage.space import Array

# In software, these are pixels a frame.
_SMOOTH_BUDGET = 70_000
_MOVING_BUDGET = 30_000  # Such a frame has planning and painting to do as well.
_REGION_COST = 45_000  # Drawing one more region takes about as long as this many,
_USUAL_AREA = 1280 * 720  # or far more beyond this size, where frames are slow in any case.
_MOST_SMOOTH_UNDERLAY = 1920 * 1080  # At 32 bytes a pixel, a larger one stalls the frame that makes it.
_CARDS_SHARE = 0.25  # Of the window: what a graphics card smooths in a frame, if it cannot smooth it all.


class Canvas:
    """The framebuffers that hold the table's last picture, and what in it is out of date."""

    def __init__(self, context: moderngl.Context, renderer: Renderer, size: tuple[int, int]) -> None:
        self.is_fast = False
        self.backdrop = (*GLOOM, 1.0)
        self._context = context
        self._renderer = renderer
        self._software = is_software(context)
        self._owned: list[moderngl.Framebuffer | moderngl.Renderbuffer] = []
        self.resize(size)

    def resize(self, size: tuple[int, int]) -> None:
        self.release()
        self.size = size
        self.picture = self._framebuffer(smooth=False)
        self._smooth: moderngl.Framebuffer | None = None
        self._underlays: dict[bool, moderngl.Framebuffer] = {}  # By whether it is smooth.
        self.forget()

    def forget(self) -> None:
        """Draw everything afresh next time."""
        self._drawn: tuple[Frame, Array] | None = None
        self._coverage: Coverage | None = None  # Of the view that was drawn.
        self._flat: object = None  # What lay flat on the table when it was last drawn in part.
        self._is_underlaid = False  # The underlay shows that.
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
        if self._drawn and (self._drawn[1] is camera.matrix or np.array_equal(self._drawn[1], camera.matrix)):
            cost = _REGION_COST * max(1, whole.area / _USUAL_AREA) ** 1.5 if self._software else math.inf
            regions = self._coverage_of(camera).changes(self._drawn[0], frame, cost)
        else:
            regions, self._coverage, self._flat = [whole], None, None
        self._drawn = (frame, camera.matrix)
        if not regions:
            return []
        rough = self.is_fast and sum(region.area for region in regions) > self._budget(in_motion)
        if regions == [whole]:
            self._left_out = cover if rough else None
        self._draw(frame, camera, regions, not rough, self._left_out if regions == [whole] else None)
        for region in regions if rough else ():
            self._rough = region.joined(self._rough)
        return regions

    def draw_whole(self, frame: Frame, camera: Camera, smooth: bool) -> None:
        self.forget()
        self._draw(frame, camera, [Region(0, 0, *self.size)], smooth)

    def rehearse(self, frame: Frame, camera: Camera, smooth: bool) -> None:
        """Draw it whole, and over the underlay if it ever would be."""
        self.draw_whole(frame, camera, smooth)
        if self._has_underlay(smooth):
            for _ in range(2):  # There is none until the table has lain the same for two frames.
                self._draw(frame, camera, [Region(1, 0, *self.size)], smooth)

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
        bottom = max(rough.bottom, rough.top - 1 - self._budget() // (rough.right - rough.left))
        band = [rough._replace(bottom=bottom)]
        self._draw(self._drawn[0], camera, band, smooth=True)
        self._rough = rough._replace(top=bottom) if bottom > rough.bottom else None
        self._left_out = self._rough and self._left_out
        return band

    def _budget(self, in_motion: bool = False) -> int:
        if self._software:
            return _MOVING_BUDGET if in_motion else _SMOOTH_BUDGET
        return round(self.size[0] * self.size[1] * _CARDS_SHARE)

    def _coverage_of(self, camera: Camera) -> Coverage:
        self._coverage = self._coverage or Coverage(camera, self.size)
        return self._coverage

    def _framebuffer(self, smooth: bool) -> moderngl.Framebuffer:
        samples = min(4, self._context.max_samples) if smooth else 0
        colour = self._context.renderbuffer(self.size, samples=samples)
        depth = self._context.depth_renderbuffer(self.size, samples=samples)
        framebuffer = self._context.framebuffer(colour, depth)
        self._owned += [colour, depth, framebuffer]
        return framebuffer

    def _draw(
        self, frame: Frame, camera: Camera, regions: list[Region], smooth: bool, cover: Region | None = None
    ) -> None:
        is_whole = regions[0].area == self.size[0] * self.size[1]
        parts = [frame] if is_whole else self._coverage_of(camera).within(frame, regions)
        self._renderer.load(frame)
        if smooth and not self._smooth:
            self._smooth = self._framebuffer(smooth=True)
        target = (smooth and self._smooth) or self.picture
        may_copy = self._has_underlay(smooth) and not is_whole
        underlay = self._underlay_of(frame, camera, smooth) if may_copy else None
        for region, own in zip(regions, parts, strict=False):
            target.scissor = box = region.box
            target.use()
            if underlay:
                self._context.copy_framebuffer(target, underlay)
                self._renderer.draw_on_underlay(target, own, camera, fine=smooth)
            else:
                target.clear(*self.backdrop, viewport=box)
                if cover:
                    _block(target, cover)
                self._renderer.draw(target, own, camera, fine=smooth)
            if smooth:
                self._context.copy_framebuffer(self.picture, target)  # The scissor limits this too.

    def _has_underlay(self, smooth: bool) -> bool:
        """A fast canvas smooths too little at a time to earn a smooth one's memory."""
        may_be_smooth = not self.is_fast and self.size[0] * self.size[1] <= _MOST_SMOOTH_UNDERLAY
        return self._software and (may_be_smooth or not smooth)

    def _underlay_of(self, frame: Frame, camera: Camera, smooth: bool) -> moderngl.Framebuffer | None:
        """The bare table, which software copies sooner than it shades. There is none while it changes."""
        props = (Prop.of_row(row) for row in frame.props.tolist())
        flat = (smooth, frame.grounds.tobytes(), [prop for prop in props if prop.layer is PropLayer.LYING])
        if flat != self._flat:
            self._flat, self._is_underlaid = flat, False
            return None
        if smooth not in self._underlays:
            self._underlays[smooth] = self._framebuffer(smooth)
        underlay = self._underlays[smooth]
        if not self._is_underlaid:
            underlay.use()
            underlay.clear(*self.backdrop)
            self._renderer.draw_underlay(underlay, frame, camera, fine=smooth)
            self._is_underlaid = True
        return underlay


def read_picture(framebuffer: moderngl.Framebuffer) -> Image.Image:
    image = Image.frombytes("RGB", framebuffer.size, framebuffer.read(components=3))
    return image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)


def _block(target: moderngl.Framebuffer, region: Region) -> None:
    """Make a region nearer than anything, so that nothing is shaded there."""
    target.color_mask = (False, False, False, False)
    target.clear(depth=0.0, viewport=region.box)
    target.color_mask = (True, True, True, True)
    target.use()
