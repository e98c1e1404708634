"""What the time trial says of medals."""

from knotdice.core.messages import Message, msg, msg_in
from knotdice.games.races.nouns import seconds
from knotdice.games.trial.medals import Medal

MEDAL_NAMES = {
    Medal.BRONZE: msg_in("a medal", "Bronze"),
    Medal.SILVER: msg_in("a medal", "Silver"),
    Medal.GOLD: msg_in("a medal", "Gold"),
}
MEDALS_WON = {
    None: msg("No medal this time"),
    Medal.BRONZE: msg("Bronze medal"),
    Medal.SILVER: msg("Silver medal"),
    Medal.GOLD: msg("Gold medal"),
}


def time_to_beat(medal: Medal, milliseconds: int) -> Message:
    time = seconds(milliseconds)
    if medal is Medal.BRONZE:
        return msg("Bronze is {time}, the easy rival's usual time.", time=time)
    if medal is Medal.SILVER:
        return msg("Silver is {time}, the medium rival's usual time.", time=time)
    return msg("Gold is {time}, the hard rival's usual time.", time=time)
