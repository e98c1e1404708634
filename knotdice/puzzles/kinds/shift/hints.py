"""Hints for a shift: the first push of a shortest way, and why the knot to aim for needs it."""

from itertools import accumulate

from knotdice.core.build import Position
from knotdice.core.faces import FACE_OF
from knotdice.core.messages import Message, msg, msg_n, sentences
from knotdice.core.nouns import face_name
from knotdice.engine.pushing import Push
from knotdice.puzzles.hint import HintStep, PuzzleHint
from knotdice.puzzles.kinds.shift.rules import ShiftRules, is_in_a_column, lane_of, places_along
from knotdice.puzzles.kinds.shift.solving import pushes_of
from knotdice.puzzles.rules import PuzzleState
from knotdice.solver.shift import shortest_route


def next_push(state: PuzzleState, par: int | None) -> PuzzleHint | None:
    puzzle = state.puzzle
    if not (route := shortest_route(state.board, state.loose[0].top, puzzle.loops)):
        return None
    pushes = pushes_of(route)
    states = list(accumulate(pushes, ShiftRules(puzzle).after, initial=state))
    push, after, end = pushes[0], states[1], states[-1]
    places = places_along(lane_of(push), puzzle)
    is_too_late = par is not None and state.moves + len(pushes) > par
    look = sentences(
        msg_n("It takes {count} push from here.", "It takes {count} pushes from here.", len(pushes)),
        msg("Compare this column with the knot.")
        if is_in_a_column(push)
        else msg("Compare this row with the knot."),
        msg("To make par, you would have to undo.") if is_too_late else None,
    )
    done = msg("The spare went in like this, and the {face} came out.", face=_spare(after))
    steps = (
        HintStep(look, places),
        _why_they_slide(state, end, places),
        _why_they_trade(state, after, end, push, places),
        HintStep(done, places[:1]),
    )
    return PuzzleHint(steps, (push,), end.orientations)


def _spare(state: PuzzleState) -> Message:
    return face_name(FACE_OF[state.loose[0].top])


def _why_they_slide(state: PuzzleState, end: PuzzleState, places: tuple[Position, ...]) -> HintStep:
    homes = {at: end.place_of(state.dice[at].number) for at in places[:-1]}
    if near := tuple(at for at, onward in zip(homes, places[1:], strict=True) if homes[at] == onward):
        text = msg_n(
            "The blue die is just one place along this line from where the knot has it.",
            "The blue dice are each just one place along this line from where the knot has them.",
            len(near),
        )
        return HintStep(text, (), near)
    for at, home in homes.items():
        if home and home != at:
            text = msg(
                "The knot has the blue die in the white place. Its way there starts along this line, "
                "and a later push takes it on."
            )
            return HintStep(text, (home,), (at,))
    return HintStep(msg("This line is pushed for the sake of the die at its end."), places[-1:])


def _why_they_trade(
    state: PuzzleState, after: PuzzleState, end: PuzzleState, push: Push, places: tuple[Position, ...]
) -> HintStep:
    spare, fallen = _spare(state), _spare(after)
    if (home := end.place_of(state.loose[0].number)) == places[0]:
        going_in = msg("The knot needs the spare {face} by the arrow.", face=spare)
    elif home:
        going_in = msg("The spare {face} goes in at the arrow, to be moved on later.", face=spare)
    else:
        going_in = msg("The spare {face} goes in at the arrow only to push the others.", face=spare)
    if not (wanted := end.place_of(after.loose[0].number)):
        coming_out = msg("The blue {face} drops out, and the knot does without it.", face=fallen)
        return HintStep(sentences(going_in, coming_out), (), places[-1:], move=push)
    if wanted == places[-1]:
        coming_out = msg("The blue {face} drops out, and comes back to the same place later.", face=fallen)
        return HintStep(sentences(going_in, coming_out), (), places[-1:], move=push)
    coming_out = msg("That frees the blue {face}, which is wanted in the white place.", face=fallen)
    return HintStep(sentences(going_in, coming_out), (wanted,), places[-1:], move=push)
