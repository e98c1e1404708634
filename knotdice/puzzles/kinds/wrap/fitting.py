"""The ways in which a die fits what is sure round it, and how far scrolling to them can get."""

from dataclasses import replace

from knotdice.core.build import Position
from knotdice.core.cube import ORIENTATIONS, Orientation, shown
from knotdice.core.faces import FACE_OF, OPEN_SIDES, SIDES, Face
from knotdice.core.solid import OuterFace
from knotdice.puzzles.puzzle import Puzzle
from knotdice.puzzles.rules import PuzzleState
from knotdice.solver.fits import Fits, fits_on_solid

_ROUNDS = 4


def _misfits(state: PuzzleState, at: Position) -> dict[Orientation, int]:
    """For each way for a die to lie, how many sides go against the pencil and the dice that are sure."""
    solid = state.solid
    rims = [(OuterFace(at, view), side) for view in state.puzzle.views[at] for side in SIDES]
    known = {rim: mark for rim in rims if (mark := state.mark_at(rim)) is not None} | {
        rim: solid.is_open(*far)
        for rim in rims
        if (near := (far := solid.hull.meets[rim])[0].position) != at and state.is_sure(near)
    }
    return {
        each: sum(
            (side in OPEN_SIDES[shown(each, own.view)]) != is_open for (own, side), is_open in known.items()
        )
        for each in ORIENTATIONS
    }


def fitted(state: PuzzleState, face: OuterFace, wanted: Face) -> Orientation:
    """The best fit of those that show it there."""
    ways = (each for each in ORIENTATIONS if FACE_OF[shown(each, face.view)] is wanted)
    return min(ways, key=_misfits(state, face.position).__getitem__)


def ways_of(state: PuzzleState, face: OuterFace) -> Fits:
    return fits_on_solid(state.solid, face, state.is_sure, mark_at=state.mark_at)


def is_solved_by_scrolling(puzzle: Puzzle) -> bool:
    """By a player who goes round and round the dice in order, and scrolls each to its fewest crosses."""
    state = PuzzleState.start(puzzle)
    for at in [at for at in puzzle.places if at not in puzzle.fixed] * _ROUNDS:
        fits, die = ways_of(state, OuterFace(at, puzzle.views[at][0])), state.dice[at]
        now = fits.place_of(die.orientation)
        if now is None or fits.ways[now].faults:
            way = fits.ways[fits.after(die.orientation, 1, is_first=True)]
            state = replace(state, dice={**state.dice, at: die._replace(orientation=way.orientation)})
            if state.is_solved:
                return True
    return False
