"""A wrap as a stack on the table, and as a net beside it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from knotdice.core.board import STEPS
from knotdice.core.solid import OuterFace
from knotdice.puzzles.hint import HintStep
from knotdice.puzzles.play import marks
from knotdice.puzzles.play.picture import PuzzlePicture
from knotdice.puzzles.rules import PuzzleState
from knotdice.stage.colours import coloured_loops
from knotdice.stage.finishes import Finish
from knotdice.stage.layout import CLEAR, Colour, Layout, Mark, Shot, faded
from knotdice.stage.space import Rect
from knotdice.table.furniture import corners_of, ground_under, outer_edge
from knotdice.table.net_sheet import NetSheet
from knotdice.table.solids import STACK_PITCH, STACK_YAW, Aim, Stand
from knotdice.ui import theme
from knotdice.ui.painter import Painter

_SHADE: Colour = (0.1, 0.12, 0.16, 0.46)


def _lights_loops(state: PuzzleState) -> bool:
    return state.is_solved or state.puzzle.loops is not None


@lru_cache(maxsize=2)
def _rules(stand: Stand, faces: tuple[OuterFace, ...]) -> list[Mark]:
    line = faded(theme.NIGHT, 0.7)
    rules = (stand.figure(Aim(face), 0.97, 0.97, CLEAR, line) for face in filter(stand.shows, faces))
    return [rule._replace(thickness=0.02, corner=0.08) for rule in rules]


@dataclass(frozen=True)
class WrapPicture(PuzzlePicture):
    """A wrap's stack, either way up."""

    stand: Stand = marks.UPRIGHT

    def layout(self, state: PuzzleState) -> Layout:
        puzzle, solid, stand = state.puzzle, state.solid, self.stand
        dice = [
            stand.die(die.number, at, die.orientation)._replace(tint=marks.tint(state, at))
            for at, die in state.dice.items()
        ]
        board = ground_under(puzzle.extent, Finish.INLAY, 0.05, -0.05)
        layout = Layout(dice, by_hand=True, grounds=[board])
        subject = (*stand.corners(puzzle.places), *corners_of(outer_edge(board)))
        layout.shot = Shot(subject, STACK_YAW, STACK_PITCH, is_lit_all_round=True)
        if not state.is_solved:  # Ruled as a flat puzzle is, which also shows the block's shape.
            layout.marks += _rules(stand, tuple(marks.faces_of(puzzle, puzzle.places)))
        layout.marks += [*map(marks.small, stand.crosses(solid.clashes)), *marks.pins(state, stand)]
        if _lights_loops(state):
            numbers = {at: die.number for at, die in state.dice.items()}
            layout.lights += stand.loop_lights(numbers, solid, state.is_solved)
        return layout


def paint_net(
    ui: Painter,
    sheet: NetSheet,
    state: PuzzleState,
    cursor: Mapping[OuterFace, Colour],
    step: HintStep | None,
    sides: Sequence[marks.SideMark],
) -> None:
    """With the cursor's outlines, any hint's, and the marks on sides."""
    loops = state.solid.loops if _lights_loops(state) else ()
    lit = [(loop.pieces, colour) for loop, colour in coloured_loops(loops)]
    sure = () if state.is_solved else filter(state.is_sure, state.puzzle.places)
    shaded = {
        face: marks.PINNED if face.position in state.pins else _SHADE
        for face in marks.faces_of(state.puzzle, sure)
    }
    supposed = () if state.is_solved else filter(state.is_supposed, state.puzzle.places)
    shaded |= {face: marks.tint(state, face.position) for face in marks.faces_of(state.puzzle, supposed)}
    sheet.paint(ui, state.solid, lit, {}, shaded, {side.rim for side in sides})
    for face, colour in {**cursor, **marks.outlined(state.puzzle, step)}.items():
        if place := sheet.place(face):
            ui.box(place.inset(-1), colour, 5, 3.5)
    for face in shaded:
        if face.position in state.pins and (place := sheet.place(face)):
            _dot(ui, place, (0.33, -0.33), (0.28, 0.28), theme.NIGHT, theme.NIGHT)
            _dot(
                ui,
                place,
                (0.33, -0.33),
                (0.18, 0.18),
                marks.SUPPOSED if state.is_supposed(face.position) else theme.GOLD,
                theme.NIGHT,
            )
    for side in sides:
        if place := sheet.place(side.rim[0]):
            across, down = STEPS[side.rim[1]]
            _dot(ui, place, (across / 2, down / 2), side.size, side.fill, side.line)


def _dot(
    ui: Painter,
    place: Rect,
    offset: tuple[float, float],
    size: tuple[float, float],
    colour: Colour,
    line: Colour,
) -> None:
    """On a face of the net. The offset is east and south of its centre, and both are in parts of its side."""
    (x, y), side, (east, south), (width, height) = place.centre, place.width, offset, size
    rect = Rect(x + (east - width / 2) * side, y + (south - height / 2) * side, width * side, height * side)
    ui.box(rect.inset(-1.5), line, side, 0 if colour[3] else 2.5)
    ui.box(rect, colour, side)
