"""The side panel beside a puzzle, and the card that takes its place when it is solved."""

from collections.abc import Callable
from functools import partial

from knotdice.core.notation import from_rows
from knotdice.core.words import counted
from knotdice.puzzles.attempt import Attempt
from knotdice.puzzles.play import picture
from knotdice.puzzles.progress import Star
from knotdice.puzzles.puzzle import Kind
from knotdice.stage.layout import faded
from knotdice.stage.space import Rect
from knotdice.table import panels
from knotdice.table.panels import Heading
from knotdice.ui import sprites, theme, widgets
from knotdice.ui.painter import Column, Painter

_THE_DIE = (".╷..", "╭┼─┐", ".┤..")


def _moves(attempt: Attempt, count: int) -> str:
    return counted(count, "push", "pushes") if attempt.puzzle.kind is Kind.SHIFT else counted(count, "move")


def paint_status(ui: Painter, heading: Heading, attempt: Attempt, restart: Callable[[], None]) -> None:
    state, puzzle, par = attempt.state, attempt.puzzle, attempt.par
    with panels.side_panel(ui, heading) as column:
        if puzzle.loops is not None:
            plate = column.take(30, 6)
            ui.box(plate, theme.GOLD)
            goal = "Make it one single loop" if puzzle.loops == 1 else f"Make just {puzzle.loops} loops"
            ui.text(goal, plate, theme.BOLD, align=0.5)
            widgets.figure(ui, column, "Loops closed", state.loops)
        if puzzle.kind is Kind.FILL:
            widgets.figure(ui, column, "Gaps", state.gaps)
        clashes = state.solid.clashes if puzzle.kind is Kind.WRAP else picture.faults(state)
        widgets.figure(ui, column, "Loose ends" if puzzle.kind is not Kind.WRAP else "Clashes", len(clashes))
        colour = theme.RED if par is not None and state.moves > par else theme.INK
        widgets.figure(ui, column, "Pushes" if puzzle.kind is Kind.SHIFT else "Moves", state.moves, colour)
        widgets.figure(ui, column, "Par", "–" if par is None else par)
        if puzzle.kind is not Kind.SHIFT:
            ui.paragraph(
                "Going on with the same die is still one move.", column, theme.SMALL, theme.SOFT_INK, 0
            )
        column.y += 8
        can_restart = restart if state.moves or state.pins else None
        widgets.button(ui, "restart", "Restart", column.take(30), can_restart, "backspace", focusable=False)
        if puzzle.kind is Kind.WRAP:
            widgets.divider(ui, column)
            _paint_die(ui, column)


def _paint_die(ui: Painter, column: Column) -> None:
    side = 34
    space = column.take(len(_THE_DIE) * side)
    for (x, y), glyph in from_rows(_THE_DIE).items():
        ui.face(glyph, Rect(space.x + x * side, space.y + y * side, side, side))
    words = Rect(space.x + 2 * side + 8, space.y + 4, space.width - 2 * side - 8, 22)
    ui.text("One die, unfolded", words, theme.SMALL, theme.SOFT_INK)


def paint_result(ui: Painter, heading: Heading, attempt: Attempt, shown: int) -> None:
    """The stars come up one at a time, and `shown` have so far."""
    par = "There is no par" if attempt.par is None else f"Par: {_moves(attempt, attempt.par)}"
    lines = {
        Star.SOLVED: f"Solved in {_moves(attempt, attempt.state.moves)}",
        Star.UNAIDED: "With hints" if attempt.page.hinted else "With no hints",
        Star.PAR: par,
    }
    with panels.sheet(
        ui, "result", partial(_paint_head, ui, heading, min(shown, len(attempt.stars)))
    ) as column:
        for star, line in lines.items():
            row, is_earned = column.take(26), star in attempt.stars
            ui.icon("star", Rect(row.x, row.y + 3, 20, 20), faded(theme.DEEP_GOLD, 1 if is_earned else 0.2))
            ui.text(
                line,
                row._replace(x=row.x + 28, width=row.width - 28),
                theme.BODY,
                theme.INK if is_earned else theme.SOFT_INK,
            )
        if attempt.page.stars > attempt.stars:
            best = counted(len(attempt.page.stars), "star")
            ui.paragraph(f"The book keeps your {best}.", column, theme.SMALL, theme.SOFT_INK, 0)


def _paint_head(ui: Painter, heading: Heading, stars: int, column: Column) -> None:
    plate = column.take(112, 14).inset(-8, -5)
    ui.box(plate, theme.GREEN, 4)
    ui.picture("sunburst", plate, sprites.sunburst, faded(theme.GOLD, 0.32))
    ui.box(plate.inset(3), faded(theme.GOLD, 0.8), 3, 1)
    words = Column(plate.inset(10, 9))
    ui.text(heading.title, words.take(28, 3), theme.SUBHEAD, theme.GOLD, 0.5)
    row = words.take(50, 2)
    for at in range(len(Star)):
        rect = Rect(row.centre[0] + (at - 1.5) * 54 + 2, row.y, 50, 50)
        ui.icon("star", rect, theme.GOLD if at < stars else faded(theme.NIGHT, 0.45))
    ui.text(heading.subtitle, words.take(19), theme.SMALL_BOLD, theme.VELLUM, 0.5)
