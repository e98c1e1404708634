"""The workbench's files. `docs/formats.md` describes them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from knotdice.core.build import LARGEST_SUPPLY, REACH, TOKEN_COLOURS, Build, Position, Token
from knotdice.core.cube import ORIENTATIONS, Orientation
from knotdice.core.document import (
    choice_field,
    field,
    list_field,
    number_field,
    read_document,
    write_document,
)
from knotdice.core.errors import KnotDiceError, UnreadableError
from knotdice.core.lenient_json import is_document
from knotdice.core.messages import msg
from knotdice.core.notation import Warn, read_design
from knotdice.core.words import quoted

VERSION = 3


def write_build(build: Build) -> str:
    dice = [
        {
            **position._asdict(),
            "orientation": die.orientation,
            **({"locked": True} if die.number in build.locked else {}),
        }
        for position, die in build
    ]
    tokens = [
        {
            "colour": TOKEN_COLOURS[number],
            "x": token.column[0],
            "z": token.column[1],
            "face_up": token.face_up,
        }
        for number, token in build.tokens.items()
    ]
    extras = {name: value for name, value in (("glued", build.is_glued), ("colours", build.colours)) if value}
    return write_document(
        "build", VERSION, {"supply": build.supply, **extras, "dice": dice, "tokens": tokens}
    )


def read_build(text: str, warn: Warn = lambda doubt: None) -> Build:
    """A build, or a flat design in the text notation."""
    try:
        return _from_document(text) if is_document(text) else Build.flat(read_design(text, warn))
    except KnotDiceError as error:
        raise UnreadableError(error.message) from None


def _place(holder: Mapping[str, object], name: str) -> int:
    return number_field(holder, name, -REACH, REACH)


def read_dice(entries: Iterable[Mapping[str, object]]) -> list[tuple[Position, Orientation]]:
    return [
        (
            Position(*(_place(each, name) for name in Position._fields)),
            number_field(each, "orientation", 0, ORIENTATIONS[-1]),
        )
        for each in entries
    ]


def _from_document(text: str) -> Build:
    document = read_document(text, "build", VERSION)
    entries = list_field(document, "dice", dict)
    dice = read_dice(entries)
    tokens: dict[int, Token] = {}
    for each in list_field(document, "tokens", dict):
        colour = choice_field(each, "colour", TOKEN_COLOURS)
        number = next(
            (at for at, own in enumerate(TOKEN_COLOURS) if own == colour and at not in tokens), None
        )
        if number is None:
            raise UnreadableError(
                msg(
                    "there are two tokens of each of four colours, and no spare {colour} one",
                    colour=quoted(colour),
                )
            )
        tokens[number] = Token((_place(each, "x"), _place(each, "z")), field(each, "face_up", bool))
    supply = number_field(document, "supply", 1, LARGEST_SUPPLY)
    build = Build.of(dice, supply, field(document, "glued", bool, False))
    locks = {at for (at, _), each in zip(dice, entries, strict=True) if field(each, "locked", bool, False)}
    locked = frozenset(die.number for at, die in build if at in locks)
    return replace(build, tokens=tokens, locked=locked, colours=_colours(document))


def _colours(document: Mapping[str, object]) -> tuple[str, ...]:
    typed = list_field(document, "colours", str) if "colours" in document else []
    for each in typed:
        if not re.fullmatch(r"#[0-9a-fA-F]{6}", each.strip()):
            raise UnreadableError(msg("the colour {colour} is not of the form #rrggbb", colour=quoted(each)))
    return tuple(each.strip().lower() for each in typed)
