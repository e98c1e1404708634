"""A puzzle's state as a layout, and the marks that go on it."""

import math
from collections.abc import Iterable, Mapping

from knotdice.core.board import STEPS, Edge, Extent, beside
from knotdice.core.build import Position
from knotdice.core.cube import TOP
from knotdice.core.solid import OuterFace, Rim
from knotdice.core.strands import loops
from knotdice.puzzles.hints.hint import Pointing
from knotdice.puzzles.puzzle import Kind
from knotdice.puzzles.rules import PuzzleState
from knotdice.stage.colours import coloured_loops
from knotdice.stage.finishes import Finish
from knotdice.stage.layout import CLEAR, Colour, DieView, Layout, Mark, Shot, faded
from knotdice.stage.space import Point
from knotdice.table.furniture import ground_under, numeral
from knotdice.table.solids import STACK_PITCH, STACK_YAW, Aim, Stand
from knotdice.table.surface import FLAT
from knotdice.ui import theme

PITCH = math.radians(72)  # Steeper than a game's, since every face has to be read.
FIXED: Colour = (0.12, 0.15, 0.2, 0.36)
PINNED: Colour = (0.3, 0.22, 0.04, 0.3)
FOCUS, BECAUSE = theme.WHITE, theme.SEATS[1].glow
SIDE_COLOURS = {True: (theme.WHITE, theme.NIGHT), False: (theme.NIGHT, theme.WHITE)}  # Open and closed.
_ADRIFT: Colour = (0.9, 0.2, 0.1, 0.3)
_FEW_FAULTS = 6
_UPRIGHT = Stand()


def faults(state: PuzzleState) -> list[Edge]:
    """Of a flat puzzle. An open side that faces a gap is none yet."""
    board, holes = state.board, state.puzzle.holes
    return [*board.clashes, *(end for end in board.open_ends if Position(*beside(*end)) not in holes)]


def _telling_faults(state: PuzzleState) -> list[Edge]:
    """A muddle would be nothing but crosses, so there they mark only what the player is sure of."""
    found = faults(state)
    if state.puzzle.kind is not Kind.TURN or len(found) <= _FEW_FAULTS:
        return found
    return [
        edge
        for edge in found
        if all(state.is_sure(Position(*cell)) for cell in (edge[0], beside(*edge)) if cell in state.board)
    ]


def _tint(state: PuzzleState, at: Position) -> Colour:
    if state.is_solved or not state.is_sure(at):
        return CLEAR
    return FIXED if at in state.puzzle.fixed else PINNED


def _area(extent: Extent, margin: int) -> Extent:
    return Extent(extent.left - margin, extent.top - margin, extent.right + margin, extent.bottom + margin)


def page_edge(state: PuzzleState) -> float:
    """The x at which the table begins, to the east of a flat puzzle."""
    return state.puzzle.extent.right + 1.45 + (state.puzzle.kind is Kind.SHIFT) * 0.75


def flat_layout(state: PuzzleState, beside_it: Iterable[Point] = ()) -> Layout:
    puzzle, board = state.puzzle, state.board
    is_shift = puzzle.kind is Kind.SHIFT
    area, margin = _area(puzzle.extent, is_shift), 0.1 if is_shift else 0.35
    layout = Layout(
        [
            DieView(die.number, FLAT.at(*at.column), die.orientation, tint=_tint(state, at))
            for at, die in state.dice.items()
        ],
        grounds=[ground_under(area, Finish.PAGE, margin, margin)],
        by_hand=not is_shift,
    )
    xs, zs = (area.left - 0.9, area.right + 0.9), (area.top - 0.75, area.bottom + 0.75)
    layout.shot = Shot((*((x, y, z) for x in xs for y in (0, 1) for z in zs), *beside_it), 0.0, PITCH)
    numbers = {at.column: die.number for at, die in state.dice.items()}
    if state.is_solved or puzzle.loops is not None:
        for loop, colour in coloured_loops(loops(board)):
            layout.lights += FLAT.lights(numbers, loop.pieces, faded(colour, 0.84), state.is_solved)
    # Where one die ends and the next begins is ruled in, until they are one knot.
    layout.marks += [_ruled(at, at in state.dice) for at in puzzle.places if not state.is_solved]
    layout.marks += [_small(FLAT.cross(edge)) for edge in _telling_faults(state)]
    if not state.gaps and not faults(state):
        adrift = set(board) - max(board.designs, key=len)
        layout.change_dice({numbers[cell] for cell in adrift}, tint=_ADRIFT)
    layout.marks += _pins(state, _UPRIGHT)
    return layout


