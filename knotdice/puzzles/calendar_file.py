"""What the puzzle book remembers besides each puzzle: the days that were begun, and the player's choices."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from typing import NamedTuple

from knotdice.core.document import (
    choice_field,
    field,
    list_field,
    number_field,
    read_document,
    write_document,
)
from knotdice.core.errors import UnreadableError
from knotdice.core.messages import Text, msg
from knotdice.core.words import quoted
from knotdice.puzzles.grades import PuzzleSize
from knotdice.store import files
from knotdice.store.keeper import Keeper
from knotdice.store.kept_file import KeptFile

VERSION = 1
_MOST_SECONDS = 10**9


class Day(NamedTuple):
    """A day whose puzzle has been begun, and how it was first solved."""

    file: str  # The name of its progress file, which holds the puzzle.
    solved: bool = False
    on_the_day: bool = False  # It counts towards a streak.
    seconds: int | None = None


@dataclass(frozen=True)
class CalendarState:
    """The days and the choices."""

    days: Mapping[date, Day]
    timed: bool = False
    size: PuzzleSize = PuzzleSize.USUAL

    def day_of(self, file: str) -> date | None:
        return next((day for day, entry in self.days.items() if entry.file == file), None)

    def streak(self, today: date) -> int:
        """The days in a row that were solved on the day. Today cannot break it until it is over."""
        runs = self._runs()
        return runs.get(today.toordinal()) or runs.get(today.toordinal() - 1, 0)

    @property
    def longest_streak(self) -> int:
        return max(self._runs().values(), default=0)

    def _runs(self) -> dict[int, int]:
        runs: dict[int, int] = {}
        for day in sorted(day.toordinal() for day, entry in self.days.items() if entry.on_the_day):
            runs[day] = runs.get(day - 1, 0) + 1
        return runs


def read_seconds(holder: Mapping[str, object]) -> int | None:
    return None if holder.get("seconds") is None else number_field(holder, "seconds", 0, _MOST_SECONDS)


def write_calendar(state: CalendarState) -> str:
    days = [{"day": day.isoformat(), **entry._asdict()} for day, entry in sorted(state.days.items())]
    return write_document("calendar", VERSION, {"timed": state.timed, "size": state.size, "days": days})


def read_calendar(text: str) -> CalendarState:
    document = read_document(text, "calendar", VERSION)
    return CalendarState(
        dict(map(_read_day, list_field(document, "days", dict))),
        field(document, "timed", bool),
        PuzzleSize(choice_field(document, "size", list(PuzzleSize))),
    )


def _read_day(entry: Mapping[str, object]) -> tuple[date, Day]:
    written, file = field(entry, "day", str), field(entry, "file", str)
    if not re.fullmatch(r"\w+-[0-9a-f]{16}\.json", file):
        raise UnreadableError(msg("{name} is not the name of a progress file", name=quoted(file)))
    try:
        day = date.fromisoformat(written)
    except ValueError:
        raise UnreadableError(
            msg("{value} is not a date such as 2027-01-31", value=quoted(written))
        ) from None
    return day, Day(file, field(entry, "solved", bool), field(entry, "on_the_day", bool), read_seconds(entry))


class CalendarFile:
    """The store of a `CalendarState`. Each running copy writes only what it has changed."""

    def __init__(self, path: Path, keeper: Keeper, report: Callable[[Text], None]) -> None:
        self.exists = files.exists(path)
        self._file, self._keeper, self._report = KeptFile(path, read_calendar, write_calendar), keeper, report
        self.state = CalendarState({})
        self.catch_up()

    def catch_up(self) -> None:
        """With any other copy of the program."""
        if self._file.is_behind:
            self.state = self._file.read() or self.state
            if self._file.problem:
                self._report(self._file.problem)

    def note(self, day: date, entry: Day) -> None:
        """A day keeps its first result."""

        def noted(state: CalendarState) -> CalendarState:
            is_settled = day in state.days and state.days[day].solved
            return state if is_settled else replace(state, days={**state.days, day: entry})

        self._change(noted)

    def set_timed(self, timed: bool) -> None:
        self._change(lambda state: replace(state, timed=timed))

    def set_size(self, size: PuzzleSize) -> None:
        self._change(lambda state: replace(state, size=size))

    def _change(self, change: Callable[[CalendarState], CalendarState]) -> None:
        before, self.state = self.state, change(self.state)
        if self.state != before:
            self._file.change(self._keeper, msg("the puzzle calendar"), lambda found: change(found or before))
