"""The noun phrase that the messages of Snakes share."""

from knotdice.core.messages import Message, figures, msg_n


def rows(count: float) -> Message:
    return msg_n("{number} row", "{number} rows", count, number=figures(count))
