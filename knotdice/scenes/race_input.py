"""Keys, gamepads and the mouse in a race: each press goes to the seat that it belongs to."""

from dataclasses import replace
from functools import partial

from knotdice.bots.rivals import Rival
from knotdice.match.match import HUMAN
from knotdice.match.racer import DIRECTIONS, Press
from knotdice.render.space import Ray
from knotdice.scenes import race_controls
from knotdice.scenes.dialogs import Choice
from knotdice.scenes.race_flow import Phase, RaceFlow, S
from knotdice.scenes.race_keys import RaceKeysDialog
from knotdice.ui.controls import Action

REPEAT_DELAY, REPEAT_INTERVAL = 0.22, 0.09


class RaceInput(RaceFlow[S]):
    _wheel_rests = 0.0

    def on_raw_key(self, position: str, down: bool) -> bool:
        if self.phase is Phase.WATCHING:
            return False
        for seat, device in self.devices.items():
            for press, bound in race_controls.bindings(device, self.app.settings).items():
                if bound == position:
                    if down:
                        self._hold(seat, press, REPEAT_DELAY)
                    else:
                        self.timers.pop(f"repeat {seat} {press}", None)
                    return True
        return False

    def _hold(self, seat: int, press: Press, seconds: float) -> None:
        if press in DIRECTIONS:
            self.later(
                f"repeat {seat} {press}", seconds, partial(self._repeat, seat, press), for_held_key=True
            )
        self.press(seat, press)

    def _repeat(self, seat: int, press: Press) -> None:
        self._hold(seat, press, REPEAT_INTERVAL)

    def _mouse_seat(self, ray: Ray) -> int | None:
        """The seat that uses the mouse, if the pointer is on its mat. Its cursor goes there."""
        for seat, device in self.devices.items():
            if device == race_controls.MOUSE and seat in self.racers:
                racer = self.racers[seat]
                cell = self.course(self.shown.state).surfaces[seat].cell_under(ray)
                if cell and all(0 <= at < end for at, end in zip(cell, racer.mat.size, strict=True)):
                    racer.cursor = cell
                    return seat
        return None

    def on_point(self, ray: Ray) -> None:
        self._mouse_seat(ray)

    on_drag = on_point

    def on_press(self, ray: Ray) -> bool:
        if (seat := self._mouse_seat(ray)) is not None:
            self.press(seat, Press.GRAB)
        return self.phase is not Phase.WATCHING

    def on_drop(self, ray: Ray | None) -> None:
        if ray and (seat := self._mouse_seat(ray)) is not None and self.racers[seat].held is not None:
            self.press(seat, Press.GRAB)

    def on_click(self, ray: Ray, button: str) -> None:
        if (seat := self._mouse_seat(ray)) is not None:
            self.press(seat, Press.TURN if button == "right" else Press.REROLL)

    def on_wheel(self, ray: Ray, steps: float) -> bool:
        # One flick of a wheel or trackpad sends many events, and must roll only once.
        if (seat := self._mouse_seat(ray)) is not None and self.clock >= self._wheel_rests:
            self.press(seat, Press.REROLL)
        self._wheel_rests = self.clock + 0.2
        return self.phase is not Phase.WATCHING

    def actions(self) -> list[Action]:
        """While people race, no stray letter may move the camera or open a page."""
        if self.phase is Phase.WATCHING:
            return super().actions()
        standing = [
            replace(action, keys=action.keys[-1:], in_bar=True) for action in self.standing_actions()[:2]
        ]
        return [*self._hint_action(), *(() if self.host.is_real_game else self.host.actions()), *standing]

    def pause_choices(self) -> list[Choice]:
        return [
            ("Keys for the races", partial(self.app.open, RaceKeysDialog(self.app))),
            *super().pause_choices(),
        ]

    def _hint_action(self) -> list[Action]:
        people = [player for player in self.match.players if player.kind == HUMAN]
        if len(people) != 1 or self.phase is not Phase.RACING or not self.devices.keys() & self.racers.keys():
            return []
        return [Action(("tab",), "No hints" if self.coach else "Hints", self._toggle_hints)]

    def _toggle_hints(self) -> None:
        self.coach = None if self.coach else Rival(self.racers[min(self.devices)], "hard")
        self.match.hinted = True
        self.advise()
