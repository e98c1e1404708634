"""Keys and gamepad buttons: each goes to a text field, to an action or to the focus."""

from knotdice.ui.bindings.in_force import Keys, in_force
from knotdice.ui.bindings.shared import GAMEPAD, MENU_KEYS, PAD_KEYS, PAUSE_BUTTON
from knotdice.ui.controls import ARROWS, Action
from knotdice.ui.director import Director
from knotdice.ui.text.editing import Clipboard
from knotdice.ui.text.key_words import is_character

REPEAT_DELAY, REPEAT_INTERVAL = 0.35, 0.06
_DOUBLE_TAP_SECONDS = 0.25
_ALWAYS_REPEAT = {*ARROWS, "pageup", "pagedown"}
_REPEAT_IN_TEXT = {"left", "right", "up", "down", "backspace", "delete"}
_NAVIGATING = (*MENU_KEYS, "space", "pageup", "pagedown")


class Keyboard:
    """A key has a name, such as `r` or `ctrl+z`, which follows the layout, and a position, which does not.

    Positions are called by what a US keyboard prints on them.
    """

    def __init__(self, director: Director) -> None:
        self.clipboard = Clipboard()
        self.repeats_in: float | None = None  # The seconds until the held key repeats.
        self._director = director
        self._pressed = ""  # The position of the latest key, while it is down.
        self._held = ("", "")
        self._held_in: object = None
        self._not_typing = ""  # The position of a key that went down outside any text field.
        self._guarded = ""  # The position of a key that is not to be taken twice in haste.
        self._since_guarded = 0.0
        Keys.settings, Keys.scene = director.shell.settings, lambda: director.scene
        Keys.pad_in_hand, Keys.pad_makes = None, {}

    def forget_tap(self) -> None:
        """The next press is not the second of a double tap."""
        self._guarded = ""

    def press(self, key: str, position: str = "") -> None:
        position = position or key.rpartition("+")[2] or key
        self.repeats_in, self._not_typing, self._pressed = None, "", position
        if self._director.screen.text_buffer and (is_character(key) or key == "space"):
            return  # Its text follows. Painting for every letter would not keep up with a burst.
        # Only its text says whether a key is a letter: a French keyboard has some among its digits.
        if not (is_character(key) and self._director.writer) or position.startswith("pad"):
            self._obey(key, position)

    def _obey(self, key: str, position: str) -> None:
        director = self._director
        if position == self._guarded:
            return
        self.forget_tap()
        with director.handling():
            # A key that opens a text field must not also type its letter there.
            self._not_typing = "" if director.screen.text_buffer else position
            self._held_in = director.situation
            if director.screen.catch_key(key, position) or director.screen.on_raw_key(position, True):
                return
            # A racer's press does not come this far, or the caps would change all the time.
            Keys.pad_in_hand = int(position[3:].partition(":")[0]) if position.startswith("pad") else None
            scene, moves = director.scene, director.scene.moves_made
            if self._dispatch(key, position):
                self._held, self.repeats_in = (key, position), REPEAT_DELAY
            if scene.moves_made != moves and scene.fears_double_tap:
                self._guarded, self._since_guarded = position, 0.0

    def release(self, position: str) -> None:
        if position == self._pressed:
            self._pressed = ""
        if position == self._held[1]:
            self.repeats_in = None
        if position == self._not_typing:
            self._not_typing = ""
        self._director.screen.on_raw_key(position, False)

    def type(self, text: str) -> None:
        """Text may come with no key at all, from an input method or a palette of symbols."""
        if self._not_typing or text in ("\r", "\n", "\t"):
            return
        if buffer := self._director.screen.text_buffer:
            buffer.insert(text)
            self._director.refresh(is_answer=True)
        elif self._director.writer:
            if self._pressed and not text.isalpha() and self._action_for(text):
                self._obey(text, self._pressed)
            else:
                self._write(text)

    def _write(self, text: str) -> None:
        director = self._director
        if text.strip() and (write := director.writer):
            with director.handling():
                write(text)
            director.paint()  # The next letter may come before a frame does, and must find the field.

    def pad(self, number: int, button: str, down: bool) -> None:
        position = f"pad{number}:{button}"
        if down:
            chosen = GAMEPAD.chosen(self._director.shell.settings).items()
            keys = {own: PAD_KEYS[binding.usual] for binding, own in chosen} | {PAUSE_BUTTON: "escape"}
            self.press(keys.get(button, ""), position)
        else:
            self.release(position)

    def advance(self, seconds: float, may_repeat: bool) -> None:
        self._since_guarded += seconds
        if self._since_guarded > _DOUBLE_TAP_SECONDS:
            self.forget_tap()
        if self.repeats_in is not None:
            self.repeats_in -= seconds
            if self._director.situation != self._held_in:
                self.repeats_in = None
            elif may_repeat and self.repeats_in <= 0:
                with self._director.handling():
                    self.repeats_in = REPEAT_INTERVAL if self._dispatch(*self._held, held=True) else None

    def _action_for(self, key: str, is_usual: bool = False) -> Action | None:
        actions = (each for each in self._director.screen.actions() if each.run)
        return next(
            (each for each in actions if key in (each.keys if is_usual else each.keys_in_force)), None
        )

    def _leaves_field(self, key: str) -> bool:
        """Left and Right move the focus, where there is no text to go through or no way to type any."""
        screen = self._director.screen
        has_caret = screen.text_buffer and screen.text_buffer.text and Keys.pad_in_hand is None
        return key in ("left", "right") and screen.has_menu_keys and not has_caret

    def _way_on(self, key: str) -> Action | None:
        """A gamepad has no button for Play again and its like, so the one that confirms lists them."""
        screen = self._director.screen
        if key != "enter" or Keys.pad_in_hand is None or screen.has_menu_keys:
            return None
        is_stuck = any(each.primary and not each.shown_key for each in screen.actions())
        return self._action_for("f2", is_usual=True) if is_stuck else None

    def _dispatch(self, key: str, position: str, held: bool = False) -> bool:
        """True if holding the key should repeat it."""
        screen, shell = self._director.screen, self._director.shell
        # These do what they usually do, whatever the player has chosen. A gamepad's button is such a key.
        is_usual = (
            position.startswith("pad") or key == "escape" or (screen.has_menu_keys and key in MENU_KEYS)
        )
        for each in () if is_usual or held else shell.actions:
            if each.run and key in each.keys_in_force:
                each.run()
                return False
        if (
            screen.text_buffer
            and not self._leaves_field(key)
            and screen.text_buffer.press(key, self.clipboard)
        ):
            return key.rpartition("+")[2] in _REPEAT_IN_TEXT
        if key == in_force("f11") and not is_usual:
            shell.change_settings(full_screen=not shell.settings.full_screen)
            return False
        if key == "ctrl+v" and self._director.writer:
            self._write(self.clipboard.read())
            return False
        action = self._action_for(key, is_usual) or self._way_on(key)
        if action and action.run:
            if action.repeats or not held:  # The key may mean something else by now.
                self._director.scene.on_key(action)
                action.run()
            return action.repeats
        key = key if is_usual else next((each for each in _NAVIGATING if in_force(each) == key), "")
        if screen.has_menu_keys and screen.controls.navigate(key):
            if key in ("enter", "space"):
                shell.sound("tick", 0.5)
            return key in _ALWAYS_REPEAT
        return False
