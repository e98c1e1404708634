"""The fewest presses that take a die from the tray to its place, for a Learner or at Standard."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from knotdice.core.board import Board
from knotdice.core.faces import FACE_OF, turns_of
from knotdice.games.races.goal import Goal
from knotdice.games.races.mat import TrayDie
from knotdice.games.races.racer import PLACE, Press
from knotdice.games.races.simple import Pick
from knotdice.games.races.standard import Grip
from knotdice.games.races.steering import nearest_the_tray, paths, signposts
from knotdice.games.races.ways import Way, ends_of, ways

TrayCursor: TypeAlias = Pick | Grip


class PlannedDie(NamedTuple):
    """A die in the tray, and where it is to go."""

    waiting: TrayDie
    way: Way


class Reach(NamedTuple):
    """A knot, a tray whose dice have all landed, and a racer's cursor between them."""

    knot: Board
    tray: tuple[TrayDie, ...]
    goal: Goal
    cursor: TrayCursor

    def ways_of(self, waiting: TrayDie) -> Sequence[Way]:
        return ways(self.knot, FACE_OF[waiting.die.top], len(self.tray) - 1, self.goal)

    def stops(self) -> list[TrayDie]:
        """The dice that left and right go through, from the chosen one on."""
        in_order = sorted(self.tray, key=lambda each: each.slot < self.cursor.slot)
        return (
            in_order if isinstance(self.cursor, Grip) else [each for each in in_order if self.ways_of(each)]
        )

    def after(self, step: PlannedDie) -> "Reach":
        (waiting, way), cursor = step, self.cursor
        return Reach(
            self.knot.with_die(way.cell, way.glyph),
            tuple(each for each in self.tray if each != waiting),
            self.goal,
            type(cursor)(waiting.slot),
        )

    def presses_for(self, step: PlannedDie, stops: Sequence[TrayDie]) -> list[Press]:
        (waiting, way), cursor = step, self.cursor
        at = stops.index(waiting)
        across = [Press.RIGHT] * at if at <= len(stops) - at else [Press.LEFT] * (len(stops) - at)
        if isinstance(cursor, Pick):
            found = self.ways_of(waiting)
            return [
                *across,
                *[Press.UP] * ((found.index(way) - (0 if at else cursor.way)) % len(found)),
                PLACE,
            ]
        if at and cursor.end:
            return [*self.putting_back(), *self._replace(cursor=Grip(cursor.slot)).presses_for(step, stops)]
        ends, every = ends_of(self.knot, self.goal), turns_of(way.glyph)
        turns = (every.index(way.glyph) - every.index(waiting.die.top) - cursor.quarters) % len(every)
        carrying = paths(ends, cursor.end or nearest_the_tray(ends))[way.cell]
        return [*across, *[PLACE] * (not cursor.end), *carrying, *[Press.TURN] * turns, PLACE]

    def putting_back(self) -> list[Press]:
        """For a die that is held: down past the lowest end, to the tray."""
        end, presses = self.cursor.end if isinstance(self.cursor, Grip) else None, []
        while end:
            end = signposts(ends_of(self.knot, self.goal))[end].get(Press.DOWN)
            presses.append(Press.DOWN)
        return presses
