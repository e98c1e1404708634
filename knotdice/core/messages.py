"""What the program says: whole messages with named values, worded in the player's language as they are shown.

`docs/internals/messages.md` has the rules for writing one.
"""

import gettext
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from string import Formatter
from typing import TypeAlias

DOMAIN = "knotdice"
_PRONOUNS = {"i": "my", "you": "your", "we": "our", "they": "their"}  # With their possessives.
ENGLISH = "en"
_catalogue = gettext.NullTranslations()
_in_use = (Path(), ENGLISH)


def use_catalogue(folder: Path, language: str) -> None:
    """Word messages from now on in that language, as far as the folder has it."""
    global _catalogue, _in_use
    _catalogue = gettext.translation(DOMAIN, folder, [language], fallback=True)
    _in_use = (folder, language)


def catalogue_in_use() -> tuple[Path, str]:
    """What `use_catalogue` was last given."""
    return _in_use


class _Filler(Formatter):
    """What puts values into a template, with the language's own marks in its numbers."""

    def format_field(self, value: object, format_spec: str) -> str:
        words = format(value, format_spec)
        return _with_own_marks(words) if isinstance(value, int | float) else words


def _with_own_marks(number: str) -> str:
    if "," not in number and "." not in number:
        return number
    # For translators: change only the two marks.
    sample = str(msg_in("a number, with the marks of its thousands and its tenths", "1,234.5"))
    return number.translate({ord(","): sample[1], ord("."): sample[-2]})


@dataclass(frozen=True, slots=True)
class Message:
    """Something to be said. It can be compared, hashed and sent to another process, and `str` words it."""

    english: str  # It is also the message's id in a catalogue.
    values: tuple[tuple[str, object], ...] = ()
    plural: str = ""  # The English for any `count` but one.
    context: str = ""

    def __str__(self) -> str:
        if not self.values and "{" not in (words := self._template(None)):
            return words
        values = dict(self.values)
        template = self._template(values.get("count"))
        if not values or _in_use[1] == ENGLISH:
            return template.format_map(values)
        return _Filler().vformat(template, (), values)

    def _template(self, count: object) -> str:
        if self.plural:
            assert isinstance(count, int | float)
            # gettext counts in whole numbers. One and a half reads as nought does, in French as in English.
            whole = abs(int(count))
            return _catalogue.ngettext(self.english, self.plural, 0 if count % 1 and whole == 1 else whole)
        return (
            _catalogue.pgettext(self.context, self.english)
            if self.context
            else _catalogue.gettext(self.english)
        )


@dataclass(frozen=True, slots=True)
class _InEnglishAs(Message):
    """A message whose English alone has another form."""

    variant: str = ""

    def _template(self, count: object) -> str:
        template = Message._template(self, count)
        return self.variant if template == self.english else template


class _Figures(Message):
    """A number, as English writes it."""

    __slots__ = ()

    def __str__(self) -> str:
        return _with_own_marks(self.english)


class _Name(Message):
    """A player's name, as it is."""

    __slots__ = ()

    def __str__(self) -> str:
        return self.english


# A plain string is never the program's own words: it is a player's text, a number, a key or a file's name.
Text: TypeAlias = Message | str


def msg(english: str, /, **values: object) -> Message:
    return Message(english, tuple(values.items()))


def msg_n(one: str, many: str, count: float, /, **values: object) -> Message:
    """A message that depends on a number, which it has as `{count}`."""
    return Message(one, (("count", count), *values.items()), plural=many)


def msg_in(context: str, english: str, /, **values: object) -> Message:
    """A message whose English has other meanings elsewhere, as "Turn" has."""
    return Message(english, tuple(values.items()), context=context)


def msg_of(name: str, english: str, for_a_pronoun: str, /, **values: object) -> Message:
    """A message about a player, who is its `{name}`. In English they may well call themself "You".

    The form for that is not translated. It may have `{whose}`, as in "your".
    """
    values["name"] = name
    if whose := _PRONOUNS.get(name.casefold()):
        return _InEnglishAs(english, (*values.items(), ("whose", whose)), variant=for_a_pronoun)
    return msg(english, **values)


def figures(number: float, spec: str = "g") -> Message:
    """A number, with a true minus sign, and the language's marks for its thousands and its fraction."""
    return _Figures(format(number, spec).replace("-", "−"))


def fitted_name(name: Text) -> Message:
    """A name for a tight place, where it is to be made smaller before it is cut."""
    return _Name(str(name))


def sentences(*parts: Text | None) -> Text:
    """Whole sentences, one after another. Empty ones are left out."""
    first, *rest = [part for part in parts if part] or [""]
    if not rest:
        return first
    # For translators: two whole sentences in a row.
    return msg("{first} {second}", first=first, second=sentences(*rest))


def all_of(items: Iterable[object]) -> Text:
    """A list, as in "Aoife, Bran and Cara"."""
    *most, last = items
    if most and isinstance(last, str) and re.match(r"h?[ií](?![aeou])", last, re.IGNORECASE):
        return msg_in("before the sound of i", "{most} and {last}", most=in_a_row(most), last=last)
    return msg("{most} and {last}", most=in_a_row(most), last=last) if most else _as_text(last)


def one_of(items: Iterable[object]) -> Text:
    """A choice, as in "2, 3 or 4"."""
    *most, last = items
    return msg("{most} or {last}", most=in_a_row(most), last=last) if most else _as_text(last)


def in_a_row(items: Iterable[object]) -> Text:
    """A list with only commas."""
    row = list(items)
    if len(row) < 2:
        return _as_text(row[0]) if row else ""
    half = len(row) // 2  # By halves, so that a long list does not nest deep.
    # For translators: two parts of a list.
    return msg("{most}, {last}", most=in_a_row(row[:half]), last=in_a_row(row[half:]))


def _as_text(item: object) -> Text:
    return item if isinstance(item, Message) else str(item)
