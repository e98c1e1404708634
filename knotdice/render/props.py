"""Draws props, and keeps the pictures of those that were seen last."""

from collections.abc import Mapping, Sequence

import moderngl

from knotdice.render.gl import Program, add_mipmaps, tiling_texture
from knotdice.stage.props import Art, Prop
from knotdice.stage.space import TO_LAMP

_KEPT_PICTURES = 10


class PropPass:
    """A render pass for props, with its cache of textures."""

    def __init__(self, context: moderngl.Context, shader: str, gloom: tuple[float, ...]) -> None:
        self._context, self._program = context, Program(context, shader, "prop")
        self._program.set(to_lamp=tuple(TO_LAMP), gloom=gloom)
        self._vertices = context.buffer(reserve=1024, dynamic=True)
        content = [(self._vertices, "3f 3f 2f 1f", "position", "normal", "art", "shade")]
        self._array = context.vertex_array(self._program.gl, content, skip_errors=True)
        self._pictures: dict[Art, moderngl.Texture] = {}
        self._sent: Prop | None = None

    def draw(
        self, props: Sequence[Prop], uniforms: Mapping[str, object], tiling_filter: tuple[int, int] | None
    ) -> None:
        self._program.share(uniforms)
        for prop in props:
            picture = self._picture(prop.art)
            if prop.art.tiles and tiling_filter:
                picture.filter = tiling_filter
            picture.use(0)
            if prop is not self._sent:
                self._vertices.orphan(prop.vertices.nbytes)
                self._vertices.write(prop.vertices.tobytes())
                self._sent = prop
            self._array.render(vertices=len(prop.vertices))

    def _picture(self, art: Art) -> moderngl.Texture:
        if (texture := self._pictures.pop(art, None)) is None:
            texture = tiling_texture(self._context, art.paint())
            add_mipmaps(texture)
            texture.repeat_x = texture.repeat_y = art.tiles
        self._pictures[art] = texture
        if len(self._pictures) > _KEPT_PICTURES:
            self._pictures.pop(next(iter(self._pictures))).release()
        return texture
