"""The calendar: a month of daily puzzles, which fills with their knots, beside the streak."""

from calendar import Calendar
from collections.abc import Callable
from datetime import date, timedelta
from functools import partial

from knotdice.core.messages import Message, Text, in_a_row, msg, msg_in, msg_n
from knotdice.puzzles import book
from knotdice.puzzles.grades import GRADE_NAMES
from knotdice.puzzles.progress import PuzzleProgress
from knotdice.puzzles.progress_store import ProgressStore, file_name
from knotdice.puzzles.registry import KINDS
from knotdice.puzzles.screens.cards import GAP, CardSheet
from knotdice.puzzles.words import as_time
from knotdice.stage.layout import faded
from knotdice.stage.space import Rect
from knotdice.store import dates
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Control
from knotdice.ui.painter import Column, Painter, split

_WEEKDAYS = (
    msg_in("a day, in short", "Mon"),
    msg_in("a day, in short", "Tue"),
    msg_in("a day, in short", "Wed"),
    msg_in("a day, in short", "Thu"),
    msg_in("a day, in short", "Fri"),
    msg_in("a day, in short", "Sat"),
    msg_in("a day, in short", "Sun"),
)
_SIDE_WIDTH = 200


def control_of(day: date) -> str:
    return f"day {day.isoformat()}"


class CalendarPage:
    """One month of the calendar, as a page of the contents."""

    def __init__(
        self, store: ProgressStore, open_day: Callable[[date], None], label: Callable[[str, Message], Message]
    ) -> None:
        """`label` gives a control's words, which are others while its puzzle is being made."""
        self._store, self._open_day, self._label = store, open_day, label
        self.show(dates.now().date())

    def show(self, day: date) -> None:
        self._month = day.replace(day=1)
        self._weeks = Calendar().monthdayscalendar(day.year, day.month)
        days = (day.replace(day=number) for week in self._weeks for number in week if number)
        self._begun = {each: progress for each in days if (progress := self._store.on(each))}

    def paint(self, sheet: CardSheet, room: Rect) -> None:
        ui, today = sheet.ui, dates.now().date()
        column = Column(room._replace(width=room.width - _SIDE_WIDTH - 18))
        for name, place in zip(_WEEKDAYS, split(column.take(20, 2), *[1] * 7, gap=GAP), strict=True):
            ui.text(name, place, theme.SMALL_BOLD, theme.SOFT_INK, 0.5)
        height = (room.bottom - column.y) / len(self._weeks) - GAP
        for week in self._weeks:
            for number, place in zip(week, split(column.take(height, GAP), *[1] * 7, gap=GAP), strict=True):
                if number:
                    self._paint_day(sheet, self._month.replace(day=number), place, today)
        self._paint_side(ui, Column(room._replace(x=room.right - _SIDE_WIDTH, width=_SIDE_WIDTH)), today)

    def _paint_day(self, sheet: CardSheet, day: date, rect: Rect, today: date) -> None:
        ui, progress = sheet.ui, self._begun.get(day)
        head, foot = (
            Rect(rect.x + 6, rect.y + 2, 24, 19),
            Rect(rect.x + 5, rect.bottom - 20, rect.width - 10, 19),
        )
        if day > today and not progress:
            ui.box(rect, faded(theme.DEEP_GOLD, 0.15), thickness=1)
            ui.text(str(day.day), head, theme.SMALL, faded(theme.SOFT_INK, 0.6))
            return
        kind, grade = book.kind_and_grade_on(day)
        kind, grade = (progress.puzzle.kind, progress.puzzle.grade or grade) if progress else (kind, grade)
        name, title = dates.date_in_full(day), KINDS[kind].words.title
        control = Control(control_of(day), rect, partial(self._open_day, day), label=name)
        caption = in_a_row([name, title, GRADE_NAMES[grade], *self._result(day)])
        sheet.card(control, caption, bool(progress and progress.stars))
        if day == today:
            ui.box(rect, theme.DEEP_GOLD, thickness=3)
        if progress and progress.stars:
            self._paint_solved(sheet, day, progress, rect)
        else:
            words = self._label(control.id, msg_in("a puzzle", "begun") if progress else title)
            ui.text(words, foot, theme.SMALL, theme.RED if progress else theme.SOFT_INK, 1)
        ui.text(str(day.day), head, theme.SMALL_BOLD)

    def _paint_solved(self, sheet: CardSheet, day: date, progress: PuzzleProgress, rect: Rect) -> None:
        state = self._store.calendar.state
        entry, space = state.days[day], Rect(rect.x + 24, rect.y + 5, rect.width - 29, rect.height - 10)
        if state.timed and entry.seconds is not None:
            foot = Rect(rect.x + 5, rect.bottom - 20, rect.width - 10, 19)
            sheet.ui.text(as_time(entry.seconds), foot, theme.SMALL, theme.SOFT_INK, 1)
            space = space._replace(height=space.height - 15)
        sheet.picture(file_name(progress.puzzle), progress, space)
        if entry.on_the_day:
            sheet.ui.icon("diamond", Rect(rect.x + 6, rect.y + 23, 13, 13), theme.DEEP_GOLD)

    def _result(self, day: date) -> list[Text]:
        if not (entry := self._store.calendar.state.days.get(day)) or not entry.solved:
            return []
        return [msg("Solved on the day") if entry.on_the_day else msg("Solved later")]

    def _paint_side(self, ui: Painter, column: Column, today: date) -> None:
        file, month = self._store.calendar, self._month
        ui.text(dates.month_and_year(month), column.take(32, 2), theme.SUBHEAD, theme.GREEN, 0.5)
        earlier, later = split(column.take(30, 6), 1, 1, gap=GAP)
        widgets.button(ui, "earlier", msg("Earlier"), earlier, partial(self.show, month - timedelta(1)))
        following = (month + timedelta(31)).replace(day=1)
        widgets.button(
            ui, "later", msg("Later"), later, partial(self.show, following) if following <= today else None
        )
        widgets.divider(ui, column)
        streak = file.state.streak(today)
        ui.text(str(streak), column.take(54), theme.SCORE, theme.GREEN, 0.5)
        ui.text(msg_n("day in a row", "days in a row", streak), column.take(22, 8), theme.BOLD, align=0.5)
        widgets.figure(ui, column, msg("Longest streak"), file.state.longest_streak)
        widgets.figure(ui, column, msg("Days solved"), sum(day.solved for day in file.state.days.values()))
        widgets.divider(ui, column)
        timed = file.state.timed
        widgets.switch(
            ui, "timed", msg("Show my times"), column.take(30), timed, partial(file.set_timed, not timed)
        )
