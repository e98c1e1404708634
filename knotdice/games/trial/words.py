"""What the time trial says of medals and of the day."""

from datetime import date

from knotdice.core.messages import Message, msg, msg_in
from knotdice.games.races.nouns import seconds
from knotdice.games.trial.medals import Medal

MEDAL_NAMES = {
    Medal.BRONZE: msg_in("a medal", "Bronze"),
    Medal.SILVER: msg_in("a medal", "Silver"),
    Medal.GOLD: msg_in("a medal", "Gold"),
}
MEDALS_WON = {
    None: msg("No medal yet"),
    Medal.BRONZE: msg("Bronze medal"),
    Medal.SILVER: msg("Silver medal"),
    Medal.GOLD: msg("Gold medal"),
}
_MONTHS = (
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


def time_to_beat(medal: Medal, milliseconds: int) -> Message:
    time = seconds(milliseconds)
    if medal is Medal.BRONZE:
        return msg("Bronze is {time}, the easy rival's usual time.", time=time)
    if medal is Medal.SILVER:
        return msg("Silver is {time}, the medium rival's usual time.", time=time)
    return msg("Gold is {time}, the hard rival's usual time.", time=time)


def long_date(day: date) -> Message:
    """As in "7 March 2026"."""
    return msg("{day} {month} {year}", day=day.day, month=_MONTHS[day.month - 1], year=day.year)
