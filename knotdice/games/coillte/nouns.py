"""The noun phrase that the messages of Tri na Coillte share."""

from knotdice.core.messages import Message, msg_n


def steps(count: int) -> Message:
    return msg_n("{count} step", "{count} steps", count)