def solid_layout(state: PuzzleState, stand: Stand) -> Layout:
    puzzle, solid = state.puzzle, state.solid
    numbers = {at: die.number for at, die in state.dice.items()}
    dice = [
        stand.die(die.number, at, die.orientation)._replace(tint=_tint(state, at))
        for at, die in state.dice.items()
    ]
    layout = Layout(dice, by_hand=True, grounds=[ground_under(puzzle.extent, Finish.INLAY, 0.5, 0.3)])
    layout.shot = Shot(stand.corners(puzzle.places, 0.75), STACK_YAW, STACK_PITCH, is_lit_all_round=True)
    if not state.is_solved:  # Ruled as a flat puzzle is, which also shows the block's shape.
        faces = filter(stand.shows, faces_of(state, puzzle.places))
        rules = (stand.figure(Aim(face), 0.97, 0.97, CLEAR, faded(theme.NIGHT, 0.7)) for face in faces)
        layout.marks += [rule._replace(thickness=0.02, corner=0.08) for rule in rules]
    layout.marks += [*map(_small, stand.crosses(solid.clashes)), *_pins(state, stand)]
    if state.is_solved or puzzle.loops is not None:
        layout.lights += stand.loop_lights(numbers, solid, state.is_solved)
    return layout


def _ruled(at: Position, has_die: bool) -> Mark:
    if has_die:
        return FLAT.figure(*at.column, 1, 1, CLEAR, faded(theme.NIGHT, 0.6))._replace(
            thickness=0.02, corner=0.06
        )
    return FLAT.opening(at.column)._replace(line=theme.DEEP_GOLD, thickness=0.03)


def _small(mark: Mark) -> Mark:
    return mark._replace(width=mark.width * 0.8, height=mark.height * 0.8)


def faces_of(state: PuzzleState, places: Iterable[Position]) -> list[OuterFace]:
    return [OuterFace(at, view) for at in places for view in state.puzzle.views[at]]


def _pins(state: PuzzleState, stand: Stand) -> list[Mark]:
    """A brass head for a pin, and an iron one for a fixed die that might be taken for one that turns."""
    if state.is_solved:
        return []
    fixed = () if state.puzzle.kind is Kind.FILL else state.puzzle.fixed
    heads = {theme.GOLD: state.pins, theme.SLATE: fixed}
    return [
        stand.figure(Aim(face, 0.35, 0.35), 0.17, 0.17, colour, theme.NIGHT)._replace(thickness=0.025)
        for colour, places in heads.items()
        for face in faces_of(state, sorted(places))
    ]


def outlined(state: PuzzleState, pointing: Pointing | None) -> dict[OuterFace, Colour]:
    if not pointing:
        return {}
    because = dict.fromkeys(faces_of(state, pointing.because), BECAUSE)
    return because | dict.fromkeys(faces_of(state, pointing.focus), FOCUS)


def _side(rim: Rim, is_open: bool, stand: Stand) -> Mark:
    across, down = STEPS[rim[1]]
    size = (0.3, 0.3) if is_open else (0.2, 0.7) if across else (0.7, 0.2)
    mark = stand.figure(Aim(rim[0], across * 0.48, -down * 0.48), *size, *SIDE_COLOURS[is_open])
    return mark._replace(thickness=0.03, corner=0.15)


def outline_marks(outlines: Mapping[OuterFace, Colour], stand: Stand = _UPRIGHT) -> list[Mark]:
    return [stand.outline(face, colour) for face, colour in outlines.items() if stand.shows(face)]


def hint_marks(state: PuzzleState, pointing: Pointing, stand: Stand = _UPRIGHT) -> list[Mark]:
    marks = outline_marks(outlined(state, pointing), stand)
    for number, at in enumerate(pointing.because if pointing.is_numbered else (), 1):
        if TOP in state.puzzle.views[at] and state.puzzle.kind is not Kind.WRAP:
            disc = stand.figure(Aim(OuterFace(at, TOP)), 0.5, 0.5, faded(theme.NIGHT, 0.9))._replace(
                corner=0.25
            )
            marks += [disc, *numeral(str(number), disc.at, 0.42, theme.WHITE)]
    return marks + [_side(rim, is_open, stand) for rim, is_open in pointing.sides]
