"""Each person's station in a race: their keys, mouse or gamepad, and what their card and mat say of it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from knotdice.core.messages import Message, Text, msg, msg_in
from knotdice.engine.notes import Scheme
from knotdice.games.races import controls
from knotdice.games.races.race import Race, RacePhase
from knotdice.games.races.racer import ROLL, Press
from knotdice.games.races.schemes import ControlMode, scheme_of
from knotdice.games.races.standard import StandardRacer
from knotdice.games.races.view import words
from knotdice.games.races.view.cards import RacerCard
from knotdice.games.races.view.keys.explanations import GESTURES, TAPS, explained
from knotdice.games.races.view.keys.legend import KeyUse, Legend
from knotdice.games.races.view.places import grid_of
from knotdice.ui import widgets
from knotdice.ui.bindings.in_force import printed_on
from knotdice.ui.controls import Choice
from knotdice.ui.shell import Shell

_TURN = msg_in("a die", "Turn")
_TRAY_BUTTONS = {Press.DOWN: msg_in("on a key", "Undo"), ROLL: msg("Roll")}
_MOUSE_BUTTONS: dict[ControlMode, dict[Press, Message]] = {
    ControlMode.LEARNER: _TRAY_BUTTONS,
    ControlMode.STANDARD: {Press.TURN: _TURN, **_TRAY_BUTTONS},
    ControlMode.EXPERT: {
        Press.TURN_BACK: msg_in("on a key, for turning the other way", "Back"),
        Press.TURN: _TURN,
        Press.REROLL_LOOSE: msg_in("reroll the loose dice", "Loose"),
        Press.CALL: msg_in("on a key", "Done!"),
    },
}
# A finger has no other button and no wheel.
_TOUCH_BUTTONS: dict[ControlMode, dict[Press, Message]] = {
    ControlMode.LEARNER: _MOUSE_BUTTONS[ControlMode.STANDARD],
    ControlMode.STANDARD: _MOUSE_BUTTONS[ControlMode.STANDARD],
    ControlMode.EXPERT: {
        Press.REROLL: msg_in("on a narrow key", "Roll"),
        **{
            press: label
            for press, label in _MOUSE_BUTTONS[ControlMode.EXPERT].items()
            if press is not Press.TURN_BACK
        },
    },
}
_ASK_READY, _READY = msg_in("after a key", "to start"), msg("Ready")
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
        self._legends: dict[object, Legend] = {}

    def on_card(
        self, card: RacerCard, last_press: Press | None, press: Callable[[Press], object]
    ) -> RacerCard:
        """With the racer's keys or buttons, and whether they are ready."""
        race, device = self._race, self._in_use.get(card.seat)
        if not device:
            return card
        mode = self._mode(card.seat)
        has_room, is_waiting = bool(race.practice) or not self._is_crowded, race.phase is RacePhase.WAITING
        if device == controls.MOUSE:
            usual = _TOUCH_BUTTONS if self._shell.settings.two_taps else _MOUSE_BUTTONS
            buttons = {} if is_waiting and not race.practice else usual[mode]
            buttons = buttons | ({Press.CALL: _READY} if is_waiting else {})
            choices = [Choice(each.value, label, partial(press, each)) for each, label in buttons.items()]
            card = card._replace(buttons=choices, gestures=self._gestures(card.seat) if has_room else "")
        elif has_room:
            card = card._replace(legend=self._legend(device, self._key_use(card.seat, mode)), lit=last_press)
        if is_waiting and card.seat in race.awaited and device != controls.MOUSE:
            return card._replace(status=_ASK_READY, status_key=self._labels(device)[Press.CALL])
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

    def explanations(self, name: Callable[[int], Text]) -> list[Message]:
        """Each person's controls, in words."""
        ready = [
            msg(
                "{name} says “ready” with {key}.",
                name=name(seat),
                key=widgets.key_name(self._labels(device)[Press.CALL]),
            )
            for seat, device in self._in_use.items()
            if self._race.phase is RacePhase.WAITING and device != controls.MOUSE
        ]
        own = (
            explained(name(seat), self._mode(seat), labels)
            if (labels := self._labels(device))
            else msg("{name} has the mouse. {gestures}", name=name(seat), gestures=self._gestures(seat))
            for seat, device in self._in_use.items()
        )
        return [*ready, *own]

    def _gestures(self, seat: int) -> Message:
        return TAPS if self._shell.settings.two_taps else GESTURES[self._mode(seat)]

    def _mode(self, seat: int) -> ControlMode:
        match, racer = self._race.match, self._race.racers.get(seat)
        has_tray = racer.mat.has_tray if racer else scheme_of(match, seat) is Scheme.SIMPLE
        return ControlMode.of(Scheme.SIMPLE if has_tray else Scheme.EXPERT, match.setups[seat].help)

    def _key_use(self, seat: int, mode: ControlMode) -> KeyUse:
        racer = self._race.racers.get(seat)
        if mode is not ControlMode.STANDARD:
            return KeyUse.EXPERT if mode is ControlMode.EXPERT else KeyUse.LEARNER
        if not (isinstance(racer, StandardRacer) and racer.held):
            return KeyUse.CHOOSING
        return KeyUse.CARRYING if racer.mat.tray[1:] else KeyUse.CARRYING_THE_LAST

    def _legend(self, device: str, use: KeyUse) -> Legend:
        """It is asked for several times in each frame, and changes only with the keys."""
        keys, labels = controls.bindings(device, self._shell.settings), self._labels(device)
        known = (use, *keys.values(), *labels.values())
        if known not in self._legends:
            legend = Legend.of(use, keys, labels)
            self._legends[known] = (
                legend.folded(3 if use is KeyUse.EXPERT else 2) if self._is_crowded else legend
            )
        return self._legends[known]

    def _offer(self, seat: int) -> Text:
        """In the warm-up, until someone has made a move."""
        race = self._race
        if not (race.practice and seat in race.awaited and not race.practice.log[1:]):
            return ""
        for pad in sorted(self._shell.pads):
            if controls.seat_for_pad(f"pad{pad}", race.match, race.awaited, self.devices) == seat:
                button = widgets.key_name(printed_on("a", pad))
                return msg("To use a gamepad, press {button} on it", button=button)
        return "" if controls.MOUSE in self._in_use.values() else _MOUSE_OFFER

    def _labels(self, device: str) -> dict[Press, str]:
        """What is printed on each key."""
        if device in controls.PAD_DEVICES:
            pad, buttons = controls.PAD_DEVICES.index(device), controls.pad_buttons(self._shell.settings)
            return {press: printed_on(button, pad) for press, button in buttons.items()}
        keys = controls.bindings(device, self._shell.settings)
        return {press: self._shell.key_label(key) for press, key in keys.items()}
