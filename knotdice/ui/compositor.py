"""Lays the interface over the table's picture.

Blending every panel takes a software renderer a third as long as a whole frame. So while the interface
stays the same, the two are kept together, and only what changed on the table is laid again. While
the whole table moves, the largest panel is still kept.
"""

from collections.abc import Sequence

import moderngl
import numpy as np

from knotdice.render.gl import unbind
from knotdice.render.regions import Region, all_four
from knotdice.stage.space import Array
from knotdice.ui.overlay import Overlay
from knotdice.ui.painter import QUAD, Painted


def _rows(quads: bytes) -> Array:
    return np.frombuffer(quads, "f4").reshape(-1, QUAD.size // 4)


class Compositor:
    """The last step of a frame, which lays the interface over the table's picture."""

    def __init__(self, context: moderngl.Context, overlay: Overlay) -> None:
        self._context, self._overlay = context, overlay
        self._table: moderngl.Framebuffer | None = None
        self._both: moderngl.Framebuffer | None = None
        self._painting = Painted(b"", b"", [])
        self._rows = _rows(b"")
        self._bounds: Array | None = None  # Of those rows.
        self._beside: tuple[Region, bytes] | None = None  # The panels' quads that are not within a cover.
        self._kept: Region | None = None  # The part of `_both` that is up to date.

    def draw(
        self,
        target: moderngl.Framebuffer,
        picture: moderngl.Framebuffer,
        changed: Sequence[Region],
        painting: Painted,
        cover: Region | None,
    ) -> None:
        table, both = self._buffers(picture)
        whole, last, self._painting = Region(0, 0, *picture.size), self._painting, painting
        is_new = painting.panels != last.panels
        is_moving = is_new or painting.on_table != last.on_table
        if is_moving:
            self._rows, self._bounds = _rows(painting.on_table + painting.panels), None
        if is_new:
            self._kept = self._beside = None
        is_moving |= whole in changed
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
            self._copy(target, table, whole)
            self._overlay.draw(_rows(painting.on_table + self._panels_beside(cover, whole.top)), table.size)
            self._copy(target, both, cover)
            target.scissor = whole.box

    def forget(self) -> None:
        """The same quads may now show something else, or the table has changed unseen."""
        self._kept = None

    def _lay(self, target: moderngl.Framebuffer, table: moderngl.Framebuffer, region: Region) -> None:
        self._copy(target, table, region)
        rows, (width, height) = self._rows, table.size
        if region.area < width * height:
            if self._bounds is None:
                self._bounds = rows[:, :4] * (1, 1, -1, -1)
            # The interface counts from the top down.
            limits = (region.right, height - region.bottom, -region.left, region.top - height)
            rows = rows.compress(all_four(self._bounds < limits), 0)
        if len(rows):
            self._overlay.draw(rows, (width, height))

    def _panels_beside(self, cover: Region, height: int) -> bytes:
        if not self._beside or self._beside[0] != cover:
            rows = _rows(self._painting.panels)
            limits = (cover.left, height - cover.top, -cover.right, cover.bottom - height)
            self._beside = (
                cover,
                rows.compress(~all_four(rows[:, :4] * (1, 1, -1, -1) >= limits), 0).tobytes(),
            )
        return self._beside[1]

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
        self._kept = self._beside = None
        return self._table, self._both
