"""Keys and gamepads in a race: each press goes to the seat that it belongs to."""

import math
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from knotdice.core.messages import msg
from knotdice.engine.clock import Clock
from knotdice.engine.pieces import with_item
from knotdice.games.races import controls
from knotdice.games.races.expert import ExpertRacer
from knotdice.games.races.race import Race, RacePhase
from knotdice.games.races.racer import DIRECTIONS, Press
from knotdice.games.races.standard import SETTLING_MILLISECONDS, StandardRacer
from knotdice.games.races.view.keys.names import device_title
from knotdice.table.tool_table import ToolTable
from knotdice.table.tools.tool import Tool
from knotdice.ui.controls import Action
from knotdice.ui.shell import Shell

REPEAT_DELAY, REPEAT_INTERVAL = 0.22, 0.09
_HANDS_REST = 2.0
_NOT_FOR_JOINING = ("b", "start", "back", "guide")
_LIT_SECONDS = 0.3  # A key that stayed lit on the card would pass for advice.


class RaceInput(Tool):
    """The tool that all the people at the table use at once. The mouse presses through it too."""

    def __init__(
        self,
        table: ToolTable[Any],
        shell: Shell,
        clock: Clock,
        race: Race[Any],
        devices: Callable[[], Mapping[int, str]],
    ) -> None:
        super().__init__(table)
        self.last_press: dict[int, Press] = {}
        self.borrower: int | None = None  # Has the mouse without being set to it, until their next key.
        self._left_keys: dict[int, str] = {}  # By seat, those that were put down for a gamepad.
        self._shell, self._clock = shell, clock
        self._race, self._devices = race, devices
        self._repeats = {
            (seat, press): clock.timer(for_held_key=True)
            for seat in range(len(race.match.players))
            for press in DIRECTIONS
        }
        self._settlers = [clock.timer() for _ in race.match.players]
        self._dimmers = [clock.timer() for _ in race.match.players]

    def press(self, seat: int, press: Press) -> None:
        self.last_press[seat] = press
        self._dimmers[seat].start(_LIT_SECONDS, partial(self.last_press.pop, seat))
        self._race.press(seat, press)
        if isinstance(self._race.racers.get(seat), StandardRacer):
            self.await_marks(seat)

    def await_marks(self, seat: int) -> None:
        """Any timer has the table drawn afresh."""
        self._settlers[seat].start(SETTLING_MILLISECONDS / 1000 + 0.002, lambda: None)

    def own_keys(self) -> Iterable[str]:
        return (key for device in self._devices().values() for key in self._keys_of(device))

    def on_raw_key(self, position: str, down: bool) -> bool:
        devices = self._devices()
        for seat, device in devices.items():
            if press := self._keys_of(device).get(position):
                if down:
                    self.borrower = None if seat == self.borrower else self.borrower
                    self._hold(seat, press, REPEAT_DELAY)
                elif press in DIRECTIONS:
                    self._repeats[seat, press].cancel()
                return True
        for seat, device in devices.items():
            if (
                down
                and self._race.phase is RacePhase.WAITING
                and controls.SPARE_READY_KEYS.get(device) == position
            ):
                self.press(seat, Press.CALL)
                return True
        return down and self._race.phase is RacePhase.WAITING and self._changes_hands(position)

    def _changes_hands(self, position: str) -> bool:
        """A gamepad that nobody has takes the place of a racer's keys, until those are pressed again."""
        pad, _, button = position.partition(":")
        devices, match = self._devices(), self._race.match
        joiner = controls.seat_for_pad(pad, match, self._race.awaited, devices)
        if joiner is not None and button not in _NOT_FOR_JOINING:
            self._left_keys[joiner] = devices[joiner]
            self._give(joiner, pad)
            return True
        is_shared = controls.in_pairs(type(match.game))
        for seat, keys in self._left_keys.items():
            own = controls.KEY_DEVICES[:2] if is_shared else (keys,)
            if seat in devices and any(position in self._keys_of(each) for each in own):
                del self._left_keys[seat]
                self._give(seat, controls.EITHER_KEYS if is_shared else keys)
                return True
        return False

    def _give(self, seat: int, device: str) -> None:
        match = self._race.match
        match.setups = with_item(match.setups, seat, match.setups[seat]._replace(device=device))
        name = match.players[seat].name
        self._shell.notify(msg("{name}: {controls}", name=name, controls=device_title(device)))

    def _keys_of(self, device: str) -> dict[str, Press]:
        own = {key: press for press, key in controls.bindings(device, self._shell.settings).items()}
        is_alone = len(self._race.people) == 1 and device in controls.KEY_DEVICES
        return controls.LONE_KEYS | own if is_alone else own

    def _hold(self, seat: int, press: Press, seconds: float) -> None:
        """With the simple controls each press is a choice, and a held Down would take the knot apart."""
        if press in DIRECTIONS and isinstance(self._race.racers.get(seat), ExpertRacer):
            self._repeats[seat, press].start(seconds, partial(self._hold, seat, press, REPEAT_INTERVAL))
        self.press(seat, press)


class LatePresses(Tool):
    """A guard against hands that race on after the end, whose keys would swing the camera."""

    def __init__(
        self,
        table: ToolTable[Any],
        shell: Shell,
        clock: Clock,
        race: Race[Any],
        offered: Callable[[], Iterable[Action]],
    ) -> None:
        """The keys of the actions that are `offered` work at once."""
        super().__init__(table)
        self._shell, self._clock, self._race, self._offered = shell, clock, race, offered
        self._last = math.inf

    def on_still(self) -> None:
        """The hands' rest counts from when the result is shown."""
        if self._race.was_finished_here:
            self._last = min(self._last, self._clock.now)

    def on_raw_key(self, position: str, down: bool) -> bool:
        race, shell = self._race, self._shell
        if not (down and race.was_finished_here) or self._clock.now - self._last > _HANDS_REST:
            return False
        devices = controls.devices(race.match, list(race.people)).values()
        keys = {key for device in devices for key in controls.bindings(device, shell.settings).values()}
        offered = {key for action in self._offered() for key in action.keys_in_force}
        if position.startswith("pad"):  # It is held off only once, since it has few other buttons.
            return position in keys
        if position not in keys or shell.key_label(position) in offered:
            return False
        self._last = max(self._last, self._clock.now)
        return True
