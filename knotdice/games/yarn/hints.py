"""Reasons in A Celtic Yarn."""

from dataclasses import replace
from functools import lru_cache

from knotdice.bots.explanation import Explanation
from knotdice.bots.luck import played
from knotdice.core.faces import FACE_OF
from knotdice.core.messages import Text, msg, msg_n, sentences
from knotdice.core.nouns import a_face, dice
from knotdice.core.strands import strands
from knotdice.engine.moves import Move, Place, Reroll, Roll
from knotdice.engine.pushing import Push
from knotdice.engine.sketch import Line, Ply
from knotdice.games.duels.hints import beside_other_pushes, risk_of_a_roll, why_roll
from knotdice.games.duels.threats import (
    SURE,
    Threat,
    rolls,
    safest_way,
    threat_after,
    threat_in,
    winning_line,
)
from knotdice.games.yarn.rules import SHORTEST_WIN, StepUp, Yarn, YarnPhase, YarnState, winning_strand


def yarn_reason(game: Yarn, state: YarnState, seat: int, move: Move) -> Explanation:
    if isinstance(move, Place):
        return _why_place(game, state, move)
    if isinstance(move, Reroll):
        return Explanation(msg("No die can be placed without making a winning strand."))
    if isinstance(move, Roll):
        return _why_roll(game, state)
    if isinstance(move, StepUp):
        return _why_step_up(game, state, move)
    assert isinstance(move, Push)
    told, after = what_a_push_does(game, state, move), played(game, state, seat, move)
    if after.ended:
        return told
    if not told.line and (follow_up := _follow_up(game, after, seat)):
        words = msg("Threatens a win with the die that falls out, and leaves your rival none.")
        return Explanation(words, (Ply(seat, move), *follow_up))
    return told.adding(beside_other_pushes(game, state, move))


@lru_cache(maxsize=64)
def rivals_win(game: Yarn, state: YarnState) -> Line:
    """Their winning push with the die that they hold, as the tangle lies."""
    return winning_line(game, replace(state, turn=1 - state.turn))


def what_a_push_does(game: Yarn, state: YarnState, push: Push) -> Explanation:
    ply, after = Ply(state.turn, push), played(game, state, state.turn, push)
    if strand := winning_strand(after.grid.board):
        words = msg("Wins: a strand of {dice} comes out on top at two sides.", dice=dice(len(strand.cells)))
        return Explanation(words, (ply,))
    rest, threat = safest_way(game, after, state.turn)
    if threat.faces:
        return Explanation(_danger(threat), threat.after(ply, *rest))
    if rest:
        return Explanation(msg("An end-cap falls out, and you can step it up so that your rival has no win."))
    if rivals_win(game, state):
        return Explanation(msg("Spoils your rival's winning push, and leaves them no other."))
    return Explanation(msg("Leaves your rival no way to win next turn."))


def _danger(threat: Threat) -> Text:
    if threat.faces == SURE:
        return msg("Your rival can win after this, with no roll.")
    return msg_n(
        "Your rival can then win only by rolling, on {count} face in 6.",
        "Your rival can then win only by rolling, on {count} faces in 6.",
        threat.faces,
    )


def _follow_up(game: Yarn, after: YarnState, seat: int) -> Line:
    """The win that this seat would have, were it to push again."""
    return rivals_win(game, after) if after.turn != seat and not after.ended else ()


def _can_threaten(game: Yarn, state: YarnState) -> bool:
    """With a push that is quite safe."""
    seat = state.turn
    ends = (played(game, state, seat, move) for move in game.moves(state, seat) if isinstance(move, Push))
    return any(_follow_up(game, end, seat) and not threat_in(game, end).faces for end in ends)


def _why_roll(game: Yarn, state: YarnState) -> Explanation:
    if state.phase is YarnPhase.MUST_ROLL:
        return Explanation(msg("The extra die must be rolled first."))
    if told := why_roll(game, state):
        return told
    no_win = Explanation(msg("No face wins this turn."))
    if not _can_threaten(game, state) and (
        faces := sum(_can_threaten(game, each) for _, each in rolls(game, state))
    ):
        return no_win.adding(
            msg_n(
                "Yours cannot safely set up a win for your next, but {count} face in 6 can.",
                "Yours cannot safely set up a win for your next, but {count} faces in 6 can.",
                faces,
            )
        )
    return no_win.adding(risk_of_a_roll(game, state))


def _why_step_up(game: Yarn, state: YarnState, move: StepUp) -> Explanation:
    threats = {each: threat_after(game, state, each) for each in game.moves(state, state.turn)}
    face = a_face(FACE_OF[move.glyph])
    if (threat := threats[move]).faces:
        words = msg("Your rival has a winning push with {a_face}.", a_face=face)
        return Explanation(words, threat.after(Ply(state.turn, move)))
    told = Explanation(msg("Your rival has no winning push with {a_face}.", a_face=face))
    if worse := [each.glyph for each in threats if isinstance(each, StepUp) and threats[each].faces]:
        return told.adding(msg("With {a_face} they would.", a_face=a_face(FACE_OF[worse[0]])))
    return told.adding(msg("The other faces are as safe."))


def _why_place(game: Yarn, state: YarnState, move: Place) -> Explanation:
    seat, after = state.turn, played(game, state, state.turn, move)
    if not after.loose and not state.is_fair_start:
        if not (threat := threat_in(game, after)).faces:
            return Explanation(msg("Finishes the tangle so that no face wins with your rival's first push."))
        words = msg_n(
            "Finishes the tangle so that your rival's first push wins on {count} face in 6.",
            "Finishes the tangle so that your rival's first push wins on {count} faces in 6.",
            threat.faces,
        )
        return Explanation(words, threat.after(Ply(seat, move)))
    if state.is_fair_start:
        aim: Text = ""
    elif seat == game.first:
        aim = msg("You push first, so you want a tangle that one push can win.")
    else:
        aim = msg("Your rival pushes first, so you want a tangle that no push can win.")
    longest = dice(max(len(strand.cells) for strand in strands(after.grid.board)))
    length = msg(
        "The longest strand then runs over {dice}, and a win needs {needed}.",
        dice=longest,
        needed=SHORTEST_WIN,
    )
    return Explanation(sentences(aim, length))
