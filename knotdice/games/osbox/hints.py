"""Reasons in Osbox."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from knotdice.bots.luck import played
from knotdice.bots.review import MoveFact
from knotdice.core.messages import Message, msg, msg_in
from knotdice.core.nouns import points
from knotdice.engine.moves import Move
from knotdice.engine.pushing import Push
from knotdice.games.duels.hints import turn_ends
from knotdice.games.osbox.rules import Osbox, OsboxState


def osbox_reason(game: Osbox, state: OsboxState, seat: int, move: Move) -> Message:
    assert isinstance(move, Push)
    after = played(game, state, seat, move)
    own, other = after.scores[seat], after.scores[1 - seat]
    if after.ended:
        return msg("Fills the grid, and ends the game at {own} to {other}.", own=own, other=other)
    reply = most_points(game, after)
    if gain := own - state.scores[seat]:
        if reply:
            return msg(
                "Scores {points}, and your rival's best reply scores {reply}.",
                points=points(gain),
                reply=reply,
            )
        return msg("Scores {points}, and your rival cannot score in reply.", points=points(gain))
    if threat := most_points(game, replace(after, turn=seat)):
        if reply:
            return msg(
                "Threatens to score {points}, and your rival's best reply scores {reply}.",
                points=points(threat),
                reply=reply,
            )
        return msg(
            "Threatens to score {points}, and your rival cannot score in reply.", points=points(threat)
        )
    if reply:
        return msg("After this push, your rival's best reply scores {reply}.", reply=reply)
    return msg("After this push, your rival cannot score in reply.")


def osbox_facts(game: Osbox, state: OsboxState, seat: int, move: Move) -> Iterator[MoveFact]:
    after = played(game, state, seat, move)
    own, other = after.scores[seat], after.scores[1 - seat]
    if after.ended:
        yield MoveFact(
            "end",
            own - other,
            msg_in("a move ...", "ends the game at {own} to {other}", own=own, other=other),
        )
    else:
        yield MoveFact("end", 0, msg_in("a move ...", "keeps the game going"))
    gain = own - state.scores[seat]
    yield MoveFact("points", gain, _scores(gain), is_score=True)
    if not after.ended:
        reply, threat = most_points(game, after), most_points(game, replace(after, turn=seat))
        yield MoveFact("reply", -reply, _allows(reply), is_score=True)
        yield MoveFact("threat", threat, _threatens(threat))


def _scores(score: int) -> Message:
    if score:
        return msg_in("a move ...", "scores {score}", score=score)
    return msg_in("a move ...", "scores nothing")


def _allows(score: int) -> Message:
    if score:
        return msg_in("a move ...", "lets the rival score {score} in reply", score=score)
    return msg_in("a move ...", "lets the rival score nothing in reply")


def _threatens(score: int) -> Message:
    if score:
        return msg_in("a move ...", "threatens to score {score}", score=score)
    return msg_in("a move ...", "threatens nothing")


@lru_cache(maxsize=16)
def most_points(game: Osbox, state: OsboxState) -> int:
    """That the mover can score with one push."""
    return (
        max(end.scores[state.turn] for end in turn_ends(game, state, state.turn)) - state.scores[state.turn]
    )
