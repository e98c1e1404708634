"""The puzzles' own keys, as the dialog of keys offers them."""

from knotdice.core.messages import Text, msg, msg_in
from knotdice.table.tools import ways
from knotdice.ui.bindings.group import KeyGroup, named_rows

_USES: dict[str, Text | tuple[Text, ...]] = {
    "e shift+r": msg_in("a die", "Turn back"),
    "p": msg_in("a die", "Pin"),
    "w": (msg("Tip up"), msg("Workbench")),
    "a": msg("Tip left"),
    "s": msg("Tip down"),
    "d delete": (msg("Tip right"), msg_in("a die", "Take back")),
    **ways.KEY_USES,
    "n": msg("Solve it again"),
    "v": msg_in("a stack", "Turn over"),
    "q / shift+/": msg("Hint"),
    "b": msg("Pencil"),
    "x": (msg("Suppose"), msg_in("what was supposed", "Keep"), msg("Export")),
    "shift+x": msg("Wipe"),
    "backspace": msg("Restart"),
    "m": msg_in("of the puzzle book", "Contents"),
}
PUZZLE_KEYS = KeyGroup("puzzles", msg("Puzzles"), named_rows("puzzles", _USES))
