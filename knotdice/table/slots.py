"""The places in the bar of keys that several games share."""

from knotdice.core.messages import Text, msg, msg_in
from knotdice.ui.key_bar import KeySlot

PLACE = KeySlot.shared("enter", msg_in("a die", "Place"))
PUSH = KeySlot.shared("enter", msg("Push"), msg("Choose"))
TURN = KeySlot("turn", "r", msg_in("a die", "Turn"))
NEXT_DIE = KeySlot("next die", "tab", msg("Next die"), msg("Pick a die"))
TRACE = KeySlot("trace", "s", msg("Trace"))
WORKBENCH = KeySlot("workbench", "w", msg("Workbench"))
REVIEW = KeySlot("review", "r", msg("Where did it turn?"))
WAY_ON_KEYS = ("shift+n",)  # From a result, to the cup or to the next rival.
UNDO = KeySlot("undo", "u", msg("Undo"))
UNDO_KEYS = ("u", "ctrl+z", "backspace")
HINT = KeySlot("hint", "q", msg("Hint"))
SHOW_ME = KeySlot("show me", "q", msg("Show me"))
SKETCH = KeySlot("sketch", "x", msg("Sketch"))


def rolling(longest: Text = "") -> KeySlot:
    """The first place. Space rolls there, and does whatever else a turn may begin or end with."""
    return KeySlot.shared("space", msg("Roll"), longest)
