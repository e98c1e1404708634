"""The tale as it is written on the scroll, in front of the knot."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from knotdice.core.messages import Text, msg
from knotdice.games.story.tale import UNWRITTEN, Part, Tale
from knotdice.stage.layout import Colour
from knotdice.stage.space import Point, Rect
from knotdice.stage.world import World
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Scroller
from knotdice.ui.painter import Column, Painter
from knotdice.ui.tags import outlines

_NAME = "scroll"
_MARGIN = 44  # For a part's teller and number.
_LINE = 20  # Every line is as high, so that none is cut by the edge.
_PLAIN, _BOLD, _TITLE = (style._replace(line=_LINE) for style in (theme.BODY, theme.BOLD, theme.SUBHEAD))
_LEAST = (160, _LINE)
_WIDTH_STEP = 16  # So that lines are not broken afresh in every frame while the camera moves.


def writing_room(corners: Sequence[Point], world: World, viewport: Rect) -> Rect | None:
    """The upright box within these corners. There is none from a view in which dice hide it."""
    (_, left, right, _), (_, top, bottom, _) = map(sorted, world.camera.project(corners).T.tolist())
    left, top = max(left, viewport.x), max(top, viewport.y)
    width, height = min(right, viewport.right) - left, min(bottom, viewport.bottom) - top
    dice = outlines(world.stage.final.dice, world.camera).tolist()
    is_hidden = any(x0 < right and left < x1 and y0 < bottom and top < y1 for x0, y0, x1, y1 in dice)
    if is_hidden or width < _LEAST[0] or height < _LEAST[1]:
        return None
    return Rect(round(left), round(top), width - width % _WIDTH_STEP, height - height % _LINE)


class _Passage(NamedTuple):
    """A paragraph of the writing."""

    text: Text
    style: theme.Style = _PLAIN
    colour: Colour = theme.INK
    part: Part | None = None  # It is indented, for that part's teller and number. Any other is centred.


def _passages(tale: Tale, only: Collection[int] | None) -> Iterator[_Passage]:
    if only is None or 0 in only:
        yield _Passage(tale.title, _TITLE, theme.RED)
        for name, text in tale.premise.items():
            yield _Passage(msg("{heading}: {text}", heading=name, text=text))
    for part in tale.parts:
        if only is None or part.number in only:
            if part.teller is None:
                yield _Passage(msg("Kept for part {number}", number=part.number), _BOLD, theme.RED)
            yield _Passage(
                part.text or UNWRITTEN, colour=theme.INK if part.text else theme.SOFT_INK, part=part
            )


class ScrollWriting:
    """The words on the scroll. They keep their last line in sight, and the wheel goes back through them."""

    def __init__(self) -> None:
        self._last_shown: object = None

    def paint(self, ui: Painter, room: Rect, tale: Tale, only: Collection[int] | None) -> None:
        """`only` chooses parts by their numbers, and has 0 for the title and the premise."""
        passages = list(_passages(tale, only))
        if (shown := (passages, room.width, room.height)) != self._last_shown:
            self._last_shown = shown
            lines = (
                ui.lines(each.text, each.style, room.width - _MARGIN * bool(each.part)) for each in passages
            )
            length = _LINE * sum(map(len, lines))
            ui.controls.scrollers[_NAME] = Scroller(room, length, length)
        with ui.scrolling(_NAME, room, margin=0) as column:
            for passage in passages:
                _paint_passage(ui, column, passage)


def _paint_passage(ui: Painter, column: Column, passage: _Passage) -> None:
    text, style, colour, part = passage
    if part is None:
        ui.paragraph(text, column, style, colour, 0, 0.5)
        return
    if part.teller is not None:
        margin = Rect(column.x, column.y, _MARGIN - 7, _LINE)
        widgets.emblem(ui, part.teller, margin.x + 1, margin.centre[1], 13)
        ui.text(str(part.number), margin, _BOLD, theme.RED, 1)
    words = Column(Rect(column.x + _MARGIN, column.y, column.width - _MARGIN, 0))
    ui.paragraph(text, words, style, colour, 0)
    column.y = words.y
