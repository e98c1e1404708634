"""Hints for a shift: the first push of a shortest way, and what it gains."""

from itertools import accumulate

from knotdice.core.faces import FACE_OF, Side
from knotdice.core.messages import Message, msg, msg_n, sentences
from knotdice.core.nouns import dice, face_name
from knotdice.engine.pushing import Push
from knotdice.puzzles.hint import HintStep, PuzzleHint
from knotdice.puzzles.kinds.shift.rules import ShiftRules, lane_of, places_along
from knotdice.puzzles.kinds.shift.solving import pushes_of
from knotdice.puzzles.rules import PuzzleState
from knotdice.solver.shift import shortest_route


def next_push(state: PuzzleState, par: int | None) -> PuzzleHint | None:
    puzzle = state.puzzle
    if not (route := shortest_route(state.board, state.loose[0].top, puzzle.loops)):
        return None
    push, *later = pushes = pushes_of(route)
    states = list(accumulate(pushes, ShiftRules(puzzle).after, initial=state))
    after, end, places = states[1], states[-1], places_along(lane_of(push), puzzle)
    is_too_late = par is not None and state.moves + len(pushes) > par
    look = sentences(
        msg_n("It takes {count} push from here.", "It takes {count} pushes from here.", len(pushes)),
        msg("Look at this column.") if _is_in_a_column(push) else msg("Look at this row."),
        msg("To make par, you would have to undo.") if is_too_late else None,
    )
    settled = [after.dice[at].number for at in places if after.dice[at] == end.dice[at]]
    home = tuple(at for at in places if state.dice[at].number in settled)
    fallen, settles_spare = face_name(FACE_OF[after.loose[0].top]), state.loose[0].number in settled
    if later:
        gains = _gains_on_the_way(len(home), settles_spare, fallen, later[0])
    else:
        gains = _gains_of_the_last(len(home), fallen)
    done = msg("The spare went in like this, and the {face} came out.", face=fallen)
    steps = (
        HintStep(look, places),
        HintStep(gains, places[-1:], home, move=push),
        HintStep(done, places[:1]),
    )
    return PuzzleHint(steps, (push,))


def _is_in_a_column(push: Push) -> bool:
    return push.side in (Side.N, Side.S)


def _gains_on_the_way(home: int, settles_spare: bool, face: Message, following: Push) -> Message:
    line = msg("a column") if _is_in_a_column(following) else msg("a row")
    if home and settles_spare:
        return msg(
            "A push from this end moves {dice} home, puts the spare where it belongs "
            "and frees the {face}, to go into {line} next.",
            dice=dice(home),
            face=face,
            line=line,
        )
    if home:
        return msg(
            "A push from this end moves {dice} home and frees the {face}, to go into {line} next.",
            dice=dice(home),
            face=face,
            line=line,
        )
    if settles_spare:
        return msg(
            "A push from this end puts the spare where it belongs "
            "and frees the {face}, to go into {line} next.",
            face=face,
            line=line,
        )
    return msg("A push from this end frees the {face}, to go into {line} next.", face=face, line=line)


def _gains_of_the_last(home: int, face: Message) -> Message:
    """The last push always settles the spare."""
    if home:
        return msg(
            "A push from this end moves {dice} home, puts the spare where it belongs "
            "and drops out the {face}, which is not needed.",
            dice=dice(home),
            face=face,
        )
    return msg(
        "A push from this end puts the spare where it belongs and drops out the {face}, which is not needed.",
        face=face,
    )
