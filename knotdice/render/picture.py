"""A still picture of a layout, with no window."""

from io import BytesIO

import moderngl
from PIL import Image

from knotdice.render.canvas import Canvas, Quality, read_picture
from knotdice.render.renderer import Renderer
from knotdice.stage.camera import Camera
from knotdice.stage.layout import Layout
from knotdice.stage.space import Rect
from knotdice.stage.stage import LIGHT_SECONDS, Stage


def take_picture(
    context: moderngl.Context, renderer: Renderer, layout: Layout, size: tuple[int, int], margin: float = 0.05
) -> Image.Image:
    stage, camera = Stage(), Camera()
    stage.cut(layout)
    stage.advance(LIGHT_SECONDS)
    camera.follow(layout.shot)
    camera.resize(size, Rect(0, 0, *size).inset(min(size) * margin))
    camera.arrive()
    canvas = Canvas(context, renderer, size)
    try:
        canvas.quality = Quality.BEST
        canvas.update(stage.frame(), camera)
        return read_picture(canvas.picture)
    finally:
        canvas.release()


def png_bytes(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()
