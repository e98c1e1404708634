"""Hints for a mend: a die that the cheapest knot changes, why it must, and how it gets its face."""

from knotdice.core.build import Position
from knotdice.core.cube import TOP
from knotdice.core.faces import FACE_OF, OPEN_SIDES, SIDES, Glyph
from knotdice.core.messages import Message, msg, msg_n, sentences
from knotdice.core.nouns import face_name
from knotdice.core.solid import OuterFace
from knotdice.puzzles.hint import HintStep, PuzzleHint
from knotdice.puzzles.kinds.mend.rules import SpinDie, TipDie
from knotdice.puzzles.kinds.mend.solving import cheapest_knots, moves_to, points_off
from knotdice.puzzles.rules import PuzzleState


def next_mend(state: PuzzleState, par: int | None) -> PuzzleHint | None:
    puzzle = state.puzzle
    if not (knot := next(cheapest_knots(state.orientations, puzzle.fixed, puzzle.loops), None)):
        return None
    ways = {at: moves_to(at, state.orientations[at], knot.design[at.column]) for at in puzzle.places}
    at = min(
        filter(ways.__getitem__, ways), key=lambda at: (not points_off(state.board, at.column), len(ways[at]))
    )
    glyph, moves = knot.design[at.column], ways[at]
    look = sentences(
        msg_n("It takes {count} move from here.", "It takes {count} moves from here.", knot.cost),
        msg("Look at this die."),
        msg("To make par, you would have to undo.") if par and state.moves + knot.cost > par else None,
    )
    wanted = msg("In a cheapest knot its sides are as marked: a bar is closed, and a dot is open.")
    sides = tuple(((OuterFace(at, TOP), side), side in OPEN_SIDES[glyph]) for side in SIDES)
    steps = (
        HintStep(look, (at,)),
        HintStep(sentences(_why(state, at, knot.cost), wanted), (at,), sides=sides),
        HintStep(_how(state.board[at.column], glyph, moves), (at,), sides=sides, move=moves[0]),
        HintStep(msg("So it lies like this."), (at,)),
    )
    return PuzzleHint(steps, tuple(moves))


def _why(state: PuzzleState, at: Position, fewest: int) -> Message:
    if points_off(state.board, at.column):
        return msg("It has an open side at the rim, so it cannot stay as it is.")
    if not (
        other := next(cheapest_knots(state.orientations, {at, *state.puzzle.fixed}, state.puzzle.loops), None)
    ):
        return msg("No knot can be closed round it as it is.")
    if other.cost == fewest:
        return msg("It could stay as it is, but mending round it is no cheaper.")
    return msg_n(
        "If it stayed as it is, the others would take {count} move.",
        "If it stayed as it is, the others would take {count} moves.",
        other.cost,
    )


def _how(now: Glyph, wanted: Glyph, moves: list[SpinDie | TipDie]) -> Message:
    face = face_name(FACE_OF[wanted])
    if FACE_OF[now] is FACE_OF[wanted] and all(isinstance(move, SpinDie) for move in moves):
        return msg_n(
            "That is the {face}, which is on top already. It takes {count} spin.",
            "That is the {face}, which is on top already. It takes {count} spins.",
            len(moves),
            face=face,
        )
    if len(moves) == 1:
        return msg(
            "That is the {face}. One tip, along the arrow, brings it up the right way round.", face=face
        )
    return msg_n(
        "That is the {face}. No one tip brings it up the right way round, so it takes {count} move.",
        "That is the {face}. No one tip brings it up the right way round, so it takes {count} moves.",
        len(moves),
        face=face,
    )
