"""A message box, for why the app has stopped when it was double-clicked and so has no terminal."""

import ctypes
import subprocess
import sys
from contextlib import suppress

from knotdice.core.words import capitalised

_TITLE = "Knot Dice"
_ERROR_ICON = 0x10


def alert(message: str) -> None:
    message = str(capitalised(message.rstrip()))
    if sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, message, _TITLE, _ERROR_ICON)
        return
    script = [
        "-e",
        "on run argv",
        "-e",
        f'display alert "{_TITLE}" message (item 1 of argv)',
        "-e",
        "end run",
    ]
    for command in (
        ["osascript", *script],
        ["zenity", "--error", "--no-markup", "--title", _TITLE, "--text"],
        ["kdialog", "--title", _TITLE, "--error"],
        ["xmessage", "-center", "-title", _TITLE],
    ):
        with suppress(OSError):  # This desktop has another of them, or none.
            subprocess.run([*command, message], capture_output=True)
            return
