"""Lays the interface over the table's picture.

Blending every panel takes a software renderer a third as long as a whole frame. So while the interface
stays the same, the two are kept together, and only what changed on the table is laid again. While
the whole table moves, the largest panel is still kept.
"""

from collections.abc import Sequence

import moderngl
import numpy as np

from knotdice.render.canvas import Region
from knotdice.render.gl import unbind
from knotdice.stage.space import Array
from knotdice.ui.overlay import Overlay
from knotdice.ui.painter import Painter, Quad

_QUAD_COLUMNS = 12


def _rows(quads: list[Quad]) -> Array:
    return np.array(quads, "f4").reshape(-1, _QUAD_COLUMNS)


class Compositor:
    """The last step of a frame, which lays the interface over the table's picture."""

    def __init__(self, context: moderngl.Context, overlay: Overlay) -> None:
        self._context, self._overlay = context, overlay
        self._table: moderngl.Framebuffer | None = None
        self._both: moderngl.Framebuffer | None = None
        self._ui: Painter | None = None
        self._quads: object = None
        self._rows = self._panel_rows = _rows([])
        self._kept: Region | None = None  # The part of `_both` that is up to date.

    def draw(
        self,
        target: moderngl.Framebuffer,
        picture: moderngl.Framebuffer,
        changed: Sequence[Region],
        ui: Painter,
        cover: Region | None,
    ) -> None:
        """The same painter has the same panels, and the same tags too if its quads are the very same list."""
        table, both = self._buffers(picture)
        whole, tags = Region(0, 0, *picture.size), ui.first[0]
        is_new, is_moving = ui is not self._ui, ui.quads is not self._quads or whole in changed
        if is_new:
            self._ui, self._panel_rows, self._kept = ui, _rows(ui.quads[tags:]), None
        if ui.quads is not self._quads:
            self._quads, self._rows = ui.quads, np.vstack([_rows(ui.quads[:tags]), self._panel_rows])
        if not is_moving:
            for region in changed if self._kept == whole else [whole]:
                self._lay(both, table, region)
            self._kept = whole
            self._copy(target, both, whole)
        elif is_new or not cover:
            self._kept = None
            self._lay(target, table, whole)
        else:
            if not self._kept:
                self._lay(both, table, cover)
            self._kept = cover
            self._lay(target, table, whole, but=cover)
            self._copy(target, both, cover)
            target.scissor = whole.box

    def _lay(
        self,
        target: moderngl.Framebuffer,
        table: moderngl.Framebuffer,
        region: Region,
        but: Region | None = None,
    ) -> None:
        self._copy(target, table, region)
        left, right = self._rows[:, 0], self._rows[:, 2]
        top, bottom = table.height - self._rows[:, 1], table.height - self._rows[:, 3]
        shown = (left < region.right) & (right > region.left) & (bottom < region.top) & (top > region.bottom)
        if but:
            shown &= (left < but.left) | (right > but.right) | (bottom < but.bottom) | (top > but.top)
        self._overlay.draw(self._rows[shown], table.size)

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
        self._kept = None
        return self._table, self._both
