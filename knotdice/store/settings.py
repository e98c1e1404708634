"""What the game remembers between runs."""

from functools import partial
from pathlib import Path

from knotdice.store.keeper import Keeper
from knotdice.store.kept_file import KeptFile
from knotdice.store.settings_format import Settings, read_settings, write_settings


class SettingsFile:
    def __init__(self, home: Path) -> None:
        self._file = file = KeptFile(home / "settings.json")
        self.values, problems = file.read(read_settings) or (Settings(), [])
        self.problem = file.problem
        if problems and not file.problem:
            self.problem = f"In {file.path}, {'; '.join(problems)}. The other settings hold."
            file.is_damaged = True
        self._kept_text = write_settings(self.values)

    def save(self, keeper: Keeper) -> None:
        if (text := write_settings(self.values)) != self._kept_text:
            self._kept_text = text
            keeper.keep(self, "the settings", partial(self._file.write, text))
