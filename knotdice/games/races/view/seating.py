"""Each racer's controls, as they are chosen at set-up or in a pause."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from knotdice.core.errors import SetupError
from knotdice.core.messages import msg, msg_in
from knotdice.engine.game import Game
from knotdice.engine.help import Help
from knotdice.engine.notes import Scheme, SeatSetup
from knotdice.games.races import controls
from knotdice.games.races.race import Race
from knotdice.games.races.schemes import scheme_of
from knotdice.games.races.view.names import device_title, the_device
from knotdice.table.presenter import SeatChoices
from knotdice.table.table import Table
from knotdice.ui import widgets
from knotdice.ui.controls import Choice
from knotdice.ui.dialogs import Choices
from knotdice.ui.painter import Column, Painter, split
from knotdice.ui.shell import Shell


class _ControlStyle(NamedTuple):
    """A scheme, with or without its aid."""

    scheme: Scheme
    help: Help = Help.STANDARD


_STYLES = {
    _ControlStyle(Scheme.SIMPLE): msg("Simple controls"),
    _ControlStyle(Scheme.EXPERT): msg("Expert controls"),
    _ControlStyle(Scheme.EXPERT, Help.LEARNER): msg("Expert, turned to fit"),
}
_SCHEME_NAMES = {
    Scheme.SIMPLE: msg_in("a racer's controls", "Simple"),
    Scheme.EXPERT: msg_in("a racer's controls", "Expert"),
}
SCHEMES_TITLE = msg("Simple or Expert")


class RacerChoices(SeatChoices):
    """Each person's style of controls and device, at set-up."""

    def __init__(self, shell: Shell, rules: type[Game[Any]]) -> None:
        super().__init__(shell, rules)
        self._devices = [controls.default_device(rules, seat) for seat in range(rules.info.players[-1])]
        self._styles = [_ControlStyle(Scheme.SIMPLE)] * len(self._devices)

    def scheme(self, seat: int) -> Scheme:
        return self._styles[seat].scheme

    def paint(self, ui: Painter, column: Column, seat: int) -> None:
        style, device = split(column.take(30, 8), 1.3, 1)
        style = style._replace(x=style.x + 32, width=style.width - 32)
        restyle = partial(self._styles.__setitem__, seat)
        widgets.chooser(
            ui, f"scheme {seat}", style, list(_STYLES), self._styles[seat], restyle, _STYLES.__getitem__
        )
        # The first gamepad is always offered, so that players know that there can be one.
        absent = controls.PAD_DEVICES[max(self.shell.pads, default=0) + 1 :]
        offered = [each for each in controls.offered(self.rules) if each not in absent]
        choose = partial(self._devices.__setitem__, seat)
        widgets.chooser(ui, f"device {seat}", device, offered, self._devices[seat], choose, device_title)

    def setups(self, people: Sequence[int], seats: int) -> tuple[SeatSetup, ...]:
        taken = [self._devices[seat] for seat in people if self._devices[seat] != controls.EITHER_KEYS]
        if shared := next((each for each in taken if taken.count(each) > 1), None):
            raise SetupError(msg("two racers cannot share {device}", device=the_device(shared)))
        chosen = {seat: SeatSetup(self._devices[seat], *self._styles[seat]) for seat in people}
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
