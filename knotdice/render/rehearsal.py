"""Drawing one of everything, unseen. A driver finishes a shader only at its first use, and that is slow."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, ClassVar

import moderngl
import numpy as np
from PIL import Image

from knotdice.core.cube import TOP, shown
from knotdice.core.faces import OPEN_SIDES
from knotdice.render.canvas import Canvas
from knotdice.render.renderer import Renderer
from knotdice.stage import bag
from knotdice.stage.camera import Camera
from knotdice.stage.finishes import Finish
from knotdice.stage.layout import DieView, Ground, Layout, LitPiece, Mark, Shape, TokenView
from knotdice.stage.prop_shadows import shadow_of
from knotdice.stage.props import Art, Prop
from knotdice.stage.stage import Stage

_SIZE = (1024, 4)
# A software renderer has other shaders and filters for a die that is so many pixels wide.
_FINE_WIDTHS, _ROUGH_WIDTHS = (60, 200), (20, 60, 200)
_WHITE, _MIDDLE = (1.0, 1.0, 1.0, 1.0), (0.0, 0.5, 0.0)


@dataclass(frozen=True)
class _Swatch(Art):
    """A stand-in for the pictures of props."""

    side: int

    def paint(self) -> Image.Image:
        return Image.new("RGB", (self.side, self.side))


@dataclass(frozen=True)
class _TilingSwatch(_Swatch):
    """A stand-in for those that repeat."""

    tiles: ClassVar[bool] = True


def _layouts() -> Iterator[Layout]:
    """Each has one more kind of thing, so that no step is long."""
    die = DieView(0, _MIDDLE, 0)
    triangles = [np.array([(x, y, z, 0, 1, 0, 0, 0, 1) for x, z in ((0, 0), (0, 1), (1, 1))]) for y in (0, 1)]
    arts = [kind(side) for kind, side in product((_Swatch, _TilingSwatch), (8, 6))]
    props = [[Prop(art, each) for each in triangles] for art in arts]
    marks = [Mark((0, y, 0), 1, 1, shape=shape) for y in (0, 1) for shape in (Shape.BOX, Shape.STAR)]
    yield (layout := Layout(grounds=[Ground("tray", Finish.TRAY, (0, 0, 0), 2, 2)]))
    additions: tuple[dict[str, Any], ...] = (
        {"dice": [die]},
        {"ghosts": [die._replace(opacity=0.5)]},
        {"tokens": [TokenView("token", _MIDDLE, _WHITE)]},
        {"marks": marks},
        {"marks": [*marks, Mark((0, 1, 0), 1, 1, shape=Shape.NICHE, upright=True)]},
        {"lights": [LitPiece(0, side, _WHITE) for side in OPEN_SIDES[shown(0, TOP)]]},
        *({"props": each} for each in props),
        {"props": [shadow_of(props[0])]},
    )
    for more in additions:
        yield (layout := replace(layout, **more))


def rehearse(context: moderngl.Context, renderer: Renderer, is_fast: bool) -> Iterator[None]:
    """Other things may be drawn between the steps."""
    yield from renderer.load_passes()
    bag.velvet()
    yield
    stage, camera, canvas = Stage(), Camera(), Canvas(context, renderer, _SIZE)
    canvas.is_fast = is_fast
    for is_fine, width in (*product([False], _ROUGH_WIDTHS), *product([True], _FINE_WIDTHS)):
        camera.zoom(_SIZE[0] / 2 / width / camera.reach)
        camera.arrive()
        for layout in _layouts():
            stage.cut(layout)
            canvas.rehearse(stage.frame(), camera, is_fine)
            context.finish()
            yield
    canvas.release()  # Not if it is abandoned, since the window may have gone by then.
