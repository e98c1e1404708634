"""Draws one frame of the table into whichever framebuffer is in use."""

from collections.abc import Callable
from typing import NamedTuple

import moderngl
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from knotdice.render.gl import Instances, Program, layered_texture, open_texture, tiling_texture
from knotdice.render.meshes import die_mesh, token_mesh
from knotdice.stage.camera import Camera
from knotdice.stage.frame import SHAPE_COLUMN, Frame
from knotdice.stage.layout import Shape
from knotdice.stage.space import Array
from knotdice.store.resources import ASSETS

TO_LAMP = np.array([-0.5, 0.84, 0.16]) / np.linalg.norm([-0.5, 0.84, 0.16])
GLOOM = (0.065, 0.038, 0.024)  # The room beyond the lamplight.
_ON_THE_TABLE = 0.004  # Marks lower than this are part of the table, and dice shade them.
_SOLID = ("4f 3f 3f 3f 4f 3f", "place", "axis_x", "axis_y", "axis_z", "colour", "finish")
_MARK = ("4f 4f 4f 4f 4f 4f", "place", "east", "north", "fill", "line", "style")
_LIGHT = ("4f 3f 3f 4f 4f 2f", "place", "east", "north", "colour", "piece", "run")
_PREMULTIPLIED = (moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA)
_IN_SHADOW = (moderngl.DST_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA)
_KEEP_ALPHA = (moderngl.ZERO, moderngl.ONE)


def _digits() -> Image.Image:
    size = 64
    font = ImageFont.truetype(ASSETS / "fonts" / "AtkinsonHyperlegible-Bold.ttf", size)
    image = Image.new("L", (size, size * 10))
    for digit in range(10):
        ImageDraw.Draw(image).text((size / 2, size * (digit + 0.84)), str(digit), 255, font, "ms")
    return image


_TEXTURES: dict[str, Callable[[moderngl.Context], moderngl.Texture | moderngl.TextureArray]] = {
    "faces": lambda context: layered_texture(context, open_texture("faces.png")),
    "pieces": lambda context: layered_texture(context, open_texture("pieces.png")),
    "digits": lambda context: layered_texture(context, _digits()),
    "marble": lambda context: tiling_texture(context, open_texture("marble.png")),
    "wood": lambda context: tiling_texture(context, open_texture("wood.jpg")),
}


class _Recipe(NamedTuple):
    vertex_shader: str
    row: tuple[str, ...]
    textures: tuple[str, ...] = ()
    mesh: Callable[[], tuple[Array, Array]] | None = None
    vertex: tuple[str, ...] = ("2f", "corner")


# By fragment shader. Boxes are most of the marks, so they have a cheap shader of their own.
_RECIPES = {
    "die": _Recipe(
        "die",
        _SOLID,
        ("faces", "marble"),
        die_mesh,
        ("3f 3f 3f 3f 3f", "position", "normal", "east", "north", "art"),
    ),
    "token": _Recipe("token", _SOLID, ("faces", "wood"), token_mesh, ("3f 3f", "position", "normal")),
    "shadow": _Recipe("shadow", _SOLID),
    "table": _Recipe("table", ("4f", "place"), ("wood",)),
    "box": _Recipe("mark", _MARK),
    "figure": _Recipe("mark", _MARK, ("digits",)),
    "light": _Recipe("light", _LIGHT, ("faces", "pieces")),
}


class Renderer:
    """Shaders and textures are loaded when first needed, so that the menu does not wait for the dice."""

    def __init__(self, context: moderngl.Context) -> None:
        self.high_contrast = False
        self._context = context
        self._textures: dict[str, moderngl.Texture | moderngl.TextureArray] = {}
        self._passes: dict[str, tuple[Program, Instances]] = {}
        self._uniforms: dict[str, object] = {}

    def draw(self, target: moderngl.Framebuffer, frame: Frame, casters: Array, camera: Camera) -> None:
        """The target is in use, and cleared to the gloom. `casters` are the dice that cast shadows."""
        context = self._context
        x, z, falloff = float(camera.target[0]), float(camera.target[2]), 1 / (camera.reach * 1.25 + 4)
        self._uniforms = {
            "camera": tuple(camera.matrix.ravel().tolist()),
            "eye": tuple(camera.eye.tolist()),
            "lamp": (x, z, falloff),
            "high_contrast": self.high_contrast,
        }

        def nearest_first(rows: Array) -> Array:
            return np.asarray(rows[np.argsort(((rows[:, :3] - camera.eye) ** 2).sum(axis=1))])

        def write_depth(on: bool) -> None:
            target.depth_mask = on
            target.use()

        # With the first dice comes everything else, so that nothing stops to load in the middle of play.
        for name in _RECIPES.keys() - self._passes.keys() if len(frame.dice) else ():
            self._load(name)
        context.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
        self._draw("die", nearest_first(frame.dice))
        self._draw("token", frame.tokens)

        # Shadows keep the least light in the alpha channel, so overlaps are no darker. The table reads it.
        write_depth(False)
        context.enable_only(moderngl.DEPTH_TEST | moderngl.BLEND)
        self._blend(_PREMULTIPLIED, moderngl.MIN)
        self._draw("shadow", casters)
        self._blend(_IN_SHADOW)
        self._draw("table", np.array([[x, 0, z, 3.2 / falloff]], "f4"))
        flat = frame.marks[:, 1] < _ON_THE_TABLE
        self._draw_marks(frame.marks[flat])

        self._blend(_PREMULTIPLIED)
        self._draw("light", frame.lights)
        if len(frame.glass):
            write_depth(True)
            context.enable(moderngl.CULL_FACE)
            self._draw("die", nearest_first(frame.glass)[::-1])
            context.disable(moderngl.CULL_FACE)
            write_depth(False)
        self._draw_marks(frame.marks[~flat])
        target.depth_mask = True

    def _blend(self, factors: tuple[int, int], equation: int = moderngl.FUNC_ADD) -> None:
        self._context.blend_equation = equation  # type: ignore[assignment]
        self._context.blend_func = (*factors, *_KEEP_ALPHA)  # type: ignore[assignment]

    def _draw_marks(self, marks: Array) -> None:
        boxes = marks[:, SHAPE_COLUMN] == Shape.BOX
        self._draw("box", marks[boxes])
        self._draw("figure", marks[~boxes])

    def _draw(self, name: str, rows: Array) -> None:
        if len(rows):
            program, instances = self._passes.get(name) or self._load(name)
            for unit, texture in enumerate(_RECIPES[name].textures):
                self._textures[texture].use(unit)
            program.set(**self._uniforms)
            instances.draw(rows)

    def _load(self, name: str) -> tuple[Program, Instances]:
        recipe = _RECIPES[name]
        for texture in recipe.textures:
            if texture not in self._textures:
                self._textures[texture] = _TEXTURES[texture](self._context)
        program = Program(self._context, name, recipe.vertex_shader)
        program.set(
            to_lamp=tuple(TO_LAMP),
            gloom=GLOOM,
            **{texture: unit for unit, texture in enumerate(recipe.textures)},
        )
        vertices, triangles = recipe.mesh() if recipe.mesh else (None, None)
        self._passes[name] = (program, Instances(program, recipe.row, vertices, recipe.vertex, triangles))
        return self._passes[name]
