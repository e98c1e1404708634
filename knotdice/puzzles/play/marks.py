"""The marks that go on a puzzle's dice, flat or stacked: pins, outlines, and what a hint points at."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from knotdice.core.board import STEPS
from knotdice.core.build import Position
from knotdice.core.cube import TOP, shown
from knotdice.core.faces import OPEN_SIDES
from knotdice.core.solid import OuterFace, Rim
from knotdice.puzzles.hint import HintStep
from knotdice.puzzles.puzzle import Puzzle
from knotdice.puzzles.rules import PuzzleState
from knotdice.stage.layout import CLEAR, Colour, Mark, Shape, faded
from knotdice.stage.space import Point
from knotdice.table.furniture import numeral
from knotdice.table.solids import Aim, Stand
from knotdice.ui import theme

FIXED: Colour = (0.12, 0.15, 0.2, 0.36)
PINNED: Colour = (0.3, 0.22, 0.04, 0.3)
FOCUS, BECAUSE = theme.WHITE, theme.SEATS[1].glow
SIDE_COLOURS = {True: (theme.WHITE, theme.NIGHT), False: (theme.NIGHT, theme.WHITE)}  # Open and closed.
SUPPOSED: Colour = (0.82, 0.45, 1.0, 1.0)
_SUPPOSED_DIE: Colour = (0.5, 0.15, 0.8, 0.34)
_PENCIL_COLOURS = {True: (theme.VELLUM, theme.NIGHT), False: (theme.NIGHT, theme.VELLUM)}
UPRIGHT = Stand()
_CROSS_PLACES, _ASIDE = (0.5, 0.33), 0.36  # In faces: out from the middle, and along the side.


class SideMark(NamedTuple):
    """A figure on one side of a face, on the table or on a net. Its sizes are in faces."""

    rim: Rim
    along: float
    across: float
    fill: Colour
    line: Colour

    @property
    def size(self) -> tuple[float, float]:
        return (self.across, self.along) if STEPS[self.rim[1]][0] else (self.along, self.across)


def tint(state: PuzzleState, at: Position) -> Colour:
    if state.is_solved:
        return CLEAR
    if state.is_supposed(at):
        return _SUPPOSED_DIE
    return FIXED if at in state.puzzle.fixed else PINNED if at in state.pins else CLEAR


def small(mark: Mark) -> Mark:
    return mark._replace(width=mark.width * 0.8, height=mark.height * 0.8)


def faces_of(puzzle: Puzzle, places: Iterable[Position]) -> list[OuterFace]:
    return [OuterFace(at, view) for at in places for view in puzzle.views[at]]


def pins(state: PuzzleState, stand: Stand = UPRIGHT) -> list[Mark]:
    """A brass head for a pin, and an iron one for a fixed die that might be taken for one that turns.

    The brass has a broad dark rim, to show on a lit loop.
    """
    if state.is_solved:
        return []
    supposed = set(filter(state.is_supposed, state.pins))
    fixed = () if state.puzzle.has_gaps else state.puzzle.fixed
    heads = {theme.GOLD: state.pins - supposed, SUPPOSED: supposed, theme.SLATE: fixed}
    marks = []
    for colour, places in heads.items():
        size, rim = (0.17, 0.025) if colour == theme.SLATE else (0.28, 0.07)
        for face in faces_of(state.puzzle, sorted(places)):
            head = stand.figure(Aim(face, 0.33, 0.33), size, size, colour, theme.NIGHT)
            marks.append(head._replace(thickness=rim, corner=size / 2))
    return marks


def outlined(puzzle: Puzzle, step: HintStep | None) -> dict[OuterFace, Colour]:
    if not step:
        return {}
    because = dict.fromkeys(faces_of(puzzle, step.because), BECAUSE)
    return because | dict.fromkeys(faces_of(puzzle, step.focus), FOCUS)


def outlines(colours: Mapping[OuterFace, Colour], stand: Stand = UPRIGHT) -> list[Mark]:
    return [stand.outline(face, colour) for face, colour in colours.items() if stand.shows(face)]


def of_hint(puzzle: Puzzle, step: HintStep, stand: Stand = UPRIGHT) -> list[Mark]:
    marks = outlines(outlined(puzzle, step), stand)
    for number, at in enumerate(step.because if step.is_numbered and not puzzle.is_solid else (), 1):
        disc = stand.figure(Aim(OuterFace(at, TOP)), 0.5, 0.5, faded(theme.NIGHT, 0.9))._replace(corner=0.25)
        marks += [disc, *numeral(str(number), disc.at, 0.42, theme.WHITE)]
    return marks


def hinted_sides(step: HintStep | None) -> list[SideMark]:
    return [
        SideMark(rim, *((0.3, 0.3) if is_open else (0.7, 0.2)), *SIDE_COLOURS[is_open])
        for rim, is_open in (step.sides if step else ())
    ]


def _is_borne_out(state: PuzzleState, rim: Rim, is_open: bool) -> bool:
    (at, view), side = rim
    return state.is_sure(at) and (side in OPEN_SIDES[shown(state.orientations[at], view)]) == is_open


def contradicted(state: PuzzleState) -> list[Rim]:
    """The pencil marks that a pinned or a fixed die goes against."""
    return [
        first
        for first, is_open in state.marks.items()
        if not state.is_solved
        and any(_is_borne_out(state, rim, not is_open) for rim in state.puzzle.seam(first))
    ]


def pencilled_sides(state: PuzzleState) -> list[SideMark]:
    """They are a hint's dots and bars, but smaller. One that has done its job is left out."""
    supposed, sides = state.supposed_marks, []
    for first, is_open in () if state.is_solved else state.marks.items():
        seam = state.puzzle.seam(first)
        is_pinned = any(face.position in state.pins for face, _ in seam)
        if is_pinned and first not in supposed and all(_is_borne_out(state, rim, is_open) for rim in seam):
            continue
        colours = (SUPPOSED, theme.NIGHT) if first in supposed else _PENCIL_COLOURS[is_open]
        size = (0.24, 0.24) if is_open else (0.56, 0.15)
        sides += [SideMark(rim, size[0], size[1], *colours) for rim in seam]
    return sides


