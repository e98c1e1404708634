"""What the screens say of a kind of puzzle, and of the titles and notes that the program itself wrote."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from knotdice.core.messages import Message, Text, msg

RULES_PAGE = "puzzles"


def daily_title(iso_date: str) -> Message:
    return msg("Puzzle of {date}", date=iso_date)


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
    titles: Sequence[Message] = ()  # All that its maker and the book give.
    notes: Mapping[int, Message] = {}  # In the book, by grade: on the first of a row, to teach what is new.

    def shown(self, saved: str) -> Text:
        """A title or a note from a file. Ours are put in the player's language, and any other stays."""
        ours = {each.english: each for each in (*self.titles, *self.notes.values())}
        if day := re.fullmatch(r"Puzzle of (\d{4}-\d\d-\d\d)", saved):
            return daily_title(day[1])
        if (sized := re.fullmatch(r"(.+), (\d+(?: × \d+)+)", saved)) and sized[1] in ours:
            # For translators: a puzzle's title, as in "Tower, 2 × 2 × 3".
            return msg("{shape}, {size}", shape=ours[sized[1]], size=sized[2])
        return ours.get(saved, saved)
