"""The marks that go on a puzzle's dice, flat or stacked: pins, outlines, and what a hint points at."""

from collections.abc import Iterable, Mapping

from knotdice.core.board import STEPS
from knotdice.core.build import Position
from knotdice.core.cube import TOP
from knotdice.core.solid import OuterFace, Rim
from knotdice.puzzles.hint import HintStep
from knotdice.puzzles.puzzle import Puzzle
from knotdice.puzzles.rules import PuzzleState
from knotdice.stage.layout import CLEAR, Colour, Mark, faded
from knotdice.table.furniture import numeral
from knotdice.table.solids import Aim, Stand
from knotdice.ui import theme

FIXED: Colour = (0.12, 0.15, 0.2, 0.36)
PINNED: Colour = (0.3, 0.22, 0.04, 0.3)
FOCUS, BECAUSE = theme.WHITE, theme.SEATS[1].glow
SIDE_COLOURS = {True: (theme.WHITE, theme.NIGHT), False: (theme.NIGHT, theme.WHITE)}  # Open and closed.
UPRIGHT = Stand()


def tint(state: PuzzleState, at: Position) -> Colour:
    if state.is_solved or not state.is_sure(at):
        return CLEAR
    return FIXED if at in state.puzzle.fixed else PINNED


def small(mark: Mark) -> Mark:
    return mark._replace(width=mark.width * 0.8, height=mark.height * 0.8)


def faces_of(puzzle: Puzzle, places: Iterable[Position]) -> list[OuterFace]:
    return [OuterFace(at, view) for at in places for view in puzzle.views[at]]


def pins(state: PuzzleState, stand: Stand = UPRIGHT) -> list[Mark]:
    """A brass head for a pin, and an iron one for a fixed die that might be taken for one that turns."""
    if state.is_solved:
        return []
    heads = {theme.GOLD: state.pins, theme.SLATE: () if state.puzzle.has_gaps else state.puzzle.fixed}
    return [
        stand.figure(Aim(face, 0.35, 0.35), 0.17, 0.17, colour, theme.NIGHT)._replace(thickness=0.025)
        for colour, places in heads.items()
        for face in faces_of(state.puzzle, sorted(places))
    ]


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
    return marks + [_side(rim, is_open, stand) for rim, is_open in step.sides]


def _side(rim: Rim, is_open: bool, stand: Stand) -> Mark:
    across, down = STEPS[rim[1]]
    size = (0.3, 0.3) if is_open else (0.2, 0.7) if across else (0.7, 0.2)
    mark = stand.figure(Aim(rim[0], across * 0.48, -down * 0.48), *size, *SIDE_COLOURS[is_open])
    return mark._replace(thickness=0.03, corner=0.15)
