"""Each racer's controls, as they are chosen at set-up or in a pause."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import product
from typing import Any

from knotdice.core.errors import SetupError
from knotdice.core.messages import msg, msg_in
from knotdice.engine.game import Game
from knotdice.engine.match import Match
from knotdice.engine.notes import Scheme, SeatSetup
from knotdice.engine.options import Option, Variant
from knotdice.games.races import controls
from knotdice.games.races.options import HANDICAP
from knotdice.games.races.race import Race
from knotdice.games.races.schemes import scheme_of
from knotdice.games.races.view.handicaps import HandicapChoice
from knotdice.games.races.view.keys.names import device_title, the_device
from knotdice.stage.space import Rect
from knotdice.store.history.index import History
from knotdice.table.presenter import SeatChoices
from knotdice.table.table import Table
from knotdice.ui import widgets
from knotdice.ui.controls import Choice
from knotdice.ui.dialogs import Choices
from knotdice.ui.painter import Column, Painter, split
from knotdice.ui.shell import Shell

_SCHEMES = {Scheme.SIMPLE: msg("Simple controls"), Scheme.EXPERT: msg("Expert controls")}
_SCHEME_NAMES = {
    Scheme.SIMPLE: msg_in("a racer's controls", "Simple"),
    Scheme.EXPERT: msg_in("a racer's controls", "Expert"),
}
SCHEMES_TITLE = msg("Simple or Expert")


class RacerChoices(SeatChoices):
    """Each person's controls and device at set-up, and the handicap."""

    has_controls = True

    def __init__(self, shell: Shell, rules: type[Game[Any]], history: History | None = None) -> None:
        super().__init__(shell, rules, history)
        self._devices = [controls.default_device(rules, seat) for seat in range(rules.info.players[-1])]
        self.schemes = [Scheme.SIMPLE] * len(self._devices)
        self._handicap = HandicapChoice(shell, history)

    def paint_controls(self, ui: Painter, row: Rect, seat: int) -> None:
        scheme, device = split(row, 1, 1)
        self.paint_choosers(ui, scheme, device, seat)

    def paint_choosers(self, ui: Painter, scheme: Rect, device: Rect, seat: int) -> None:
        choose_scheme = partial(self.schemes.__setitem__, seat)
        widgets.chooser(
            ui,
            f"scheme {seat}",
            scheme,
            list(Scheme),
            self.schemes[seat],
            choose_scheme,
            _SCHEMES.__getitem__,
        )
        # The first gamepad is always offered, so that players know that there can be one.
        absent = controls.PAD_DEVICES[max(self.shell.pads, default=0) + 1 :]
        offered = [each for each in controls.offered(self.rules) if each not in absent]
        choose = partial(self._devices.__setitem__, seat)
        widgets.chooser(ui, f"device {seat}", device, offered, self._devices[seat], choose, device_title)

    def paint_options(self, ui: Painter, column: Column, match: Match[Any]) -> None:
        self._handicap.paint(ui, column, match)

    def has(self, option: Option) -> bool:
        return option is HANDICAP and self._handicap.is_on

    def options(self, match: Match[Any]) -> set[Variant]:
        return self._handicap.options(match)

    def when_ready(self, start: Callable[[], None]) -> None:
        self._handicap.when_ready(start)

    def start_from(self, wishes: Mapping[int, SeatSetup]) -> None:
        """A device that is taken, or is not plugged in, gives way to the first that is free."""
        pads = [each for number, each in enumerate(controls.PAD_DEVICES) if number in self.shell.pads]
        offered = controls.offered(self.rules)
        usable = [each for each in offered if each not in controls.PAD_DEVICES or each in pads]
        given: dict[int, str] = {}
        asked = [(seat, wish.device) for seat, wish in wishes.items() if wish.device in usable]
        for seat, device in (*asked, *product(wishes, (*usable, *offered))):
            if seat not in given and (device == controls.EITHER_KEYS or device not in given.values()):
                given[seat] = device
        for seat, wish in wishes.items():
            self._devices[seat], self.schemes[seat] = given[seat], wish.scheme or Scheme.SIMPLE

    def check(self, people: Sequence[int]) -> None:
        taken = [self._devices[seat] for seat in people if self._devices[seat] != controls.EITHER_KEYS]
        if shared := next((each for each in taken if taken.count(each) > 1), None):
            raise SetupError(msg("two racers cannot share {device}", device=the_device(shared)))

    def setups(self, people: Sequence[int], seats: int) -> tuple[SeatSetup, ...]:
        chosen = {seat: SeatSetup(self._devices[seat], self.schemes[seat]) for seat in people}
        return tuple(chosen.get(seat, SeatSetup()) for seat in range(seats))


def offer_schemes(table: Table[Any], race: Race[Any]) -> None:
    match, shell = table.match, table.shell
    schemes = {seat: scheme_of(match, seat) for seat in race.people}

    def switch(switching: int) -> None:
        schemes[switching] = next(other for other in Scheme if other is not schemes[switching])
        match.setups = tuple(
            each._replace(scheme=schemes.get(seat, each.scheme)) for seat, each in enumerate(match.setups)
        )
        race.warm_up_again()
        if match.log:
            table.host.save()
        offer_schemes(table, race)

    choices = [
        Choice(
            f"scheme {seat}",
            msg("{name}: {controls}", name=table.name(seat), controls=_SCHEME_NAMES[scheme]),
            partial(switch, seat),
        )
        for seat, scheme in schemes.items()
    ]
    note = msg("Choose a racer to change their controls, from the next round on.")
    shell.open(Choices(shell, SCHEMES_TITLE, [Choice("done", msg("Done")), *choices], note))
