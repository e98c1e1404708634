"""A race on the table: a felt mat for each racer, their dice, and what they are pointing at."""

import math
from abc import abstractmethod
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from itertools import cycle
from typing import ClassVar

from knotdice.core.cube import Die, showing
from knotdice.core.messages import Text
from knotdice.core.strands import loops
from knotdice.engine.help import Help
from knotdice.engine.match import HUMAN, Match
from knotdice.games.races.mat import Mat
from knotdice.games.races.nearness import is_a_threat
from knotdice.games.races.planning.expert_plans import Task
from knotdice.games.races.planning.routes import PlannedDie
from knotdice.games.races.race import RacePhase
from knotdice.games.races.racer import Racer
from knotdice.games.races.rules import KnotCall, RaceRules, S
from knotdice.games.races.schemes import tray_seats
from knotdice.games.races.view import marks
from knotdice.games.races.view.hands import HandPicture
from knotdice.games.races.view.places import USUAL_ASPECT, MatPlace, MatPlaces
from knotdice.stage.finishes import Finish
from knotdice.stage.layout import CLEAR, Colour, DieView, Ground, Layout, Mark, Shot, Tag, faded
from knotdice.stage.space import Point, Rect
from knotdice.table.furniture import DULL, ON_TABLE, UNDER_TRAYS, dyed
from knotdice.table.picture import Picture, copy_number
from knotdice.table.strand_marks import BLUE
from knotdice.table.surface import Surface
from knotdice.ui import theme

_PITCH, _LENS = math.radians(78), math.radians(9)
_ASKEW = 0.016
_FALSE_KNOT_COPY = 7
_CHARCOAL: Colour = (0.5, 0.54, 0.52, 1.0)  # Once it is dyed. Dice would be lost on a black mat.


@dataclass(frozen=True)
class RacePicture(Picture[S]):
    """The mats of a race, with whatever the racers are pointing at just now."""

    is_steady = False  # Its racers change.
    middle: ClassVar[float]  # The width of whatever keeps the score.

    phase: RacePhase = RacePhase.WATCHING
    now: int = 0
    racers: Mapping[int, Racer] = field(default_factory=dict)
    remarks: Mapping[int, Text] = field(default_factory=dict)  # A few words on a seat's mat.
    hinted: Mapping[int, Task | PlannedDie] = field(default_factory=dict)
    false_callers: Collection[int] = ()  # Whose false call is still on show, as the race goes on.
    earlier_rolls: Counter[int] = field(default_factory=Counter)  # From the warm-ups.
    hidden: bool = False  # The dice are not to be studied while the clock is stopped.
    aspect: float = field(default=USUAL_ASPECT, kw_only=True)

    def of(self, match: Match[S]) -> Picture[S]:
        return type(self)(match, aspect=self.aspect)

    @property
    def _rules(self) -> RaceRules[S]:
        assert isinstance(self.match.game, RaceRules)
        return self.match.game

    def shown(self, state: S) -> S:
        """Before a round, the dice are gathered as they will be rolled."""
        is_coming = not state.running and (self.phase is RacePhase.COUNTDOWN or not state.last_call)
        return self._rules.gathered(state, tray_seats(self.match)) if is_coming else state

    def mats(self, state: S) -> dict[int, Mat]:
        """The mats that are on the table."""
        return {seat: mat for seat, mat in enumerate(self.shown(state).mats) if mat.count}

    def places(self, state: S) -> MatPlaces:
        return MatPlaces.of(self.mats(state), self.middle, self.aspect)

    @abstractmethod
    def lay_middle(self, layout: Layout, state: S, places: MatPlaces) -> None:
        """Whatever keeps the score."""

    def level(self, seat: int) -> Help:
        return self.match.setups[seat].help

    @property
    def shows_nearness(self) -> bool:
        """Unless every person races as the box."""
        people = [seat for seat, player in enumerate(self.match.players) if player.kind == HUMAN]
        return not people or any(self.level(seat).keeps_books for seat in people)

    def _keeps_books(self, seat: int) -> bool:
        """A computer needs no marks, and a replay has them all."""
        if self.phase is RacePhase.WATCHING:
            return True
        return self.match.players[seat].kind == HUMAN and self.level(seat).keeps_books

    def felt_colour(self, state: S, seat: int) -> Colour:
        look = self.look(seat)
        own = _CHARCOAL if look is theme.LOOKS["black"] else look.glow
        return own if seat in state.racers or not state.running else DULL

    def opening(self) -> None:
        """No die is rolled until the race starts."""

    def die_view(self, die: Die, at: Point, yaw: float = 0.0, tint: Colour = CLEAR) -> DieView:
        view = super().die_view(die, at, yaw, tint)
        return view._replace(
            rolls=view.rolls + self.earlier_rolls[die.number], opacity=float(not self.hidden)
        )

    def layout(self, state: S) -> Layout:
        mats, state = self.mats(state), self.shown(state)
        places = MatPlaces.of(mats, self.middle, self.aspect)
        layout = Layout(
            racing_roll=self._rules.roll_time / 1000, shot=Shot(places.corners, 0.0, _PITCH, _LENS)
        )
        for seat, mat in mats.items():
            place, is_racing = places.mats[seat], state.running and seat in state.racers
            _lay_felt(layout, place, mat, seat, dyed(self.felt_colour(state, seat)))
            if mat.goal.outline and not self.hidden:
                layout.marks += marks.outline(place.surface, mat.goal.outline, mat.by_cell)
            self.lay_dice(layout, place, mat, seat, is_racing)
            if remark := self.remarks.get(seat):
                layout.tags.append(Tag(remark, (place.felt.centre[0], 0, place.felt.y + 0.1), strong=True))
            if state.last_call and state.last_call.seat == seat and not self.hidden:
                self._mark_call(layout, place, mat, state.last_call, state.running)
        self.lay_middle(layout, state, places)
        return layout

    def lay_dice(self, layout: Layout, place: MatPlace, mat: Mat, seat: int, is_racing: bool) -> None:
        now, surface = max(self.now, self.match.time), place.surface
        racer = self.racers.get(seat) if is_racing else None
        layout.dice += [self.die_view(spot.die, surface.at(*spot.cell)) for spot in mat.spots]
        for slot, die, _ in mat.tray:
            view = self.die_view(die, place.slot(slot))
            layout.dice.append(view._replace(yaw=_ASKEW * ((die.number * 3 + view.rolls * 5) % 7 - 3)))
        if self.hidden or not is_racing or not (racer or self.phase is RacePhase.WATCHING):
            return
        keeps_books = self._keeps_books(seat)
        if self.shows_nearness and is_a_threat(mat, now, self.level(seat)):
            layout.marks += _alarm(place.felt)
        if racer:
            HandPicture(layout, place, now, keeps_books).lay(racer)
        elif keeps_books:
            layout.marks += marks.sides(surface, mat.board(now))
        if hinted := self.hinted.get(seat):
            spots = (
                [place.slot(hinted.waiting.slot), surface.at(*hinted.way.cell)]
                if isinstance(hinted, PlannedDie)
                else [surface.at(*cell) for cell in (hinted.cell, hinted.to) if cell]
            )
            layout.marks += [Surface((x, 0.0, z)).star((0, 0)) for x, _, z in spots]

    def _mark_call(self, layout: Layout, place: MatPlace, mat: Mat, call: KnotCall, running: bool) -> None:
        if call.correct and not running:
            numbers = {spot.cell: spot.die.number for spot in mat.spots}
            layout.lights += place.surface.celebration(numbers, call.board)
        elif not call.correct and not running:
            layout.marks += marks.faults(place.surface, call)
        elif not call.correct and call.seat in self.false_callers and not mat.spots:
            _lay_as_called(layout, place.surface, call)


