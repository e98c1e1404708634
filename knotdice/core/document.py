"""Versioned JSON documents, read with a message for everything that can be wrong in one."""

import json
import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import TypeVar, cast

from knotdice.core.errors import UnreadableError
from knotdice.core.lenient_json import parse_json
from knotdice.core.messages import Message, Text, msg, msg_in, one_of
from knotdice.core.words import nearest, quoted, with_suggestion

T = TypeVar("T")
_TYPES = {
    int: msg("a whole number"),
    str: msg_in("a type in JSON", "text"),
    list: msg_in("a type in JSON", "a list"),
    dict: msg_in("a type in JSON", "an object"),
    bool: msg("true or false"),
}
_FILE_KINDS = {
    "record": msg_in("a kind of file", "record"),
    "trial": msg_in("a kind of file", "trial"),
    "build": msg_in("a kind of file", "build"),
    "puzzle": msg_in("a kind of file", "puzzle"),
    "calendar": msg_in("a kind of file", "puzzle calendar"),
    "progress": msg_in("a kind of file", "progress"),
    "review": msg_in("a kind of file", "review"),
    "players": msg_in("a kind of file", "players"),
    "settings": msg_in("a kind of file", "settings"),
}
_WHOLE_NUMBER = re.compile(r"\s*[-+]?[0-9]{1,30}\s*")
_EXACT_FLOATS = 2**53


def write_document(kind: str, version: int, fields: Mapping[str, object]) -> str:
    """JSON with one line to each entry of a list of objects, so that it reads and compares well."""

    def encode(value: object) -> str:
        if isinstance(value, list) and value and isinstance(value[0], dict):
            return "[\n" + ",\n".join(f"    {encode(item)}" for item in value) + "\n  ]"
        return json.dumps(value, ensure_ascii=False)

    whole = {"format": f"knotdice-{kind}", "version": version, **fields}
    return "{\n" + ",\n".join(f"  {encode(name)}: {encode(value)}" for name, value in whole.items()) + "\n}\n"


def read_document(text: str, kind: str, newest_version: int) -> dict[str, object]:
    if not text.strip():
        raise UnreadableError(msg("it is empty"))
    document = parse_json(text)
    named = document.get("format") if isinstance(document, dict) else None
    if not isinstance(document, dict) or not isinstance(named, str) or as_word(named) != f"knotdice-{kind}":
        raise UnreadableError(msg("it is not a Knot Dice {kind}", kind=_FILE_KINDS.get(kind, kind)))
    version = field(document, "version", int)
    if version > newest_version:
        raise UnreadableError(
            msg(
                "it is in format {version}, from a newer Knot Dice; upgrade to open it",
                version=quoted(version),
            )
        )
    if version < 1:
        raise UnreadableError(msg("there is no format {version}", version=quoted(version)))
    return document


def field(holder: Mapping[str, object], name: str, kind: type[T], default: T | None = None) -> T:
    if name in holder:
        return _checked(holder[name], kind, name)
    if default is None:
        if near := nearest(name, holder):
            raise UnreadableError(
                msg('"{field}" is missing (is {near} meant for it?)', field=name, near=quoted(near))
            )
        raise UnreadableError(msg('"{field}" is missing', field=name))
    return default


def number_field(holder: Mapping[str, object], name: str, low: int, high: int) -> int:
    if not low <= (number := field(holder, name, int)) <= high:
        raise UnreadableError(
            msg(
                '"{field}" must be from {low} to {high}, not {value}',
                field=name,
                low=low,
                high=high,
                value=quoted(number),
            )
        )
    return number


def as_word(written: str) -> str:
    """A keyword, however it was capitalised or padded, and even in full-width letters."""
    return unicodedata.normalize("NFKC", written).strip().lower()


def choice_field(holder: Mapping[str, object], name: str, choices: Sequence[str]) -> str:
    written = field(holder, name, str)
    if (word := as_word(written)) not in choices:
        problem = _must_be(name, one_of(dict.fromkeys(choices)), written)
        raise UnreadableError(with_suggestion(problem, word, choices))
    return word


def list_field(holder: Mapping[str, object], name: str, kind: type[T], optional: bool = False) -> list[T]:
    items = field(holder, name, list, [] if optional else None)
    return [_checked(item, kind, name, in_list=True) for item in items]


def _checked(value: object, kind: type[T], name: str, in_list: bool = False) -> T:
    if type(value) is kind:
        return value
    if (meant := _plainly_meant(value, kind)) is not None:
        return cast(T, meant)
    if not isinstance(value, kind) or (isinstance(value, bool) and kind is not bool):
        raise UnreadableError(_must_be(name, _TYPES[kind], value, in_list))
    return value


def _must_be(name: str, wanted: Text, value: object, in_list: bool = False) -> Message:
    if in_list:
        return msg(
            'each of "{field}" must be {wanted}, not {value}', field=name, wanted=wanted, value=quoted(value)
        )
    return msg('"{field}" must be {wanted}, not {value}', field=name, wanted=wanted, value=quoted(value))


def _plainly_meant(value: object, kind: type[object]) -> object:
    """Such as 3.0 or "3" for 3. None where there is any doubt."""
    if kind is int and isinstance(value, float):
        return int(value) if value.is_integer() and abs(value) < _EXACT_FLOATS else None
    if kind is int and isinstance(value, str):
        return int(value.strip()) if _WHOLE_NUMBER.fullmatch(value) else None
    if kind is bool and isinstance(value, str):
        return {"true": True, "false": False}.get(as_word(value))
    return None
