"""The levels of help, of which each seat has its own."""

from enum import StrEnum

from knotdice.core.messages import Message, msg_in


class Help(StrEnum):
    """How much the table tells a player, from the most to the least."""

    LEARNER = "learner"
    STANDARD = "standard"
    BOX = "box"

    @property
    def advises(self) -> bool:
        """It may rank moves, choose among them, and look past this one."""
        return self is Help.LEARNER

    @property
    def keeps_books(self) -> bool:
        """It shows legal places, open ends, and what the aimed move would do."""
        return self is not Help.BOX

    @property
    def label(self) -> Message:
        return _LABELS[self]


_LABELS = {
    Help.LEARNER: msg_in("a level of help", "Learner"),
    Help.STANDARD: msg_in("a level of help", "Standard"),
    Help.BOX: msg_in("a level of help", "As the box"),
}


def most_of(*levels: Help) -> Help:
    return min(levels, key=list(Help).index)
