"""Keys and gamepad buttons: each goes to a text field, to an action or to the focus."""

from typing import TYPE_CHECKING

from knotdice.ui.controls import ARROWS

if TYPE_CHECKING:
    from knotdice.ui.app import App

REPEAT_DELAY, REPEAT_INTERVAL = 0.35, 0.06
_ALWAYS_REPEAT = {*ARROWS, "pageup", "pagedown"}
_REPEAT_IN_TEXT = {"left", "right", "up", "down", "backspace", "delete"}
PAD_KEYS = {
    **{arrow: arrow for arrow in ARROWS},
    "a": "enter",
    "b": "escape",
    "x": "r",
    "y": "space",
    "leftshoulder": "shift+tab",
    "rightshoulder": "tab",
    "start": "escape",
    "back": "f2",
}


class Keyboard:
    """A key has a name, such as `r` or `ctrl+z`, which follows the layout, and a position, which does not.

    Positions are called by what a US keyboard prints on them.
    """

    def __init__(self, app: "App") -> None:
        self.labels: dict[str, str] = {}  # What this keyboard prints at each position, where that is known.
        self.pads: set[int] = set()
        self.repeat_due: float | None = None
        self._app = app
        self._held = ("", "")
        self._typing = False

    def label(self, position: str) -> str:
        return self.labels.get(position, position)

    def press(self, key: str, position: str = "") -> None:
        position = position or key.rpartition("+")[2] or key
        self.repeat_due = None
        if self._app.text_buffer and (len(key.removeprefix("shift+")) == 1 or key == "space"):
            self._typing = True  # Its text follows. Painting for every letter would not keep up with a burst.
            return
        with self._app.handling():
            # A key that opens a text field must not also type its letter there.
            self._typing = self._app.text_buffer is not None
            if not self._app.screen.on_raw_key(position, True) and self._dispatch(key):
                self._held, self.repeat_due = (key, position), self._app.now + REPEAT_DELAY

    def release(self, position: str) -> None:
        if position == self._held[1]:
            self.repeat_due = None
        self._app.screen.on_raw_key(position, False)

    def type(self, text: str) -> None:
        if self._typing and (buffer := self._app.text_buffer) and text not in ("\r", "\n", "\t"):
            buffer.insert(text)
            self._app.refresh()

    def pad(self, number: int, button: str, down: bool) -> None:
        position = f"pad{number}:{button}"
        if down:
            self.press(PAD_KEYS.get(button, ""), position)
        else:
            self.release(position)

    def repeat(self) -> None:
        if self.repeat_due is not None and self._app.now >= self.repeat_due:
            with self._app.handling():
                self.repeat_due = self._app.now + REPEAT_INTERVAL
                if not self._dispatch(self._held[0]):
                    self.repeat_due = None

    def _dispatch(self, key: str) -> bool:
        """True if holding the key should repeat it."""
        app = self._app
        screen, buffer = app.screen, app.text_buffer
        if buffer and buffer.press(key, app.clipboard):
            return key.rpartition("+")[2] in _REPEAT_IN_TEXT
        if key == "f11":
            app.change_settings(full_screen=not app.settings.full_screen)
            return False
        action = next((each for each in screen.actions() if key in each.keys and each.run), None)
        if action and action.run:
            action.run()
            return action.repeats
        if screen.has_menu_keys and screen.controls.navigate(key):
            if key in ("enter", "space"):
                app.sound("tick", 0.5)
            return key in _ALWAYS_REPEAT
        return False
