"""A building goes by the names of the two neighbours who raise it."""

from typing import Any

from knotdice.core.messages import Message, msg
from knotdice.engine.match import Match

_LONG_NAME = 10


def builders(building: int, players: int) -> tuple[int, int]:
    """Their seats, as their carpets lie under it from the left."""
    return building, (building + 1) % players


def short_name(match: Match[Any], seat: int) -> str:
    """For the crowded street: the first word of a long name, unless another player's begins with it too."""
    name, firsts = match.players[seat].name, [player.name.partition(" ")[0] for player in match.players]
    return firsts[seat] if len(name) > _LONG_NAME and firsts.count(firsts[seat]) == 1 else name


def building_name(match: Match[Any], building: int) -> Message:
    first, second = (short_name(match, seat) for seat in builders(building, len(match.players)))
    # For translators: a building's name, which is those of its two builders.
    return msg("{first} & {second}", first=first, second=second)


def partner(match: Match[Any], building: int, seat: int) -> str:
    """The name of whoever shares it with this seat."""
    first, second = builders(building, len(match.players))
    return match.players[second if seat == first else first].name
