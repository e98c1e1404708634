"""The window's pixels: their scale, the table's picture, and the interface that goes over it."""

from collections.abc import Callable

import moderngl
from PIL import Image

from knotdice.jobs.steps import Steps
from knotdice.render.canvas import Canvas, Quality, Region
from knotdice.render.gl import set_going
from knotdice.render.picture import picture_in_steps, take_picture
from knotdice.render.renderer import Renderer
from knotdice.stage.layout import Layout
from knotdice.stage.world import World
from knotdice.store.settings_format import Settings
from knotdice.ui import theme
from knotdice.ui.compositor import Compositor
from knotdice.ui.overlay import AtlasFullError, Overlay
from knotdice.ui.painter import Box, Painter

_SCALE_STEPS = 32  # So that dragging a window's edge does not redraw every letter at each pixel.


class Display:
    """The window's pixels, with the renderer and the interface that fill them."""

    def __init__(
        self, context: moderngl.Context, settings: Settings, pixels: tuple[int, int], density: float
    ) -> None:
        self._context, self._settings = context, settings
        self._renderer = Renderer(context)
        self._overlay = Overlay(context)
        self.canvas = Canvas(context, self._renderer, pixels)
        self._compositor = Compositor(context, self._overlay)
        self._cover: Region | None = None  # The largest panel, as last painted.
        self.resize(pixels, density)
        self.apply_settings()

    def resize(self, pixels: tuple[int, int], density: float) -> None:
        """The density is how many pixels make one of the system's units."""
        self.pixels, self.density = (max(1, pixels[0]), max(1, pixels[1])), density
        if self.canvas.size != self.pixels:
            self.canvas.resize(self.pixels)
            self._cover = None
        width, height = self.pixels
        usual, smallest = (min(width / x, height / y) for x, y in (theme.USUAL_SCREEN, theme.SMALLEST_SCREEN))
        wanted = max(density, usual) * self._settings.text_size / 100
        self.scale = max(1, int(min(wanted, smallest) * _SCALE_STEPS + 1e-6)) / _SCALE_STEPS
        self.size = (
            max(width / self.scale, theme.SMALLEST_SCREEN[0]),
            max(height / self.scale, theme.SMALLEST_SCREEN[1]),
        )

    def apply_settings(self) -> None:
        look = (Quality(self._settings.quality), self._settings.high_contrast)
        if look != (self.canvas.quality, self._renderer.high_contrast):
            self.canvas.quality, self._renderer.high_contrast = look
            self.canvas.forget()
        self.resize(self.pixels, self.density)

    def picture(self, layout: Layout, size: tuple[int, int]) -> Image.Image:
        return take_picture(self._context, self._renderer, layout, size)

    def large_picture(self, layout: Layout, size: tuple[int, int]) -> Steps[Image.Image]:
        return picture_in_steps(self._context, self._renderer, layout, size)

    def paint(self, paint: Callable[[Painter], None]) -> Painter:
        """When the atlas fills, it is emptied and the painting begins again, and the second time it grows."""
        overflowed = False
        while True:
            try:
                paint(ui := Painter(self._overlay, self.size, self.scale, self._settings.high_contrast))
                return ui
            except AtlasFullError:
                self._overlay.clear(grow=overflowed)
                overflowed = True

    def draw(
        self, target: moderngl.Framebuffer, world: World, paint: Callable[[], Painter], refine: bool
    ) -> None:
        """The interface is painted while the driver works on the table."""
        frame = world.stage.frame()
        world.camera.avoid(frame.dice[:, :3])
        changed = self.canvas.update(frame, world.camera, self._cover, world.stage.busy)
        if refine:
            changed += self.canvas.refine(world.camera)
        set_going(self._context)
        ui = paint()
        self._cover = max(map(self._region, ui.covers), key=lambda region: region.area, default=None)
        changed += self.canvas.uncover(world.camera, self._cover)
        self._compositor.draw(target, self.canvas.picture, changed, ui, self._cover)

    def _region(self, box: Box) -> Region:
        (width, height), (left, top, right, bottom) = self.pixels, box
        left, bottom = min(max(left, 0), width), max(0, height - bottom)
        return Region(left, bottom, max(left, min(right, width)), max(bottom, min(height - top, height)))
