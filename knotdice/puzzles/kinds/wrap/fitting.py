"""The turn that a die takes when it is scrolled to another face, and how far that alone can get."""

from knotdice.core.cube import ORIENTATIONS, Orientation, shown
from knotdice.core.faces import FACE_OF, OPEN_SIDES, SIDES, Face
from knotdice.core.solid import OuterFace
from knotdice.puzzles.puzzle import Dice
from knotdice.puzzles.rules import PuzzleState


def fitted(state: PuzzleState, face: OuterFace, wanted: Face) -> Orientation:
    """Of those that show it there, the one that best agrees with the pencil and the dice that are sure."""
    solid, at = state.solid, face.position
    rims = [(OuterFace(at, view), side) for view in state.puzzle.views[at] for side in SIDES]
    known = {rim: mark for rim in rims if (mark := state.mark_at(rim)) is not None} | {
        rim: solid.is_open(*far) for rim in rims if state.is_sure((far := solid.hull.meets[rim])[0].position)
    }
    return max(
        (each for each in ORIENTATIONS if FACE_OF[shown(each, face.view)] is wanted),
        key=lambda each: sum(
            (side in OPEN_SIDES[shown(each, own.view)]) == is_open for (own, side), is_open in known.items()
        ),
    )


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
