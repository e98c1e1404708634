"""The places in the bar of keys that several games share."""

from knotdice.core.messages import msg, msg_in
from knotdice.ui.key_bar import KeySlot

PLACING = (
    KeySlot.shared("enter", msg_in("a die", "Place")),
    KeySlot("next die", "tab", msg("Next die"), msg("Pick a die")),
    KeySlot("aim", "arrows", msg("Where")),
    KeySlot("turn", "r", msg_in("a die", "Turn")),
)
PUSHING = (
    KeySlot.shared("enter", msg("Push"), msg("Choose")),
    KeySlot("aim", "arrows", msg("Edge"), msg("Where")),
    KeySlot("turn", "r", msg_in("a die", "Turn")),
)
REVIEW = KeySlot("review", "r", msg("Where did it turn?"))
UNDO = (KeySlot("undo", "u", msg("Undo")), KeySlot("redo", "y", msg("Redo")))
UNDO_KEYS = ("u", "ctrl+z", "backspace")
SKETCH = KeySlot("sketch", "x", msg("Sketch"))
WIPE = KeySlot("wipe", "shift+x", msg("Wipe"))
WORKBENCH = KeySlot("workbench", "w", msg("Workbench"))
