"""A file that the game keeps up by itself, such as the settings. Several running copies may share it."""

import shutil
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Generic, TypeVar

from knotdice.core.errors import KnotDiceError, UnreadableError
from knotdice.core.lenient_json import has_comments
from knotdice.core.messages import Text, msg
from knotdice.store import files
from knotdice.store.keeper import Keeper
from knotdice.store.locks import locked

T = TypeVar("T")


class KeptFile(Generic[T]):
    """A file that is changed under a lock, with its previous copy beside it.

    If it cannot be read it gives way to that copy, and is set aside before it is replaced.
    """

    def __init__(self, path: Path, parse: Callable[[str], T], compose: Callable[[T], str]) -> None:
        self.path = path
        self.problem: Text = ""
        self.is_damaged = False
        self._parse, self._compose = parse, compose
        self._good: T | None = None  # What was last read or written.
        self._good_text = ""
        self._stamp: object = None
        self._set_aside_at: object = None  # The stamp of the file that was last set aside.
        self._has_news = False  # A write has met another copy's changes, which the owner has yet to read.
        self._changes: list[Callable[[T | None], T]] = []  # Not yet on the disk.

    @property
    def is_ahead(self) -> bool:
        """Whether a change still waits to be written. Until it is, the file is not to be read."""
        return bool(self._changes)

    @property
    def is_behind(self) -> bool:
        """Whether reading it again would bring news, and lose none."""
        return not self.is_ahead and (self._has_news or self._was_changed_elsewhere)

    @property
    def _was_changed_elsewhere(self) -> bool:
        return files.stamp(self.path) not in (self._stamp, None)

    def read(self) -> T | None:
        """None if there is nothing to read. `problem` says if anything was amiss."""

        def parse_and_note(text: str) -> T:
            self._good, self._good_text = (parsed := self._parse(text)), text
            return parsed

        self._stamp, self.problem = files.stamp(self.path), ""
        self.is_damaged = self._has_news = False
        if not files.exists(self.path):
            self._good = None
            return None
        try:
            return files.load(self.path, parse_and_note)
        except UnreadableError as error:
            problem, self.is_damaged = error.message, True
        self.problem = msg("{problem}. The file is kept.", problem=problem)
        with suppress(UnreadableError):
            # Once a good text is known, the copy on the disk may be older than it.
            if self._good is None:
                files.load(files.previous_copy(self.path), parse_and_note)
            self.problem = msg("{problem}. The file is kept. Its last good copy is used.", problem=problem)
        return self._good

    def change(self, keeper: Keeper, what: Text, change: Callable[[T | None], T]) -> None:
        """Have the keeper make a change to whatever the file holds when it is written.

        `change` runs on the keeper's thread, perhaps more than once, and must leave its argument as it is.
        """
        self._changes.append(change)
        keeper.keep(self, what, self._write)

    def _write(self) -> None:
        if not (changes := self._changes.copy()):
            return
        with locked(self.path.parent):
            if self._was_changed_elsewhere or self.is_damaged:
                self.read()
                self._has_news = True
            value = changes[0](self._good)
            for change in changes[1:]:
                value = change(value)
            if self.is_damaged:
                self._set_aside("unreadable")
            elif has_comments(self._good_text):  # They are not written back.
                self._set_aside("commented")
            files.save_keeping(self.path, text := self._compose(value), self._good_text)
            self._good, self._good_text, self._stamp = value, text, files.stamp(self.path)
            self.is_damaged = False
        del self._changes[: len(changes)]

    def _set_aside(self, why: str) -> None:
        """Once only, however often the write that follows has to be tried."""
        if self._set_aside_at == self._stamp:
            return
        aside = self.path.with_stem(f"{self.path.stem}-{why}-{datetime.now():%Y%m%d-%H%M%S}")
        try:
            with suppress(FileNotFoundError):
                shutil.copyfile(self.path, aside := files.unused(aside))
        except OSError as error:
            with suppress(OSError):
                aside.unlink()
            raise KnotDiceError(
                msg("cannot keep a copy of {path}: {cause}", path=self.path, cause=files.cause_of(error))
            ) from None
        self._set_aside_at = self._stamp
