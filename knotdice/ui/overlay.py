"""Draws the interface over the table: every sprite lives in one texture, so it takes one call."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

import moderngl
from PIL import Image

from knotdice.render.gl import Instances, Program
from knotdice.stage.space import Array

_FIRST_SIZE, _LARGEST_SIZE = 1024, 8192


class Sprite(NamedTuple):
    """A picture's place in the atlas."""

    x: int
    y: int
    width: int
    height: int


class AtlasFullError(Exception):
    """The lack of room in the atlas. The sprites of this frame must be asked for again."""


class Overlay:
    """The interface's texture atlas, and the shader that draws quads from it."""

    def __init__(self, context: moderngl.Context) -> None:
        self._context = context
        self._program = Program(context, "overlay")
        self._quads = Instances(self._program, ("4f 4f 4f", "box", "source", "colour"))
        self._texture = self._new_texture(_FIRST_SIZE)
        self._sprites: dict[Hashable, Sprite] = {}
        self._shelves: list[list[int]] = []  # For each: its top, its height, and the width that is used.

    def sprite(self, key: Hashable, make: Callable[[], Image.Image]) -> Sprite:
        if key not in self._sprites:
            image = make()
            sprite = Sprite(*self._find_room(*image.size), *image.size)
            self._texture.write(image.convert("RGBA").tobytes(), sprite)
            self._sprites[key] = sprite
        return self._sprites[key]

    def clear(self, grow: bool = False) -> None:
        self._sprites.clear()
        self._shelves.clear()
        if grow:
            if self._texture.width >= _LARGEST_SIZE:
                raise MemoryError("the interface does not fit in one texture")
            old, self._texture = self._texture, self._new_texture(self._texture.width * 2)
            old.release()

    def draw(self, quads: Array, size: tuple[int, int]) -> None:
        self._context.enable_only(moderngl.BLEND)
        self._context.blend_func = (moderngl.SRC_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA)
        self._texture.use(0)
        self._program.set(window=size, atlas_size=self._texture.size)
        self._quads.draw(quads)

    def _new_texture(self, size: int) -> moderngl.Texture:
        texture = self._context.texture((size, size), 4)
        texture.filter = (moderngl.NEAREST, moderngl.NEAREST)
        return texture

    def _find_room(self, width: int, height: int) -> tuple[int, int]:
        size = self._texture.width
        for shelf in self._shelves:
            top, tall, used = shelf
            if height <= tall <= height * 1.3 + 4 and used + width <= size:
                shelf[2] += width
                return used, top
        top = sum(self._shelves[-1][:2]) if self._shelves else 0
        if top + height > size or width > size:
            raise AtlasFullError
        self._shelves.append([top, height, width])
        return 0, top
