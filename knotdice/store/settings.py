"""What the game remembers between runs."""

import shutil
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from knotdice.core.errors import KnotDiceError, UnreadableError
from knotdice.store import files
from knotdice.store.settings_format import Settings, read_settings, write_settings


class SettingsFile:
    """A file that cannot be read gives way to its previous copy or to the defaults, and is never lost."""

    def __init__(self, home: Path) -> None:
        self.path = home / "settings.json"
        self.problem = ""
        self.values = Settings()
        self._on_disk = ""
        self._damaged = False
        for path in (self.path, files.previous_copy(self.path)):
            try:
                self.values, problems = files.load(path, read_settings)
                if problems and not self.problem:
                    self.problem = f"In {path}, {'; '.join(problems)}. The other settings hold."
                    self._damaged = True
                self._on_disk = self._text()
                break
            except UnreadableError as error:
                if path == self.path and not files.exists(path):
                    break
                self.problem, self._damaged = self.problem or f"{error}. The file is kept.", True
        self._last_saved = self._text()

    def save(self) -> None:
        if (text := self._text()) == self._last_saved:
            return
        if self._damaged:
            kept = self.path.with_name(f"settings-unreadable-{datetime.now():%Y%m%d-%H%M%S}.json")
            try:
                with suppress(FileNotFoundError):
                    shutil.copyfile(self.path, kept)
            except OSError as error:
                raise KnotDiceError(f"cannot keep a copy of {self.path}: {error.strerror}") from None
            self._damaged = False
        self._last_saved = text
        files.save_keeping(self.path, text, self._on_disk)
        self._on_disk = text

    def _text(self) -> str:
        return write_settings(self.values)
