"""What the screens say of a kind of puzzle, and of the titles and notes that the program itself wrote."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from knotdice.core.messages import Message, Text, msg
from knotdice.store.dates import date_in_full

RULES_PAGE = "puzzles"
CALENDAR = msg("Calendar")


def daily_title(day: date) -> str:
    """As it is saved. It is shown as the date alone."""
    return f"Puzzle of {day.isoformat()}"


def day_in(title: str) -> date | None:
    if written := re.fullmatch(r"Puzzle of (\d{4}-\d\d-\d\d)", title):
        with suppress(ValueError):
            return date.fromisoformat(written[1])
    return None


def as_time(seconds: float) -> str:
    """As in 4:07, or 1:04:07."""
    hours, minutes = divmod(int(seconds) // 60, 60)
    return f"{f'{hours}:{minutes:02}' if hours else minutes}:{int(seconds) % 60:02}"


def as_saved(title: Message, size: Sequence[int] = ()) -> str:
    """A title or a note of ours as a file has it, which is in English whatever the language."""
    english = title.english.format_map(dict(title.values))
    return f"{english}, {' × '.join(map(str, size))}" if size else english


class KindWords(NamedTuple):
    """The words that belong to one kind of puzzle."""

    title: Message  # Its name as a heading.
    name: Message  # Its name in a sentence.
    aim: Message  # A few words.
    how: Message  # Above the table, where a puzzle has no note of its own.
    needs: Mapping[int, Message] = {}  # What each grade asks of the player.
    titles: Sequence[Message] = ()  # All that its maker and the book give.
    notes: Mapping[int, Message] = {}  # In the book, by grade: on the first of a row, to teach what is new.
    reworded: Mapping[str, int] = {}  # Notes that files saved from an earlier book have, with their grades.

    def shown(self, saved: str) -> Text:
        """A title or a note from a file. Ours are put in the player's language, and any other stays."""
        if saved in self.reworded:
            return self.notes[self.reworded[saved]]
        ours = {each.english: each for each in (*self.titles, *self.notes.values())}
        if day := day_in(saved):
            return date_in_full(day)
        if (sized := re.fullmatch(r"(.+), (\d+(?: × \d+)+)", saved)) and sized[1] in ours:
            # For translators: a puzzle's title, as in "Tower, 2 × 2 × 3".
            return msg("{shape}, {size}", shape=ours[sized[1]], size=sized[2])
        return ours.get(saved, saved)
