"""Draws one frame of the table into whichever framebuffer is in use."""

import moderngl
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from knotdice.render.camera import Camera
from knotdice.render.frame import Frame
from knotdice.render.gl import Instances, Program, layered_texture, open_texture, tiling_texture
from knotdice.render.meshes import die_mesh, token_mesh
from knotdice.render.space import Array
from knotdice.store.resources import ASSETS

TO_LAMP = np.array([-0.5, 0.84, 0.16]) / np.linalg.norm([-0.5, 0.84, 0.16])
_ON_THE_TABLE = 0.004  # Marks lower than this are part of the table, and dice shade them.
_SOLID = ("4f 3f 3f 3f 4f 3f", "place", "axis_x", "axis_y", "axis_z", "colour", "finish")
_MARK = ("4f 4f 4f 4f 4f 4f", "place", "east", "north", "fill", "line", "style")
_LIGHT = ("4f 3f 3f 4f 4f 2f", "place", "east", "north", "colour", "piece", "run")
_PREMULTIPLIED = (moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA)
_KEEP_ALPHA = (moderngl.ZERO, moderngl.ONE)


def _digits() -> Image.Image:
    size = 64
    font = ImageFont.truetype(ASSETS / "fonts" / "AtkinsonHyperlegible-Bold.ttf", size)
    image = Image.new("L", (size, size * 10))
    for digit in range(10):
        ImageDraw.Draw(image).text((size / 2, size * (digit + 0.84)), str(digit), 255, font, "ms")
    return image


class Renderer:
    def __init__(self, context: moderngl.Context) -> None:
        self.high_contrast = False
        self._context = context
        self._textures: dict[str, moderngl.Texture | moderngl.TextureArray] = {
            "faces": layered_texture(context, open_texture("faces.png")),
            "pieces": layered_texture(context, open_texture("pieces.png")),
            "digits": layered_texture(context, _digits()),
            "marble": tiling_texture(context, open_texture("marble.png")),
            "wood": tiling_texture(context, open_texture("wood.jpg")),
        }
        self._programs = [
            Program(context, name) for name in ("die", "token", "shadow", "table", "mark", "light")
        ]
        die, token, shadow, table, mark, light = self._programs
        for program in self._programs:
            program.set(to_lamp=tuple(TO_LAMP), **{name: unit for unit, name in enumerate(self._textures)})
        vertices, triangles = die_mesh()
        die_vertex = ("3f 3f 3f 3f 3f", "position", "normal", "east", "north", "art")
        self._dice = Instances(die, _SOLID, vertices, die_vertex, triangles)
        vertices, triangles = token_mesh()
        self._tokens = Instances(token, _SOLID, vertices, ("3f 3f", "position", "normal"), triangles)
        self._shadows = Instances(shadow, _SOLID)
        self._table = Instances(table, ("4f", "place"))
        self._marks = Instances(mark, _MARK)
        self._lights = Instances(light, _LIGHT)

    def draw(self, target: moderngl.Framebuffer, frame: Frame, casters: Array, camera: Camera) -> None:
        """The target is in use, and cleared to opaque black. `casters` are the dice that cast shadows."""
        context = self._context
        for unit, texture in enumerate(self._textures.values()):
            texture.use(unit)
        lamp = (float(camera.target[0]), float(camera.target[2]), 1 / (camera.reach * 1.25 + 4))
        matrix = tuple(camera.matrix.ravel().tolist())
        for program in self._programs:
            program.set(
                camera=matrix, eye=tuple(camera.eye.tolist()), lamp=lamp, high_contrast=self.high_contrast
            )

        context.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
        self._dice.draw(frame.dice)
        self._tokens.draw(frame.tokens)

        # Shadows keep the least light in the alpha channel, so overlaps are no darker. The table reads it.
        target.depth_mask = False
        target.use()
        context.enable_only(moderngl.DEPTH_TEST | moderngl.BLEND)
        context.blend_equation = moderngl.MIN  # type: ignore[assignment]
        self._shadows.draw(casters)
        context.blend_equation = moderngl.FUNC_ADD  # type: ignore[assignment]
        context.blend_func = (moderngl.DST_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA, *_KEEP_ALPHA)  # type: ignore[assignment]
        self._table.draw(np.array([[lamp[0], 0, lamp[1], 3.2 / lamp[2]]], "f4"))
        flat = frame.marks[:, 1] < _ON_THE_TABLE
        self._marks.draw(frame.marks[flat])

        context.blend_func = (*_PREMULTIPLIED, *_KEEP_ALPHA)  # type: ignore[assignment]
        self._lights.draw(frame.lights)
        target.depth_mask = True
        target.use()
        context.enable(moderngl.CULL_FACE)
        far_first = np.argsort(-np.linalg.norm(frame.glass[:, :3] - camera.eye, axis=1))
        self._dice.draw(frame.glass[far_first])

        target.depth_mask = False
        target.use()
        context.disable(moderngl.CULL_FACE)
        self._marks.draw(frame.marks[~flat])
        target.depth_mask = True
