"""Errors whose message is fit to show to a player as it stands."""


class KnotDiceError(Exception):
    """The input or the machine is at fault."""


class UnreadableError(KnotDiceError):
    """Some text or file makes no sense."""


class SetupError(KnotDiceError):
    """A game was asked for with players or options that it does not have."""
