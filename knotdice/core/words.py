"""Small helpers for the words that are shown, and for players' own text."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from knotdice.core.messages import Message, Text, msg

_BREAKS = re.compile(r"[\t-\r\x1c-\x1f\x85\u2028\u2029]+")


class _Capitalised(Message):
    """A message that is given a capital as it is worded."""

    __slots__ = ()

    def __str__(self) -> str:
        words = str(dict(self.values)["text"])
        return words[:1].upper() + words[1:]


def capitalised(text: Text) -> Message:
    """For the start of a line. Errors begin in lower case, since they also follow a colon."""
    return _Capitalised("{text}", (("text", text),))


def as_sentence(problem: Text) -> Message:
    """An error's message, with a capital and a full stop."""
    # For translators: an error, shown as a sentence of its own.
    return capitalised(msg("{problem}.", problem=problem))


def with_semicolons(items: Sequence[Text]) -> Text:
    """A list of one or more things that may have commas of their own."""
    if len(items) == 1:
        return items[0]
    half = len(items) // 2  # By halves, so that a list from a huge file is not nested too deeply to word.
    # For translators: two things in a list.
    return msg("{first}; {second}", first=with_semicolons(items[:half]), second=with_semicolons(items[half:]))


def plain_name(name: str) -> str:
    """The same whatever its capitals, spacing or composition."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def are_one_name(first: str, second: str) -> bool:
    return plain_name(first) == plain_name(second)


def one_line(text: str) -> str:
    """A name or a title, less only its breaks and control codes. Every kind of space and joiner stays."""
    spaced = _BREAKS.sub(" ", text)
    line = "".join(each for each in spaced if unicodedata.category(each) not in ("Cc", "Cs")).strip(" ")
    return "" if line.isspace() else line


def quoted(text: object, limit: int = 40) -> str:
    """Foreign text, made short and safe for a one-line message."""
    shown = repr(text)
    return shown if len(shown) <= limit else shown[:limit] + "..."


def nearest(word: str, known: Iterable[str]) -> str:
    """The known word that this may be a slip for, if any."""
    from difflib import get_close_matches  # Only a mistake pays for this import.

    by_lower_case = {each.strip().lower(): each for each in known}
    matches = get_close_matches(word[:100].strip().lower(), by_lower_case, n=1, cutoff=0.7)
    return by_lower_case[matches[0]] if matches else ""


def with_suggestion(problem: Message, word: str, known: Iterable[str]) -> Message:
    """A problem with a mistyped word, and then the word that may have been meant."""
    near = nearest(word, known)
    return msg("{problem} (did you mean {near}?)", problem=problem, near=quoted(near)) if near else problem
