"""Each racer's controls, as they are chosen at set-up."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from knotdice.core.errors import SetupError
from knotdice.engine.game import Game
from knotdice.games.races import controls
from knotdice.table.presenter import SeatChoices
from knotdice.ui import widgets
from knotdice.ui.painter import Column, Painter, split
from knotdice.ui.shell import Shell


class RacerChoices(SeatChoices):
    def __init__(self, shell: Shell, rules: type[Game[Any]]) -> None:
        super().__init__(shell, rules)
        self._devices = [controls.default_device(rules, seat) for seat in range(rules.info.players[-1])]
        self._aided = [False] * len(self._devices)

    def paint(self, ui: Painter, column: Column, seat: int) -> None:
        aid, device = split(column.take(30, 8), 1.3, 1)
        aid, flip = aid._replace(x=aid.x + 28, width=aid.width - 28), partial(self._flip_aid, seat)
        widgets.switch(ui, f"aid {seat}", "Turn dropped dice to fit", aid, self._aided[seat], flip)
        # The first gamepad is always offered, so that players know that there can be one.
        absent = controls.PAD_DEVICES[max(self.shell.pads, default=0) + 1 :]
        offered = [each for each in controls.offered(self.rules) if each not in absent]
        choose, describe = partial(self._devices.__setitem__, seat), controls.DEVICE_NAMES.__getitem__
        widgets.chooser(ui, f"device {seat}", device, offered, self._devices[seat], choose, describe)

    def notes(self, people: Sequence[int]) -> dict[str, str]:
        taken = [self._devices[seat] for seat in people if self._devices[seat] != controls.EITHER_KEYS]
        if shared := next((each for each in taken if taken.count(each) > 1), None):
            raise SetupError(f"two racers cannot share the {controls.DEVICE_NAMES[shared].lower()}")
        notes: dict[str, str] = {}
        for seat in people:
            notes |= controls.notes_for(seat, self._devices[seat], self._aided[seat])
        return notes

    def _flip_aid(self, seat: int) -> None:
        self._aided[seat] = not self._aided[seat]
