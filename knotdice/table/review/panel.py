"""The side panel of a review: its progress, and then the costliest moves and each player's totals."""

from collections.abc import Callable, Sequence
from functools import partial

from knotdice.core.messages import Text, msg, msg_n
from knotdice.stage.layout import faded
from knotdice.stage.space import Rect
from knotdice.table.review.game_review import CHOICE, LUCK, NO_MISTAKE, GameReview
from knotdice.table.review.graph import paint_rank
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Control
from knotdice.ui.painter import Column, Painter

_INDENT, _TOTAL = 28, 58


def paint_progress(ui: Painter, column: Column, review: GameReview) -> None:
    done, moves = len(review.findings), len(review.match.log)
    ui.text(
        msg("Weighing move {number} of {moves}…", number=min(done + 1, moves), moves=moves),
        column.take(24, 4),
        align=0.5,
    )
    widgets.progress(ui, column.take(12, 10), done / (moves + 1))
    ui.paragraph(msg("You can look through the game meanwhile."), column, theme.SMALL, theme.SOFT_INK, 0, 0.5)


def paint_costliest(
    ui: Painter,
    column: Column,
    review: GameReview,
    tell: Callable[[int], Text],
    position: int,
    seek: Callable[[int], None],
) -> None:
    if not review.costliest:
        ui.paragraph(NO_MISTAKE, column)
    for rank, index in enumerate(review.costliest, 1):
        width, mistake = column.width - _INDENT, review.mistakes[index]
        what = ui.lines(tell(index), theme.SMALL_BOLD, width, 5)
        cost = ui.lines(review.cost(mistake), theme.SMALL, width)
        rect = column.take((len(what) + len(cost)) * theme.SMALL.line + 6, 2)
        hovered, _ = ui.control(Control(f"mistake {rank}", rect, partial(seek, index), focusable=False))
        if hovered or index == position:
            ui.box(rect.inset(-3, 0), faded(theme.GOLD, 0.45 if index == position else 0.2), 6)
        paint_rank(ui, Rect(rect.x + 1, rect.y + 4, 18, 18), rank, index == position)
        words = Column(Rect(rect.x + _INDENT, rect.y + 3, width + 4, 0))
        for lines, style, ink in ((what, theme.SMALL_BOLD, theme.INK), (cost, theme.SMALL, theme.SOFT_INK)):
            for line in lines:
                ui.text(line, words.take(style.line), style, ink)


def paint_totals(ui: Painter, column: Column, review: GameReview) -> None:
    totals = [(LUCK, review.luck_of_seat)] if review.has_luck else []
    totals.append((CHOICE, review.choices_of_seat))

    def paint_row(row: Rect, indent: float, name: Text, texts: Sequence[Text], style: theme.Style) -> None:
        ink = theme.GREEN if style is theme.SMALL_BOLD else theme.INK
        left = row.right - len(texts) * _TOTAL
        ui.text(name, row._replace(x=row.x + indent, width=left - row.x - indent), style, ink)
        for at, text in enumerate(texts):
            ui.text(text, row._replace(x=left + at * _TOTAL, width=_TOTAL), style, ink, 1)

    paint_row(column.take(21), 0, review.totals_are_in, [heading for heading, _ in totals], theme.SMALL_BOLD)
    for seat, player in enumerate(review.match.players):
        row = column.take(21)
        widgets.emblem(ui, seat, row.x + 1, row.centre[1], 14)
        paint_row(row, 21, player.name, [total(seat) for _, total in totals], theme.SMALL)
    column.y += 4
    if points := sum(mistake.points for mistake in review.mistakes.values()):
        wasted = msg_n(
            "Choices also put {count} point out of reach.",
            "Choices also put {count} points out of reach.",
            points,
        )
        ui.paragraph(wasted, column, theme.SMALL, gap=4)
    ui.paragraph(review.match.ending, column, theme.SMALL, theme.SOFT_INK, 0)
