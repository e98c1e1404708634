"""Buttons, switches, fields and the other furniture of a panel."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Protocol, TypeVar

from knotdice.core.messages import Text
from knotdice.stage.layout import Colour, faded
from knotdice.stage.space import Rect
from knotdice.ui import theme
from knotdice.ui.controls import ARROWS, Action, Control
from knotdice.ui.painter import Column, Painter, as_text, remembered, split
from knotdice.ui.text import lettering
from knotdice.ui.text.editing import TextBuffer
from knotdice.ui.text.field_line import FieldLine
from knotdice.ui.text.key_words import key_name as key_name

T = TypeVar("T")
ROW = 34
CAP_HEIGHT = 22
CAP_ICONS = {key: key for key in (*ARROWS, "cross", "square", "triangle")} | {
    "circle": "disc",
    "direction pad": "plus",
}
_SPARE_ROWS = 2
_WIDEST_TAG = 260
_SHRUNK = 0.55  # A button's label is made smaller, or takes two lines, rather than lose its key.


def cap_width(ui: Painter, key: str) -> float:
    return cap_width_at(key, ui.scale)


def cap_width_at(key: str, scale: float) -> float:
    if not key:
        return 0
    if key in (*CAP_ICONS, "arrows"):
        return CAP_HEIGHT if key in CAP_ICONS else 58
    return max(CAP_HEIGHT, lettering.width(str(key_name(key)), theme.SMALL_BOLD, scale) + 12)


@remembered
def key_cap(ui: Painter, key: str, x: float, middle: float, lit: bool = False) -> float:
    """A picture of a key, if there is one. Gives its width."""
    if not key:
        return 0
    rect = Rect(x, middle - CAP_HEIGHT / 2, cap_width(ui, key), CAP_HEIGHT)
    ui.box(rect, theme.SOFT_INK, 5)
    ui.box(
        Rect(rect.x + 1, rect.y + 1, rect.width - 2, rect.height - 3), theme.GOLD if lit else theme.PAPER, 4
    )
    icons = (
        ("left", "up", "down", "right") if key == "arrows" else (CAP_ICONS[key],) if key in CAP_ICONS else ()
    )
    for at, icon in enumerate(icons):
        ui.icon(icon, Rect(x + 5 + at * 12, middle - 6.5, 12, 12), theme.INK)
    if not icons:
        ui.text(key_name(key), rect._replace(y=rect.y - 1), theme.SMALL_BOLD, theme.INK, 0.5)
    return rect.width


def icon_cluster(ui: Painter, rect: Rect, buttons: Sequence[tuple[str, Action]]) -> None:
    """Icons side by side. The one that is pointed at gives its name and its key."""
    ui.box(rect, faded(theme.NIGHT, 0.85), 8)
    ui.box(rect, faded(theme.DEEP_GOLD, 0.7), 8, 1)
    for (icon, action), place in zip(buttons, split(rect, *[1] * len(buttons), gap=0), strict=True):
        hovered, _ = ui.control(
            Control(action.control_id, place, action.run, focusable=False, label=action.label)
        )
        x, y = place.centre
        ui.icon(icon, Rect(x - 10, y - 10, 20, 20), theme.GOLD if hovered else theme.VELLUM)
        if hovered:
            tip(ui, action, x, rect.y - 20, align=0.5)


def tip(ui: Painter, action: Action, x: float, middle: float, align: float = 0) -> None:
    """An action's key and its name."""
    width = cap_width(ui, action.shown_key) + ui.measure(action.label, theme.SMALL_BOLD) + 22
    rect = Rect(min(x - width * align, ui.width - width - 10), middle - 16, width, 32)
    ui.box(rect, theme.NIGHT, 8)
    ui.box(rect, theme.GOLD, 8, 1)
    used = key_cap(ui, action.shown_key, rect.x + 5, middle) + 11
    ui.text(action.label, rect._replace(x=rect.x + used), theme.SMALL_BOLD, theme.VELLUM)


def focus_ring(ui: Painter, rect: Rect) -> None:
    ui.box(rect.inset(-4.5), faded(theme.VELLUM, 0.9), 10.5, 2)  # For where it lies on the table.
    ui.box(rect.inset(-3), theme.GREEN, 9, 2.5)


def button(
    ui: Painter,
    control_id: str,
    label: Text,
    rect: Rect,
    run: Callable[[], object] | None,
    key: str = "",
    primary: bool = False,
    focusable: bool = True,
    spoken: Text = "",
) -> None:
    """With nothing to run, it is shown but cannot be pressed."""
    control = Control(control_id, rect, run, focusable=focusable, label=label, spoken=spoken)
    hovered, focused = ui.control(control) if run else (False, False)
    _paint_button(ui, label, rect, key, primary, bool(run), hovered, focused)


def width_with_key(ui: Painter, label: Text, key: str, height: float) -> float:
    """The least in which a button shows its key."""
    words = ui.measure(label, theme.BOLD) * _SHRUNK if height >= ROW else ui.measure(label, theme.SMALL_BOLD)
    return words + cap_width(ui, key) + 18


