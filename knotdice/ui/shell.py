"""What any screen may ask for: a dialog, a notice, a sound, a still picture, and the settings."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PIL import Image

from knotdice.core.errors import KnotDiceError
from knotdice.core.messages import Text, sentences
from knotdice.core.words import as_sentence
from knotdice.jobs.runner import JobRunner
from knotdice.jobs.steps import Steps
from knotdice.stage.layout import Layout
from knotdice.store.crash import explain_crash
from knotdice.store.keeper import Keeper
from knotdice.store.settings import SettingsFile
from knotdice.ui.controls import Action
from knotdice.ui.notices import Notices
from knotdice.ui.screen import Screen


class Shell:
    """The services that every screen has: dialogs, notices, sounds, still pictures and the settings."""

    def __init__(
        self,
        settings_file: SettingsFile,
        keeper: Keeper,
        jobs: JobRunner,
        picture: Callable[[Layout, tuple[int, int]], Image.Image],
        large_picture: Callable[[Layout, tuple[int, int]], Steps[Image.Image]],
    ) -> None:
        self.picture, self.large_picture = picture, large_picture
        self.jobs = jobs
        self.settings = settings_file.values
        self.dialogs: list[Screen] = []
        self.notices = Notices()
        self.actions: list[Action] = []  # They work on every screen, and come before its own.
        # What the keyboard prints at each position, where that is known.
        self.key_labels: dict[str, str] = {}
        self.pads: set[int] = set()  # The gamepads that are plugged in.
        self.speaker: Callable[[str, float], None] = lambda name, volume: None
        self.copy: Callable[[str], None] = lambda text: None  # To the clipboard.
        self.paste: Callable[[], str] = str  # From it.
        self.on_open: Callable[[], None] = lambda: None
        self.on_settings: list[Callable[[], None]] = []
        self._settings_file, self.keeper = settings_file, keeper
        if settings_file.problem:
            self.notify(settings_file.problem)

    def open(self, dialog: Screen) -> None:
        self.on_open()
        self.dialogs.append(dialog)

    def close(self, dialog: Screen) -> None:
        if dialog in self.dialogs:
            self.dialogs.remove(dialog)

    def notify(self, message: Text, once: bool = False) -> None:
        self.notices.show(message, once)

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Turn a failure that is not the program's fault into a message."""
        try:
            yield
        except KnotDiceError as error:
            self.notify(as_sentence(error.message))

    def report_fault(self, error: Exception, consequence: Text) -> None:
        """Log a fault of the program's own that play can go on from, and say so."""
        self.notify(sentences(consequence, explain_crash(error)))

    def sound(self, name: str, volume: float = 1.0) -> None:
        if not self.settings.muted and self.settings.volume:
            self.speaker(name, volume * (self.settings.volume / 100) ** 2)

    def key_label(self, position: str) -> str:
        return self.key_labels.get(position, position)

    def change_settings(self, **changes: object) -> None:
        for name, value in changes.items():
            setattr(self.settings, name, value)
        for listener in self.on_settings:
            listener()
        self._settings_file.save(self.keeper)

    @property
    def all_is_saved(self) -> bool:
        return not self.keeper.flush()
