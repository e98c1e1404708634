"""Versioned JSON documents, read with a message for everything that can be wrong in one."""

import json
from collections.abc import Mapping
from typing import TypeVar

from knotdice.core.errors import UnreadableError
from knotdice.core.words import quoted

T = TypeVar("T")
_KINDS = {int: "a whole number", str: "text", list: "a list", dict: "an object", bool: "true or false"}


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
        raise UnreadableError("it is empty")
    try:
        document = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise UnreadableError(
            f"it is cut short or is not JSON (line {error.lineno}, column {error.colno}: {error.msg})"
        ) from None
    except RecursionError:
        raise UnreadableError("it is nested too deeply") from None
    except ValueError:
        raise UnreadableError("it holds a number that is too long") from None
    if not isinstance(document, dict) or document.get("format") != f"knotdice-{kind}":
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
        raise UnreadableError(f'"{name}" is missing')
    return default


def list_field(holder: Mapping[str, object], name: str, kind: type[T], optional: bool = False) -> list[T]:
    items = field(holder, name, list, [] if optional else None)
    return [_checked(item, kind, f'each of "{name}"') for item in items]


def _checked(value: object, kind: type[T], what: str) -> T:
    if not isinstance(value, kind) or (isinstance(value, bool) and kind is not bool):
        raise UnreadableError(f"{what} must be {_KINDS[kind]}, not {quoted(value)}")
    return value
