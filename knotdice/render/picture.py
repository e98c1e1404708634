"""A still picture of a layout, with no window."""

from io import BytesIO
from itertools import product
from typing import Any

import moderngl
import numpy as np
from PIL import Image

from knotdice.jobs.steps import Steps, at_once
from knotdice.jobs.stopping import stop_if_unwanted
from knotdice.render.canvas import Canvas, read_picture
from knotdice.render.renderer import Renderer
from knotdice.stage.camera import Camera
from knotdice.stage.layout import Layout
from knotdice.stage.space import Array, Rect
from knotdice.stage.stage import LIGHT_SECONDS, Stage

_TILE = 2048  # A larger picture is drawn in parts, since a driver may not hold it.
_TILE_A_STEP = 768


def take_picture(
    context: moderngl.Context, renderer: Renderer, layout: Layout, size: tuple[int, int], margin: float = 0.05
) -> Image.Image:
    return at_once(picture_in_steps(context, renderer, layout, size, margin, _TILE))


def picture_in_steps(
    context: moderngl.Context,
    renderer: Renderer,
    layout: Layout,
    size: tuple[int, int],
    margin: float = 0.05,
    side: int = _TILE_A_STEP,
) -> Steps[Image.Image]:
    """Other things may be drawn between the steps."""
    stage, camera = Stage(), Camera()
    stage.cut(layout)
    stage.advance(LIGHT_SECONDS)
    camera.follow(layout.shot)
    camera.resize(size, Rect(0, 0, *size).inset(min(size) * margin))
    camera.arrive()
    whole, tile = camera.matrix, (min(size[0], side), min(size[1], side))
    image = Image.new("RGBA" if layout.is_cut_out else "RGB", size)
    canvas = Canvas(context, renderer, tile)
    try:
        if layout.is_cut_out:
            # The table and its grounds are as bright as the alpha under them, which is how shadows fall.
            canvas.backdrop = (0.0, 0.0, 0.0, 0.0)
        corners = list(product(range(0, size[0], tile[0]), range(0, size[1], tile[1])))
        for done, (left, top) in enumerate(corners):
            yield done / len(corners)
            camera.matrix = whole @ _cropping(size, Rect(left, top, *tile))
            canvas.draw_whole(stage.frame(), camera, smooth=True)
            image.paste((_read_cut_out if layout.is_cut_out else read_picture)(canvas.picture), (left, top))
        return image
    finally:
        canvas.release()


def _cropping(size: tuple[int, int], part: Rect) -> Array:
    """Makes a part of the picture fill the canvas."""
    (x, y), crop = part.centre, np.diag([size[0] / part.width, size[1] / part.height, 1, 1])
    crop[3, :2] = ((size[0] - 2 * x) / part.width, (2 * y - size[1]) / part.height)
    return crop


def _read_cut_out(framebuffer: moderngl.Framebuffer) -> Image.Image:
    premultiplied = Image.frombytes("RGBa", framebuffer.size, framebuffer.read(components=4))
    return premultiplied.convert("RGBA").transpose(Image.Transpose.FLIP_TOP_BOTTOM)


class _StoppableFile(BytesIO):
    """A file in memory at which a job can stop, since Pillow writes a block at a time."""

    def write(self, block: Any, /) -> int:
        stop_if_unwanted()
        return super().write(block)


def png_bytes(image: Image.Image) -> bytes:
    file = _StoppableFile()
    image.save(file, "PNG")
    return file.getvalue()


def jpeg_bytes(image: Image.Image) -> bytes:
    file = _StoppableFile()
    image.save(file, "JPEG", quality=92, subsampling=0)  # Thinning out the colour would blur the strands.
    return file.getvalue()
