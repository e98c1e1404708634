"""What the app calls a key: a name, which follows the layout, and a position, which does not."""

from collections.abc import Collection, Mapping

from knotdice.app.systems.system import Key
from knotdice.ui.controls import ARROWS

# Each key of the keypad with Num Lock on, and with it off.
_LOCKED = (*(f"num_{digit}" for digit in range(10)), "num_decimal")
_UNLOCKED = tuple(
    f"num_{name}"
    for name in (
        "insert",
        "end",
        "down",
        "page_down",
        "left",
        "begin",
        "right",
        "home",
        "up",
        "page_up",
        "delete",
    )
)
# Where decimals take a comma, X11 has another name for that key.
_TWINS = (*zip(_LOCKED, _UNLOCKED, strict=True), ("num_separator", "num_delete"))
_SAME_AS = {"num_enter": "enter", "num_add": "+", "num_subtract": "-"}
_KEYPAD_SIGNS = ("num_add", "num_subtract")
_KEYPAD_NAMES = {"decimal": ".", "page_up": "pageup", "page_down": "pagedown", "equal": "="}
_ZOOM_KEYS = {"-": {"-"}, "=": {"=", "+"}}
_KEYPAD_ARROWS = {f"num_{arrow}": arrow for arrow in ARROWS}
# A laptop may lack the keys on the right, or keep them for its volume and brightness.
STAND_INS = {
    "ctrl+r": "f1",
    "ctrl+k": "f2",
    "ctrl+n": "f3",
    "ctrl+d": "f5",
    "ctrl+g": "f6",
    "ctrl+7": "f7",
    "ctrl+8": "f8",
    "ctrl+9": "f9",
    "ctrl+f": "f11",
    "ctrl+up": "pageup",
    "ctrl+down": "pagedown",
}


def on_a_mac(key: str) -> str:
    """How a shortcut is written where Command is the key for them."""
    stand_ins = {own: stand_in for stand_in, own in STAND_INS.items()} | {"end": "ctrl+right"}
    return stand_ins.get(key, key).replace("ctrl+", "cmd+")


def position(key: Key, bound: Collection[str], at_table: bool) -> str:
    """A key of the keypad that a racer has bound is theirs whatever Num Lock says."""
    if key.position not in bound:
        twins = (twin for pair in _TWINS if key.position in pair for twin in pair)
        if twin := next((each for each in twins if each in bound), None):
            return twin
        if at_table and key.position in _KEYPAD_ARROWS:
            return _KEYPAD_ARROWS[key.position]
    # A dialog may be about to bind one of these, and the key that it stands for may print anything.
    if key.position in _KEYPAD_SIGNS and (
        key.position in bound or not (at_table or _SAME_AS[key.position] in bound)
    ):
        return key.position
    return _SAME_AS.get(key.position, key.position)


def name(key: Key, labels: Mapping[str, str]) -> str:
    shift = key.shift and key.position not in _KEYPAD_SIGNS
    chord = "ctrl+" * key.control + "shift+" * shift + (key.name or _bare_name(key.position, labels))
    return STAND_INS.get(chord, chord)


def _bare_name(position: str, labels: Mapping[str, str]) -> str:
    if position in _SAME_AS:
        return _SAME_AS[position]
    if position.startswith("num_"):
        return _KEYPAD_NAMES.get(position[4:], position[4:])
    # A shortcut goes by the letter on its key. Digits, and letters of other scripts, go by position.
    lettered = {at: label.lower() for at, label in labels.items() if label.isascii() and not at.isdigit()}
    # So does a key for zooming that the layout hides among its digits, as the French one does.
    if position in _ZOOM_KEYS and _ZOOM_KEYS[position].isdisjoint(lettered.values()):
        return position
    return lettered.get(position, position)
