"""The Story's keys. Every letter writes, so no command is on one."""

from knotdice.core.messages import Text, msg, msg_in
from knotdice.games.story.rules import Story
from knotdice.table.tools.key_group import GAME_USES
from knotdice.ui.bindings.group import KeyGroup, KeyKind, named_rows
from knotdice.ui.bindings.shared import CAMERA_USES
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
_USES: dict[str, Text | tuple[Text, ...]] = {
    "/": msg_in("a die", "Turn"),
    "*": (msg("Roll some"), msg("Roll all")),
    "?": (msg("Hint"), msg("Show me")),
    TALE: msg("The whole tale"),
    EDIT: msg("Edit"),
    EXPORT: msg("Export"),
    PREMISE: msg("Title and premise"),
    "ctrl+j": msg("Sketch"),
    **{
        KEYMAP.key(key): GAME_USES[key]
        for key in "shift+x shift+enter z shift+z shift+m f3 n v p m shift+left shift+right end".split()  # noqa: SIM905
    },
    **{
        KEYMAP.key(key): use for keys, use in CAMERA_USES.items() if KEYMAP.key(key := keys.split()[0]) != key
    },
}
STORY_KEYS = KeyGroup(
    Story.info.id,
    Story.info.name,
    named_rows(Story.info.id, _USES, KeyKind.TEXT),
    note=msg("Every letter writes in this game. Where another page has chosen one, the usual key stands in."),
)
