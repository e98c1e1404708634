"""Draws the interface over the table: every sprite lives in one texture, so it takes one call.

A sprite has its place at once, and its picture may come later, from another thread. The texture has two
halves. When one is full the other is taken, so the panels on show stay whole until new ones are ready.
"""

from collections import OrderedDict, deque
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from functools import partial
from typing import Any, NamedTuple, TypeAlias, TypeVar

import moderngl
from PIL import Image

from knotdice.jobs.stopping import stop_if_unwanted
from knotdice.jobs.threads import set_aside
from knotdice.render.gl import Instances, Program
from knotdice.stage.space import Array

T = TypeVar("T")
_LEAST_SIDE, _LARGEST_SIDE = 1024, 8192
_MOST_LAID = 3000


class Sprite(NamedTuple):
    """A picture's place in the atlas."""

    x: int
    y: int
    width: int
    height: int


Make: TypeAlias = Callable[[], Image.Image]
_Order: TypeAlias = tuple[Sprite, Make]
_Texels: TypeAlias = list[tuple[Sprite, bytes]]


class AtlasFullError(Exception):
    """The lack of room in the atlas. The sprites of this frame must be asked for again."""


def _texels_of(image: Image.Image) -> bytes:
    return (image if image.mode == "RGBA" else image.convert("RGBA")).tobytes()


def _fill(orders: deque[_Order]) -> _Texels:
    """Two threads may share the orders."""
    texels: _Texels = []
    while True:
        stop_if_unwanted()
        try:
            sprite, make = orders.popleft()
        except IndexError:
            return texels
        texels.append((sprite, _texels_of(make())))


class Overlay:
    """The interface's texture atlas, and the shader that draws quads from it."""

    def __init__(self, context: moderngl.Context, window: tuple[int, int]) -> None:
        self.era = 0  # Quads are good until this has gone up by two.
        self.laid = OrderedDict[Hashable, Any]()  # For painters: quads that they have worked out in this era.
        self._wording: object = None
        self._context = context
        self._program = Program(context, "overlay")
        self._quads = Instances(self._program, ("4f 4f 4f", "box", "source", "colour"))
        self._largest = min(_LARGEST_SIDE, context.info["GL_MAX_TEXTURE_SIZE"] // 2)
        self._make_texture(_LEAST_SIDE * (1 + (min(window) > _LEAST_SIDE)))
        self._sprites: dict[Hashable, Sprite] = {}
        self._shelves: list[list[int]] = []  # For each: its top, its height, and the width that is used.
        self._orders: deque[_Order] = deque()
        self._batches: deque[tuple[deque[_Order], Future[_Texels]]] = deque()
        self.batches_done = 0

    def sprite(self, key: Hashable, make: Make, size: tuple[int, int] | None = None) -> Sprite:
        """If the picture's size is given, it is made later, and perhaps on another thread."""
        if (sprite := self._sprites.get(key)) is None:
            if size:
                self._orders.append((sprite := self._find_room(*size), make))
            else:
                image = make()
                self._texture.write(_texels_of(image), sprite := self._find_room(*image.size))
            self._sprites[key] = sprite
        return sprite

    def set_wording(self, wording: object) -> None:
        """All that a message's words depend on. What was laid in other words is forgotten."""
        if wording != self._wording:
            self._wording = wording
            self.laid.clear()

    def keep(self, key: Hashable, quads: T) -> T:
        if len(self.laid) > _MOST_LAID:
            self.laid.popitem(last=False)  # To forget all at once would make one long frame.
        self.laid[key] = quads
        return quads

    def send_orders(self) -> int:
        """Gives what `batches_done` will be when every sprite that has been asked for is there."""
        if self._orders:
            self._batches.append((self._orders, set_aside(partial(_fill, self._orders))))
            self._orders = deque()
        return self.batches_done + len(self._batches)

    def take_delivery(self) -> None:
        while self._batches and self._batches[0][1].done():
            self._write(self._batches.popleft()[1].result())
            self.batches_done += 1

    def finish(self) -> None:
        """Have every sprite there now. This thread takes on what the other has not begun."""
        self._write(_fill(self._orders))
        for orders, made in self._batches:
            self._write(_fill(orders))
            made.result()
        self.take_delivery()

    def clear(self, grow: bool = False) -> None:
        self._orders.clear()
        self.finish()
        for each in (self._sprites, self._shelves, self.laid):
            each.clear()
        self.era += 1 + grow
        if grow:
            if self._side >= self._largest:
                raise MemoryError("the interface does not fit in one texture")
            self._texture.release()
            self._make_texture(self._side * 2)

    def draw(self, quads: Array, size: tuple[int, int]) -> None:
        self._context.enable_only(moderngl.BLEND)
        self._context.blend_func = (moderngl.SRC_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA)
        self._texture.use(0)
        self._program.set(window=size, atlas_size=(self._side, 2 * self._side))
        self._quads.draw(quads)

    def _write(self, texels: _Texels) -> None:
        for sprite, each in texels:
            self._texture.write(each, sprite)

    def _make_texture(self, side: int) -> None:
        self._side, self._texture = side, self._context.texture((side, 2 * side), 4)
        self._texture.filter = (moderngl.NEAREST, moderngl.NEAREST)

    def _find_room(self, width: int, height: int) -> Sprite:
        side, half = self._side, self._side * (self.era % 2)
        for shelf in self._shelves:
            top, tall, used = shelf
            if height <= tall <= height * 1.3 + 4 and used + width <= side:
                shelf[2] += width
                return Sprite(used, half + top, width, height)
        top = sum(self._shelves[-1][:2]) if self._shelves else 0
        if top + height > side or width > side:
            raise AtlasFullError
        self._shelves.append([top, height, width])
        return Sprite(0, half + top, width, height)
