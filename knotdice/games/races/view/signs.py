"""What is put up over a race: the line at the top, the clock, the count, a win, and small knots."""

from collections.abc import Sequence

from knotdice.core.board import Board, Extent
from knotdice.core.messages import Text, fitted_name, msg, msg_in
from knotdice.core.nouns import dice
from knotdice.games.races.nouns import seconds
from knotdice.games.races.rules import KnotCall
from knotdice.games.races.view.cards import plate
from knotdice.games.races.view.words import KNOT_DONE
from knotdice.stage.layout import faded
from knotdice.stage.space import Rect
from knotdice.table.panels import Prompt
from knotdice.ui import theme, widgets
from knotdice.ui.painter import Column, Painter

HEADLINE_HEIGHT, CLOCK_WIDTH = 36, 96
HINT_SIZE = (170, 190)
_SHOUT_WIDTH, _SHOUT_HEIGHT = 330, 62
_CLOCK = theme.BOLD._replace(size=26, line=32)
_BEST_WIDTH, _TIME_WIDTH, _TIME_HEIGHT = 210, 104, 22
_LEAST_TIMES = 4
_HEADLINE_LINE = 16


def paint_headline(ui: Painter, rect: Rect, prompt: Prompt) -> None:
    """A banner for when the mats need the room."""
    ui.set_prompt(prompt.title, prompt.text)
    plate(ui, rect)
    inner = rect.inset(12, 0)
    title = fitted_name(prompt.title)
    used = ui.text(title, inner._replace(width=inner.width * 0.35), theme.SUBHEAD, theme.GREEN) + 14
    words = inner._replace(x=inner.x + used, width=inner.width - used)
    style = theme.BODY if prompt.colour == theme.INK else theme.BOLD
    if ui.measure(prompt.text, style) > words.width:
        style = theme.SMALL
    style, lines = ui.fitted(prompt.text, style._replace(line=_HEADLINE_LINE), words.width, rect.height - 2)
    column = Column(words._replace(y=words.centre[1] - style.line * len(lines) / 2, width=words.width + 4))
    for line in lines:
        ui.text(line, column.take(style.line), style, prompt.colour)


def paint_clock(ui: Painter, rect: Rect, reading: str, is_urgent: bool) -> None:
    ui.box(rect, theme.RED if is_urgent else faded(theme.NIGHT, 0.88), 8)
    ui.box(rect, theme.DEEP_GOLD, 8, 1)
    # Figure by figure, so that the reading does not shake, and so that each is drawn only once.
    widths = [15 if figure.isdigit() else 8 for figure in reading]
    x = rect.centre[0] - sum(widths) / 2
    with ui.read_as(reading, rect):
        for figure, width in zip(reading, widths, strict=True):
            ui.text(figure, Rect(x - 4, rect.y, width + 8, rect.height), _CLOCK, theme.GOLD, 0.5)
            x += width


def paint_count(ui: Painter, room: Rect, count: int) -> None:
    x, y = room.centre
    disc = Rect(x - 48, y - 48, 96, 96)
    ui.box(disc, faded(theme.NIGHT, 0.85), 48)
    ui.box(disc, theme.GOLD, 48, 3)
    with ui.announcing():
        ui.text(str(count), disc, theme.TITLE, theme.GOLD, 0.5)


def paint_knot(ui: Painter, rect: Rect, knot: Board, largest: int = 56) -> None:
    extent = Extent.of(knot)
    size = max(3, int(min(largest, rect.width / extent.width, rect.height / extent.height) * ui.scale))
    size_in_units = size / ui.scale  # A whole number of pixels, so that no seam shows.
    left, top = (
        round((middle - length * size_in_units / 2) * ui.scale) / ui.scale
        for middle, length in zip(rect.centre, (extent.width, extent.height), strict=True)
    )
    for (x, y), glyph in knot.items():
        corner = (left + (x - extent.left) * size_in_units, top + (y - extent.top) * size_in_units)
        ui.face(glyph, Rect(*corner, size_in_units, size_in_units))


def paint_shout(ui: Painter, room: Rect, call: KnotCall) -> None:
    """A ribbon on the caller's own mat, where their knot is lit."""
    rect = room.inset(max(8, (room.width - _SHOUT_WIDTH) / 2), max(0, (room.height - _SHOUT_HEIGHT) / 2))
    ui.box(rect, theme.GREEN, 8)
    ui.sunburst(rect.inset(3), faded(theme.GOLD, 0.32))
    ui.box(rect, theme.GOLD, 8, 2)
    inner = rect.inset(12, 0)
    used = ui.text(seconds(call.took), inner, theme.BOLD, theme.PAPER, 1) + 8
    ui.text(KNOT_DONE, inner._replace(width=inner.width - used), theme.HEADING, theme.GOLD, 0.5)


def paint_hint(ui: Painter, rect: Rect, knot: Board) -> None:
    ui.panel(rect)
    inner = rect.inset(13)
    ui.text(msg("Try this knot"), inner._replace(height=20), theme.SMALL_BOLD, theme.GREEN, 0.5)
    paint_knot(ui, inner._replace(y=inner.y + 24, height=inner.height - 24), knot, 44)


def times_height(width: float, calls: int) -> float:
    return max(_LEAST_TIMES, -(-calls // _times_across(width))) * _TIME_HEIGHT + 26


def paint_times(
    ui: Painter, rect: Rect, calls: Sequence[KnotCall], best: KnotCall | None, name: Text
) -> None:
    """Every call in order, down the columns, beside the best knot."""
    rows = max(-(-len(calls) // _times_across(rect.width)), _LEAST_TIMES)
    ui.panel(rect._replace(width=30 + _BEST_WIDTH + -(-len(calls) // rows) * _TIME_WIDTH))
    inner = rect.inset(15, 13)
    if best:
        paint_knot(ui, inner._replace(width=90), best.board, 30)
        words = Column(Rect(inner.x + 98, inner.centre[1] - 42, _BEST_WIDTH - 106, 0))
        ui.text(msg("Best knot"), words.take(24), theme.BOLD, theme.GREEN)
        for text in (name, dice(len(best.board)), seconds(best.took, 2)):
            ui.text(text, words.take(19), theme.SMALL)
    for at, call in enumerate(calls):
        across, down = divmod(at, rows)
        row = Rect(
            inner.x + _BEST_WIDTH + across * _TIME_WIDTH,
            inner.y + down * _TIME_HEIGHT,
            _TIME_WIDTH,
            _TIME_HEIGHT,
        )
        ui.text(str(at + 1), row._replace(width=20), theme.SMALL, theme.SOFT_INK, 1)
        widgets.emblem(ui, call.seat, row.x + 27, row.centre[1], 14)
        text, colour = (
            (seconds(call.took), theme.INK) if call.correct else (msg_in("a call", "false"), theme.RED)
        )
        style = theme.SMALL_BOLD if call is best else theme.SMALL
        ui.text(text, row._replace(x=row.x + 48, width=row.width - 48), style, colour)


def _times_across(width: float) -> int:
    return max(1, int((width - 30 - _BEST_WIDTH) // _TIME_WIDTH))
