"""For the simple controls: which dice in the tray to place, and where, before rolling the rest."""

from collections.abc import Sequence
from typing import NamedTuple

from knotdice.core.board import TOUCHING, Board, Extent
from knotdice.core.faces import FACE_OF, OPEN_SIDES, Face
from knotdice.games.races.mat import Mat, TrayDie
from knotdice.games.races.racer import PLACE, Press
from knotdice.games.races.simple import FittingDie, Pick, fitting_dice
from knotdice.games.races.ways import Way, open_cells, ways

# Costs, in presses.
_A_ROLL, _A_DIE, _AN_END, _NO_SLACK, _A_ROW, _A_MISMATCH = 3.0, 2.6, 0.3, 3.0, 1.5, 0.5
_LOW_KNOT = 4
_WAYS_TRIED = 3
_STRAIGHT = (0b0101, 0b1010)
_LIKELIEST_FIRST = (Face.ROUNDED, Face.END_CAP, Face.CHAIN, Face.BRANCH, Face.CROSSING)


class PlannedDie(NamedTuple):
    """A die in the tray, and where it is to go."""

    waiting: TrayDie
    way: Way


class _BeamEntry(NamedTuple):
    """One line of play in the beam: its steps, their cost in presses, and what they leave."""

    knot: Board
    tray: tuple[TrayDie, ...]
    slot: int
    steps: tuple[PlannedDie, ...] = ()
    presses: int = 0


def best_steps(mat: Mat, slot: int, now: int, breadth: int) -> list[PlannedDie]:
    """A beam search, which follows so many lines at once. With no step worth taking, it is time to roll."""
    best = start = _BeamEntry(mat.knot, mat.tray, slot)
    lines, least = [start], _cost_to_finish(start)
    while lines:
        priced = [
            (each.presses + _cost_to_finish(each), each) for line in lines for each in _onward(line, now)
        ]
        for cost, line in priced:
            if cost < least:
                best, least = line, cost
        priced.sort(key=lambda each: each[0] + _A_MISMATCH * _mismatch(each[1]))
        lines = [line for _, line in priced[:breadth]]
    return list(best.steps)


def presses_for(step: PlannedDie, found: Sequence[FittingDie], pick: Pick) -> list[Press]:
    """`found` starts with the chosen die."""
    at = [each.waiting for each in found].index(step.waiting)
    across = [Press.RIGHT] * at if at <= len(found) - at else [Press.LEFT] * (len(found) - at)
    ups = (found[at].ways.index(step.way) - (0 if at else pick.way)) % len(found[at].ways)
    return [*across, *[Press.UP] * ups, PLACE]


def finished(mat: Mat, steps: Sequence[PlannedDie]) -> Board:
    """The knot after these steps, closed with faces that have yet to be rolled. It must not be doomed."""
    knot = mat.knot
    for _, way in steps:
        knot = knot.with_die(way.cell, way.glyph)
    for left in reversed(range(mat.count - len(knot))):
        way = next(way for face in _LIKELIEST_FIRST for way in ways(knot, face, left) if way.can_close)
        knot = knot.with_die(way.cell, way.glyph)
    return knot


def step_towards(knot: Board, found: Sequence[FittingDie]) -> PlannedDie | None:
    steps = (PlannedDie(waiting, way) for waiting, its_ways in found for way in its_ways)
    return next(
        (step for step in steps if OPEN_SIDES[step.way.glyph] == OPEN_SIDES[knot[step.way.cell]]), None
    )


def _onward(line: _BeamEntry, now: int) -> list[_BeamEntry]:
    found, lines, tried = fitting_dice(line.knot, line.tray, line.slot, now), [], set()
    for at in sorted(range(len(found)), key=lambda at: min(at, len(found) - at)):
        waiting, its_ways = found[at]
        face = FACE_OF[waiting.die.top]
        if (kind := Face.ROUNDED if face is Face.SHARP else face) in tried:
            continue
        tried.add(kind)
        rest = tuple(each for each in line.tray if each is not waiting)
        for ups, way in enumerate(its_ways[: _WAYS_TRIED if line.knot else 1]):
            if way.can_close:
                presses = line.presses + min(at, len(found) - at) + ups + 1
                knot = line.knot.with_die(way.cell, way.glyph)
                lines.append(
                    _BeamEntry(knot, rest, waiting.slot, (*line.steps, PlannedDie(waiting, way)), presses)
                )
    return lines


def _cost_to_finish(line: _BeamEntry) -> float:
    """A guess at the presses to come, if the rest of the dice are rolled now."""
    ends, left = open_cells(line.knot), len(line.tray)
    rows = Extent.of([*line.knot, *ends]).height if line.knot else 0
    too_tall = _A_ROW * max(0, rows - _LOW_KNOT)
    if left == 1 and ends:
        # A corner is on two faces of the six.
        sides = line.knot.gaps[min(ends)] % TOUCHING
        return too_tall + (4 if sides.bit_count() == 2 and sides not in _STRAIGHT else 7)
    rest = _A_ROLL + _A_DIE * left + _AN_END * len(ends) + _NO_SLACK * (len(ends) == left)
    return too_tall + (rest if left else 0)


def _mismatch(line: _BeamEntry) -> int:
    """How many more ends the knot and the tray's faces would open than they can close."""
    return abs(len(line.knot.open_ends) + sum(len(OPEN_SIDES[each.die.top]) - 2 for each in line.tray))
