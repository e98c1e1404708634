"""The ways in which a die fits what is sure round it, and how far scrolling to them can get."""

from knotdice.core.build import Position
from knotdice.core.cube import ORIENTATIONS, Orientation, shown
from knotdice.core.faces import FACE_OF, OPEN_SIDES, SIDES, Face
from knotdice.core.solid import OuterFace
from knotdice.puzzles.puzzle import Dice
from knotdice.puzzles.rules import PuzzleState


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


def ways_that_fit(state: PuzzleState, at: Position) -> list[Orientation]:
    """Of those that show the same open sides, only one is given."""
    ways: list[Orientation] = []
    for each, misfits in _misfits(state, at).items():
        if not misfits and not any(state.puzzle.is_like(at, each, way) for way in ways):
            ways.append(each)
    return ways


def can_be_scrolled_to(state: PuzzleState, answer: Dice) -> bool:
    """Whether scrolling alone, over any faces and for any time, could come to the answer."""
    puzzle = state.puzzle
    return all(
        any(
            puzzle.is_like(at, fitted(state, OuterFace(at, view), face), die)
            for view in puzzle.views[at]
            for face in Face
        )
        for at, die in answer.items()
        if not puzzle.is_like(at, state.orientations[at], die)
    )
