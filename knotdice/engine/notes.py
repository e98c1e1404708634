"""What a match remembers besides its moves, and how a record's `notes` hold it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from knotdice.engine.help import Help

PREMISE = ("genre", "setting", "characters", "challenge")
_RUN = "wins in a row"


class Scheme(StrEnum):
    """A racer's controls."""

    SIMPLE = "simple"
    EXPERT = "expert"


class SeatSetup(NamedTuple):
    """A seat's help, and its controls and run of wins in a race. It carries over to a rematch."""

    device: str = ""  # A set of keys, the mouse or a gamepad, if one was chosen.
    scheme: Scheme | None = None
    help: Help = Help.STANDARD
    wins_in_a_row: int = 0  # Before this game.


class Writing(NamedTuple):
    """The text that the players have written. Its mappings are replaced, and never changed."""

    title: str = ""
    premise: Mapping[str, str] = {}  # Of a story, by the names in PREMISE.
    parts: Mapping[int, str] = {}  # Of a story, from 1.


def write_notes(writing: Writing, setups: Sequence[SeatSetup]) -> dict[str, str]:
    notes = {"title": writing.title, **writing.premise}
    notes |= {f"part {number}": text for number, text in sorted(writing.parts.items())}
    for seat, setup in enumerate(setups):
        notes |= dict(_notes_of_seat(seat, setup))
    return {name: text for name, text in notes.items() if text}


def _notes_of_seat(seat: int, setup: SeatSetup) -> Iterator[tuple[str, str]]:
    yield f"controls {seat}", setup.device
    if setup.scheme:
        yield f"scheme {seat}", setup.scheme.value
    if setup.wins_in_a_row:
        yield _RUN, " ".join([str(seat + 1)] * setup.wins_in_a_row)


def read_writing(notes: Mapping[str, str]) -> Writing:
    numbered = (re.fullmatch(r"part ([1-9][0-9]?)", name) for name in notes)
    return Writing(
        notes.get("title", ""),
        {name: notes[name] for name in PREMISE if name in notes},
        {int(found[1]): notes[found[0]] for found in numbered if found},
    )


def read_setup(notes: Mapping[str, str], seat: int, level: Help) -> SeatSetup:
    scheme = notes.get(f"scheme {seat}", "")
    return SeatSetup(
        notes.get(f"controls {seat}", ""),
        Scheme(scheme) if scheme in tuple(Scheme) else None,
        level,
        notes.get(_RUN, "").split().count(str(seat + 1)),
    )
