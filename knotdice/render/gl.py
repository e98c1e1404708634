"""Small helpers round moderngl."""

import math
import re
import sys
from collections.abc import Mapping
from typing import NamedTuple

import moderngl
import numpy as np
from PIL import Image

from knotdice.render.no_opengl import NoOpenGLError
from knotdice.stage.space import Array
from knotdice.store.resources import ASSETS, SHADERS

_SOFTWARE_RENDERERS = ("llvmpipe", "softpipe", "swrast", "swiftshader", "software", "basic render")
_BAND_ROWS = 128


def windowless_context() -> moderngl.Context:
    """A context to draw pictures in. On Linux it needs no display."""
    attempts: list[dict[str, str]] = [{}]
    if sys.platform == "linux":
        # The unversioned library names that moderngl tries come only with development packages.
        attempts = [
            {"backend": "egl", "libgl": "libGL.so.1", "libegl": "libEGL.so.1"},
            {"libgl": "libGL.so.1"},
        ]
    failures = []
    for settings in attempts:
        try:
            return moderngl.create_context(330, standalone=True, **settings)  # type: ignore[arg-type]
        except Exception as error:  # moderngl raises the bare class.
            failures.append(error)
    raise NoOpenGLError(failures[0])


def unbind(context: moderngl.Context) -> None:
    """For before a framebuffer is released: moderngl goes back to the last one used, even if it has gone."""
    if context.extra is None:
        context.extra = context.simple_framebuffer((1, 1))
    context.extra.use()


def set_going(context: moderngl.Context) -> None:
    """Start the driver on what it was sent. moderngl has no flush, but a change of target is one."""
    unbind(context)
    context.extra.clear()


def is_software(context: moderngl.Context) -> bool:
    return any(name in context.info["GL_RENDERER"].lower() for name in _SOFTWARE_RENDERERS)


class Program:
    """A pair of shaders. Setting a uniform that they do not use does nothing."""

    def __init__(self, context: moderngl.Context, name: str, vertex: str = "", fine: bool = False) -> None:
        self.gl = context.program(
            vertex_shader=shader_source(f"{vertex or name}.vert", fine),
            fragment_shader=shader_source(f"{name}.frag", fine),
        )
        self._uniforms = {
            name: each for name in self.gl if isinstance(each := self.gl[name], moderngl.Uniform)
        }
        self._values: dict[str, object] = {}
        self._shared: Mapping[str, object] | None = None

    def share(self, values: Mapping[str, object]) -> None:
        """Values that many programs take, in a mapping that is replaced when they change."""
        if values is not self._shared:
            self._shared = values
            self.set(**values)

    def set(self, **values: object) -> None:
        for name, value in values.items():
            if name in self._uniforms and self._values.get(name) != value:
                self._uniforms[name].value = self._values[name] = value


def shader_source(name: str, fine: bool = False) -> str:
    """With what it includes written out. The fine version has `FINE` defined."""
    text = (SHADERS / name).read_text(encoding="utf-8")
    if fine:
        text = text.replace("#version 330\n", "#version 330\n#define FINE\n")
    return re.sub(r'#include "(.+)"', lambda found: shader_source(found[1]), text)


class Instances:
    """One mesh, drawn once for each row of an array."""

    def __init__(
        self,
        program: Program,
        row: tuple[str, ...],
        vertices: Array | None = None,
        vertex: tuple[str, ...] = ("2f", "corner"),
        triangles: Array | None = None,
    ) -> None:
        """With no mesh given, it is a square from -1 to 1."""
        context = program.gl.ctx
        if vertices is None:
            vertices = np.array([[-1, -1], [1, -1], [1, 1], [-1, -1], [1, 1], [-1, 1]], "f4")
        self._rows = context.buffer(reserve=1024, dynamic=True)
        content = [(context.buffer(vertices.tobytes()), *vertex), (self._rows, row[0] + "/i", *row[1:])]
        indices = None if triangles is None else context.buffer(triangles.tobytes())
        self._array = context.vertex_array(program.gl, content, indices, skip_errors=True)
        self._sent = b""

    def draw(self, rows: Array) -> None:
        if len(rows):
            if (data := rows.tobytes()) != self._sent:
                self._rows.orphan(len(data))
                self._rows.write(data)
                self._sent = data
            self._array.render(instances=len(rows))


def open_texture(name: str) -> Image.Image:
    with Image.open(ASSETS / "textures" / name) as image:
        image.load()
    return image


def tiling_texture(context: moderngl.Context, image: Image.Image) -> moderngl.Texture:
    """It has no smaller copies until `add_mipmaps`."""
    return context.texture(image.size, len(image.getbands()), image.tobytes())


def add_mipmaps(texture: moderngl.Texture | moderngl.TextureArray) -> None:
    texture.build_mipmaps()
    if not is_software(texture.ctx):
        texture.anisotropy = 8.0


class Layers(NamedTuple):
    """The texels of some square layers, in bands, since the heap keeps the room of every large copy."""

    side: int
    components: int
    bands: list[bytes]

    @classmethod
    def of(cls, image: Image.Image) -> "Layers":
        """From an image that has them one below another. It needs no OpenGL, so any thread may ask."""
        rows, mode = math.gcd(image.width, _BAND_ROWS), "RGBX" if image.mode == "RGB" else image.mode
        tops = range(0, image.height, rows)
        bands = [image.crop((0, top, image.width, top + rows)).tobytes("raw", mode) for top in tops]
        return cls(image.width, len(mode), bands)


def layered_texture(context: moderngl.Context, layers: Layers, tiles: bool = False) -> moderngl.TextureArray:
    side, components, bands = layers
    rows = len(bands[0]) // (side * components)
    texture = context.texture_array((side, side, len(bands) * rows // side), components)
    for number, band in enumerate(bands):
        layer, y = divmod(number * rows, side)
        texture.write(band, (0, y, layer, side, rows, 1))
    texture.repeat_x = texture.repeat_y = tiles
    add_mipmaps(texture)
    return texture
