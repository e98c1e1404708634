"""The noun phrases that the races' messages take as values."""

from knotdice.core.messages import Message, msg


def in_seconds(milliseconds: float, places: int = 1) -> str:
    """The bare figure."""
    return f"{milliseconds / 1000:.{places}f}"


def seconds(milliseconds: int, places: int = 1) -> Message:
    # For translators: a time in seconds.
    return msg("{number} s", number=in_seconds(milliseconds, places))
