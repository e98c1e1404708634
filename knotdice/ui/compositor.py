"""Lays the interface over the table's picture.

Blending every panel takes a software renderer a third as long as a whole frame. So while the interface
stays the same, the two are kept together, and only what changed on the table is laid again.
"""

from collections.abc import Sequence

import moderngl
import numpy as np

from knotdice.render.canvas import Region
from knotdice.render.gl import unbind
from knotdice.stage.space import Array
from knotdice.ui.overlay import Overlay

_QUAD_COLUMNS = 12


class Compositor:
    def __init__(self, context: moderngl.Context, overlay: Overlay) -> None:
        self._context, self._overlay = context, overlay
        self._table: moderngl.Framebuffer | None = None
        self._both: moderngl.Framebuffer | None = None
        self._quads: object = None
        self._rows: Array = np.zeros((0, _QUAD_COLUMNS), "f4")
        self._is_kept = False

    def draw(
        self,
        target: moderngl.Framebuffer,
        picture: moderngl.Framebuffer,
        changed: Sequence[Region],
        quads: list[tuple[float, ...]],
    ) -> None:
        """An interface is taken to be unchanged if its quads are the very same list."""
        table, both = self._buffers(picture)
        whole = Region(0, 0, *picture.size)
        if quads is not self._quads or whole in changed:
            if quads is not self._quads:
                self._quads, self._rows = quads, np.array(quads, "f4").reshape(-1, _QUAD_COLUMNS)
            self._is_kept = False
            self._lay(target, table, whole)
            return
        for region in changed if self._is_kept else [whole]:
            self._lay(both, table, region)
        self._is_kept = True
        self._copy(target, both, whole)

    def _lay(self, target: moderngl.Framebuffer, table: moderngl.Framebuffer, region: Region) -> None:
        self._copy(target, table, region)
        left, top, right, bottom = self._rows[:, :4].T
        height = table.height
        across, down = (left < region.right) & (right > region.left), bottom > height - region.top
        self._overlay.draw(self._rows[across & down & (top < height - region.bottom)], table.size)

    def _copy(self, target: moderngl.Framebuffer, source: moderngl.Framebuffer, region: Region) -> None:
        target.viewport, target.scissor = (0, 0, *source.size), region.box
        target.use()
        self._context.copy_framebuffer(target, source)

    def _buffers(self, picture: moderngl.Framebuffer) -> tuple[moderngl.Framebuffer, moderngl.Framebuffer]:
        """Of colours alone: a copy takes the depths too, and fails if the window's have another format."""
        colours = picture.color_attachments
        if self._table and self._both and self._table.color_attachments[0] is colours[0]:
            return self._table, self._both
        if self._table and self._both:
            unbind(self._context)
            for each in (self._table, self._both.color_attachments[0], self._both):
                each.release()
        self._table = self._context.framebuffer(colours)
        self._both = self._context.framebuffer(self._context.renderbuffer(picture.size))
        self._is_kept = False
        return self._table, self._both
