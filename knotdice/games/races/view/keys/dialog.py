"""The dialog that changes the racers' keys."""

from functools import partial

from knotdice.core.messages import Text, msg
from knotdice.games.races.controls import KEY_DEVICES, key_sets
from knotdice.games.races.racer import Press
from knotdice.games.races.view.keys.names import PRESS_NAMES, device_title, the_device
from knotdice.store.settings_format import RESERVED_KEYS
from knotdice.ui import theme, widgets
from knotdice.ui.dialogs import Dialog
from knotdice.ui.painter import Column, Painter, split
from knotdice.ui.shell import Shell
from knotdice.ui.text.key_words import has_name, key_name

KEYS_TITLE = msg("Keys for the races")
_MODIFIERS = ("shift", "ctrl", "alt", "command", "option", "capslock")


class RaceKeysDialog(Dialog):
    """A grid of each set's keys, in which a click and then a key changes one."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._waiting: tuple[int, Press] | None = None
        self._clash: Text = ""

    def on_hands_elsewhere(self) -> None:
        self._stop_waiting()

    def on_raw_key(self, position: str, down: bool) -> bool:
        if not down or self._waiting is None:
            return False
        sets, (number, press) = key_sets(self.shell.settings), self._waiting
        label = self.shell.key_label(position)
        name = key_name(label)
        owners = [(at, use) for at, keys in enumerate(sets) for use, key in keys.items() if key == position]
        if position == "escape" or position.startswith("pad") or owners == [self._waiting]:
            self._stop_waiting()
        elif label == position and not has_name(position):
            self._clash = msg("That key cannot be used in a race. Press another key.")
        elif position in RESERVED_KEYS:
            self._clash = msg("The game needs {key} for itself. Press another key.", key=name)
        elif position.endswith(_MODIFIERS):
            self._clash = msg("{key} cannot be used in a race. Press another key.", key=name)
        elif owners:
            at, use = owners[0]
            self._clash = msg(
                "{key} is already “{use}” in {keys}. Press another key.",
                key=name,
                use=PRESS_NAMES[use],
                keys=the_device(KEY_DEVICES[at]),
            )
        else:
            sets[number][press] = position
            self.shell.change_settings(race_keys=[" ".join(keys.values()) for keys in sets])
            self._stop_waiting()
        return True

    def paint(self, ui: Painter) -> None:
        space = self.frame(ui, KEYS_TITLE, 720, 455)
        sets = key_sets(self.shell.settings)
        with ui.scrolling("keys", space._replace(height=space.height - 80)) as column:
            for device, place in zip(KEY_DEVICES, split(column.take(24), 1.4, 1, 1, 1, 1)[1:], strict=True):
                ui.text(device_title(device), place, theme.SMALL_BOLD, theme.SOFT_INK, 0.5)
            for press in Press:
                words, *places = split(column.take(29, 6), 1.4, 1, 1, 1, 1)
                ui.text(PRESS_NAMES[press], words, theme.BODY)
                for number, place in enumerate(places):
                    waiting = self._waiting == (number, press)
                    label = (
                        msg("Press a key") if waiting else key_name(self.shell.key_label(sets[number][press]))
                    )
                    wait = partial(setattr, self, "_waiting", (number, press))
                    widgets.button(ui, f"{number} {press}", label, place, wait, primary=waiting)
        foot = Column(space._replace(y=space.bottom - 72))
        advice = self._clash or (
            msg("Press the new key. To keep the old one, press Esc or click elsewhere.")
            if self._waiting
            else msg("Choose a key to change it. Keys go by their place, so any layout works.")
        )
        ui.text(advice, foot.take(28, 6), theme.SMALL_BOLD, theme.RED if self._clash else theme.SOFT_INK, 0.5)
        done, defaults = split(foot.take(38), 1, 1)
        widgets.button(ui, "done", msg("Done"), done, self.close, primary=True)
        widgets.button(
            ui,
            "defaults",
            msg("Back to the defaults"),
            defaults,
            partial(self.shell.change_settings, race_keys=[]),
        )

    def _stop_waiting(self) -> None:
        self._waiting, self._clash = None, ""
