"""The card that takes the side panel's place when a puzzle is solved."""

from collections.abc import Callable
from functools import partial

from knotdice.core.messages import Message, msg, msg_n
from knotdice.puzzles.attempt import PuzzleAttempt
from knotdice.puzzles.progress import Star, stars_on_offer
from knotdice.puzzles.words import as_time
from knotdice.stage.layout import faded
from knotdice.stage.space import Rect
from knotdice.table import panels
from knotdice.table.panels import Heading
from knotdice.ui import theme, widgets
from knotdice.ui.painter import Column, Painter


def paint_result(
    ui: Painter, heading: Heading, attempt: PuzzleAttempt, count_of_moves: Callable[[int], Message]
) -> None:
    stars, par = attempt.stars, attempt.par
    solved = msg("Solved in {moves}", moves=count_of_moves(attempt.state.moves))
    lines = {
        Star.SOLVED: solved if attempt.puzzle.has_par else msg("Solved"),
        Star.UNAIDED: msg("With no hints") if Star.UNAIDED in stars else msg("With hints"),
        Star.PAR: msg("There is no par") if par is None else msg("Par: {moves}", moves=count_of_moves(par)),
    }
    lines = {star: lines[star] for star in stars_on_offer(attempt.puzzle)}
    head = partial(_paint_head, ui, heading, min(attempt.stars_shown, len(stars)), len(lines))
    with ui.announcing(), panels.sheet(ui, "result", head) as column:
        for star, line in lines.items():
            row, is_earned = column.take(26), star in stars
            ui.icon("star", Rect(row.x, row.y + 3, 20, 20), faded(theme.DEEP_GOLD, 1 if is_earned else 0.2))
            words = row._replace(x=row.x + 28, width=row.width - 28)
            ui.text(line, words, theme.BODY, theme.INK if is_earned else theme.SOFT_INK)
        if attempt.shows_time and attempt.seconds is not None:
            widgets.figure(ui, column, msg("Time"), as_time(attempt.seconds))
        if (best := attempt.progress.stars) > stars:
            kept = msg_n("The book keeps your {count} star.", "The book keeps your {count} stars.", len(best))
            ui.paragraph(kept, column, theme.SMALL, theme.SOFT_INK, 0)


def _paint_head(ui: Painter, heading: Heading, stars: int, places: int, column: Column) -> None:
    plate = column.take(112, 14).inset(-8, -5)
    ui.box(plate, theme.GREEN, 4)
    ui.sunburst(plate, faded(theme.GOLD, 0.32))
    ui.box(plate.inset(3), faded(theme.GOLD, 0.8), 3, 1)
    words = Column(plate.inset(10, 9))
    ui.text(heading.title, words.take(28, 3), theme.SUBHEAD, theme.GOLD, 0.5)
    row = words.take(50, 2)
    for at in range(places):
        rect = Rect(row.centre[0] + (at - places / 2) * 54 + 2, row.y, 50, 50)
        ui.icon("star", rect, theme.GOLD if at < stars else faded(theme.NIGHT, 0.45))
    ui.text(heading.subtitle, words.take(19), theme.SMALL_BOLD, theme.VELLUM, 0.5)
