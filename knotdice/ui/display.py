"""The window's pixels: their scale, the table's picture, and the interface that goes over it."""

from collections import deque
from collections.abc import Callable, Iterator

import moderngl
from PIL import Image

from knotdice.jobs.steps import Steps
from knotdice.jobs.threads import RIGHT_OF_WAY
from knotdice.render.canvas import Canvas
from knotdice.render.gl import is_software, set_going
from knotdice.render.picture import picture_in_steps, take_picture
from knotdice.render.quality import Quality
from knotdice.render.regions import Region
from knotdice.render.rehearsal import rehearse
from knotdice.render.renderer import Renderer
from knotdice.stage.layout import Layout
from knotdice.stage.world import World
from knotdice.store.settings_format import Settings
from knotdice.ui import theme
from knotdice.ui.compositor import Compositor
from knotdice.ui.overlay import AtlasFullError, Overlay
from knotdice.ui.painter import Box, Painted, Painter

_SCALE_STEPS = 32  # So that dragging a window's edge does not redraw every letter at each pixel.


class Display:
    """The window's pixels, with the renderer and the interface that fill them."""

    def __init__(
        self,
        context: moderngl.Context,
        settings: Settings,
        pixels: tuple[int, int],
        density: float,
        may_lag: bool = False,
    ) -> None:
        """If it `may_lag`, the last panels stay on show while another thread draws sprites for new ones."""
        self._context, self._settings, self._may_lag = context, settings, may_lag
        self._renderer = Renderer(context)
        self.new_painter: Callable[[Overlay, tuple[float, float], float, bool], Painter] | None = None
        self._overlay = Overlay(context, pixels)
        self.canvas = Canvas(context, self._renderer, pixels)
        self._compositor = Compositor(context, self._overlay)
        self._cover: Region | None = None  # The largest panel, as last shown.
        self._shown: Painted | None = None
        self._era = 0  # The atlas's, for what is shown.
        self._coming: deque[tuple[Painted, int, int]] = (
            deque()
        )  # With its era, and its last batch of sprites.
        self._look: object = None
        self.pixels, self.density = pixels, density
        self.apply_settings()

    @property
    def is_lagging(self) -> bool:
        return bool(self._coming)

    @property
    def may_lag(self) -> bool:
        return self._may_lag and self._shown is not None and self._overlay.era <= self._era + 1

    @property
    def is_fresh(self) -> bool:
        """Nothing of this screen has been shown yet."""
        return self._shown is None

    def start_afresh(self) -> None:
        """The panels on show are not to be seen again."""
        self._shown = None

    def resize(self, pixels: tuple[int, int], density: float) -> None:
        """The density is how many pixels make one of the system's units."""
        self.pixels, self.density = (max(1, pixels[0]), max(1, pixels[1])), density
        if self.canvas.size != self.pixels:
            self.canvas.resize(self.pixels)
            self._cover = None
        settings = self._settings
        if (look := (settings.quality, settings.high_contrast, self.pixels)) != self._look:
            self._look, self._renderer.high_contrast = look, settings.high_contrast
            self.quality = Quality(settings.quality, is_software(self._context))
            self.canvas.forget()
        self.start_afresh()
        width, height = self.pixels
        usual, smallest = (min(width / x, height / y) for x, y in (theme.USUAL_SCREEN, theme.SMALLEST_SCREEN))
        wanted = max(density, usual) * self._settings.text_size / 100
        self.scale = max(1, int(min(wanted, smallest) * _SCALE_STEPS + 1e-6)) / _SCALE_STEPS
        self.size = (
            max(width / self.scale, theme.SMALLEST_SCREEN[0]),
            max(height / self.scale, theme.SMALLEST_SCREEN[1]),
        )

    def apply_settings(self) -> None:
        self.resize(self.pixels, self.density)

    def rehearse(self) -> Iterator[None]:
        return rehearse(self._context, self._renderer, self.quality.is_fast)

    def picture(self, layout: Layout, size: tuple[int, int]) -> Image.Image:
        return take_picture(self._context, self._renderer, layout, size)

    def large_picture(self, layout: Layout, size: tuple[int, int]) -> Steps[Image.Image]:
        return picture_in_steps(self._context, self._renderer, layout, size)

    def paint(self, paint: Callable[[Painter], None]) -> Painter:
        """When the atlas fills, it is emptied and the painting begins again, and the second time it grows."""
        overflowed = False
        while True:
            try:
                new = self.new_painter or Painter
                paint(ui := new(self._overlay, self.size, self.scale, self._settings.high_contrast))
                return ui
            except AtlasFullError:
                self._overlay.clear(grow=overflowed)
                self._compositor.forget()
                overflowed = True

    def draw(
        self, target: moderngl.Framebuffer, world: World, paint: Callable[[], Painter], refine: bool
    ) -> bool:
        """The interface is painted while the driver works on the table. False if nothing new is ready."""
        frame, camera, canvas, last = world.stage.frame(), world.camera, self.canvas, self._shown
        camera.avoid(frame.dice)
        if self._may_lag and last is None:  # A new screen has many sprites to draw, and textures to read.
            paint()
            self._overlay.send_orders()
            RIGHT_OF_WAY.release()
        canvas.is_fast = self.quality.is_fast
        changed = canvas.update(frame, camera, self._cover, world.stage.busy)
        if refine:
            changed += canvas.refine(camera)
        if changed:
            set_going(self._context)
        painting = self._ready(paint().painting)
        if self.is_lagging and painting is last and not changed:
            return False
        if last is None or painting.covers is not last.covers:
            self._cover = max(
                map(self._region, painting.covers), key=lambda region: region.area, default=None
            )
        changed += canvas.uncover(camera, self._cover)
        self._compositor.draw(target, canvas.picture, changed, painting, self._cover)
        return True

    def _ready(self, latest: Painted) -> Painted:
        """The latest painting whose sprites are all there."""
        overlay, coming = self._overlay, self._coming
        if not (self.may_lag and self._shown):
            overlay.finish()
            coming.clear()
            self._shown, self._era = latest, overlay.era
            return latest
        coming.append((latest, overlay.era, overlay.send_orders()))
        overlay.take_delivery()
        while coming and coming[0][2] <= overlay.batches_done:
            self._shown, self._era, _ = coming.popleft()
        return self._shown

    def _region(self, box: Box) -> Region:
        (width, height), (left, top, right, bottom) = self.pixels, box
        left, bottom = min(max(left, 0), width), max(0, height - bottom)
        return Region(left, bottom, max(left, min(right, width)), max(bottom, min(height - top, height)))
