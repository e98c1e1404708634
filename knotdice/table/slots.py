"""The places in the bar of keys that several games share."""

from knotdice.ui.key_bar import Slot

PLACING = (
    Slot("enter", "Place"),
    Slot("tab", "Next die", "Pick a die"),
    Slot("arrows", "Where"),
    Slot("r", "Turn"),
)
PUSHING = (Slot("enter", "Push", "Choose"), Slot("arrows", "Edge", "Where"), Slot("r", "Turn"))
REVIEW = Slot("r", "Where did it turn?")
UNDO = (Slot("u", "Undo"), Slot("y", "Redo"))
WORKBENCH = Slot("w", "Workbench")
