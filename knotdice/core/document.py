"""Versioned JSON documents, read with a message for everything that can be wrong in one."""

import json
import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import TypeVar, cast

from knotdice.core.errors import UnreadableError
from knotdice.core.words import did_you_mean, listed, nearest, quoted

T = TypeVar("T")
_KINDS = {int: "a whole number", str: "text", list: "a list", dict: "an object", bool: "true or false"}
# What people add to JSON by hand, or paste with it. Texts are matched too, so that nothing in one is touched.
_EXTRAS = re.compile(
    r"""(?P<text>"(?:[^"\\\r\n]++|\\.)*+"?)
    | (?://|\#|```|~~~)[^\r\n]*+ | /\*.*?(?:\*/|\Z) | [\u00a0\u2000-\u200b\u3000\ufeff]""",
    re.VERBOSE | re.DOTALL,
)
_LAST_COMMA = re.compile(r"""(?P<text>"(?:[^"\\\r\n]++|\\.)*+"?)|,(?=\s*+[\]}])""")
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


def _blanked(extras: re.Pattern[str], text: str) -> str:
    """Lines and columns stay as they were, for the sake of messages."""
    return extras.sub(lambda found: found["text"] or re.sub(r"[^\r\n]", " ", found[0]), text)


def is_document(text: str) -> bool:
    """Whether this is meant as JSON, sound or not."""
    return text.lstrip().startswith("{") or (
        '"format"' in text and _blanked(_EXTRAS, text).lstrip().startswith("{")
    )


def has_comments(text: str) -> bool:
    return any(found[0].startswith(("//", "#", "/*")) for found in _EXTRAS.finditer(text))


def _parsed(text: str) -> object:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError:
        return json.loads(_blanked(_LAST_COMMA, _blanked(_EXTRAS, text)), object_pairs_hook=_without_repeats)


def read_document(text: str, kind: str, newest_version: int) -> dict[str, object]:
    if not text.strip():
        raise UnreadableError("it is empty")
    try:
        document = _parsed(text)
    except json.JSONDecodeError as error:
        cause = re.sub(r"( starting)? at$", "", error.msg)  # Its own place would have followed.
        if text.startswith(tuple("“”„‘’'"), error.pos):
            cause = 'use straight double quotes, "'
        raise UnreadableError(
            f"it is cut short or is not JSON (line {error.lineno}, column {error.colno}: {cause})"
        ) from None
    except RecursionError:
        raise UnreadableError("it is nested too deeply") from None
    except ValueError:
        raise UnreadableError("it holds a number that is too long") from None
    named = document.get("format") if isinstance(document, dict) else None
    if not isinstance(document, dict) or not isinstance(named, str) or as_word(named) != f"knotdice-{kind}":
        raise UnreadableError(f"it is not a Knot Dice {kind}")
    version = field(document, "version", int)
    if version > newest_version:
        raise UnreadableError(
            f"it is in format {quoted(version)}, from a newer Knot Dice; upgrade to open it"
        )
    if version < 1:
        raise UnreadableError(f"there is no format {quoted(version)}")
    return document


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for name, value in pairs:
        if name in fields:
            raise UnreadableError(f"{quoted(name)} is given twice")
        fields[name] = value
    return fields


def field(holder: Mapping[str, object], name: str, kind: type[T], default: T | None = None) -> T:
    if name in holder:
        return _checked(holder[name], kind, f'"{name}"')
    if default is None:
        near = nearest(name, holder)
        raise UnreadableError(
            f'"{name}" is missing' + (f" (is {quoted(near)} meant for it?)" if near else "")
        )
    return default


def number_field(holder: Mapping[str, object], name: str, low: int, high: int) -> int:
    if not low <= (number := field(holder, name, int)) <= high:
        raise UnreadableError(f'"{name}" must be from {low} to {high}, not {quoted(number)}')
    return number


def as_word(written: str) -> str:
    """A keyword, however it was capitalised or padded, and even in full-width letters."""
    return unicodedata.normalize("NFKC", written).strip().lower()


def choice_field(holder: Mapping[str, object], name: str, choices: Sequence[str]) -> str:
    written = field(holder, name, str)
    if (word := as_word(written)) not in choices:
        allowed = listed(dict.fromkeys(choices), "or")
        raise UnreadableError(
            f'"{name}" must be {allowed}, not {quoted(written)}{did_you_mean(word, choices)}'
        )
    return word


def list_field(holder: Mapping[str, object], name: str, kind: type[T], optional: bool = False) -> list[T]:
    items = field(holder, name, list, [] if optional else None)
    return [_checked(item, kind, f'each of "{name}"') for item in items]


def _checked(value: object, kind: type[T], what: str) -> T:
    if type(value) is kind:
        return value
    if (meant := _plainly_meant(value, kind)) is not None:
        return cast(T, meant)
    if not isinstance(value, kind) or (isinstance(value, bool) and kind is not bool):
        raise UnreadableError(f"{what} must be {_KINDS[kind]}, not {quoted(value)}")
    return value


def _plainly_meant(value: object, kind: type[object]) -> object:
    """Such as 3.0 or "3" for 3. None where there is any doubt."""
    if kind is int and isinstance(value, float):
        return int(value) if value.is_integer() and abs(value) < _EXACT_FLOATS else None
    if kind is int and isinstance(value, str):
        return int(value.strip()) if _WHOLE_NUMBER.fullmatch(value) else None
    if kind is bool and isinstance(value, str):
        return {"true": True, "false": False}.get(as_word(value))
    return None