def ring(puzzle: Puzzle, rim: Rim, colour: Colour) -> list[SideMark]:
    return [SideMark(each, 0.76, 0.4, CLEAR, colour) for each in puzzle.seam(rim)]


def on_sides(sides: Iterable[SideMark], stand: Stand = UPRIGHT) -> list[Mark]:
    def figure(side: SideMark) -> Mark:
        across, down = STEPS[side.rim[1]]
        mark = stand.figure(Aim(side.rim[0], across / 2, -down / 2), *side.size, side.fill, side.line)
        return mark._replace(thickness=0.03 if side.fill[3] else 0.05, corner=min(side.size) / 2)

    return list(dict.fromkeys(figure(side) for side in sides if stand.shows(side.rim[0])))


def stand_aside(marks: Iterable[Mark], taken: Iterable[Rim], stand: Stand = UPRIGHT) -> list[Mark]:
    """Any cross on one of these sides moves along it, to leave the middle to another mark."""

    def rounded(at: Point) -> tuple[float, ...]:
        return tuple(round(each, 2) for each in at)

    def spot(rim: Rim, out: float, along: float) -> Point:
        across, down = STEPS[rim[1]]
        return stand.spot(Aim(rim[0], across * out - abs(down) * along, abs(across) * along - down * out))

    moves = {rounded(spot(rim, out, 0)): spot(rim, out, _ASIDE) for rim in taken for out in _CROSS_PLACES}
    if not moves:
        return list(marks)
    return [
        small(mark)._replace(at=at)
        if mark.shape is Shape.CROSS and (at := moves.get(rounded(mark.at)))
        else mark
        for mark in marks
    ]
