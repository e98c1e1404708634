"""For a racer with a tray: which dice to place, and where, before rolling the rest."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from knotdice.core.board import TOUCHING, Board, Extent
from knotdice.core.faces import FACE_OF, OPEN_SIDES, Face
from knotdice.games.races.mat import Mat
from knotdice.games.races.planning.routes import PlannedDie, Reach
from knotdice.games.races.simple import Pick
from knotdice.games.races.standard import Grip
from knotdice.games.races.ways import open_cells, ways
from knotdice.jobs.stopping import stop_if_unwanted

# Costs, in presses.
_A_ROLL, _A_DIE, _AN_END, _NO_SLACK, _A_ROW, _A_MISMATCH = 3.0, 2.6, 0.3, 3.0, 1.5, 0.5
_CARRYING = {Pick: 0.0, Grip: 2.2}  # More for each die.
_WAYS_TRIED = {Pick: 3, Grip: 5}
_LOW_KNOT = 4
_STRAIGHT = (0b0101, 0b1010)
_LIKELIEST_FIRST = (Face.ROUNDED, Face.END_CAP, Face.CHAIN, Face.BRANCH, Face.CROSSING)


class _BeamEntry(NamedTuple):
    """One line of play in the beam: what it leaves, its steps, and their cost in presses."""

    reach: Reach
    steps: tuple[PlannedDie, ...] = ()
    presses: int = 0


def best_steps(reach: Reach, breadth: int, impatience: float = 0) -> list[PlannedDie]:
    """A beam search, which follows so many lines at once. With no step worth taking, it is time to roll.

    `impatience` is added to the cost of rolling at once.
    """
    best = _BeamEntry(reach)
    lines, least = [best], cost_to_finish(reach) + impatience
    while lines:
        priced = [
            (each.presses + cost_to_finish(each.reach), each) for line in lines for each in _onward(line)
        ]
        for cost, line in priced:
            if cost < least:
                best, least = line, cost
        priced.sort(key=lambda each: each[0] + _A_MISMATCH * _mismatch(each[1].reach))
        lines = [line for _, line in priced[:breadth]]
    return list(best.steps)


def finished(mat: Mat, steps: Sequence[PlannedDie]) -> Board:
    """The knot after these steps, closed with faces that have yet to be rolled. It must not be doomed."""
    knot = mat.knot
    for _, way in steps:
        knot = knot.with_die(way.cell, way.glyph)
    for left in reversed(range(mat.count - len(knot))):
        way = next(
            way for face in _LIKELIEST_FIRST for way in ways(knot, face, left, mat.goal) if way.can_close
        )
        knot = knot.with_die(way.cell, way.glyph)
    return knot


def step_towards(knot: Board, reach: Reach) -> PlannedDie | None:
    steps = (PlannedDie(waiting, way) for waiting in reach.stops() for way in reach.ways_of(waiting))
    return next(
        (step for step in steps if OPEN_SIDES[step.way.glyph] == OPEN_SIDES[knot[step.way.cell]]), None
    )


def cost_to_finish(reach: Reach) -> float:
    """A guess at the presses to come, if the rest of the dice are rolled now."""
    knot, ends, left = reach.knot, open_cells(reach.knot), len(reach.tray)
    rows = Extent.of([*knot, *ends]).height if knot else 0
    sure = _A_ROW * max(0, rows - _LOW_KNOT) + _CARRYING[type(reach.cursor)] * left
    if left == 1 and ends:
        # A corner is on two faces of the six.
        sides = knot.gaps[min(ends)] % TOUCHING
        return sure + (4 if sides.bit_count() == 2 and sides not in _STRAIGHT else 7)
    rest = _A_ROLL + _A_DIE * left + _AN_END * len(ends) + _NO_SLACK * (len(ends) == left)
    return sure + (rest if left else 0)


def _onward(line: _BeamEntry) -> Iterator[_BeamEntry]:
    stop_if_unwanted()
    reach, tried = line.reach, set()
    stops, most = reach.stops(), _WAYS_TRIED[type(reach.cursor)]
    if not reach.knot and isinstance(reach.cursor, Pick) and not reach.goal.outline:
        most = 1
    for at in sorted(range(len(stops)), key=lambda at: min(at, len(stops) - at)):
        face = FACE_OF[stops[at].die.top]
        if (kind := Face.ROUNDED if face is Face.SHARP else face) in tried:
            continue
        tried.add(kind)
        for way in reach.ways_of(stops[at])[:most]:
            if way.can_close:
                step = PlannedDie(stops[at], way)
                presses = line.presses + len(reach.presses_for(step, stops))
                yield _BeamEntry(reach.after(step), (*line.steps, step), presses)


def _mismatch(reach: Reach) -> int:
    """How many more ends the knot and the tray's faces would open than they can close."""
    return abs(len(reach.knot.open_ends) + sum(len(OPEN_SIDES[each.die.top]) - 2 for each in reach.tray))
