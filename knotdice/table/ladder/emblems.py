"""Each rival's emblem: a knot that the dice can make, in gold on a ground of its own."""

from collections.abc import Callable, Collection
from functools import cache, partial
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw

from knotdice.core.board import Board, Extent
from knotdice.core.faces import OPEN_SIDES, Glyph
from knotdice.core.notation import from_rows
from knotdice.engine.kinds import RIVALS, kind_name
from knotdice.stage.layout import faded
from knotdice.stage.space import Rect
from knotdice.ui import sprites, theme
from knotdice.ui.controls import Control
from knotdice.ui.painter import Painter, split

_DIE, _SIDE = 56, 196  # In pixels, before it is scaled.
_GOLD = "#ffd873"


class Emblem(NamedTuple):
    """A complete design, with its rows apart, and the colour behind it."""

    rows: str
    ground: str

    @property
    def knot(self) -> Board:
        return from_rows(self.rows.split())


EMBLEMS = {
    "pilgrim": Emblem("╭╮. │╵. ╵..", "#6b4a26"),  # A crook.
    "spinner": Emblem(".╷. ╶┼╴ .╵.", "#14605f"),  # A spindle's cross.
    "forester": Emblem("╭┬╮ ╰┼╯ .╵.", "#14502c"),  # A tree.
    "weaver": Emblem("╭┬╮ ├┼┤ ╰┴╯", "#1f3f86"),  # A plait.
    "mason": Emblem("╭─╮ ├─┤ ╵.╵", "#3d434e"),  # A gate.
    "bard": Emblem("┌┬╮ ├┼╯ ╰╯.", "#8a3d10"),  # A harp.
    "abbot": Emblem("╭┬╮ │╵│ ╰─╯", "#53246e"),  # A bell in its arch.
    "high-king": Emblem("╷╷╷ ├┼┤ └┴┘", "#8c1515"),  # A crown.
}


@cache
def _cords(glyph: Glyph) -> Image.Image:
    cords = Image.new("RGBA", (_DIE, _DIE))
    for side in OPEN_SIDES[glyph]:
        cords.alpha_composite(sprites.piece(glyph, side, _DIE))
    return ImageChops.multiply(cords, Image.new("RGBA", cords.size, _GOLD))


def _picture(kind: str, size: tuple[int, int]) -> Image.Image:
    emblem = EMBLEMS[kind]
    knot, picture = emblem.knot, Image.new("RGBA", (_SIDE, _SIDE))
    ImageDraw.Draw(picture).rounded_rectangle((0, 0, _SIDE - 1, _SIDE - 1), _SIDE / 6, emblem.ground)
    extent = Extent.of(knot)
    left, top = ((_SIDE - dice * _DIE) // 2 for dice in (extent.width, extent.height))
    for (x, y), glyph in knot.items():
        picture.alpha_composite(_cords(glyph), (left + x * _DIE, top + y * _DIE))
    return picture.resize(size, Image.Resampling.LANCZOS)


def paint_emblem(ui: Painter, kind: str, x: float, middle: float, side: float, opacity: float = 1) -> None:
    rect = Rect(x, middle - side / 2, side, side)
    ui.drawing(("rival", kind), rect, partial(_picture, kind), faded(theme.WHITE, opacity))


def paint_rungs(
    ui: Painter,
    row: Rect,
    ringed: Collection[str],
    beaten: Collection[str],
    choose: Callable[[str], object] | None = None,
) -> str:
    """The whole ladder, from the foot. Gives the rival that is pointed at, if they can be chosen."""
    pointed = ""
    for kind, place in zip(RIVALS, split(row, *[1] * len(RIVALS), gap=0), strict=True):
        side = round(min(row.height, place.width) - 8)
        rect = Rect(round(place.centre[0] - side / 2), round(place.centre[1] - side / 2), side, side)
        if choose:
            control = Control(
                f"rival {kind}", place, partial(choose, kind), focusable=False, label=kind_name(kind)
            )
            pointed = kind if ui.control(control)[0] else pointed
        is_lit = kind in ringed or kind in beaten or kind == pointed
        paint_emblem(ui, kind, rect.x, rect.centre[1], side, 1 if is_lit else 0.45)
        if kind in ringed:
            ui.box(rect.inset(-4), theme.DEEP_GOLD, side / 6 + 4, 2.5)
        if kind in beaten:
            tick = Rect(rect.right - 12, rect.bottom - 12, 16, 16)
            ui.icon("disc", tick, theme.PAPER)
            ui.icon("tick", tick.inset(3.5), theme.GREEN)
    return pointed
