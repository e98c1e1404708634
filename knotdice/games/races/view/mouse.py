"""The mouse in a race, and the buttons on its racer's card."""

import math
from collections.abc import Callable, Mapping
from typing import Any

from knotdice.core.board import Cell
from knotdice.engine.clock import Clock
from knotdice.games.races import controls
from knotdice.games.races.expert import ExpertRacer
from knotdice.games.races.mat import Mat, TrayDie, holds
from knotdice.games.races.race import Race, RacePhase
from knotdice.games.races.racer import PLACE, Press, Racer
from knotdice.games.races.simple import Pick, SimpleRacer
from knotdice.games.races.standard import StandardRacer
from knotdice.games.races.view.input import RaceInput
from knotdice.games.races.view.places import TRAY_SPACING, MatPlace, MatPlaces
from knotdice.stage.space import Ray
from knotdice.table.surface import FLAT
from knotdice.table.tool_table import ToolTable
from knotdice.table.tools.tool import Tool

_WHEEL_REST = 0.2  # One flick of a wheel or trackpad sends many events, and must roll only once.
_DOUBLE_CLICK = 0.35  # Its second half would take back the die that its first half placed.
_NOTCH = 0.99  # A brush of a trackpad falls short of it, and a fine wheel's small steps add up to it.


class RaceMouse(Tool):
    """The tool that turns pointing and clicking into one racer's presses."""

    def __init__(
        self,
        table: ToolTable[Any],
        clock: Clock,
        race: Race[Any],
        keys: RaceInput,
        devices: Callable[[], Mapping[int, str]],
        places: Callable[[], MatPlaces],
        is_by_taps: Callable[[], bool],
    ) -> None:
        super().__init__(table)
        self._clock, self._race, self._keys = clock, race, keys
        self._devices, self._places, self._is_by_taps = devices, places, is_by_taps
        self._wheel_rests_until = self._wheel_travel = 0.0
        self._clicked_at, self._took_a_die = -math.inf, False

    def press_button(self, seat: int, press: Press) -> None:
        """One on the racer's card. The pointer has left the mat, so it is for the die last in hand."""
        racer = self._race.racers.get(seat)
        if isinstance(racer, SimpleRacer) and press is Press.TURN:
            self._turn_ghost(racer)
            return
        if isinstance(racer, ExpertRacer) and racer.held is None:
            racer.cursor = racer.last_handled or racer.cursor
        if not (isinstance(racer, StandardRacer) and press is Press.DOWN and racer.held):
            self._keys.press(seat, press)
        if isinstance(racer, StandardRacer) and press is Press.DOWN:
            racer.let_go()

    def on_point(self, ray: Ray) -> None:
        self._mouse(ray)

    on_drag = on_point

    def on_aim(self, ray: Ray) -> bool:
        """Only a die that is about to be set down takes two taps."""
        before = {seat: racer.cursor for seat, racer in self._race.racers.items()}
        racer, _ = self._mouse(ray) or (None, None)
        if racer is None or (isinstance(racer, ExpertRacer) and racer.held is None):
            return False
        return racer.cursor != before[racer.seat]

    def on_press(self, ray: Ray) -> bool:
        self._took_a_die = False
        if self._lend_mouse(ray) and not self._is_in_a_tray(ray):
            return True
        if mouse := self._mouse(ray):
            racer, place = mouse
            if isinstance(racer, SimpleRacer):
                self._click_simply(racer, place, ray)
            elif isinstance(racer, StandardRacer):
                self._click_to_carry(racer, place, ray)
            else:
                self._keys.press(racer.seat, Press.GRAB)
        return True

    def on_drop(self, ray: Ray | None) -> None:
        racer, place = (ray and self._mouse(ray)) or (None, None)
        if isinstance(racer, ExpertRacer) and racer.held is not None:
            self._keys.press(racer.seat, Press.GRAB)
        elif racer and ray and place and self._took_a_die and not _is_over_the_tray(place, ray):
            self._keys.press(racer.seat, PLACE)
        elif isinstance(racer, StandardRacer) and self._took_a_die:
            racer.let_go()

    def on_click(self, ray: Ray, button: str) -> bool:
        racer, _ = self._mouse(ray) or (None, None)
        if isinstance(racer, SimpleRacer) and button == "right":
            self._turn_ghost(racer)
        elif racer:
            self._keys.press(racer.seat, Press.TURN if button == "right" else Press.REROLL)
        return True

    def on_wheel(self, ray: Ray, steps: float) -> bool:
        now = self._clock.now
        before = self._wheel_travel if now < self._wheel_rests_until else 0.0
        self._wheel_travel, self._wheel_rests_until = before + abs(steps), now + _WHEEL_REST
        if (mouse := self._mouse(ray)) and before < _NOTCH <= self._wheel_travel:
            racer = mouse[0]
            is_carrying = isinstance(racer, StandardRacer) and racer.held
            turn = Press.TURN_BACK if steps > 0 else Press.TURN
            self._keys.press(racer.seat, turn if is_carrying else Press.REROLL)
        return True

    def _lend_mouse(self, ray: Ray) -> bool:
        """To the person whose mat is clicked. While several race, that may be a palm on the trackpad."""
        devices, spot = self._devices(), FLAT.under(ray)
        is_a_good_time = len(self._race.people) == 1 or self._race.phase is RacePhase.WAITING
        if not (spot and is_a_good_time) or controls.MOUSE in devices.values():
            return False
        mats = self._places().mats
        clicked = next(
            (seat for seat in devices if mats[seat].felt.inset(-0.4).holds(*spot)), self._keys.borrower
        )
        before, self._keys.borrower = self._keys.borrower, clicked
        return clicked != before

    def _is_in_a_tray(self, ray: Ray) -> bool:
        return self._keys.borrower is not None and _is_over_the_tray(
            self._places().mats[self._keys.borrower], ray
        )

    def _mouse(self, ray: Ray) -> tuple[Racer, MatPlace] | None:
        """The racer who uses the mouse, if the pointer is on their mat. Their cursor or ghost goes there."""
        owners = (seat for seat, device in self._devices().items() if device == controls.MOUSE)
        seat = next(owners, -1 if self._keys.borrower is None else self._keys.borrower)
        if (racer := self._race.racers.get(seat)) is None or (on_table := FLAT.under(ray)) is None:
            return None
        place = self._places().mats[seat]
        cell, spot = place.surface.cell_under(ray), place.surface.under(ray)
        if racer.mat.has_tray and cell and spot and place.felt.inset(-0.4).holds(*on_table):
            if isinstance(racer, SimpleRacer) and not _is_over_the_tray(place, ray):
                self._aim(racer, spot)
            elif isinstance(racer, StandardRacer) and not _is_over_the_tray(place, ray):
                racer.point_at(spot, self._race.now)
                self._keys.await_marks(seat)
            return racer, place
        if isinstance(racer, ExpertRacer) and cell and holds(racer.mat.area, cell):
            racer.cursor = cell
            return racer, place
        return None

    def _aim(self, racer: SimpleRacer, spot: tuple[float, float]) -> None:
        """At the nearest cell that the chosen die fits. A turn that was chosen there is kept."""
        for waiting, ways in racer.fitting_dice(self._race.now)[:1]:
            nearest = min(ways, key=lambda way: math.dist(way.cell, spot))
            if nearest.cell != ways[racer.cursor.way % len(ways)].cell:
                racer.cursor = Pick(waiting.slot, ways.index(nearest))

    def _turn_ghost(self, racer: SimpleRacer) -> None:
        """Within its cell, since the pointer says which cell it is to be in."""
        for waiting, ways in racer.fitting_dice(self._race.now)[:1]:
            now = racer.cursor.way % len(ways)
            onward = (at % len(ways) for at in range(now + 1, now + len(ways) + 1))
            racer.cursor = Pick(waiting.slot, next(at for at in onward if ways[at].cell == ways[now].cell))

    def _click_simply(self, racer: SimpleRacer, place: MatPlace, ray: Ray) -> None:
        """A die in the tray is chosen, the last one on the mat is taken back, and elsewhere one is placed."""
        mat, cell = racer.mat, place.surface.cell_under(ray)
        if _is_over_the_tray(place, ray):
            clicked = _die_in_the_tray(mat, place, ray)
            if clicked and any(each.waiting == clicked for each in racer.fitting_dice(self._race.now)):
                racer.cursor, self._took_a_die = Pick(clicked.slot), True
        elif cell not in mat.by_cell:
            self._keys.press(racer.seat, PLACE)
        else:
            self._take_back_at(racer, cell)
        self._clicked_at = self._clock.now

    def _click_to_carry(self, racer: StandardRacer, place: MatPlace, ray: Ray) -> None:
        """A die in the tray is picked up, or put back. On the mat, one is set down or taken back."""
        was_holding = bool(racer.held)
        if _is_over_the_tray(place, ray):
            clicked, before = _die_in_the_tray(racer.mat, place, ray), racer.cursor.slot
            is_again = was_holding and clicked and clicked.slot == before
            if not (is_again and self._clock.now - self._clicked_at <= _DOUBLE_CLICK):
                racer.let_go()
            if clicked and not is_again:
                racer.cursor = racer.cursor._replace(slot=clicked.slot)
                self._keys.press(racer.seat, PLACE)
                self._took_a_die = bool(racer.held)
        elif was_holding:
            self._keys.press(racer.seat, PLACE)
        else:
            self._take_back_at(racer, place.surface.cell_under(ray))
            self._took_a_die = bool(racer.held)
        self._clicked_at = self._clock.now

    def _take_back_at(self, racer: Racer, cell: Cell | None) -> None:
        """Never by taps: a die that was over its place already is set down by the first of the two."""
        is_the_last = any(spot.cell == cell for spot in racer.mat.spots[-1:])
        if is_the_last and not self._is_by_taps() and self._clock.now - self._clicked_at > _DOUBLE_CLICK:
            self._keys.press(racer.seat, Press.DOWN)


def _die_in_the_tray(mat: Mat, place: MatPlace, ray: Ray) -> TrayDie | None:
    spot = FLAT.under(ray)
    for waiting in mat.tray if spot else ():
        x, _, z = place.slot(waiting.slot)
        if spot and max(abs(spot[0] - x), abs(spot[1] - z)) <= TRAY_SPACING / 2:
            return waiting
    return None


def _is_over_the_tray(place: MatPlace, ray: Ray) -> bool:
    spot = FLAT.under(ray)
    return bool(place.tray and spot and spot[1] >= place.tray.y)