def _lay_as_called(layout: Layout, surface: Surface, call: KnotCall) -> None:
    """Its dice have been rolled again, so the false knot stays a moment as ghosts."""
    numbers = {cell: copy_number(at, _FALSE_KNOT_COPY) for at, cell in enumerate(call.board)}
    for cell, glyph in call.board.items():
        layout.ghosts.append(DieView(numbers[cell], surface.at(*cell), showing(glyph), opacity=0.55))
    layout.marks += marks.faults(surface, call)
    for loop, colour in zip(
        loops(call.board) if call.board.complete_designs else (), cycle((theme.GOLD, BLUE))
    ):
        lights = surface.lights(numbers, loop.pieces, faded(colour, 0.7))
        layout.lights += (each._replace(is_on_ghost=True) for each in lights)


def _lay_felt(layout: Layout, place: MatPlace, mat: Mat, seat: int, tint: Colour) -> None:
    felt = place.felt
    x, z = felt.centre
    layout.grounds.append(Ground(f"mat {seat}", Finish.FELT, (x, UNDER_TRAYS, z), *felt[2:], tint=tint))
    if tray := place.tray:
        (x, z), lining = tray.centre, (tint[0] * 0.5, tint[1] * 0.5, tint[2] * 0.5, 1.0)
        layout.grounds.append(Ground(f"tray {seat}", Finish.TRAY, (x, 0.0, z), *tray[2:], 0.0, lining, True))
    else:
        layout.marks += marks.ruling(place.surface, mat.area)


def _alarm(felt: Rect) -> list[Mark]:
    """Round the mat of a racer who needs only one more die. Bars cost fewer pixels than an outline."""
    edge, (x, z), stroke = felt.inset(-0.095), felt.centre, 0.17
    bars = [(x, end, edge.width + stroke, stroke) for end in (edge.y, edge.bottom)]
    bars += [(end, z, stroke, edge.height + stroke) for end in (edge.x, edge.right)]
    return [
        Mark((x, ON_TABLE + 0.02, z), width, depth, theme.BRIGHT_RED, theme.PAPER, 0.025, corner=0.05)
        for x, z, width, depth in bars
    ]
