"""What the game remembers between runs."""

import shutil
from contextlib import suppress
from dataclasses import asdict, dataclass, fields
from dataclasses import field as default
from datetime import datetime
from pathlib import Path

from knotdice.core.document import field, list_field, read_document, write_document
from knotdice.core.errors import KnotDiceError, UnreadableError
from knotdice.core.words import listed, quoted
from knotdice.store import files

VERSION = 1
KEY_SETS, KEYS_IN_A_SET = 4, 9
QUALITIES = ("auto", "fast", "best")
_RANGES = {
    "volume": (0, 100),
    "animation_speed": (50, 400),
    "text_size": (100, 150),
    "window_width": (1, 16384),
    "window_height": (1, 16384),
}


@dataclass
class Settings:
    names: list[str] = default(default_factory=list)
    race_keys: list[str] = default(
        default_factory=list
    )  # For each set of keys, its nine, with spaces between.
    lessons_done: list[str] = default(default_factory=list)
    volume: int = 70
    muted: bool = False
    animation_speed: int = 100
    reduced_motion: bool = False
    quality: str = "auto"
    high_contrast: bool = False
    text_size: int = 100
    full_screen: bool = False
    window_width: int = 1280
    window_height: int = 720


def read_settings(text: str) -> Settings:
    document = read_document(text, "settings", VERSION)
    settings = Settings()
    known = [each.name for each in fields(settings)]
    if unknown := sorted(document.keys() - {"format", "version", *known}):
        raise UnreadableError(f"there is no setting {quoted(unknown[0])}")
    for name in document.keys() & known:
        kind = type(getattr(settings, name))
        setattr(
            settings, name, list_field(document, name, str) if kind is list else field(document, name, kind)
        )
    for name, (low, high) in _RANGES.items():
        if not low <= getattr(settings, name) <= high:
            raise UnreadableError(f'"{name}" must be from {low} to {high}')
    if settings.quality not in QUALITIES:
        raise UnreadableError(f'"quality" must be {listed(QUALITIES, "or")}')
    key_sets = [each.split() for each in settings.race_keys]
    different = len({key for keys in key_sets for key in keys})
    if key_sets and (
        list(map(len, key_sets)) != [KEYS_IN_A_SET] * KEY_SETS or different != KEYS_IN_A_SET * KEY_SETS
    ):
        raise UnreadableError(f'"race_keys" must be {KEY_SETS} sets of {KEYS_IN_A_SET} keys, all different')
    return settings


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
                self.values = files.load(path, read_settings)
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
        return write_document("settings", VERSION, asdict(self.values))
