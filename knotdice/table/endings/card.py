"""The card that takes the side panel's place when a game is over."""

from collections.abc import Callable
from functools import partial

from knotdice.core.messages import Text, figures, fitted_name, msg
from knotdice.stage.layout import Colour, faded
from knotdice.stage.space import Rect
from knotdice.table import panels
from knotdice.table.endings.ceremony import Ceremony
from knotdice.table.endings.ending import Mood, ScoreLine
from knotdice.ui import theme, widgets
from knotdice.ui.painter import Column, Painter

_GROUNDS: dict[Mood, Colour] = {Mood.WIN: theme.GREEN, Mood.LOSS: theme.SLATE, Mood.DRAW: theme.SOFT_INK}
_MOST_HEADLINE_LINES = 3


def paint_result(
    ui: Painter,
    ceremony: Ceremony,
    foot: panels.Foot | None = None,
    details: Callable[[Column], None] | None = None,
) -> None:
    """`details` take the place of all that is under the head, once the score has been counted."""
    ending, count = ceremony.ending, ceremony.count
    head = partial(_paint_head, ui, ceremony)
    with ui.announcing(not count), panels.sheet(ui, "result", head, None if count else foot) as column:
        lines = ceremony.tally.lines if ceremony.tally else ()
        if details and not count:
            details(column)
            return
        for line in lines[: count.lines] if count else lines:
            _paint_line(ui, column.take(23), line)
        if count:
            return
        column.y += 6 if lines else 0
        if rating := ending.rating():
            ui.paragraph(rating[0], column, theme.SUBHEAD, theme.GREEN, 0, 0.5)
            ui.paragraph(rating[1], column, theme.SMALL, theme.SOFT_INK, 8, 0.5)
        if ceremony.mood is Mood.LOSS:
            ui.text(msg("What went wrong"), column.take(24), theme.BOLD, theme.RED)
            ui.paragraph(ceremony.setback, column, gap=8)
        for record in ceremony.records:
            _paint_record(ui, column, record)
        if ending.has_scores and not ending.match.game.info.cooperative:
            if lines or ceremony.mood is Mood.LOSS:
                widgets.divider(ui, column)
            _paint_standings(ui, column, ceremony)
        if ceremony.mood is Mood.WIN and ceremony.setback:
            ui.paragraph(ceremony.setback, column, theme.SMALL, theme.SOFT_INK, 0)


def _paint_head(ui: Painter, ceremony: Ceremony, column: Column) -> None:
    """Gold on green for a win, with the count in a burst of light."""
    tally, won = ceremony.tally, ceremony.mood is Mood.WIN
    headline, width = ceremony.ending.headline(), column.width - 8
    style = theme.HEADING if ui.measure(headline, theme.HEADING) <= width else theme.SUBHEAD
    style, lines = ui.fitted(headline, style, width, _MOST_HEADLINE_LINES * style.line)
    caption = ui.lines(tally.caption, theme.SMALL_BOLD, width) if tally else ()
    height = len(lines) * style.line + (65 + 19 * max(1, len(caption)) if tally else 10)
    plate = column.take(height, 14).inset(-8, -5)
    ui.box(plate, _GROUNDS[ceremony.mood], 4)
    if won:
        ui.sunburst(plate, faded(theme.GOLD, 0.14 if ceremony.count else 0.32))
        ui.box(plate.inset(3), faded(theme.GOLD, 0.8), 3, 1)
    words = Column(plate.inset(10, 9))
    for line in lines:
        ui.text(line, words.take(style.line), style, theme.GOLD if won else theme.VELLUM, 0.5)
    if tally:
        total = ceremony.count.total if ceremony.count else tally.total
        ui.text(figures(total), words.take(54), theme.SCORE, theme.PAPER, 0.5)
    for line in caption:
        ui.text(line, words.take(19), theme.SMALL_BOLD, theme.VELLUM, 0.5)


def _paint_line(ui: Painter, row: Rect, line: ScoreLine) -> None:
    if line.points is None:
        used = 14.0
        ui.icon("tick", Rect(row.right - used, row.y + 4, used, used), theme.GREEN)
    else:
        points = f"{line.points:+}".replace("-", "−") if line.points else "0"
        used = ui.text(points, row, theme.BOLD, theme.RED if line.points < 0 else theme.GREEN, 1)
    ui.text(line.label, row._replace(width=row.width - used - 6))


def _paint_record(ui: Painter, column: Column, record: Text) -> None:
    height = len(ui.lines(record, theme.SMALL_BOLD, column.width - 42)) * theme.SMALL_BOLD.line
    ribbon = column.take(height + 12, 6)
    ui.box(ribbon, theme.GOLD)
    ui.box(ribbon, theme.DEEP_GOLD, thickness=1)
    ui.icon("star", Rect(ribbon.x + 7, ribbon.centre[1] - 11, 22, 22), theme.GREEN)
    ui.paragraph(record, Column(Rect(ribbon.x + 36, ribbon.y + 6, ribbon.width - 42, 0)), theme.SMALL_BOLD)


def _paint_standings(ui: Painter, column: Column, ceremony: Ceremony) -> None:
    ending, outcome = ceremony.ending, ceremony.ending.outcome
    seats = range(len(outcome.scores))
    for seat in sorted(seats, key=outcome.places.__getitem__):
        row, style = column.take(25), theme.BOLD if seat in outcome.winners else theme.BODY
        widgets.emblem(ui, seat, row.x + 2, row.centre[1], 17)
        name_needs = min(ui.measure(ending.name(seat), theme.SMALL), row.width * 0.45) + 33
        room = row._replace(x=row.x + name_needs, width=row.width - name_needs)
        used = ui.text(ending.standing(seat), room, style, align=1)
        ui.text(
            fitted_name(ending.name(seat)), row._replace(x=row.x + 27, width=row.width - used - 33), style
        )
    column.y += 4
