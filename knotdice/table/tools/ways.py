"""The ways that a die fits, at the workbench and in a wrap: their strip, their keys and the wheel."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from knotdice.core.board import Cell, Extent
from knotdice.core.cube import Orientation, View, shown
from knotdice.core.messages import Text, msg
from knotdice.core.net import die_unfolded
from knotdice.solver.fits import Fits
from knotdice.stage.space import Rect
from knotdice.table import panels
from knotdice.table.panels import HeldFace
from knotdice.ui import theme
from knotdice.ui.bindings.in_force import for_the_device
from knotdice.ui.controls import Action, Control
from knotdice.ui.painter import Column, Painter

KEY_USES = {"shift+w": msg("Next way that it fits"), "shift+e": msg("Previous way that it fits")}
_POINT = for_the_device(
    msg("Point at a die to see the ways that it fits."),
    msg("Tap a die to see the ways that it fits."),
    pad=msg("Move to a die to see the ways that it fits."),
)
_FLAT_WAYS, _SOLID_WAYS = 6, 4  # In sight at once.
_ROWS, _CUT = 2, 1


def way_actions(step: Callable[[int], object]) -> list[Action]:
    return [
        Action(name, (key,), label, partial(step, by), False)
        for name, by, (key, label) in zip(("next way", "last way"), (1, -1), KEY_USES.items(), strict=True)
    ]


class Listed(NamedTuple):
    """The die whose ways are in the strip."""

    fits: Fits
    own: Orientation
    is_under_way: bool  # The last change was to take one of them.
    take: Callable[[int], object]  # By its place in the list.

    def step(self, by: int) -> None:
        self.take(self.fits.after(self.own, by, not self.is_under_way))


def paint_ways(
    ui: Painter, column: Column, listed: Listed | None, is_solid: bool, why_none: Text | None = None
) -> None:
    """Each is over its count of faults. The strip keeps its height, so that nothing below jumps."""
    in_sight = _SOLID_WAYS if is_solid else _FLAT_WAYS
    height = column.width / in_sight
    head, row = column.take(20, 2), column.take(height + 16, 6)
    if listed is None:
        ui.text(
            why_none or _POINT, head._replace(height=row.bottom - head.y), theme.SMALL, theme.SOFT_INK, 0.5
        )
        return
    fits, now = listed.fits, listed.fits.place_of(listed.own)
    ui.control(Control("ways", row, on_notch=listed.step, focusable=False))
    faces, gap = _laid_out(fits)
    in_sight -= Extent.of(faces).width > _ROWS
    step = column.width / in_sight
    # One more is kept in sight, so that clicks alone can reach them all.
    first = max(0, min((now or 0) + 2, len(fits.ways)) - in_sight) if listed.is_under_way else 0
    count: Text = str(len(fits.ways))
    if now is not None and first <= now < first + in_sight:
        count = msg("{number} of {total}", number=now + 1, total=len(fits.ways))
    used = ui.text(count, head, theme.SMALL, theme.SOFT_INK, 1) if fits.agree else 0
    title, colour = (msg("Ways that it fits"), theme.INK) if fits.agree else (msg("No way fits"), theme.RED)
    ui.text(title, head._replace(width=head.width - used - 6), theme.SMALL_BOLD, colour)
    for at, fit in enumerate(fits.ways[first : first + in_sight], first):
        tile = Rect(row.x + (at - first) * step, row.y, step, height)
        glyph = shown(fit.orientation, fits.face.view)
        held = HeldFace(glyph, partial(listed.take, at), at == now, id=f"way {at + 1}")
        panels.face_frame(ui, tile.inset(2.5), held)
        _paint_die(ui, tile.inset(2.5 + 2 * gap), fit.orientation, faces, gap)
        x, y = tile.centre[0], tile.bottom + 2
        if fit.faults:
            ui.icon("cross", Rect(x - 11, y + 2, 10, 10), theme.RED)
            ui.text(str(fit.faults), Rect(x + 1, y, step / 2, 14), theme.SMALL_BOLD, theme.RED)
        elif fits.agree:
            ui.icon("tick", Rect(x - 6, y + 1, 12, 12), theme.GREEN)


def _laid_out(fits: Fits) -> tuple[dict[Cell, View], float]:
    """The die's outer faces, and the gap between them. A long net would be tiny, so it is cut into rows."""
    faces = die_unfolded(fits.face.view, fits.views)
    if Extent.of(faces).longest <= _ROWS:
        return faces, 0
    return {divmod(at, _ROWS): view for at, view in enumerate(faces.values())}, _CUT


def _paint_die(
    ui: Painter, room: Rect, orientation: Orientation, faces: dict[Cell, View], gap: float
) -> None:
    extent = Extent.of(faces)
    step = (
        int(min((room.width + gap) / extent.width, (room.height + gap) / extent.height) * ui.scale) / ui.scale
    )
    left = room.centre[0] - (step * extent.width - gap) / 2
    top = room.centre[1] - (step * extent.height - gap) / 2
    for (x, y), view in faces.items():
        place = Rect(left + (x - extent.left) * step, top + (y - extent.top) * step, step - gap, step - gap)
        ui.face(shown(orientation, view), place)
