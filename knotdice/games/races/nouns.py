"""The noun phrases that the races' messages take as values."""

from knotdice.core.messages import Message, figures, msg


def in_seconds(milliseconds: float, places: int = 1) -> Message:
    """The bare figure."""
    return figures(milliseconds / 1000, f".{places}f")


def seconds(milliseconds: int, places: int = 1) -> Message:
    # For translators: a time in seconds.
    return msg("{number} s", number=in_seconds(milliseconds, places))
