"""The best racer that we could write who sees all of a Standard race but the faces.

It sets dice down unseen, and works each one's face out from the turns that are refused and the beads that
then appear. It remembers those faces, plans with them, takes dice back to arrange them better, and knows the
odds on the last die. It never stops to think. Feeling for the open ends with the cursor, in place of waiting
for the beads, made it no quicker.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from knotdice.core.board import TOUCHING, Board, Cell
from knotdice.core.faces import GLYPHS, OPEN_BITS, TURNS, Face, turned
from knotdice.engine.clock import Clock
from knotdice.engine.match import Match
from knotdice.games.races.goal import ANY_KNOT
from knotdice.games.races.mat import TrayDie
from knotdice.games.races.planning.routes import PlannedDie, Reach
from knotdice.games.races.race import Race, RaceListener, RacePhase
from knotdice.games.races.racer import PLACE, ROLL, Press
from knotdice.games.races.standard import Grip, StandardRacer
from knotdice.games.races.steering import nearest_the_tray, paths
from knotdice.games.races.ways import FIRST_CELL, doom, ends_of, fits, open_cells, placements, ways

PRESSES_A_SECOND = 3
_A_ROLL, _ALL_TURNS = 2.4, 6  # In presses: with its wait, and to try a die until it goes down.
_BREADTH, _WAYS_TRIED = 3, 6
_SMALL_KNOT = 5  # Its odds are worked out from the first die, and a larger one's for the last two.


class Tactics(NamedTuple):
    """What it reckons things cost, in presses. These were tuned to make it quick."""

    blind_until: int = 1  # With more dice than this in the tray, it does not wait for the beads.
    most_taken_back: int = 4
    a_look: float = 13  # At a die that is then turned down.
    a_last_look: float = 8  # For which another die has to come off the knot.
    a_restart: float = 12  # For each die.
    with_three_left: float = 135
    a_die: float = 3
    an_end: float = -1.5
    no_slack: float = 8


class _Line(NamedTuple):
    reach: Reach
    presses: list[Press]


def _presses(race: Race[Any], seat: int, tactics: Tactics) -> Iterator[Press | None]:
    """For one round. None is a wait of one press."""
    racer = race.racers[seat]
    assert isinstance(racer, StandardRacer)
    known: set[int] = set()  # The dice whose faces it has worked out.
    while True:
        mat = racer.mat
        known |= {spot.die.number for spot in mat.spots if racer.has_settled(spot.die, race.now)}
        if mat.is_rolling(race.now):
            known -= {each.die.number for each in mat.tray}
            yield None
            continue
        unknown = [each for each in mat.tray if each.die.number not in known]
        if any(spot.die.number not in known for spot in mat.spots):
            goes_on = unknown and len(mat.tray) > tactics.blind_until and open_cells(mat.knot)
            yield from _try(racer, unknown, known) if goes_on else [None]
        elif presses := _best_presses(racer, frozenset(known), tactics):
            yield from presses
        elif not unknown:
            yield ROLL
        elif len(mat.tray) > 1 or _last_die(mat.knot, tactics)[1]:
            yield from _try(racer, unknown, known)
        else:
            (last,) = open_cells(mat.knot)
            yield Press.DOWN
            yield from _try(racer, unknown, known, last)


def _try(
    racer: StandardRacer, unknown: list[TrayDie], known: set[int], wanted: Cell | None = None
) -> Iterator[Press]:
    """Set the nearest unknown die down, at whatever end is handiest, turning it after each refusal."""
    yield from _reach(racer).putting_back()
    stops, mat = _reach(racer).stops(), racer.mat
    at = min((stops.index(each) for each in unknown), key=lambda at: min(at, len(stops) - at))
    yield from [Press.RIGHT] * at if at <= len(stops) - at else [Press.LEFT] * (len(stops) - at)
    yield PLACE
    ends = ends_of(mat.knot, mat.goal)
    if wanted in ends:
        yield from paths(ends, nearest_the_tray(ends))[wanted]
    end, possible = racer.cursor.end or FIRST_CELL, set(GLYPHS)  # As it may be showing.
    while fitting := {glyph for glyph in possible if fits(mat.knot, end, glyph, mat.goal)}:
        yield PLACE
        if not racer.held:
            if len({OPEN_BITS[glyph] for glyph in fitting}) == 1:
                known.add(stops[at].die.number)
            return
        possible = set(map(turned, possible - fitting))
        yield Press.TURN
    known.add(stops[at].die.number)
    yield from _reach(racer).putting_back()


def _best_presses(racer: StandardRacer, known: frozenset[int], tactics: Tactics) -> list[Press]:
    """Those that take some dice back and set known ones down, if that is worth it."""
    mat, reach, best, least = racer.mat, _reach(racer), [], float("inf")
    lifting: list[Press] = []
    for back in range(len(mat.spots) + 1):
        if back > tactics.most_taken_back and least < float("inf"):
            break
        if back:
            cell, die, _, slot = mat.spots[-back]
            lifting += [*reach.putting_back(), Press.DOWN]
            tray = tuple(sorted((*reach.tray, TrayDie(slot, die))))
            knot = replace(mat, spots=mat.spots[:-back]).knot
            reach = Reach(knot, tray, mat.goal, Grip(slot, cell))
        lines = [_Line(reach, [*lifting])]
        while lines:
            priced = sorted(
                (len(line.presses) + _cost(line.reach.knot, len(line.reach.tray), tactics), at)
                for at, line in enumerate(lines)
            )
            if priced[0][0] < least:
                least, best = priced[0][0], lines[priced[0][1]].presses
            lines = [each for _, at in priced[:_BREADTH] for each in _onward(lines[at], known)]
    return best


def _onward(line: _Line, known: frozenset[int]) -> Iterator[_Line]:
    reach, stops = line.reach, line.reach.stops()
    for waiting in stops:
        for way in reach.ways_of(waiting)[:_WAYS_TRIED] if waiting.die.number in known else ():
            if way.can_close:
                step = PlannedDie(waiting, way)
                yield _Line(reach.after(step), [*line.presses, *reach.presses_for(step, stops)])


@lru_cache(maxsize=50_000)
def _cost(knot: Board, left: int, tactics: Tactics) -> float:
    """The presses to come, if the dice that are left are all unknown."""
    if doom(knot, left, ANY_KNOT):
        return float("inf")
    if left < 2:
        return _last_die(knot, tactics)[0] if left else 0
    ends = len(open_cells(knot)) if knot else 3
    if left > 2 and len(knot) + left > _SMALL_KNOT:
        rest = tactics.an_end * ends + tactics.no_slack * (ends == left)
        return tactics.with_three_left + tactics.a_die * (left - 3) + rest
    # It looks at dice until one is good enough, and the best place to stop is worked out.
    outcomes = sorted(
        min(
            (
                _cost(knot.with_die(way.cell, way.glyph), left - 1, tactics)
                for way in ways(knot, face, left - 1, ANY_KNOT)[:_WAYS_TRIED]
            ),
            default=float("inf"),
        )
        for face in Face
    )
    return min((tactics.a_look * len(Face) + sum(outcomes[:kept])) / kept for kept in range(1, len(Face) + 1))


def _last_die(knot: Board, tactics: Tactics) -> tuple[float, bool]:
    """Its cost, and whether it is best to call with any die that is not dark."""
    (cell,) = open_cells(knot)
    right = sum(any(OPEN_BITS[glyph] == knot.gaps[cell] % TOUCHING for glyph in TURNS[face]) for face in Face)
    lit = sum(any(_placements(knot, face)) for face in Face)
    looking = (_A_ROLL + tactics.a_last_look) * len(Face) / right
    calling = (_A_ROLL + _ALL_TURNS) * len(Face) / lit + (1 - right / lit) * tactics.a_restart * (
        len(knot) + 1
    )
    is_worth_it = calling < looking and 2 * right >= lit
    return (calling if is_worth_it else looking), is_worth_it


def _placements(knot: Board, face: Face) -> Iterator[object]:
    return placements(knot, face, ANY_KNOT)


def _reach(racer: StandardRacer) -> Reach:
    return Reach(racer.mat.knot, racer.mat.tray, racer.mat.goal, racer.cursor)


def race_facelessly(match: Match[Any], seat: int, tactics: Tactics = Tactics()) -> None:  # noqa: B008
    """To the end of the match, against its rivals."""
    clock = Clock()
    race = Race(match, clock, RaceListener(), [seat])
    race.begin()
    presses: Iterator[Press | None] | None = None
    while not match.outcome:
        if race.phase is RacePhase.RACING:
            presses = presses or _presses(race, seat, tactics)
            if press := next(presses):
                race.press(seat, press)
        else:
            presses = None
            if race.phase is RacePhase.WAITING and race.awaited:
                race.press(seat, Press.CALL)
        due = clock.now + 1 / PRESSES_A_SECOND
        while clock.run_next(due):
            pass
        clock.now = due
