"""Each person's station in a race: their keys, mouse or gamepad, and what their card and mat say of it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from knotdice.core.messages import Text, msg, msg_in
from knotdice.engine.notes import Scheme
from knotdice.games.races import controls
from knotdice.games.races.race import Race, RacePhase
from knotdice.games.races.racer import PLACE, ROLL, Press
from knotdice.games.races.view import words
from knotdice.games.races.view.cards import RacerCard
from knotdice.games.races.view.legend import Legend
from knotdice.games.races.view.places import grid_of
from knotdice.ui.controls import Choice
from knotdice.ui.shell import Shell

_PAD_CAPS = {"rightshoulder": "R1"}
_CROWDED_ROWS = {Scheme.SIMPLE: 2, Scheme.EXPERT: 3}
_MOUSE_BUTTONS = {
    Scheme.SIMPLE: {Press.DOWN: msg("Undo"), ROLL: msg("Roll")},
    Scheme.EXPERT: {
        Press.REROLL_LOOSE: msg_in("reroll the loose dice", "Loose"),
        Press.CALL: words.KNOT_DONE,
    },
}
_GESTURES = {
    Scheme.SIMPLE: msg("Click a die, then a space. Right-click turns it."),
    Scheme.EXPERT: msg("Drag a die. Right-click turns it. Wheel rerolls."),
}
_ASK_READY, _READY = msg("Ready?"), msg("Ready")
_MOUSE_OFFER = msg("To use the mouse, click this mat")


class Stations:
    """The devices in use, for as long as the same mats are on the table."""

    def __init__(self, shell: Shell, race: Race[Any], on_table: Sequence[int], borrower: int | None) -> None:
        """The `borrower` is using the mouse in place of their own device."""
        self._shell, self._race, self._is_crowded = shell, race, len(grid_of(on_table)) > 1
        chosen = controls.devices(race.match, on_table) if race.phase is not RacePhase.WATCHING else {}
        self.devices = {seat: device for seat, device in chosen.items() if seat in race.people}
        self._in_use = {
            seat: controls.MOUSE if seat == borrower else own for seat, own in self.devices.items()
        }
        self._legends: dict[tuple[str, ...], Legend] = {}

    def on_card(
        self, card: RacerCard, scheme: Scheme, last_press: Press | None, press: Callable[[Press], object]
    ) -> RacerCard:
        """With the racer's keys or buttons, and whether they are ready."""
        race, device = self._race, self._in_use.get(card.seat)
        if not device:
            return card
        has_room, is_waiting = bool(race.practice) or not self._is_crowded, race.phase is RacePhase.WAITING
        if device == controls.MOUSE:
            buttons = {} if is_waiting and not race.practice else _MOUSE_BUTTONS[scheme]
            buttons = buttons | ({Press.CALL: _READY} if is_waiting else {})
            choices = [Choice(each.value, label, partial(press, each)) for each, label in buttons.items()]
            card = card._replace(buttons=choices, gestures=_GESTURES[scheme] if has_room else "")
        elif has_room:
            card = card._replace(legend=self._legend(device, scheme), lit=last_press)
        if is_waiting and card.seat in race.awaited and device != controls.MOUSE:
            key = self._labels(device)[Press.CALL if race.practice else PLACE]
            return card._replace(status=_ASK_READY, status_key=key)
        return card._replace(status=_READY) if is_waiting and card.seat in race.ready else card

    def remarks(self, coached: int | None) -> dict[int, Text]:
        """For the mats of those who cannot go on as they are, unless a hint is telling them how."""
        race = self._race
        remarks: dict[int, Text] = {}
        for seat, device in self._in_use.items():
            if device in controls.PAD_DEVICES and controls.PAD_DEVICES.index(device) not in self._shell.pads:
                remarks[seat] = msg("Plug in gamepad {number}", number=controls.PAD_DEVICES.index(device) + 1)
            elif seat in race.racers and seat != coached and race.phase is not RacePhase.MOMENT:
                way_out = words.way_out(race.racers[seat], race.now, self._labels(device))
                remarks[seat] = way_out or self._offer(seat)
        return {seat: remark for seat, remark in remarks.items() if remark}

    def _legend(self, device: str, scheme: Scheme) -> Legend:
        """It is asked for several times in each frame, and changes only with the keys."""
        keys, labels = controls.bindings(device, self._shell.settings), self._labels(device)
        known = (scheme, *keys.values(), *labels.values())
        if known not in self._legends:
            legend = Legend.of(scheme, keys, labels)
            self._legends[known] = legend.folded(_CROWDED_ROWS[scheme]) if self._is_crowded else legend
        return self._legends[known]

    def _offer(self, seat: int) -> Text:
        """In the warm-up, until someone has made a move."""
        race = self._race
        is_free = controls.MOUSE not in self._in_use.values()
        is_new = race.practice and seat in race.awaited and not race.practice.log[1:]
        return _MOUSE_OFFER if is_free and is_new else ""

    def _labels(self, device: str) -> dict[Press, str]:
        """What is printed on each key."""
        if device in controls.PAD_DEVICES:
            return {press: _PAD_CAPS.get(button, button) for press, button in controls.PAD_BUTTONS.items()}
        keys = controls.bindings(device, self._shell.settings)
        return {press: self._shell.key_label(key) for press, key in keys.items()}
