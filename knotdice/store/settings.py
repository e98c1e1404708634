"""What the game remembers between runs. Each running copy writes only what it has changed."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import Any, TypeAlias

from knotdice.core.errors import KnotDiceError
from knotdice.core.messages import Text, msg
from knotdice.core.words import with_semicolons
from knotdice.store import files
from knotdice.store.keeper import Keeper
from knotdice.store.kept_file import KeptFile
from knotdice.store.settings_format import (
    DEFAULT_KEYS,
    KEYS_IN_A_SET,
    NAMES,
    Settings,
    read_settings,
    write_settings,
)

_Read: TypeAlias = tuple[Settings, list[Text]]  # With the problems that were found.


class SettingsFile:
    """The store of the settings. Change its `values`, and then `save`."""

    def __init__(self, home: Path) -> None:
        path = home / "settings.json"
        self._file = file = KeptFile(path, read_settings, lambda read: write_settings(read[0]))
        self._kept, problems = file.read() or (Settings(), [])
        self.values = _copy(self._kept)
        self.problem = file.problem
        if problems and not file.problem:
            self.problem = msg(
                "In {path}, {problems}. The other settings hold.",
                path=path,
                problems=with_semicolons(problems),
            )

    def save(self, keeper: Keeper) -> None:
        before, self._kept = self._kept, _copy(self.values)
        if self._kept != before:
            self._file.change(keeper, msg("the settings"), partial(self._changed, before, self._kept))

    def _changed(self, before: Settings, after: Settings, found: _Read | None) -> _Read:
        theirs, problems = found or (before, [])
        if problems:  # A wrong value is about to give way to the default.
            self._file.is_damaged = True
        changes: dict[str, Any] = {}
        for name in NAMES:
            old, new = getattr(before, name), getattr(after, name)
            if new != old:
                changes[name] = _LISTS[name](old, new, getattr(theirs, name)) if name in _LISTS else new
        return replace(theirs, **changes), []


def stored_language(home: Path) -> str:
    """It leaves the file as it is, and any fault in it for the window to tell of."""
    try:
        return files.load(str(home / "settings.json"), read_settings)[0].language
    except KnotDiceError:
        return Settings().language


def _copy(settings: Settings) -> Settings:
    return replace(settings, **{name: getattr(settings, name).copy() for name in _LISTS})


def _lessons(old: Sequence[str], new: Sequence[str], theirs: Sequence[str]) -> list[str]:
    dropped = {*old} - {*new}
    return [each for each in dict.fromkeys([*theirs, *new]) if each not in dropped]


def _place_by_place(old: Sequence[str], new: Sequence[str], theirs: Sequence[str]) -> list[str]:
    merged = [other if own == was else own for was, own, other in zip_longest(old, new, theirs, fillvalue="")]
    return merged[: len(new)] if theirs == old else merged


def _keys(old: Sequence[str], new: Sequence[str], theirs: Sequence[str]) -> list[str]:
    """Key by key. If that would give one key two jobs, the later copy's sets stand whole."""
    keys = _place_by_place(*(" ".join(sets or DEFAULT_KEYS).split() for sets in (old, new, theirs)))
    if not new or len(set(keys)) < len(keys):
        return list(new)
    return [" ".join(keys[at : at + KEYS_IN_A_SET]) for at in range(0, len(keys), KEYS_IN_A_SET)]


_LISTS = {"lessons_done": _lessons, "challenges_done": _lessons, "names": _place_by_place, "race_keys": _keys}
