"""Keys, gamepads and the mouse in a race: each press goes to the seat that it belongs to."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from knotdice.games.races import controls
from knotdice.games.races.picture import MatPlaces
from knotdice.games.races.race import Race
from knotdice.games.races.racer import DIRECTIONS, Press
from knotdice.stage.space import Ray
from knotdice.table.table import Table
from knotdice.table.tools.tool import Tool

REPEAT_DELAY, REPEAT_INTERVAL = 0.22, 0.09
_WHEEL_REST = 0.2  # One flick of a wheel or trackpad sends many events, and must roll only once.
_NOTCH = 0.99  # A brush of a trackpad falls short of it, and a fine wheel's small steps add up to it.


class RaceInput(Tool):
    def __init__(
        self,
        table: Table[Any],
        race: Race[Any],
        devices: Callable[[], Mapping[int, str]],
        places: Callable[[], MatPlaces],
    ) -> None:
        super().__init__(table)
        self.last_press: dict[int, Press] = {}
        self._race, self._devices, self._places = race, devices, places
        self._repeats = {
            (seat, press): table.clock.timer(for_held_key=True)
            for seat in range(len(table.match.players))
            for press in DIRECTIONS
        }
        self._wheel_rests_until = self._wheel_travel = 0.0

    def press(self, seat: int, press: Press) -> None:
        self.last_press[seat] = press
        self._race.press(seat, press)

    def on_raw_key(self, position: str, down: bool) -> bool:
        for seat, device in self._devices().items():
            for press, bound in controls.bindings(device, self.table.shell.settings).items():
                if bound == position:
                    if down:
                        self._hold(seat, press, REPEAT_DELAY)
                    elif press in DIRECTIONS:
                        self._repeats[seat, press].cancel()
                    return True
        return False

    def on_point(self, ray: Ray) -> None:
        self._mouse_seat(ray)

    on_drag = on_point

    def on_press(self, ray: Ray) -> bool:
        if (seat := self._mouse_seat(ray)) is not None:
            self.press(seat, Press.GRAB)
        return True

    def on_drop(self, ray: Ray | None) -> None:
        if ray and (seat := self._mouse_seat(ray)) is not None and self._race.racers[seat].held is not None:
            self.press(seat, Press.GRAB)

    def on_click(self, ray: Ray, button: str) -> bool:
        if (seat := self._mouse_seat(ray)) is not None:
            self.press(seat, Press.TURN if button == "right" else Press.REROLL)
        return True

    def on_wheel(self, ray: Ray, steps: float) -> bool:
        now = self.table.clock.now
        before = self._wheel_travel if now < self._wheel_rests_until else 0.0
        self._wheel_travel, self._wheel_rests_until = before + abs(steps), now + _WHEEL_REST
        if (seat := self._mouse_seat(ray)) is not None and before < _NOTCH <= self._wheel_travel:
            self.press(seat, Press.REROLL)
        return True

    def _hold(self, seat: int, press: Press, seconds: float) -> None:
        if press in DIRECTIONS:
            self._repeats[seat, press].start(seconds, partial(self._hold, seat, press, REPEAT_INTERVAL))
        self.press(seat, press)

    def _mouse_seat(self, ray: Ray) -> int | None:
        """The seat that uses the mouse, if the pointer is on its mat. Its cursor goes there."""
        for seat, device in self._devices().items():
            if device == controls.MOUSE and seat in self._race.racers:
                racer = self._race.racers[seat]
                cell = self._places().surfaces[seat].cell_under(ray)
                if cell and all(0 <= at < end for at, end in zip(cell, racer.mat.size, strict=True)):
                    racer.cursor = cell
                    return seat
        return None
