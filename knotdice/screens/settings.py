"""The settings dialog."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from knotdice.core.messages import Message, msg, msg_in
from knotdice.games.registry import GAMES
from knotdice.games.spec import SettingsPage
from knotdice.store.settings_format import QUALITIES
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Choice
from knotdice.ui.dialogs import Dialog
from knotdice.ui.painter import Painter, split


def _percent(number: int) -> Message:
    return msg("{number}%", number=number)


_QUALITY_NAMES = {
    "auto": msg_in("picture quality", "Automatic"),
    "fast": msg_in("picture quality", "Fast"),
    "best": msg_in("picture quality", "Best"),
}
_STEPPED: tuple[tuple[str, Message, Sequence[Any], Callable[[Any], Message]], ...] = (
    ("volume", msg("Volume"), range(0, 101, 10), _percent),
    ("animation_speed", msg("Animation speed"), (50, 75, 100, 150, 200, 400), _percent),
    ("text_size", msg("Text size"), (100, 125, 150), _percent),
    ("quality", msg("Picture quality"), QUALITIES, _QUALITY_NAMES.__getitem__),
)
_SWITCHED = (
    (("muted", msg("Mute")), ("full_screen", msg("Full screen"))),
    (("reduced_motion", msg("Reduced motion")), ("high_contrast", msg("High-contrast dice"))),
)


class SettingsDialog(Dialog):
    """The dialog of settings."""

    def paint(self, ui: Painter) -> None:
        space = self.frame(ui, msg("Settings"), 500, 392)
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
            rolls = settings.auto_roll
            label, flip = msg("Roll for me when I have no choice"), partial(self._set, "auto_roll", not rolls)
            widgets.switch(ui, "auto_roll", label, column.take(widgets.ROW, 6), rolls, flip)
            for page in dict.fromkeys(page for spec in GAMES.values() for page in spec.settings_pages):
                show = partial(self._show, page)
                widgets.button(ui, page.id, page.label, column.take(widgets.ROW), show)
        self.buttons(ui, space, [Choice("done", msg("Done"))])

    def _set(self, name: str, value: object) -> None:
        self.shell.change_settings(**{name: value})
        if name == "volume":
            self.shell.sound("knock")

    def _show(self, page: SettingsPage) -> None:
        self.shell.open(page.dialog(self.shell))
