"""Draws one frame of the table into whichever framebuffer is in use."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, partial
from itertools import groupby
from typing import NamedTuple

import moderngl
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from knotdice.render.gl import (
    Instances,
    Layers,
    Program,
    add_mipmaps,
    is_software,
    layered_texture,
    open_texture,
    tiling_texture,
)
from knotdice.render.meshes import die_mesh, ground_mesh, skirt_mesh, token_mesh
from knotdice.render.occluders import OCCLUDERS, with_occluders
from knotdice.render.props import PropPass
from knotdice.stage.camera import Camera
from knotdice.stage.finishes import Finish
from knotdice.stage.frame import FINISH_COLUMN, SHAPE_COLUMN, Frame
from knotdice.stage.layout import Shape
from knotdice.stage.props import Prop, PropLayer
from knotdice.stage.space import TO_LAMP, Array
from knotdice.store.resources import ASSETS

GLOOM = (0.05, 0.026, 0.016)  # The room beyond the lamplight.
_ON_THE_TABLE = 0.004  # Marks lower than this are part of the table, and dice shade them.
# The wood is drawn below everything, so that boards can have thickness. Shadows hide the gap.
_WOOD_LEVEL = -0.3
_CLOSE_UP = 6.0  # With fewer dice than this across half the window, the wood needs its pores.
_FAR_PIXELS = 40  # A die that is narrower than this shows no bevel while it moves.
_KEPT_GROUNDS = 6  # As many as the Book's table has.
_FROM_ABOVE = 0.8  # In radians.
_TEXEL_PIXELS = 110  # With a die wider than this, single texels would show.
_SOLID = ("4f 3f 3f 3f 4f 3f", "place", "axis_x", "axis_y", "axis_z", "colour", "finish")
_SHADED = (_SOLID[0] + " 3f" * OCCLUDERS, *_SOLID[1:], *(f"occluder{each}" for each in range(OCCLUDERS)))
_GROUND = ("4f 4f 4f 4f 4f", "place", "size", "tint", "profile", "weave")
_DIE_VERTEX = ("3f 3f 3f 3f 3f", "position", "normal", "east", "north", "art")
_TOKEN_VERTEX = ("3f 3f", "position", "normal")
_GROUND_VERTEX = ("2f 2f 4f 1f", "corner", "outwards", "section", "bevelled")
_MARK = ("4f 4f 4f 4f 4f 4f", "place", "east", "north", "fill", "line", "style")
_LIGHT = ("4f 3f 3f 4f 4f 2f", "place", "east", "north", "colour", "piece", "run")
_PREMULTIPLIED = (moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA)
_IN_SHADOW = (moderngl.DST_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA)
_BY_OWN_ALPHA = (moderngl.ZERO, moderngl.DST_ALPHA)
_ONE_LEVEL = (moderngl.LINEAR_MIPMAP_NEAREST, moderngl.LINEAR)
_TWO_LEVELS = (moderngl.LINEAR_MIPMAP_LINEAR, moderngl.LINEAR)
_KEEP_ALPHA = (moderngl.ZERO, moderngl.ONE)
_BOX, _NICHE = float(Shape.BOX), float(Shape.NICHE)  # numpy is slow to compare with a member of an enum.
_READERS = ThreadPoolExecutor(2, "grounds")


def _digits() -> Image.Image:
    size = 64
    font = ImageFont.truetype(ASSETS / "fonts" / "AtkinsonHyperlegible-Bold.ttf", size)
    image = Image.new("L", (size, size * 10))
    for digit in range(10):
        ImageDraw.Draw(image).text((size / 2, size * (digit + 0.84)), str(digit), 255, font, "ms")
    return image


_TEXTURES: dict[str, Callable[[moderngl.Context], moderngl.Texture | moderngl.TextureArray]] = {
    "faces": lambda context: layered_texture(context, Layers.of(open_texture("faces.png"))),
    "pieces": lambda context: layered_texture(context, Layers.of(open_texture("pieces.png"))),
    "digits": lambda context: layered_texture(context, Layers.of(_digits())),
    "marble": lambda context: tiling_texture(context, open_texture("marble.png")),
}


@cache
def _ground_texture(finish: float) -> str:
    return f"grounds/{Finish(int(finish)).name.lower()}.jpg"


def _read_ground(name: str) -> Layers:
    return Layers.of(open_texture(name))


def _filters(in_software: bool, fine: bool, die_pixels: float, pitch: float) -> dict[str, tuple[int, int]]:
    """By texture. A software renderer pays for every texel that it blends, and a graphics card does not."""
    if not in_software:
        return {}
    one_texel = (moderngl.NEAREST_MIPMAP_NEAREST, moderngl.NEAREST)
    wide = _ONE_LEVEL if fine or die_pixels > _TEXEL_PIXELS else one_texel
    # Seen from above, the wood is about a texel to a pixel, and needs no level to be chosen.
    is_to_scale = wide is one_texel and die_pixels > _FAR_PIXELS and pitch > _FROM_ABOVE
    wood = (moderngl.NEAREST, moderngl.NEAREST) if is_to_scale else wide
    return {"wood": wood, "grounds": wide, "marble": wide, "pieces": _ONE_LEVEL}


def _nearest_first(rows: Array, camera: Camera) -> Array:
    offsets = rows[:, :3] - camera.eye
    return np.asarray(rows.take(np.einsum("ij,ij->i", offsets, offsets).argsort(), 0))


def _write_depth(target: moderngl.Framebuffer, on: bool) -> None:
    target.depth_mask = on
    target.use()


def _parted(rows: Array, is_first: Array) -> tuple[Array, Array]:
    if 0 < (count := np.count_nonzero(is_first)) < len(rows):
        return rows.compress(is_first, 0), rows.compress(~is_first, 0)
    return rows[:count], rows[count:]


class _Recipe(NamedTuple):
    """The shader, attributes, textures and mesh of one render pass."""

    vertex_shader: str
    row: tuple[str, ...]
    textures: tuple[str, ...] = ()
    mesh: Callable[[], tuple[Array, Array]] | None = None
    vertex: tuple[str, ...] = ("2f", "corner")


# By fragment shader. Boxes are most of the marks, so they have a cheap shader of their own.
_RECIPES = {
    "die": _Recipe("die", _SOLID, ("faces", "marble"), die_mesh, _DIE_VERTEX),
    "far die": _Recipe("die", _SOLID, ("faces", "marble"), partial(die_mesh, 0), _DIE_VERTEX),
    "fine die": _Recipe("die", _SHADED, ("faces", "marble"), die_mesh, _DIE_VERTEX),
    "token": _Recipe("token", _SOLID, ("faces", "wood"), token_mesh, _TOKEN_VERTEX),
    "fine token": _Recipe("token", _SHADED, ("faces", "wood"), token_mesh, _TOKEN_VERTEX),
    "shadow": _Recipe("shadow", _SOLID),
    "ground": _Recipe("ground", _GROUND, (), ground_mesh, _GROUND_VERTEX),
    "fine ground": _Recipe("ground", _GROUND, (), ground_mesh, _GROUND_VERTEX),
    "skirt": _Recipe("skirt", _GROUND, (), skirt_mesh, ("2f 3f", "corner", "spread")),
    "table": _Recipe("table", ("4f", "place"), ("wood",)),
    "fine table": _Recipe("table", ("4f", "place"), ("wood",)),
    "dim": _Recipe("table", ("4f", "place")),
    "box": _Recipe("mark", _MARK),
    "figure": _Recipe("mark", _MARK, ("digits",)),
    "niche": _Recipe("mark", _MARK),
    "light": _Recipe("light", _LIGHT, ("faces", "pieces")),
}


class Renderer:
    """The render passes of the table.

    Shaders and textures are loaded when first needed, so that the menu does not wait for the dice.
    """

    def __init__(self, context: moderngl.Context) -> None:
        self.high_contrast = False
        self._context, self._is_software = context, is_software(context)
        self._textures: dict[str, moderngl.Texture | moderngl.TextureArray] = {}
        # Every first frame has the wood, so it is read while the rest gets ready.
        self._wood: Future[Image.Image] | None = _READERS.submit(open_texture, "wood.jpg")
        self._passes: dict[str, tuple[Program, Instances]] = {}
        self._uniforms: dict[str, object] = {}
        self._filters: dict[str, tuple[int, int]] = {}
        self._is_loaded = False
        self._die_pixels = 0.0
        self._props: dict[str, PropPass] = {}
        self._grounds: Array | None = None  # Those whose textures were last loaded.
        self._view: tuple[Array, bool, bool] | None = None  # What the uniforms were made from.

    def load(self, frame: Frame) -> None:
        """All that a frame needs, before any part of it is drawn."""
        if not self._is_loaded and any(map(len, frame)):
            for _ in self.load_passes():  # All at once, so that play never stops to load.
                pass
        if frame.grounds is not self._grounds:
            self._grounds = frame.grounds
            self._load_grounds(frame.grounds)

    def draw(self, target: moderngl.Framebuffer, frame: Frame, camera: Camera, fine: bool) -> None:
        """The target is in use, and cleared to the gloom.

        A fine picture adds the shade that dice throw on each other, and the pores of the wood.
        """
        props = self._begin(target, frame, camera, fine)
        flat_marks, raised_marks = _parted(frame.marks, frame.marks[:, 1] < _ON_THE_TABLE)
        self._draw_solids(frame, props, camera, fine)  # First, since they hide much.
        _write_depth(target, False)
        self._context.enable_only(moderngl.DEPTH_TEST | moderngl.BLEND)
        self._draw_shadows(frame, props)
        self._draw_underlay(target, frame, props, fine)
        self._draw_marks(flat_marks)
        self._draw_above(target, frame, raised_marks, camera)

    def draw_underlay(self, target: moderngl.Framebuffer, frame: Frame, camera: Camera, fine: bool) -> None:
        """Only the table and what lies flat on it, with no marks or shadows."""
        props = self._begin(target, frame, camera, fine)
        self._context.enable_only(moderngl.DEPTH_TEST | moderngl.BLEND)
        self._draw_underlay(target, frame, props, fine)
        target.depth_mask = True

    def draw_on_underlay(
        self, target: moderngl.Framebuffer, frame: Frame, camera: Camera, fine: bool
    ) -> None:
        """All the rest, on a target that holds a copy of that."""
        props = self._begin(target, frame, camera, fine)
        flat_marks, raised_marks = _parted(frame.marks, frame.marks[:, 1] < _ON_THE_TABLE)
        _write_depth(target, False)
        self._context.enable_only(moderngl.DEPTH_TEST | moderngl.BLEND)
        self._blend(_PREMULTIPLIED)
        self._draw_marks(flat_marks)
        self._context.enable_only(moderngl.BLEND)
        self._draw_shadows(frame, props)
        self._blend(_BY_OWN_ALPHA)
        self._draw("dim", self._table)
        _write_depth(target, True)
        self._draw_solids(frame, props, camera, fine)
        _write_depth(target, False)
        self._draw_above(target, frame, raised_marks, camera)

    def _begin(self, target: moderngl.Framebuffer, frame: Frame, camera: Camera, fine: bool) -> list[Prop]:
        self._look_through(camera)
        self._die_pixels = target.width / 2 / self._reach
        in_software = self._is_software and self._is_loaded
        self._filters = _filters(in_software, fine, self._die_pixels, camera.pitch)
        return [Prop.of_row(row) for row in frame.props.tolist()]

    def _draw_solids(self, frame: Frame, props: list[Prop], camera: Camera, fine: bool) -> None:
        dice, tokens = frame.dice, frame.tokens
        self._context.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
        self._draw_props(props, PropLayer.STANDING)  # A wall may hide many dice.
        if len(dice):
            name = "fine die" if fine else "far die" if self._die_pixels < _FAR_PIXELS else "die"
            self._draw(
                name, _nearest_first(with_occluders(dice, dice, are_dice=True) if fine else dice, camera)
            )
        if fine and len(tokens):
            self._draw("fine token", with_occluders(tokens, dice, are_dice=False))
        else:
            self._draw("token", tokens)

    def _draw_shadows(self, frame: Frame, props: list[Prop]) -> None:
        """They keep the least light in the alpha channel, so that overlaps are no darker."""
        self._blend(_PREMULTIPLIED, moderngl.MIN)
        self._draw("shadow", frame.dice)
        self._draw_props(props, PropLayer.SHADOW)

    def _draw_underlay(
        self, target: moderngl.Framebuffer, frame: Frame, props: list[Prop], fine: bool
    ) -> None:
        self._blend(_IN_SHADOW)
        _write_depth(target, True)
        self._draw_props(props, PropLayer.LYING)
        self._draw_grounds("fine ground" if fine else "ground", frame.grounds)
        _write_depth(target, False)
        self._draw("fine table" if fine and self._reach < _CLOSE_UP else "table", self._table)
        self._draw("skirt", frame.grounds)

    def _draw_above(self, target: moderngl.Framebuffer, frame: Frame, marks: Array, camera: Camera) -> None:
        """What can be seen through."""
        self._blend(_PREMULTIPLIED)
        self._context.enable_only(moderngl.DEPTH_TEST | moderngl.BLEND | moderngl.CULL_FACE)
        niches, marks = _parted(marks, marks[:, SHAPE_COLUMN] == _NICHE)
        self._draw("niche", niches)  # From behind it is culled, and so hides no die.
        self._draw("light", frame.lights)
        if len(frame.glass):
            _write_depth(target, True)
            self._draw("die", _nearest_first(frame.glass, camera)[::-1])
            _write_depth(target, False)
        self._context.disable(moderngl.CULL_FACE)
        self._draw_marks(marks)
        target.depth_mask = True

    def _look_through(self, camera: Camera) -> None:
        view = (camera.matrix, self.high_contrast, camera.is_lit_all_round)
        if self._view and self._view[0] is view[0] and self._view[1:] == view[1:]:
            return
        self._view, self._reach = view, camera.reach
        (x, _, z), falloff = camera.lamp.tolist(), 1 / (self._reach * 1.12 + 1.5)
        self._table = np.array([[x, _WOOD_LEVEL, z, 3.2 / falloff]], "f4")
        self._uniforms = {
            "camera": tuple(camera.matrix.ravel().tolist()),
            "eye": tuple(camera.eye.tolist()),
            "lamp": (x, z, falloff),
            "high_contrast": self.high_contrast,
            "all_round": camera.is_lit_all_round,
        }

    def _blend(self, factors: tuple[int, int], equation: int = moderngl.FUNC_ADD) -> None:
        self._context.blend_equation = equation  # type: ignore[assignment]
        self._context.blend_func = (*factors, *_KEEP_ALPHA)  # type: ignore[assignment]

    def _draw_grounds(self, recipe: str, grounds: Array) -> None:
        start = 0
        for finish, alike in groupby(grounds[:, FINISH_COLUMN].tolist()):
            count = len(list(alike))
            self._use(_ground_texture(finish), 0)
            self._draw(recipe, grounds[start : start + count])
            start += count

    def _load_grounds(self, grounds: Array) -> None:
        """Few others are kept, and those the last used, since all of them together take about 100 MB."""
        wanted = {_ground_texture(finish) for finish in grounds[:, FINISH_COLUMN].tolist()}
        others = [name for name in self._textures if name.startswith("grounds/") and name not in wanted]
        for name in others[: max(0, len(others) + len(wanted) - _KEPT_GROUNDS)]:
            self._textures.pop(name).release()
        missing = sorted(wanted - self._textures.keys())
        for name, layers in zip(missing, _READERS.map(_read_ground, missing), strict=True):
            self._textures[name] = layered_texture(self._context, layers, tiles=True)
        for name in sorted(wanted):
            self._textures[name] = self._textures.pop(name)

    def _draw_props(self, props: list[Prop], layer: PropLayer) -> None:
        if props := [prop for prop in props if prop.layer is layer]:
            shader = "cast" if layer is PropLayer.SHADOW else "prop"
            if shader not in self._props:
                self._props[shader] = PropPass(self._context, shader, GLOOM)
            self._props[shader].draw(props, self._uniforms, self._filters.get("grounds"))

    def _draw_marks(self, marks: Array) -> None:
        if len(marks):
            boxes, figures = _parted(marks, marks[:, SHAPE_COLUMN] == _BOX)
            self._draw("box", boxes)
            self._draw("figure", figures)

    def _draw(self, name: str, rows: Array) -> None:
        if len(rows):
            program, instances = self._passes.get(name) or self._load(name)
            if self._filters:  # By shader, since each is compiled again for every filter that it meets.
                self._filters["faces"] = _TWO_LEVELS if name.startswith("fine ") else _ONE_LEVEL
            for unit, texture in enumerate(_RECIPES[name].textures):
                self._use(texture, unit)
            program.share(self._uniforms)
            instances.draw(rows)

    def _use(self, name: str, unit: int) -> None:
        texture = self._textures[name]
        if (wanted := self._filters.get(name.partition("/")[0])) and texture.filter != wanted:
            texture.filter = wanted
        texture.use(unit)

    def load_passes(self) -> Iterator[None]:
        for name in _RECIPES:
            if name not in self._passes:
                self._load(name)
                yield
        if not self._is_loaded:
            for texture in self._textures.values():
                if isinstance(texture, moderngl.Texture):
                    add_mipmaps(texture)
        self._is_loaded = True

    def _load(self, name: str) -> tuple[Program, Instances]:
        recipe = _RECIPES[name]
        if self._wood:
            self._textures["wood"], self._wood = tiling_texture(self._context, self._wood.result()), None
        for texture in recipe.textures:
            if texture not in self._textures:
                self._textures[texture] = _TEXTURES[texture](self._context)
        program = Program(self._context, name.split()[-1], recipe.vertex_shader, name.startswith("fine "))
        program.set(
            to_lamp=tuple(TO_LAMP),
            gloom=GLOOM,
            **{texture: unit for unit, texture in enumerate(recipe.textures)},
        )
        vertices, triangles = recipe.mesh() if recipe.mesh else (None, None)
        self._passes[name] = (program, Instances(program, recipe.row, vertices, recipe.vertex, triangles))
        return self._passes[name]
