"""The noun phrase that the messages of Snakes share."""

from knotdice.core.messages import Message, msg_n
from knotdice.core.words import minus


def rows(count: float) -> Message:
    return msg_n("{number} row", "{number} rows", count, number=minus(count))
