"""The settings dialog."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from knotdice.core.messages import ENGLISH, Message, Text, catalogue_in_use, msg, msg_in
from knotdice.store import languages
from knotdice.store.settings_format import QUALITIES
from knotdice.ui import theme, widgets
from knotdice.ui.bindings.in_force import key_of
from knotdice.ui.controls import Choice
from knotdice.ui.dialogs import Dialog
from knotdice.ui.painter import Painter, split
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
_SWITCHED = (
    (("muted", msg("Mute")), ("full_screen", msg("Full screen"))),
    (("reduced_motion", msg("Reduced motion")), ("high_contrast", msg("High-contrast dice"))),
)


class SettingsDialog(Dialog):
    """The dialog of settings."""

    def __init__(self, shell: Shell, show_keys: Callable[[], None]) -> None:
        super().__init__(shell)
        self._show_keys = show_keys

    def paint(self, ui: Painter) -> None:
        note = "" if catalogue_in_use()[1] == ENGLISH else _TRANSLATED
        space = self.frame(ui, msg("Settings"), 540, 600 if note else 556)
        settings = self.shell.settings
        with ui.scrolling("settings", space._replace(height=space.height - 50)) as column:
            for name, label, choices, describe in _STEPPED:
                words, control = split(column.take(widgets.ROW, 8), 1, 1)
                ui.text(label, words, theme.BOLD)
                widgets.chooser(
                    ui, name, control, choices, getattr(settings, name), partial(self._set, name), describe
                )
            for pair in _SWITCHED:
                for (name, label), place in zip(pair, split(column.take(widgets.ROW, 6), 1, 1), strict=True):
                    on = getattr(settings, name)
                    widgets.switch(ui, name, label, place, on, partial(self._set, name, not on))
            reads, label = settings.read_aloud, msg("Read aloud ({key})", key=key_of("f7"))
            flip = partial(self._set, "read_aloud", not reads)
            widgets.switch(ui, "read_aloud", label, column.take(widgets.ROW, 6), reads, flip)
            rolls = settings.auto_roll
            label, flip = msg("Roll for me when I have no choice"), partial(self._set, "auto_roll", not rolls)
            widgets.switch(ui, "auto_roll", label, column.take(widgets.ROW, 6), rolls, flip)
            taps = settings.two_taps
            label, flip = msg("Tap once to aim, and again to play"), partial(self._set, "two_taps", not taps)
            widgets.switch(ui, "two_taps", label, column.take(widgets.ROW, 6), taps, flip)
            widgets.button(ui, "keys", msg("Keys and gamepads"), column.take(widgets.ROW), self._show_keys)
            column.y += 6
            ui.paragraph(note, column, theme.SMALL, theme.SOFT_INK, 0, 0.5)
        self.buttons(ui, space, [Choice("done", msg("Done"))])

    def _set(self, name: str, value: object) -> None:
        self.shell.change_settings(**{name: value})
        if name == "volume":
            self.shell.sound("knock")
