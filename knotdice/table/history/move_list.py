"""The list of moves in the side panel. Pointing at one shows the table as it left it."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from knotdice.core.messages import Message, Text, msg, msg_in
from knotdice.engine.match import Match
from knotdice.engine.moves import Draw, Roll
from knotdice.stage.layout import Layout, Shot, faded
from knotdice.stage.space import Point, Rect
from knotdice.table.history.marks import latest_marked, mark_move
from knotdice.table.history.narrator import Narrator
from knotdice.table.history.shown import ShownMatch
from knotdice.table.panels import PANEL_INSIDE, Foot, Prompt, sheet
from knotdice.table.picture import Picture
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Action, Control
from knotdice.ui.painter import Column, Painter

_ROW_ID = "move "
_INDENT, _ROW_GAP, _HEAD = 21, 3, 30
_MOST_LINES, _LINES_WHEN_SMALL, _SMALL_WINDOW = 5, 2, 640
_WORDS_WIDTH = PANEL_INSIDE - _INDENT
_SAMPLE = 60  # The latest moves, whose sentences set the height of the whole list's rows.
_RULE = faded(theme.DEEP_GOLD, 0.5)
_FULL_ROW = 2 * theme.SMALL.line + _ROW_GAP


class MoveList:
    """The list of moves, and the look back at the one that is pointed at."""

    def __init__(self, table: ShownMatch, narrator: type[Narrator[Any]], cut: Callable[[], None]) -> None:
        """`cut` lays the table afresh, with no motion."""
        self.is_open = False  # It has the whole panel.
        self.pointed: int | None = None
        self._table, self._narrator, self._cut = table, narrator, cut
        self._until_pointed = table.match  # Kept, since a race asks for it many times in each frame.

    @property
    def narrator(self) -> Narrator[Any]:
        return self._narrator(self._table.match)

    @property
    def match_in_view(self) -> Match[Any]:
        """As far as the move that is pointed at."""
        return self._table.match if self.pointed is None else self._until_pointed

    def sentence(self, index: int) -> Text:
        return self.narrator.sentence(index, self._table.moves_shown)

    def hover(self, control_id: str) -> None:
        self.point(int(control_id.removeprefix(_ROW_ID)) if control_id.startswith(_ROW_ID) else None)

    def point(self, index: int | None) -> None:
        """The table cuts there and back, since dice that moved would seem to be played."""
        table = self._table
        if index != self.pointed and not table.awaits_stage:
            self.pointed = index
            if index is not None:
                self._until_pointed = table.match.until(index + 1)
            self._cut()

    def on_key(self, action: Action) -> None:
        if action.id not in ("look back", "look on"):
            self.point(None)

    def actions(self) -> list[Action]:
        if not self._table.moves_shown:
            return []
        return [
            Action(
                "look back", ("z",), msg("Look back a move"), partial(self._step, -1), False, repeats=True
            ),
            Action(
                "look on", ("shift+z",), msg("Look on a move"), partial(self._step, 1), False, repeats=True
            ),
            Action("list moves", ("shift+m",), msg("List every move"), self._toggle, False),
        ]

    def prompt(self) -> Prompt | None:
        if self.pointed is None:
            return None
        seat = self._table.match.log[self.pointed].seat
        return Prompt(
            msg_in("a move that was made", "Earlier"), self.sentence(self.pointed), seat, theme.GREEN
        )

    def mark_latest(self, layout: Layout, picture: Picture[Any]) -> None:
        """A finished knot is left unmarked, but an arrow beside it still says which push ended the game."""
        table = self._table
        for index in () if table.awaits_stage else latest_marked(self.narrator, table.moves_shown):
            description = self.narrator.description(index)
            if table.match.outcome:
                description = description._replace(die=None, path=())
            mark_move(layout, picture, description, table.match.log[index].seat)

    def earlier(self, picture: Picture[Any], now: Shot) -> Layout | None:
        """The table just after the move that is pointed at. The camera stays if the move is in view."""
        if self.pointed is None:
            return None
        then = picture.of(self.match_in_view)
        layout = then.layout(then.match.state)
        first = len(layout.marks)
        self._mark(layout, then, self.pointed)
        if all(_is_within(mark.at, now) for mark in layout.marks[first:]):
            layout.shot = now
        return layout

    def foot(self, ui: Painter) -> Foot | None:
        """The last few moves, the newest first."""
        rows = [(index, lines, len(lines) * theme.SMALL.line + _ROW_GAP) for index, lines in self._latest(ui)]

        def paint(column: Column) -> None:
            self._paint_head(ui, column)
            for index, lines, height in rows:
                self._paint_row(ui, column.take(height), index, lines, index == rows[0][0])

        return Foot(_HEAD + sum(height for *_, height in rows), paint) if rows else None

    def _paint_head(self, ui: Painter, column: Column) -> None:
        row = column.take(_HEAD - 2, 2)._replace(height=22)
        row = row._replace(y=row.y + 5)
        with ui.read_as("", row):  # The moves under it were told as they were made.
            used = ui.text(msg("Moves"), row, theme.SMALL_BOLD, theme.GREEN)
        width = max(52, ui.measure(self._toggle_label, theme.SMALL_BOLD) + 12)
        button = row._replace(x=row.right - width, width=width)
        ui.box(Rect(row.x + used + 6, row.centre[1], button.x - row.x - used - 12, 1), _RULE, 0)
        hovered, _ = ui.control(
            Control("all moves", button, self._toggle, focusable=False, label=self._toggle_label)
        )
        ui.box(button, faded(theme.GOLD, 0.6 if hovered else 0.25), 6)
        ui.text(self._toggle_label, button, theme.SMALL_BOLD, align=0.5)

    def paint_sheet(self, ui: Painter) -> None:
        """Every move, in place of the side panel."""
        newest_first = range(self._table.moves_shown - 1, -1, -1)
        lengths = (len(self._lines(ui, index)) for index in newest_first[:_SAMPLE])
        # Rows are all of one height. Three lines go into two lines' room when they are made smaller.
        height = _FULL_ROW + theme.SMALL.line * (max(lengths, default=0) > 3)
        with sheet(ui, "moves", partial(self._paint_head, ui)) as column:
            for index, rect in widgets.rows_in_sight(ui, column, newest_first, height):
                style, lines = ui.fitted(self.sentence(index), theme.SMALL, _WORDS_WIDTH, height)
                self._paint_row(ui, rect, index, lines, index == newest_first[0], style)

    @property
    def _toggle_label(self) -> Message:
        return msg_in("a list", "Close") if self.is_open else msg_in("moves", "All")

    def _toggle(self) -> None:
        self.is_open = not self.is_open

    def _step(self, by: int) -> None:
        shown = self._table.moves_shown
        index = max(0, (shown if self.pointed is None else self.pointed) + by)
        self.point(index if index < shown else None)

    def _mark(self, layout: Layout, picture: Picture[Any], index: int) -> None:
        mark_move(layout, picture, self.narrator.description(index), self._table.match.log[index].seat)

    def _lines(self, ui: Painter, index: int) -> list[str]:
        return ui.lines(self.sentence(index), theme.SMALL, _WORDS_WIDTH)

    def _worth_listing(self) -> Iterator[int]:
        """The newest first, without the rolls that are on show or that a later move has used.

        A roll that was chosen is a move like any other, once its turn has gone on. So is any in a race.
        """
        log, is_race, is_latest = self._table.match.log, self._table.match.game.info.timed, True
        for index in range(self._table.moves_shown - 1, -1, -1):
            move = log[index].move
            is_latest = is_latest and move.is_roll
            if is_race or not (is_latest or isinstance(move, Draw | Roll)):
                yield index

    def _latest(self, ui: Painter) -> list[tuple[int, list[str]]]:
        room = _MOST_LINES if ui.height >= _SMALL_WINDOW else _LINES_WHEN_SMALL
        rows: list[tuple[int, list[str]]] = []
        for index in self._worth_listing():
            lines = self._lines(ui, index)
            if rows and len(lines) > room:
                break
            rows.append((index, lines))
            room -= len(lines)
        return rows

    def _paint_row(
        self,
        ui: Painter,
        rect: Rect,
        index: int,
        lines: list[str],
        is_first: bool,
        style: theme.Style = theme.SMALL,
    ) -> None:
        ui.control(Control(f"{_ROW_ID}{index}", rect, focusable=False))
        if index == self.pointed:
            ui.box(rect.inset(-3, 0), faded(theme.GOLD, 0.45), 5)
        words = Column(Rect(rect.x + _INDENT, rect.y + 1, rect.width - _INDENT + 4, 0))
        widgets.emblem(ui, self._table.match.log[index].seat, rect.x + 1, words.y + theme.SMALL.line / 2, 14)
        ink = theme.INK if is_first else theme.SOFT_INK
        for line in lines:
            ui.text(line, words.take(style.line), style, ink)


def _is_within(at: Point, shot: Shot) -> bool:
    axes = zip(*shot.subject, strict=True)
    return all(min(axis) - 1 <= each <= max(axis) + 1 for each, axis in zip(at, axes, strict=True))
