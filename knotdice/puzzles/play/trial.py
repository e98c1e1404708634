"""What a supposition began with, since that is what the player has learned about once it fails."""

from itertools import takewhile
from typing import NamedTuple

from knotdice.core.build import Position
from knotdice.core.solid import Rim
from knotdice.engine.match import Match
from knotdice.puzzles.moves import PinDie, SetDie
from knotdice.puzzles.pencil import MarkSide, Suppose, WipeSupposed
from knotdice.puzzles.rules import PuzzleState


class Trial(NamedTuple):
    """A supposition as it last stood, and the die or else the mark that the rest followed from."""

    state: PuzzleState
    first_die: Position | None
    first_mark: tuple[Rim, bool] | None


def trial_of(match: Match[PuzzleState]) -> Trial | None:
    """It is remembered for one move after a wipe."""
    is_wiped = match.log and isinstance(match.log[-1].move, WipeSupposed)
    state = match.previous_state if is_wiped else match.state
    if not state.before_supposing:
        return None
    since = list(takewhile(lambda event: not isinstance(event.move, Suppose), reversed(match.log)))
    first = since[-1].move if since else None
    if isinstance(first, SetDie | PinDie) and first.at in state.dice and state.is_supposed(first.at):
        return Trial(state, first.at, None)
    if state.puzzle.has_par and not isinstance(first, MarkSide):
        return None  # It began with a push, a spin or a tip, so its failure says nothing of a later mark.
    return Trial(state, None, next(((rim, state.marks[rim]) for rim in state.supposed_marks), None))
