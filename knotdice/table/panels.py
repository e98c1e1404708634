"""The frame round a table: the side panel, the banner and the bar of keys."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import NamedTuple

from knotdice.core.faces import FACE_OF, TURNS, Face, Glyph
from knotdice.core.messages import Text, fitted_name
from knotdice.core.nouns import face_title
from knotdice.stage.layout import Colour, faded
from knotdice.stage.space import Rect
from knotdice.table.lesson import BASICS
from knotdice.ui import key_bar, theme, widgets
from knotdice.ui.controls import Action, Control
from knotdice.ui.dialogs import Question
from knotdice.ui.painter import Column, Painter, as_text, split
from knotdice.ui.text.key_words import key_and_use

GAP = 10
PANEL_WIDTH = 256
PANEL_INSIDE = PANEL_WIDTH - 2 * 17
BANNER_HEIGHT = 64
BAR_HEIGHT = key_bar.HEIGHT
SMALL_ROW = 28
_UPRIGHT, _PANEL_SHARE = 1.25, 0.38  # A window's height to its width, and the panel's part of that height.


class Prompt(NamedTuple):
    """The banner's words."""

    title: Text
    text: Text
    seat: int | None = None
    colour: Colour = theme.INK
    face: Glyph = ""  # Pictured after the text.
    is_matched: bool = False  # The die that is aimed is turned as that is.


class Heading(NamedTuple):
    """The head of the side panel, and the page of rules that goes with it."""

    title: Text
    subtitle: Text = ""
    rules_page: str = BASICS


class Foot(NamedTuple):
    """The part that stays in sight at the bottom of the side panel, whatever scrolls above it."""

    height: float
    paint: Callable[[Column], None]


def stacked(*feet: Foot | None) -> Foot:
    def paint(column: Column) -> None:
        for foot in filter(None, feet):
            foot.paint(column)

    return Foot(sum(foot.height for foot in feet if foot), paint)


def buttons(ui: Painter, actions: Sequence[Action], height: float = widgets.ROW) -> Foot | None:
    """Two to a row, where both have room for their labels and their keys."""

    def places(row: Sequence[Action], rect: Rect) -> list[tuple[Action, Rect]]:
        return list(zip(row, split(rect, *(widths[each.id] + 16 for each in row), gap=6), strict=True))

    def fits(*row: Action) -> bool:
        return sum(widths[each.id] for each in row) < PANEL_INSIDE and all(
            widgets.width_with_key(ui, each.label, each.shown_key, height) <= place.width
            for each, place in places(row, Rect(0, 0, PANEL_INSIDE, height))
        )

    rows: list[list[Action]] = []
    widths = {action.id: ui.measure(action.label, theme.SMALL_BOLD) + 24 for action in actions}
    for action in actions:
        if rows and len(rows[-1]) == 1 and fits(rows[-1][0], action):
            rows[-1].append(action)
        else:
            rows.append([action])

    def paint(column: Column) -> None:
        for row in rows:
            column.y += 6
            for each, place in places(row, column.take(height)):
                key = each.shown_key
                widgets.button(ui, each.id, each.label, place, each.run, key, each.primary, False)

    return Foot((height + 6) * len(rows), paint) if actions else None


class HeldFace(NamedTuple):
    """A die in a hand, as the side panel shows it."""

    glyph: Glyph | None  # None while the die is still rolling.
    choose: Callable[[], object] | None = None
    chosen: bool = False
    usable: bool = True
    id: str = ""


def _panel_room(width: float, height: float) -> Rect:
    """In an upright window the table lies below the side panel, and not beside it."""
    most = height * _PANEL_SHARE if height > _UPRIGHT * width else height - BAR_HEIGHT - 3 * GAP
    return Rect(width - PANEL_WIDTH - GAP, GAP, PANEL_WIDTH, round(most))


def table_area(width: float, height: float, top: float = BANNER_HEIGHT, extra: float = 0) -> Rect:
    """`extra` is kept clear above the bar of keys."""
    panel, bottom = _panel_room(width, height), height - BAR_HEIGHT - GAP - extra
    top, right = (panel.bottom, width) if height > _UPRIGHT * width else (top + GAP, panel.x)
    return Rect(0, top, right, bottom - top).inset(10, 6)


def bottom_row(ui: Painter) -> Rect:
    return Rect(GAP, ui.height - GAP - BAR_HEIGHT, ui.width - 2 * GAP, BAR_HEIGHT)


