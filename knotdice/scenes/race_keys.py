"""The racers' keys: the sets that come with the game, and the dialog that changes them."""

from functools import partial

from knotdice.match.racer import Press
from knotdice.scenes.dialogs import Dialog
from knotdice.store.settings import Settings
from knotdice.ui import theme, widgets
from knotdice.ui.app import App
from knotdice.ui.painter import Column, Painter, split

# Positions on the keyboard, in the order of `Press`. The first two are the same shape under each hand.
DEFAULT_SETS = (
    "w d s a f e q r x",
    "i l k j ; o u p ,",
    "up right down left enter ' [ ] backspace",
    "g n b v space h t y 6",
)
SET_NAMES = ("Left keys", "Right keys", "Arrow keys", "Middle keys")
PRESS_NAMES = dict(
    zip(
        Press,
        ("Up", "Right", "Down", "Left", "Pick up, drop", "Turn", "Reroll", "Reroll loose", "Knot Done!"),
        strict=True,
    )
)
PAD_BUTTONS = dict(
    zip(Press, ("up", "right", "down", "left", "a", "x", "b", "y", "rightshoulder"), strict=True)
)
_RESERVED = ("escape", "tab", "f1", "f2", "f11")
_MODIFIERS = ("shift", "ctrl", "alt", "meta", "command", "option", "windows", "capslock", "numlock")


def key_sets(settings: Settings) -> list[dict[Press, str]]:
    return [dict(zip(Press, keys.split(), strict=True)) for keys in settings.race_keys or DEFAULT_SETS]


class RaceKeysDialog(Dialog):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._waiting: tuple[int, Press] | None = None
        self._clash = ""

    def on_raw_key(self, position: str, down: bool) -> bool:
        if not down or self._waiting is None:
            return False
        sets, (number, press) = key_sets(self.app.settings), self._waiting
        name = widgets.key_name(self.app.keyboard.label(position))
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
            self.app.change_settings(race_keys=[" ".join(keys.values()) for keys in sets])
            self._waiting, self._clash = None, ""
        return True

    def paint(self, ui: Painter) -> None:
        space = self.frame(ui, "Keys for the races", 720, 420)
        sets = key_sets(self.app.settings)
        with ui.scrolling("keys", space._replace(height=space.height - 80)) as column:
            for name, place in zip(SET_NAMES, split(column.take(24), 1.1, 1, 1, 1, 1)[1:], strict=True):
                ui.text(name, place, theme.SMALL_BOLD, theme.SOFT_INK, 0.5)
            for press in Press:
                words, *places = split(column.take(29, 6), 1.1, 1, 1, 1, 1)
                ui.text(PRESS_NAMES[press], words, theme.BODY)
                for number, place in enumerate(places):
                    waiting = self._waiting == (number, press)
                    label = (
                        "Press a key"
                        if waiting
                        else widgets.key_name(self.app.keyboard.label(sets[number][press]))
                    )
                    wait = partial(setattr, self, "_waiting", (number, press))
                    widgets.button(ui, label, place, wait, primary=waiting, name=f"{number} {press}")
        foot = Column(space._replace(y=space.bottom - 72))
        advice = self._clash or "Choose a key to change it. Keys go by their place, so any layout works."
        ui.text(advice, foot.take(28, 6), theme.SMALL_BOLD, theme.RED if self._clash else theme.SOFT_INK, 0.5)
        done, defaults = split(foot.take(38), 1, 1)
        widgets.button(ui, "Done", done, self.close, primary=True)
        widgets.button(ui, "Back to the defaults", defaults, partial(self.app.change_settings, race_keys=[]))
