"""The places in the bar of keys that several games share."""

from knotdice.core.messages import msg, msg_in
from knotdice.ui.key_bar import KeySlot

PLACING = (
    KeySlot("enter", msg_in("a die", "Place")),
    KeySlot("tab", msg("Next die"), msg("Pick a die")),
    KeySlot("arrows", msg("Where")),
    KeySlot("r", msg_in("a die", "Turn")),
)
PUSHING = (
    KeySlot("enter", msg("Push"), msg("Choose")),
    KeySlot("arrows", msg("Edge"), msg("Where")),
    KeySlot("r", msg_in("a die", "Turn")),
)
REVIEW = KeySlot("r", msg("Where did it turn?"))
UNDO = (KeySlot("u", msg("Undo")), KeySlot("y", msg("Redo")))
WORKBENCH = KeySlot("w", msg("Workbench"))