def banner(
    ui: Painter, prompt: Prompt, height: float = BANNER_HEIGHT, right: float = PANEL_WIDTH + GAP
) -> None:
    """It is only as wide as its words."""
    ui.set_prompt(prompt.title, prompt.text)
    rect, mark = Rect(GAP, GAP, ui.width - right - 2 * GAP, height), len(ui.quads)
    inner = rect.inset(18, 8)
    x = inner.x
    x += _banner_title(ui, prompt, inner._replace(width=inner.width * 0.3)) + 14 if prompt.title else -14
    if prompt.title and prompt.text and prompt.seat is None:
        ui.box(Rect(x, inner.y + 8, 1, inner.height - 16), faded(theme.DEEP_GOLD, 0.6), 0)
    width = inner.right - x - 14 - (72 if prompt.face else 0)
    style = theme.BODY if prompt.colour == theme.INK else theme.BOLD
    if len(ui.lines(prompt.text, style, width)) * style.line > inner.height:
        style = theme.SMALL
    style, lines = ui.fitted(prompt.text, style, width, inner.height + 4)
    if len(lines) == 2:  # Evenly, so that no word is left alone on the second.
        even = ui.lines(prompt.text, style, min(width, 0.6 * sum(ui.measure(line, style) for line in lines)))
        lines = even if len(even) == 2 else lines
    width = min(width, max((ui.measure(line, style) for line in lines), default=0))
    column = Column(Rect(x + 14, rect.centre[1] - len(lines) * style.line / 2, width + 4, 0))
    for line in lines:
        ui.text(line, column.take(style.line), style, prompt.colour)
    end = x + (14 + width if prompt.text else -14)
    if prompt.face:
        ui.face(prompt.face, picture := Rect(end + 16, rect.centre[1] - 28, 56, 56))
        if prompt.is_matched:
            tick = Rect(picture.right - 17, picture.bottom - 19, 26, 26)
            ui.box(tick, theme.GOLD, 13)
            ui.icon("tick", tick.inset(4), theme.GREEN)
        end += 72
    with ui.beneath(mark):
        ui.panel(rect._replace(width=round(end + 18 - rect.x)))


def _banner_title(ui: Painter, prompt: Prompt, room: Rect) -> float:
    """A seat's is on a shield of its colour. Gives the width."""
    if prompt.seat is None:
        return ui.text(prompt.title, room, theme.SUBHEAD, theme.GREEN)
    paint, middle = ui.looks[prompt.seat].paint, room.centre[1]
    words = room._replace(x=room.x + 34, width=min(room.width, ui.measure(prompt.title, theme.SUBHEAD) + 1))
    shield = Rect(room.x - 7, middle - 21, words.right + 19 - room.x, 42)
    ui.box(shield, paint, 8)
    ui.box(shield, faded(theme.INK, 0.55), 8, 1)
    widgets.emblem(ui, prompt.seat, room.x, middle, 26)
    ui.text(
        fitted_name(prompt.title), words, theme.SUBHEAD, theme.INK if sum(paint[:3]) > 1.7 else theme.PAPER
    )
    return words.right - room.x


@contextmanager
def sheet(
    ui: Painter, name: str, head: Callable[[Column], None], foot: Foot | None = None
) -> Iterator[Column]:
    """The side panel, as tall as what is put in its column. What does not fit scrolls under its head."""
    most = _panel_room(ui.width, ui.height)
    if notices := ui.height_of_notices(ui, most.width):
        ui.notice_room, most = most, most._replace(height=most.height - notices)
    inner, mark = most.inset((PANEL_WIDTH - PANEL_INSIDE) / 2, 14), len(ui.quads)
    below = foot.height if foot else 0
    top = Column(inner)
    head(top)
    with ui.scrolling(name, Rect(inner.x, top.y, inner.width, inner.bottom - top.y - below)) as column:
        yield column
    bottom = ui.shrink(name)
    if foot:
        foot.paint(Column(inner._replace(y=bottom)))
    with ui.beneath(mark):
        ui.panel(most._replace(height=round(bottom + below + 14 - most.y)))


def side_panel(ui: Painter, heading: Heading, foot: Foot | None = None) -> AbstractContextManager[Column]:
    def head(column: Column) -> None:
        title, subtitle, _ = heading
        style = theme.HEADING if ui.measure(title, theme.HEADING) <= column.width else theme.SUBHEAD
        ui.paragraph(title, column, style, theme.GREEN, 0, 0.5)
        if subtitle:
            ui.paragraph(subtitle, column, theme.SMALL, theme.SOFT_INK, 0, 0.5)
        widgets.divider(ui, column)

    return sheet(ui, "panel", head, foot)


