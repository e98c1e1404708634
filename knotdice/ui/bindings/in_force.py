"""The keys in force. The program names each key by its usual one, and this gives the player's own for it.

Like the language, it is the same for the whole program, and is asked only as a key is pressed or shown.
"""

from collections.abc import Callable, Mapping
from typing import ClassVar, Protocol

from knotdice.core.messages import Message, Text
from knotdice.store.settings_format import Settings
from knotdice.ui.bindings.shared import CAMERA, EVERYWHERE, GAMEPAD, PAD_KEYS, PAUSE_BUTTON
from knotdice.ui.text.key_words import key_name

GAMES_GROUP = "games"
ARROW_KEYS = ("up", "left", "down", "right")
# A racer has B for a move, so the other button for Esc is the one to show.
_USUAL_BUTTONS = {key: button for button, key in PAD_KEYS.items()} | {"escape": PAUSE_BUTTON}
_SHAPES = {"a": "cross", "b": "circle", "x": "square", "y": "triangle"}
_BUTTONS_BY_MAKE = {
    "PS3": _SHAPES | {"back": "select"},
    "PS4": _SHAPES | {"back": "share", "start": "options"},
    "PS5": _SHAPES | {"back": "create", "start": "options"},
}


class KeyedScene(Protocol):
    """The scene on show, as its keys depend on it."""

    @property
    def key_group(self) -> str: ...

    def claims(self, key: str) -> bool: ...


class Keys:
    """What the keys in force are worked out from. The keyboard sets most of it."""

    settings: ClassVar[Settings] = Settings()
    scene: ClassVar[Callable[[], KeyedScene]]
    pad_in_hand: ClassVar[int | None] = None  # The number of one that the last command came from.
    pad_makes: ClassVar[Mapping[int, str]] = {}
    writing: ClassVar[Callable[[str], str]] = str  # The window sets it where a system has its own keys.


def in_force(usual: str, group: str = "") -> str:
    """The group is the scene's unless one is given. For a key that the scene claims, the usual one does."""
    if not Keys.settings.keys:
        return usual
    scene = Keys.scene()
    if usual in EVERYWHERE.usual_keys:
        group = EVERYWHERE.id
    elif not group or (group == CAMERA.id and usual not in CAMERA.usual_keys):
        group = scene.key_group
    key = Keys.settings.keys.get(f"{group} {usual}", usual)
    return key if key == usual or not scene.claims(key) else usual


def shown_key(usual: str, group: str = "") -> str:
    """For a cap: the key, or with a gamepad in hand the button, which is empty if there is none."""
    if Keys.pad_in_hand is None:
        return keyboard_key(usual, group)
    return _button_for(usual, Keys.pad_in_hand)


def caps_of(usual: str) -> list[str]:
    """All that may be shown for a key, with the gamepads that are plugged in."""
    return [keyboard_key(usual), *(_button_for(usual, pad) for pad in Keys.pad_makes)]


def _button_for(key: str, pad: int) -> str:
    return key if key == "arrows" else _button_in_force(_USUAL_BUTTONS.get(key, ""), pad)


def _button_in_force(usual: str, pad: int | None) -> str:
    return printed_on(Keys.settings.keys.get(f"{GAMEPAD.id} {usual}", usual), pad)


def printed_on(button: str, pad: int | None) -> str:
    """A button goes by an Xbox pad's name for it, and is shown by its own pad's."""
    return _BUTTONS_BY_MAKE.get("" if pad is None else Keys.pad_makes.get(pad, ""), {}).get(button, button)


def keyboard_key(usual: str, group: str = "") -> str:
    """`arrows` is all four, which have spaces between them once any has been changed."""
    if usual != "arrows":
        return Keys.writing(in_force(usual, group))
    keys = tuple(map(in_force, ARROW_KEYS))
    return usual if keys == ARROW_KEYS else " ".join(map(Keys.writing, keys))


class _KeyInForce(Message):
    """A key's name, which is looked up as it is worded."""

    __slots__ = ()

    def __str__(self) -> str:
        if self.context == GAMEPAD.id:
            pad = min(Keys.pad_makes, default=None) if Keys.pad_in_hand is None else Keys.pad_in_hand
            return str(key_name(_button_in_force(self.english, pad)))
        usual, group = self.english, self.context
        return str(key_name(shown_key(usual, group) or keyboard_key(usual, group)))


def key_of(usual: str, group: str = "") -> Message:
    """For a message's value: the name of whichever key does the job of this one."""
    return _KeyInForce(usual, context=group)


def button_of(usual: str) -> Message:
    """The same for a gamepad."""
    return key_of(usual, GAMEPAD.id)


class _ForTheDevice(Message):
    """Several wordings, of which one is chosen as it is worded."""

    __slots__ = ()

    def __str__(self) -> str:
        pointer = "taps" if Keys.settings.two_taps else "mouse"
        return str(dict(self.values)[pointer if Keys.pad_in_hand is None else "pad"])


def for_the_device(mouse: Message, taps: Message | None = None, *, pad: Text) -> Message:
    """Words for a mouse, those for a player who can only tap if they differ, and those for a gamepad."""
    return _ForTheDevice(mouse.english, (("mouse", mouse), ("taps", taps or mouse), ("pad", pad)))
