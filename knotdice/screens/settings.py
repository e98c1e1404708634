"""The settings dialog."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from knotdice.core.messages import ENGLISH, Message, Text, catalogue_in_use, msg, msg_in
from knotdice.store import languages
from knotdice.store.settings_format import QUALITIES
from knotdice.ui import theme, widgets
from knotdice.ui.bindings.in_force import key_of
from knotdice.ui.dialogs import Dialog
from knotdice.ui.painter import Column, Painter, split
from knotdice.ui.shell import Shell


def _percent(number: int) -> Message:
    return msg("{number}%", number=number)


def _language(code: str) -> Text:
    return msg_in("a language", "The system's") if code == languages.AUTO else languages.own_name(code)


_TRANSLATED = msg(
    "This language is model-translated. To correct it, see docs/languages.md in the game's manual."
)
_QUALITY_NAMES = {
    "auto": msg_in("picture quality", "Automatic"),
    "fast": msg_in("picture quality", "Fast"),
    "best": msg_in("picture quality", "Best"),
}
_STEPPED: tuple[tuple[str, Message, Sequence[Any], Callable[[Any], Text]], ...] = (
    ("language", msg("Language"), (languages.AUTO, *languages.codes()), _language),
    ("volume", msg("Volume"), range(0, 101, 10), _percent),
    ("animation_speed", msg("Animation speed"), (50, 75, 100, 150, 200, 400), _percent),
    ("camera_speed", msg("Camera speed"), (25, 50, 75, 100, 150, 200, 300), _percent),
    ("text_size", msg("Text size"), (100, 125, 150), _percent),
    ("quality", msg("Picture quality"), QUALITIES, _QUALITY_NAMES.__getitem__),
)
_SWITCHED = {
    "full_screen": msg("Full screen"),
    "muted": msg("Mute"),
    "read_aloud": msg("Read aloud ({key})", key=key_of("f7")),
    "reduced_motion": msg("Reduced motion"),
    "high_contrast": msg("High-contrast dice"),
    "auto_roll": msg("Roll for me when I have no choice"),
    "two_taps": msg("Tap once to aim, and again to play"),
}
_WIDTH, _HEIGHT = 818, 250  # The sheet's width and its columns' height, which fit the smallest screen.


def _gap(rows: int) -> int:
    return (_HEIGHT - rows * widgets.ROW) // (rows - 1)


class SettingsDialog(Dialog):
    """The dialog of settings."""

    def __init__(self, shell: Shell, show_keys: Callable[[], None]) -> None:
        super().__init__(shell)
        self._show_keys = show_keys

    def paint(self, ui: Painter) -> None:
        note = "" if catalogue_in_use()[1] == ENGLISH else _TRANSLATED
        # English leaves room for it too, so that the chooser stays under the pointer.
        note_height = len(ui.lines(_TRANSLATED, theme.SMALL, _WIDTH - 56)) * theme.SMALL.line + 8
        space = self.frame(ui, msg("Settings"), _WIDTH, _HEIGHT + note_height + 56)
        column = Column(space)
        left, right = split(column.take(_HEIGHT, 8), 1, 1, gap=24)
        self._paint_choosers(ui, Column(left))
        self._paint_switches(ui, Column(right))
        ui.paragraph(note, column, theme.SMALL, theme.SOFT_INK, 0, 0.5)
        done, keys = split(space._replace(y=space.bottom - 38, height=38).inset(space.width / 6, 0), 1, 1)
        widgets.button(ui, "done", msg("Done"), done, self.close, primary=True)
        widgets.button(ui, "keys", msg("Keys and gamepads"), keys, self._show_keys)

    def _paint_choosers(self, ui: Painter, column: Column) -> None:
        for name, label, choices, describe in _STEPPED:
            words, control = split(column.take(widgets.ROW, _gap(len(_STEPPED))), 1, 1)
            ui.text(label, words, theme.BOLD)
            chosen = getattr(self.shell.settings, name)
            widgets.chooser(ui, name, control, choices, chosen, partial(self._set, name), describe)

    def _paint_switches(self, ui: Painter, column: Column) -> None:
        for name, label in _SWITCHED.items():
            place, on = column.take(widgets.ROW, _gap(len(_SWITCHED))), getattr(self.shell.settings, name)
            widgets.switch(ui, name, label, place, on, partial(self._set, name, not on))

    def _set(self, name: str, value: object) -> None:
        self.shell.change_settings(**{name: value})
        if name == "volume":
            self.shell.sound("knock")
