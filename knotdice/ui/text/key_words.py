"""What a player calls each key. A name is short, since it must fit a cap on a racer's card."""

import re

from knotdice.core.messages import Text, in_a_row, msg, msg_in

_MODIFIERS: dict[str, Text] = {
    "shift": msg_in("a key", "Shift"),
    "ctrl": msg_in("a key", "Ctrl"),
    "alt": msg_in("a key", "Alt"),
    "cmd": msg_in("a key", "Cmd"),
    "command": msg_in("a key", "Cmd"),
    "option": msg_in("a key", "Option"),
}
# A key of the keypad has one name, whatever Num Lock says.
_KEYPAD = {
    "0": "0 insert",
    "1": "1 end",
    "2": "2 down",
    "3": "3 page_down",
    "4": "4 left",
    "5": "5 begin",
    "6": "6 right",
    "7": "7 home",
    "8": "8 up",
    "9": "9 page_up",
    ".": "decimal delete",
    ",": "separator",
    "+": "add",
    "−": "subtract",
    "*": "multiply",
    "/": "divide",
    "=": "equal",
}
_NAMES: dict[str, Text] = {
    "escape": msg_in("a key", "Esc"),
    "enter": msg_in("a key", "Enter"),
    "space": msg_in("a key", "Space"),
    "tab": msg_in("a key", "Tab"),
    "backspace": msg_in("a key", "Bksp"),
    "delete": msg_in("a key", "Del"),
    "insert": msg_in("a key", "Insert"),
    "home": msg_in("a key", "Home"),
    "end": msg_in("a key", "End"),
    "pageup": msg_in("a key", "PgUp"),
    "pagedown": msg_in("a key", "PgDn"),
    "up": msg_in("a key", "Up"),
    "down": msg_in("a key", "Down"),
    "left": msg_in("a key", "Left"),
    "right": msg_in("a key", "Right"),
    "arrows": msg_in("a key", "Arrows"),
    "print": msg_in("a key", "PrtSc"),
    "scrolllock": msg_in("a key", "ScrLk"),
    "pause": msg_in("a key", "Pause"),
    "menu": msg_in("a key", "Menu"),
    "help": msg_in("a key", "Help"),
    "mute": msg_in("a key", "Mute"),
    "volume_down": msg_in("a key", "Vol −"),
    "volume_up": msg_in("a key", "Vol +"),
    "play": msg_in("a key", "Play"),
    "stop": msg_in("a key", "Stop"),
    "next_track": msg_in("a key", "Next"),
    "previous_track": msg_in("a key", "Prev"),
    "capslock": msg_in("a key", "Caps Lock"),
    "leftshoulder": "L1",
    "rightshoulder": "R1",
    "leftstick": "L3",
    "rightstick": "R3",
    "back": msg_in("a gamepad's button", "Back"),
    "start": msg_in("a gamepad's button", "Start"),
    "select": msg_in("a gamepad's button", "Select"),
    "share": msg_in("a gamepad's button", "Share"),
    "create": msg_in("a gamepad's button", "Create"),
    "options": msg_in("a gamepad's button", "Options"),
    "cross": msg_in("a gamepad's button", "Cross"),
    "circle": msg_in("a gamepad's button", "Circle"),
    "square": msg_in("a gamepad's button", "Square"),
    "triangle": msg_in("a gamepad's button", "Triangle"),
    "guide": msg_in("a gamepad's button", "Guide"),
    **{side + key: name for key, name in _MODIFIERS.items() for side in ("", "l", "r")},
    **{
        # For translators: a key of the numeric keypad, such as "Num 8".
        f"num_{key}": msg_in("a key", "Num {sign}", sign=sign)
        for sign, keys in _KEYPAD.items()
        for key in keys.split()
    },
}
# A voice would pass over these, take them for a pause, or spell out what is printed on them.
_SPOKEN: dict[str, Text] = _NAMES | {
    "shift": msg_in("a key, spoken", "Shift"),
    "ctrl": msg_in("a key, spoken", "Control"),
    "cmd": msg_in("a key, spoken", "Command"),
    "escape": msg_in("a key, spoken", "Escape"),
    "backspace": msg_in("a key, spoken", "Backspace"),
    "delete": msg_in("a key, spoken", "Delete"),
    "pageup": msg_in("a key, spoken", "Page Up"),
    "pagedown": msg_in("a key, spoken", "Page Down"),
    ",": msg_in("a key, spoken", "comma"),
    ".": msg_in("a key, spoken", "full stop"),
    ";": msg_in("a key, spoken", "semicolon"),
    "'": msg_in("a key, spoken", "apostrophe"),
    "-": msg_in("a key, spoken", "minus"),
    "[": msg_in("a key, spoken", "left bracket"),
    "]": msg_in("a key, spoken", "right bracket"),
}


def key_and_use(key: str, use: Text) -> Text:
    """For the voice."""
    return msg("{name}: {value}", name=key_name(key, _SPOKEN), value=use)


def key_name(key: str, names: dict[str, Text] = _NAMES) -> Text:
    """What is printed on a key, with any modifiers. A letter or a sign is the same in every language."""
    if len(several := key.split()) > 1:
        return in_a_row(map(key_name, several))
    modifier, _, rest = key.partition("+")
    if modifier and rest:
        return msg("{modifier}+{key}", modifier=key_name(modifier, names), key=key_name(rest, names))
    if key in names:
        return names[key]
    # No such key can be bound, but a file of settings may have one.
    if code := re.fullmatch(r"user_key\(([0-9a-f]{1,4})\)", key):
        return msg_in("a key", "Key {number}", number=int(code[1], 16))
    # The capitals of ß, µ and the Turkish dotless i are other keys' names.
    capital = key.capitalize()
    return capital if capital.lower() == key else key


def is_character(key: str) -> bool:
    return len(key.removeprefix("shift+")) == 1


def is_written(key: str) -> bool:
    """It can be no command where every letter writes. There a sign goes by its text, with no Shift."""
    return is_character(key) and (key[-1].isalpha() or len(key) > 1)


def has_name(key: str) -> bool:
    """Whether it is one key, which a player would know by its `key_name`."""
    return key in _NAMES or len(key) == 1 or bool(re.fullmatch(r"f[0-9]+", key))