@remembered
def _paint_button(
    ui: Painter, label: Text, rect: Rect, key: str, primary: bool, works: bool, hovered: bool, focused: bool
) -> None:
    fill = (
        faded(theme.GOLD, 1.0 if hovered else 0.85)
        if primary
        else faded(theme.PAPER, 1.0 if hovered else 0.55)
    )
    ui.box(rect, fill if works else faded(theme.PAPER, 0.2))
    ui.box(rect, faded(theme.DEEP_GOLD, 1.0 if hovered or primary else 0.55 if works else 0.2), thickness=1)
    if focused:
        focus_ring(ui, rect)
    style = theme.BOLD if rect.height >= ROW else theme.SMALL_BOLD
    colour = theme.INK if works else faded(theme.SOFT_INK, 0.6)
    if key and width_with_key(ui, label, key, rect.height) <= rect.width:
        room = key_cap(ui, key, rect.x + 5, rect.centre[1]) + 11
        ui.text(label, rect._replace(x=rect.x + room, width=rect.width - room - 4), style, colour)
    else:
        ui.text(label, rect.inset(4, 0), style, colour, 0.5)


def switch(
    ui: Painter, control_id: str, label: Text, rect: Rect, on: bool, flip: Callable[[], object] | None
) -> None:
    tick_box(ui, control_id, label, rect, on, flip)
    ui.text(label, rect._replace(x=rect.x + 32, width=rect.width - 32), theme.BOLD)


def tick_box(
    ui: Painter, control_id: str, label: Text, rect: Rect, on: bool, flip: Callable[[], object] | None
) -> None:
    """A switch whose label is not written."""
    control = Control(control_id, rect, flip, label=label, is_on=on)
    hovered, focused = ui.control(control) if flip else (False, False)
    tick = Rect(rect.x + 4, rect.centre[1] - 10, 20, 20)
    ui.box(tick, faded(theme.GREEN if on else theme.PAPER, 1.0 if flip else 0.5), 4)
    ui.box(tick, theme.GREEN if hovered or on else theme.SOFT_INK, 4, 1)
    if on:
        ui.icon("tick", tick.inset(3), theme.PAPER)
    if focused:
        focus_ring(ui, tick.inset(-1))  # One round the whole row would cut into a note beneath.


def chooser(
    ui: Painter,
    control_id: str,
    rect: Rect,
    choices: Sequence[T],
    current: T,
    choose: Callable[[T], object],
    describe: Callable[[T], Text] = str,
    is_a_scale: bool = False,
) -> None:
    """One of several values, stepped through with its arrows, the left and right keys, or a click.

    It goes round at both ends, but a scale does not go from its least to its most.
    """

    def step(by: int) -> None:
        if is_a_scale and by < 0 and current == choices[0]:
            return
        choose(choices[(choices.index(current) + by) % len(choices)] if current in choices else choices[0])

    ui.box(rect, faded(theme.PAPER, 0.6))
    ui.box(rect, faded(theme.DEEP_GOLD, 0.55), thickness=1)
    ui.text(describe(current), rect.inset(22, 0), theme.BOLD, align=0.5)
    if len(choices) < 2:
        return
    if ui.control(Control(control_id, rect, lambda: step(1), step))[1]:
        focus_ring(ui, rect)
    for icon, x, run in (("previous", rect.x, lambda: step(-1)), ("next", rect.right - 28, lambda: step(1))):
        hovered, _ = ui.control(
            Control(f"{control_id} {icon}", Rect(x, rect.y, 28, rect.height), run, focusable=False)
        )
        ui.icon(icon, Rect(x + 7, rect.centre[1] - 7, 14, 14), theme.GREEN if hovered else theme.DEEP_GOLD)


def tabs(
    ui: Painter, rect: Rect, labels: Mapping[str, Text], current: str, choose: Callable[[str], object]
) -> None:
    """The labels are by the tabs' ids."""
    for (tab, label), place in zip(labels.items(), split(rect, *[1] * len(labels)), strict=True):
        button(ui, tab, label, place, partial(choose, tab), primary=tab == current)


