"""A file that the game keeps up by itself, such as the settings."""

import shutil
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import TypeVar

from knotdice.core.errors import KnotDiceError, UnreadableError
from knotdice.store import files

T = TypeVar("T")


class KeptFile:
    """One that cannot be read gives way to its previous copy, and is set aside before it is replaced."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.problem = ""
        self.is_damaged = False
        self._good_text = ""
        self._stamp = files.stamp(path)

    @property
    def was_changed_elsewhere(self) -> bool:
        return files.stamp(self.path) not in (self._stamp, None)

    def read(self, parse: Callable[[str], T]) -> T | None:
        """None if there is nothing to read. `problem` says if anything was amiss."""

        def parse_and_note(text: str) -> T:
            parsed, self._good_text = parse(text), text
            return parsed

        self._stamp, self.problem, self.is_damaged = files.stamp(self.path), "", False
        if not files.exists(self.path):
            return None
        try:
            return files.load(self.path, parse_and_note)
        except UnreadableError as error:
            self.problem, self.is_damaged = f"{error}. The file is kept.", True
        with suppress(UnreadableError):
            previous = files.load(files.previous_copy(self.path), parse_and_note)
            self.problem += " Its last good copy is used."
            return previous
        return None

    def write(self, text: str) -> None:
        if self.is_damaged:
            aside = self.path.with_stem(f"{self.path.stem}-unreadable-{datetime.now():%Y%m%d-%H%M%S}")
            try:
                with suppress(FileNotFoundError):
                    shutil.copyfile(self.path, aside := files.unused(aside))
            except OSError as error:
                with suppress(OSError):
                    aside.unlink()
                raise KnotDiceError(f"cannot keep a copy of {self.path}: {error.strerror}") from None
            self.is_damaged = False
        files.save_keeping(self.path, text, self._good_text)
        self._good_text, self._stamp = text, files.stamp(self.path)
