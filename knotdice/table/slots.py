"""The places in the bar of keys that several games share."""

from knotdice.ui.key_bar import KeySlot

PLACING = (
    KeySlot("enter", "Place"),
    KeySlot("tab", "Next die", "Pick a die"),
    KeySlot("arrows", "Where"),
    KeySlot("r", "Turn"),
)
PUSHING = (KeySlot("enter", "Push", "Choose"), KeySlot("arrows", "Edge", "Where"), KeySlot("r", "Turn"))
REVIEW = KeySlot("r", "Where did it turn?")
UNDO = (KeySlot("u", "Undo"), KeySlot("y", "Redo"))
WORKBENCH = KeySlot("w", "Workbench")
