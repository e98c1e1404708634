"""What the app calls a key: a name, which follows the layout, and a position, which does not."""

from collections.abc import Collection, Mapping

from knotdice.app.systems.system import Key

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
_TWINS = dict(zip(_LOCKED + _UNLOCKED, _UNLOCKED + _LOCKED, strict=True))
_SAME_AS = {"num_enter": "enter", "num_add": "+", "num_subtract": "-"}
_KEYPAD_NAMES = {"decimal": ".", "page_up": "pageup", "page_down": "pagedown", "equal": "="}
_ZOOM_KEYS = {"-": {"-"}, "=": {"=", "+"}}


def position(key: Key, bound: Collection[str]) -> str:
    """A key of the keypad that a racer has bound is theirs whatever Num Lock says."""
    twin = _TWINS.get(key.position)
    if twin and twin in bound and key.position not in bound:
        return twin
    return _SAME_AS.get(key.position, key.position)


def name(key: Key, labels: Mapping[str, str]) -> str:
    shift = key.shift and key.position not in ("num_add", "num_subtract")
    return "ctrl+" * key.control + "shift+" * shift + (key.name or _bare_name(key.position, labels))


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
