"""Reasons in Osbox."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from knotdice.bots.explanation import Explanation
from knotdice.bots.luck import played
from knotdice.bots.review import MoveFact
from knotdice.core.messages import Message, Text, msg, msg_in, msg_n
from knotdice.core.nouns import points
from knotdice.engine.moves import Move
from knotdice.engine.pushing import Push
from knotdice.engine.sketch import Line, Ply
from knotdice.games.osbox.rules import Osbox, OsboxState
from knotdice.jobs.stopping import stop_if_unwanted


class BestLoop(NamedTuple):
    """The most that one push can score."""

    points: int = 0
    line: Line = ()

    def after(self, *plies: Ply) -> Line:
        return (*plies, *self.line) if self.points else ()


@lru_cache(maxsize=256)
def on_offer(game: Osbox, state: OsboxState, seat: int) -> BestLoop:
    """To this seat as the grid lies, whoever is to move."""
    stop_if_unwanted()
    state, best = replace(state, turn=seat), BestLoop()
    for push in game.moves(state, seat):
        assert isinstance(push, Push)
        if (score := game.points_for(game.knots_closed_by(state, push))) > best.points:
            best = BestLoop(score, (Ply(seat, push),))
    return best


def osbox_reason(game: Osbox, state: OsboxState, seat: int, move: Move) -> Explanation:
    assert isinstance(move, Push)
    told, after = what_a_push_does(game, state, move), played(game, state, seat, move)
    if after.ended or after.scores != state.scores:
        return told
    ply, reply = Ply(seat, move), on_offer(game, after, 1 - seat)
    if not reply.points and (threat := on_offer(game, after, seat)).points:
        next_turn = msg("It sets up a loop of {points} for you.", points=points(threat.points))
        return Explanation(told.words, threat.after(ply)).adding(next_turn)
    if reply.points:
        answered = played(game, after, 1 - seat, reply.line[0].move)
        if (back := on_offer(game, answered, seat)).points:
            regained = msg("If they take it, you can score {points}.", points=points(back.points))
            return Explanation(told.words, back.after(*told.line)).adding(regained)
    return told.adding(_beside_other_pushes(game, state, reply.points))


def what_a_push_does(game: Osbox, state: OsboxState, push: Push) -> Explanation:
    """The loop that it closes or spoils, and the one that it leaves for the rival."""
    seat, after = state.turn, played(game, state, state.turn, push)
    ply, own, other = Ply(seat, push), after.scores[seat], after.scores[1 - seat]
    if after.ended and own > other:
        return Explanation(
            msg("Fills the grid while you lead, and so wins, {own} to {other}.", own=own, other=other)
        )
    if after.ended:
        return Explanation(
            msg("Fills the grid, and ends the game at {own} to {other}.", own=own, other=other)
        )
    reply, feared = on_offer(game, after, 1 - seat), on_offer(game, state, 1 - seat).points
    gain = own - state.scores[seat]
    if gain and reply.points:
        words = msg(
            "Scores {points}, and leaves your rival a loop for {reply}.",
            points=points(gain),
            reply=reply.points,
        )
    elif gain:
        return Explanation(
            msg("Scores {points}, and leaves your rival no loop.", points=points(gain)), (ply,)
        )
    elif reply.points:
        words = msg("Leaves your rival a loop for {points}.", points=points(reply.points))
    elif feared:
        words = msg("Spoils your rival's loop of {points}, and leaves them no other.", points=points(feared))
    else:
        words = msg("Leaves your rival no loop to close.")
    return Explanation(words, reply.after(ply))


def _beside_other_pushes(game: Osbox, state: OsboxState, reply: int) -> Text:
    seat = state.turn
    ends = [played(game, state, seat, push) for push in game.moves(state, seat)]
    replies = (on_offer(game, end, 1 - seat).points for end in ends)
    if reply:
        if all(each >= reply for each in replies):
            return msg("No push leaves them less.")
        return msg("Another push leaves them less now, but this one looks better a few turns on.")
    if costly := sum(map(bool, replies)):
        return msg_n(
            "Of your {pushes} pushes, {count} would leave them one.",
            "Of your {pushes} pushes, {count} would leave them one.",
            costly,
            pushes=len(ends),
        )
    return msg("Every push is as safe just now.")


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
    ply, gain = Ply(seat, move), own - state.scores[seat]
    yield MoveFact("points", gain, _scores(gain), True, (ply,) if gain else ())
    if not after.ended:
        reply, threat = on_offer(game, after, 1 - seat), on_offer(game, after, seat)
        yield MoveFact("reply", -reply.points, _allows(reply.points), True, reply.after(ply))
        yield MoveFact("threat", threat.points, _threatens(threat.points), line=threat.after(ply))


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
