"""The dialog that changes the racers' keys."""

from functools import partial

from knotdice.games.races.controls import PRESS_NAMES, SET_NAMES, key_sets
from knotdice.games.races.racer import Press
from knotdice.ui import theme, widgets
from knotdice.ui.dialogs import Dialog
from knotdice.ui.painter import Column, Painter, split
from knotdice.ui.shell import Shell

_RESERVED = ("escape", "tab", "f1", "f2", "f11")
_MODIFIERS = ("shift", "ctrl", "alt", "meta", "command", "option", "windows", "capslock", "numlock")


class RaceKeysDialog(Dialog):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._waiting: tuple[int, Press] | None = None
        self._clash = ""

    def on_raw_key(self, position: str, down: bool) -> bool:
        if not down or self._waiting is None:
            return False
        sets, (number, press) = key_sets(self.shell.settings), self._waiting
        name = widgets.key_name(self.shell.key_label(position))
        owners = [(at, use) for at, keys in enumerate(sets) for use, key in keys.items() if key == position]
        if position == "escape" or position.startswith("pad") or owners == [self._waiting]:
            self._waiting, self._clash = None, ""
        elif position in _RESERVED or position.endswith(_MODIFIERS):
            self._clash = f"{name} cannot be used in a race. Press another key."
        elif owners:
            at, use = owners[0]
            self._clash = (
                f"{name} is already “{PRESS_NAMES[use]}” in the {SET_NAMES[at].lower()}. Press another key."
            )
        else:
            sets[number][press] = position
            self.shell.change_settings(race_keys=[" ".join(keys.values()) for keys in sets])
            self._waiting, self._clash = None, ""
        return True

    def paint(self, ui: Painter) -> None:
        space = self.frame(ui, "Keys for the races", 720, 420)
        sets = key_sets(self.shell.settings)
        with ui.scrolling("keys", space._replace(height=space.height - 80)) as column:
            for name, place in zip(SET_NAMES, split(column.take(24), 1.4, 1, 1, 1, 1)[1:], strict=True):
                ui.text(name, place, theme.SMALL_BOLD, theme.SOFT_INK, 0.5)
            for press in Press:
                words, *places = split(column.take(29, 6), 1.4, 1, 1, 1, 1)
                ui.text(PRESS_NAMES[press], words, theme.BODY)
                for number, place in enumerate(places):
                    waiting = self._waiting == (number, press)
                    label = (
                        "Press a key"
                        if waiting
                        else widgets.key_name(self.shell.key_label(sets[number][press]))
                    )
                    wait = partial(setattr, self, "_waiting", (number, press))
                    widgets.button(ui, f"{number} {press}", label, place, wait, primary=waiting)
        foot = Column(space._replace(y=space.bottom - 72))
        advice = self._clash or "Choose a key to change it. Keys go by their place, so any layout works."
        ui.text(advice, foot.take(28, 6), theme.SMALL_BOLD, theme.RED if self._clash else theme.SOFT_INK, 0.5)
        done, defaults = split(foot.take(38), 1, 1)
        widgets.button(ui, "done", "Done", done, self.close, primary=True)
        widgets.button(
            ui,
            "defaults",
            "Back to the defaults",
            defaults,
            partial(self.shell.change_settings, race_keys=[]),
        )
