"""Dates that a wrong clock wrote. One that has yet to come says nothing of when a thing was done."""

from datetime import datetime, timedelta

_SLACK = timedelta(minutes=1)  # A clock that is right is still nudged back now and then.


def now() -> datetime:
    return datetime.now().astimezone()


def is_ahead(when: datetime) -> bool:
    return when > now() + _SLACK


def recency(seconds: float) -> tuple[bool, float]:
    """A key that sorts times since 1970 from the oldest. Those that have yet to come count as oldest."""
    return (seconds <= (now() + _SLACK).timestamp(), seconds)