def seat_row(ui: Painter, column: Column, seat: int, name: str, active: bool, value: object) -> None:
    """A player's line in the side panel."""
    rect = column.take(32, 3)
    if active:
        ui.box(rect.inset(-3, 0), faded(theme.GOLD, 0.45), 7)
        ui.box(rect.inset(-3, 0), theme.DEEP_GOLD, 7, 1)
    widgets.emblem(ui, seat, rect.x + 3, rect.centre[1], 20)
    # A long value shrinks before the name is cut, until the name has over half of the row.
    for_name = min(ui.measure(name, theme.BOLD) + 36, 0.55 * rect.width)
    beside = rect._replace(x=rect.x + for_name, width=rect.width - for_name - 4)
    used = ui.text(as_text(value), beside, theme.BOLD, align=1) + 8
    room = rect._replace(x=rect.x + 29, width=rect.width - 31 - used)
    ui.text(fitted_name(name), room, theme.BOLD if active else theme.BODY)


def face_frame(ui: Painter, rect: Rect, held: HeldFace) -> None:
    """A face's button, but for the face."""
    spoken = face_title(FACE_OF[held.glyph]) if held.glyph else ""
    control = Control(held.id, rect, held.choose, focusable=False, spoken=spoken)
    hovered = held.choose is not None and ui.control(control)[0]
    if held.chosen or hovered:
        ui.box(rect.inset(-4 if held.chosen else -3), theme.INK if held.chosen else theme.DEEP_GOLD, 6)
        ui.box(rect.inset(-3 if held.chosen else -1), theme.GOLD if held.chosen else theme.PAPER, 5)


def face_button(ui: Painter, rect: Rect, held: HeldFace) -> None:
    face_frame(ui, rect, held)
    if held.glyph is None:
        ui.box(rect, faded(theme.GREEN, 0.35), 3)
    else:
        ui.face(held.glyph, rect, 1.0 if held.usable else 0.45)


def face_picker(ui: Painter, column: Column, chosen: Glyph, choose: Callable[[Glyph], object] | None) -> None:
    """All 19 turned faces: a column for each face, under the digit that picks it."""
    step = column.width / len(Face)
    head, grid = column.take(18), column.take(4 * step, 8)
    for across, glyphs in enumerate(TURNS.values()):
        digit, place = str(across + 1), Rect(head.x + across * step, head.y, step, 18)
        with ui.read_as(key_and_use(digit, face_title(FACE_OF[glyphs[0]])), place):
            ui.text(digit, place, theme.SMALL_BOLD, theme.SOFT_INK, 0.5)
        for down, glyph in enumerate(glyphs):
            rect = Rect(grid.x + across * step, grid.y + down * step, step, step).inset(2.5)
            face_button(
                ui,
                rect,
                HeldFace(glyph, choose and partial(choose, glyph), glyph == chosen, id=f"face {glyph}"),
            )


def face_keys(choose: Callable[[Face], object]) -> list[Action]:
    return [
        Action(f"face {at}", (str(at),), face_title(face), partial(choose, face), False)
        for at, face in enumerate(Face, 1)
    ]


class Aside(Question):
    """A question on a card that takes the side panel's place."""

    def actions(self) -> list[Action]:
        """Left and Right choose here as they do in a row of answers."""
        steps = (
            Action(key, (key,), "", partial(self.controls.navigate, way), listed=False)
            for key, way in (("left", "up"), ("right", "down"))
        )
        return [*super().actions(), *steps]

    def paint(self, ui: Painter) -> None:
        ui.box(Rect(0, 0, ui.width + 2, ui.height + 2), faded(theme.NIGHT, 0.15), 0)
        card = Rect(ui.width - PANEL_WIDTH - GAP, GAP, PANEL_WIDTH, ui.height)
        column, mark = Column(card.inset((PANEL_WIDTH - PANEL_INSIDE) / 2, 14)), len(ui.quads)
        ui.paragraph(self._title, column, theme.SUBHEAD, theme.GREEN, 0, 0.5)
        widgets.divider(ui, column)
        ui.paragraph(self._text, column, align=0.5, gap=10)
        for at, answer in enumerate(self._answers):
            row = column.take(36, 6)
            widgets.button(ui, answer.id, answer.label, row, self.then(answer.run), primary=at == 0)
        with ui.beneath(mark):
            ui.panel(card._replace(height=round(column.y + 10 - card.y)))
