"""The settings dialog."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from knotdice.games.registry import GAMES
from knotdice.games.spec import SettingsPage
from knotdice.store.settings_format import QUALITIES
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Choice
from knotdice.ui.dialogs import Dialog
from knotdice.ui.painter import Painter, split

_PERCENT = "{}%".format
_QUALITY_NAMES = {"auto": "Automatic", "fast": "Fast", "best": "Best"}
_STEPPED: tuple[tuple[str, str, Sequence[Any], Callable[[Any], str]], ...] = (
    ("volume", "Volume", range(0, 101, 10), _PERCENT),
    ("animation_speed", "Animation speed", (50, 75, 100, 150, 200, 400), _PERCENT),
    ("text_size", "Text size", (100, 125, 150), _PERCENT),
    ("quality", "Picture quality", QUALITIES, _QUALITY_NAMES.__getitem__),
)
_SWITCHED = (
    (("muted", "Mute"), ("full_screen", "Full screen")),
    (("reduced_motion", "Reduced motion"), ("high_contrast", "High-contrast dice")),
)


class SettingsDialog(Dialog):
    def paint(self, ui: Painter) -> None:
        space = self.frame(ui, "Settings", 500, 350)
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
            for page in dict.fromkeys(page for spec in GAMES.values() for page in spec.settings_pages):
                show = partial(self._show, page)
                widgets.button(ui, page.id, page.label, column.take(widgets.ROW), show)
        self.buttons(ui, space, [Choice("done", "Done")])

    def _set(self, name: str, value: object) -> None:
        self.shell.change_settings(**{name: value})
        if name == "volume":
            self.shell.sound("knock")

    def _show(self, page: SettingsPage) -> None:
        self.shell.open(page.dialog(self.shell))
