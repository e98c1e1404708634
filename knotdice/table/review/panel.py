"""The side panel of a review: its progress, and then the moves of note."""

from collections.abc import Callable
from functools import partial

from knotdice.core.messages import Text, msg, msg_n, one_of
from knotdice.stage.layout import faded
from knotdice.stage.space import Rect
from knotdice.table.panels import PANEL_INSIDE, Foot
from knotdice.table.review.game_review import NO_MISTAKE, GameReview
from knotdice.table.review.graph import paint_rank, paint_star
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Control
from knotdice.ui.painter import Column, Painter

_INDENT = 28


def paint_progress(ui: Painter, column: Column, review: GameReview) -> None:
    done, moves = len(review.findings), len(review.match.log)
    ui.text(
        msg("Weighing move {number} of {moves}…", number=min(done + 1, moves), moves=moves),
        column.take(24, 4),
        align=0.5,
    )
    widgets.progress(ui, column.take(12, 10), done / (moves + 1))
    ui.paragraph(msg("You can look through the game meanwhile."), column, theme.SMALL, theme.SOFT_INK, 0, 0.5)


def paint_moves(
    ui: Painter,
    column: Column,
    review: GameReview,
    tell: Callable[[int], Text],
    position: int,
    seek: Callable[[int], None],
) -> None:
    """The costliest, and then each player's best."""

    def paint_entry(control_id: str, index: int, note: Text) -> Rect:
        """Gives the place for its mark."""
        width = column.width - _INDENT
        what = ui.lines(tell(index), theme.SMALL_BOLD, width, 5)
        more = ui.lines(note, theme.SMALL, width) if note else []
        rect = column.take((len(what) + len(more)) * theme.SMALL.line + 6, 1)
        hovered, _ = ui.control(Control(control_id, rect, partial(seek, index), focusable=False))
        if hovered or index == position:
            ui.box(rect.inset(-3, 0), faded(theme.GOLD, 0.45 if index == position else 0.2), 6)
        words = Column(Rect(rect.x + _INDENT, rect.y + 3, width + 4, 0))
        for lines, style, ink in ((what, theme.SMALL_BOLD, theme.INK), (more, theme.SMALL, theme.SOFT_INK)):
            for line in lines:
                ui.text(line, words.take(style.line), style, ink)
        return Rect(rect.x + 1, rect.y + 4, 18, 18)

    if not review.costliest:
        ui.paragraph(NO_MISTAKE, column)
    for rank, index in enumerate(review.costliest, 1):
        mark = paint_entry(f"mistake {rank}", index, review.cost(review.mistakes[index]))
        paint_rank(ui, mark, rank, index == position)
    widgets.divider(ui, column)
    players, best = review.match.players, review.best_moves
    ui.text(msg_n("Best move", "Best moves", len(players)), column.take(20), theme.SMALL_BOLD, theme.GREEN)
    for seat, index in best.items():
        paint_star(ui, paint_entry(f"best {seat}", index, ""), index == position)
    if others := [player.name for seat, player in enumerate(players) if seat not in best]:
        nothing = msg("No move by {names} stood out.", names=one_of(others))
        ui.paragraph(nothing, column, theme.SMALL, theme.SOFT_INK, 0)


def notes(ui: Painter, *paragraphs: Text) -> Foot:
    """For the foot of a game's own panel, while a better move is looked for."""
    texts = [text for text in paragraphs if text]

    def paint(column: Column) -> None:
        widgets.divider(ui, column)
        for text, ink in zip(texts, (theme.INK, theme.GREEN), strict=False):
            ui.paragraph(text, column, theme.SMALL, ink, 0)

    lines = sum(len(ui.lines(text, theme.SMALL, PANEL_INSIDE)) for text in texts)
    return Foot(15 + lines * theme.SMALL.line, paint)
