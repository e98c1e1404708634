"""Errors whose message is fit to show to a player as it stands."""

from knotdice.core.messages import Message, Text


class KnotDiceError(Exception):
    """A fault of the input or the machine. It is raised with a message, which `str` words."""

    @property
    def message(self) -> Text:
        """For showing later, or as a value of another message."""
        return self.args[0] if self.args and isinstance(self.args[0], Message) else str(self)


class UnreadableError(KnotDiceError):
    """Text or a file that makes no sense."""


class SetupError(KnotDiceError):
    """A request for a game with players or options that it does not have."""
