"""The Story's keys. Every letter writes, so no command is on one."""

from knotdice.ui.input.keymap import Keymap

KEYMAP = Keymap(
    {
        # A turn.
        "r": "/",
        "d": "*",
        "u": "ctrl+z",
        "backspace": "ctrl+z",  # Whoever presses it here means to rub out a letter.
        "y": "ctrl+y",
        "q": "?",
        # A sketch.
        "x": "ctrl+j",
        "shift+x": "ctrl+u",
        # Looking things up.
        "z": "[",
        "shift+z": "]",
        "shift+m": "ctrl+l",
        "h": "f1",
        # The end, and the replay.
        "n": "ctrl+enter",
        "v": "ctrl+w",
        "p": "ctrl+p",
        "m": "ctrl+m",
        # The camera.
        "a": "ctrl+0",
        **{key: f"ctrl+shift+{key}" for key in "ctfgoijkl"},
        **{f"shift+{key}": f"ctrl+shift+{pan}" for key, pan in zip("ijkl", "wasd", strict=True)},
    }
)
TALE, EDIT, EXPORT, PREMISE = "ctrl+b", "ctrl+e", "ctrl+s", "ctrl+t"
