"""The dates of what is saved. One that has yet to come was written by a wrong clock, and says nothing."""

from collections.abc import Mapping
from datetime import date, datetime, timedelta

from knotdice.core.document import field
from knotdice.core.errors import UnreadableError
from knotdice.core.messages import Message, msg, msg_in
from knotdice.core.words import quoted

_SLACK = timedelta(minutes=1)  # A clock that is right is still nudged back now and then.
_MONTHS = (
    msg_in("a month, in short", "Jan"),
    msg_in("a month, in short", "Feb"),
    msg_in("a month, in short", "Mar"),
    msg_in("a month, in short", "Apr"),
    msg_in("a month, in short", "May"),
    msg_in("a month, in short", "Jun"),
    msg_in("a month, in short", "Jul"),
    msg_in("a month, in short", "Aug"),
    msg_in("a month, in short", "Sep"),
    msg_in("a month, in short", "Oct"),
    msg_in("a month, in short", "Nov"),
    msg_in("a month, in short", "Dec"),
)
_MONTHS_IN_FULL = (
    msg_in("a month", "January"),
    msg_in("a month", "February"),
    msg_in("a month", "March"),
    msg_in("a month", "April"),
    msg_in("a month", "May"),
    msg_in("a month", "June"),
    msg_in("a month", "July"),
    msg_in("a month", "August"),
    msg_in("a month", "September"),
    msg_in("a month", "October"),
    msg_in("a month", "November"),
    msg_in("a month", "December"),
)


def now() -> datetime:
    return datetime.now().astimezone()


def date_field(holder: Mapping[str, object], name: str) -> datetime:
    written = field(holder, name, str)
    try:
        return datetime.fromisoformat(written.strip()).astimezone()
    except (ValueError, OverflowError, OSError):
        problem = msg('"{field}" must be a date and time, not {value}', field=name, value=quoted(written))
        raise UnreadableError(problem) from None


def is_ahead(when: datetime) -> bool:
    return when > now() + _SLACK


def latest() -> float:
    """The last time, in seconds since 1970, that is not still to come."""
    return (now() + _SLACK).timestamp()


def recency(seconds: float) -> tuple[bool, float]:
    """A key that sorts times since 1970 from the oldest. Those that have yet to come count as oldest."""
    return (seconds <= latest(), seconds)


def _day(when: date) -> object:
    return msg_in("the first day of a month", "1") if when.day == 1 else when.day


def date_in_full(when: date) -> Message:
    """As in "7 March 2026"."""
    return msg("{day} {month} {year}", day=_day(when), month=_MONTHS_IN_FULL[when.month - 1], year=when.year)


def month_and_year(when: date) -> Message:
    """As in "March 2026"."""
    return msg("{month} {year}", month=_MONTHS_IN_FULL[when.month - 1], year=when.year)


def date_and_time(when: datetime) -> Message:
    """As in "7 Mar 2026, 19:30"."""
    return msg(
        "{day} {month} {year}, {time}",
        day=_day(when),
        month=_MONTHS[when.month - 1],
        year=when.year,
        time=when.strftime("%H:%M"),
    )


def day_and_time(when: datetime) -> Message:
    """As in "7 Mar 19:30"."""
    return msg(
        "{day} {month} {time}", day=_day(when), month=_MONTHS[when.month - 1], time=when.strftime("%H:%M")
    )
