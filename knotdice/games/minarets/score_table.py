"""The side panel's table of what each building scores."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from knotdice.core.messages import Message, Text, figures, msg, msg_in
from knotdice.games.minarets.builders import builders
from knotdice.games.minarets.forecast import signed
from knotdice.games.minarets.picture import FOUNDATION_COLOUR
from knotdice.games.minarets.rules import BuildingScore
from knotdice.stage.layout import Colour, faded
from knotdice.stage.space import Rect
from knotdice.ui import theme, widgets
from knotdice.ui.painter import Column, Painter, split


class _ScoreRow(NamedTuple):
    """One row of the table."""

    label: Message
    points: Callable[[BuildingScore], int]
    icon: tuple[str, Colour] | None = None  # As it is marked on the table.


_TOTAL = _ScoreRow(msg("Total"), lambda score: score.points)
_SCORE_ROWS = (
    _ScoreRow(msg("Foundations"), lambda score: len(score.foundations), ("square", FOUNDATION_COLOUR)),
    _ScoreRow(
        msg_in("parts of a building", "Minarets"), lambda score: score.minaret_points, ("up", theme.DEEP_GOLD)
    ),
    _ScoreRow(msg_in("paths", "Unfinished"), lambda score: -len(score.unfinished), ("cross", theme.RED)),
    _ScoreRow(msg("Tallest"), lambda score: score.tallest_bonus),
    _ScoreRow(msg("Widest"), lambda score: score.widest_bonus),
    _TOTAL,
)
_LABEL_WIDTH, _EMBLEM = 94, 11


def _paint_value(ui: Painter, cell: Rect, text: Text, change: int, style: theme.Style) -> None:
    """One that the aimed die changes has an arrow as well as a colour. It follows the figure,
    since "down 8" would be read as the change, and not as what is left."""
    if not change:
        ui.text(text, cell, style, align=1)
        return
    colour = theme.GREEN if change > 0 else theme.RED
    left = cell.right - ui.measure(text, theme.SMALL_BOLD) - 10
    ui.box(Rect(left - 2, cell.y + 1, cell.right - left + 4, cell.height - 2), faded(colour, 0.16), 4)
    ui.icon("up" if change > 0 else "down", Rect(cell.right - 9, cell.centre[1] - 5, 10, 10), colour)
    ui.text(text, cell._replace(width=cell.width - 10), theme.SMALL_BOLD, colour, 1)


def paint_buildings(
    ui: Painter, column: Column, now: Sequence[BuildingScore], after: Sequence[BuildingScore]
) -> None:
    """Each has a column, under its builders' emblems. `after` is with the die that is aimed."""

    def cells(label: Message, style: theme.Style, icon: tuple[str, Colour] | None = None) -> list[Rect]:
        row = column.take(20)
        if icon:
            ui.icon(icon[0], row._replace(y=row.y + 4, width=12, height=12), icon[1])
        ui.text(label, row._replace(x=row.x + 15, width=_LABEL_WIDTH - 9), style, theme.SOFT_INK)
        room = row._replace(x=row.x + _LABEL_WIDTH, width=row.width - _LABEL_WIDTH)
        return split(room, *[1] * len(now), gap=0)

    for number, cell in enumerate(cells(msg("Builders"), theme.SMALL_BOLD)):
        for place, seat in zip((2, 1), builders(number, len(now)), strict=True):
            widgets.emblem(ui, seat, cell.right + 1 - place * (_EMBLEM + 1), cell.centre[1], _EMBLEM)
    for line in _SCORE_ROWS:
        style, written = (theme.SMALL_BOLD, figures) if line is _TOTAL else (theme.SMALL, signed)
        for number, cell in enumerate(cells(line.label, style, line.icon)):
            was, will = line.points(now[number]), line.points(after[number])
            _paint_value(ui, cell, written(will), will - was, style)