def text_field(
    ui: Painter,
    control_id: str,
    rect: Rect,
    buffer: TextBuffer,
    placeholder: Text = "",
    on_enter: Callable[[], object] | None = None,
) -> None:
    inner, style, text = rect.inset(9, 6), theme.BODY, buffer.text
    buffer.lines = lettering.wrapped(text, style, ui.scale, inner.width - 2)
    room = max(1, int(inner.height // style.line))
    buffer.first_line = max(min(buffer.first_line, buffer.caret_line), buffer.caret_line - room + 1)
    shown = range(buffer.first_line, min(buffer.first_line + room, len(buffer.lines)))

    def point(x: float, y: float, dragging: bool) -> None:
        number = max(0, min(buffer.first_line + int((y - inner.y) // style.line), len(buffer.lines) - 1))
        buffer.move_to(FieldLine(buffer, number, inner, style, ui.scale).index_at(x), dragging)

    _, focused = ui.control(Control(control_id, rect, on_enter, point=point, buffer=buffer))
    ui.box(rect, theme.PAPER)
    ui.box(rect, faded(theme.DEEP_GOLD, 0.7), thickness=1)
    if focused:
        focus_ring(ui, rect)
    if not text:
        ui.text(placeholder, Column(inner).take(style.line), style, faded(theme.SOFT_INK, 0.7))
    elif room == 1 and not focused and buffer.lines[1:]:  # It is known by how it begins.
        ui.text(text, Column(inner).take(style.line))
        return
    column = Column(inner)
    for number in shown:
        row = column.take(style.line)
        line = FieldLine(buffer, number, row, style, ui.scale)
        if focused and buffer.caret != buffer.anchor:
            for piece in line.selected(*buffer.selection):
                ui.box(piece, faded(theme.GOLD, 0.6), 2)
        ui.text(line.shown.rstrip(), row._replace(x=row.x - 6 * line.from_the_right, width=row.width + 6))
        if focused and number == buffer.caret_line:
            ui.box(Rect(line.caret_x(buffer.caret), row.y + 1, 1.5, row.height - 2), theme.INK, 0)


def emblem(ui: Painter, seat: int, x: float, middle: float, size: float = 22) -> None:
    """A seat's colour with its shape, so that colour is never the only sign."""
    _paint_emblem(ui, ui.looks[seat], x, middle, size)


@remembered
def _paint_emblem(ui: Painter, look: theme.SeatLook, x: float, middle: float, size: float) -> None:
    badge(ui, look, x, middle, size)


class DrawsIcons(Protocol):
    """Something that can draw an icon."""

    def icon(self, name: str, rect: Rect, colour: Colour) -> None: ...


def badge(ui: DrawsIcons, look: theme.SeatLook, x: float, middle: float, size: float = 22) -> None:
    """The emblem of someone who need not be seated."""
    rect = Rect(x, middle - size / 2, size, size)
    ui.icon("disc", rect.inset(-size / 8), theme.SOFT_INK)
    ui.icon("disc", rect.inset(-size / 8 + 1.25), look.paint)
    ui.icon(look.emblem, rect.inset(size / 4), theme.INK if sum(look.paint[:3]) > 1.7 else theme.PAPER)


def figure(ui: Painter, column: Column, label: Text, value: object, colour: Colour = theme.INK) -> None:
    _paint_figure(ui, column.take(24), label, as_text(value), colour)


@remembered
def _paint_figure(ui: Painter, row: Rect, label: Text, value: Text, colour: Colour) -> None:
    used = ui.text(value, row, theme.BOLD, colour, 1)
    ui.text(label, row._replace(width=row.width - used - 6), theme.BODY, theme.SOFT_INK)


def progress(ui: Painter, bar: Rect, share: float) -> None:
    ui.box(bar, faded(theme.DEEP_GOLD, 0.25), 6)
    ui.box(bar._replace(width=max(bar.height, bar.width * share)), theme.GREEN, 6)


def divider(ui: Painter, column: Column) -> None:
    _paint_divider(ui, column.take(15))


@remembered
def _paint_divider(ui: Painter, row: Rect) -> None:
    x, y = row.centre
    for left in (row.x, x + 9):
        ui.box(Rect(left, y, row.width / 2 - 9, 1), faded(theme.DEEP_GOLD, 0.5), 0)
    ui.icon("diamond", Rect(x - 4.5, y - 4, 9, 9), theme.DEEP_GOLD)


def tag_rect(ui: Painter, text: Text, x: float, top: float, seats: Sequence[int] = ()) -> Rect:
    """The place of a label that hangs from a point."""
    words = min(ui.measure(text, theme.SMALL_BOLD), _WIDEST_TAG)
    width = round(words + (16 if text else 4) + 20 * len(seats))
    return Rect(round(x - width / 2), round(top), width, 22)


def tag(ui: Painter, text: Text, rect: Rect, seats: Sequence[int], strong: bool) -> None:
    ui.box(rect, theme.GOLD if strong else faded(theme.NIGHT, 0.72), 11)
    for at, seat in enumerate(seats):
        ui.icon("disc", Rect(rect.x + 1 + 20 * at, rect.y, 22, 22), theme.VELLUM)  # Or black would be lost.
        emblem(ui, seat, rect.x + 4 + 20 * at, rect.centre[1], 16)
    words = rect._replace(x=rect.x + 8 + 20 * len(seats), width=_WIDEST_TAG)
    ui.text(text, words, theme.SMALL_BOLD, theme.INK if strong else theme.VELLUM)


def rows_in_sight(ui: Painter, column: Column, items: Sequence[T], height: float) -> Iterator[tuple[T, Rect]]:
    """Rows of one height in a scrolling column, at a cost that does not grow with their number.

    A row or two beyond each end are given too, so that the focus has somewhere to step to.
    """
    window, whole = ui.controls.shown_scrollers[-1].rect, column.take(len(items) * height)
    first = max(0, int((window.y - whole.y) // height) - _SPARE_ROWS)
    for index, item in enumerate(
        items[first : first + int(window.height // height) + 2 + 2 * _SPARE_ROWS], first
    ):
        yield item, whole._replace(y=whole.y + index * height, height=height)
