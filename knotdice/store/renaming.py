"""The present names of people who were at one table, whom a merger must not make into one."""

from collections.abc import Sequence

from knotdice.core.words import plain_name


def kept_apart(names: Sequence[str], now: Sequence[str]) -> list[str]:
    """Of two who now have one name, it goes to the one who had it, or else the first. The other's stays."""
    if len(set(map(plain_name, now))) == len(now):
        return list(now)
    given: dict[int, str] = {}
    for at in sorted(range(len(names)), key=lambda at: plain_name(names[at]) != plain_name(now[at])):
        given[at] = names[at] if plain_name(now[at]) in map(plain_name, given.values()) else now[at]
    are_apart = len(set(map(plain_name, given.values()))) == len(names)
    return [given[at] for at in range(len(names))] if are_apart else list(names)
