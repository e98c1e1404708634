"""How a race is presented: the banner, each racer's card, and the countdown."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from knotdice.core.words import dice, listed
from knotdice.engine.match import HUMAN, Match
from knotdice.games.races import controls
from knotdice.games.races.cards import SHORT_CARD, TALL_CARD, Card, paint_card
from knotdice.games.races.commentary import Commentary, Remark
from knotdice.games.races.input import RaceInput
from knotdice.games.races.keys_dialog import RaceKeysDialog
from knotdice.games.races.picture import Cursor, MatPlaces, RacePicture, rows_of
from knotdice.games.races.race import Phase, Race
from knotdice.games.races.racer import Racer
from knotdice.games.races.rival_plans import Task
from knotdice.games.races.rules import KnotCall, Mat, S
from knotdice.stage.layout import faded
from knotdice.stage.space import Rect
from knotdice.table import panels
from knotdice.table.endings.card import paint_result
from knotdice.table.panels import GAP, Prompt
from knotdice.table.presenter import Presenter
from knotdice.table.table import Table
from knotdice.table.tools.tool import Tool
from knotdice.ui import theme
from knotdice.ui.controls import Action, Choice
from knotdice.ui.key_bar import Bar, Slot
from knotdice.ui.painter import Painter, split

_PAD_CAPS = {"rightshoulder": "RB"}


def _fault_of(call: KnotCall) -> str:
    board = call.board
    if board.clashes:
        return "a path ran into a closed side"
    return "a path was left open" if board.open_ends else f"that was {len(board.designs)} knots, not one"


def _announcement(call: KnotCall, name: str) -> Prompt:
    if not call.correct:
        return Prompt(name, f"A false call: {_fault_of(call)}.", call.seat, theme.RED)
    return Prompt(
        name, f"Knot Done! {dice(len(call.board))} in {call.took / 1000:.1f} seconds.", call.seat, theme.GREEN
    )


def _advice_text(task: Task | None) -> str:
    if task is None:
        return "Hint: wait for your dice, or call if the knot is closed."
    if task.to is not None:
        return "Hint: carry the lit die to the other lit space, where your knot needs its face."
    return (
        "Hint: the lit die is in the right place. Turn it."
        if task.turns
        else "Hint: reroll the lit die. Your knot has no use for its face."
    )


class RacePresenter(Presenter[S]):
    def __init__(self, table: Table[S]) -> None:
        super().__init__(table)
        match, host = table.match, table.host
        self._people = [
            seat
            for seat, player in enumerate(match.players)
            if player.kind == HUMAN and host.takes_input(seat)
        ]
        self.commentary = Commentary(table, lambda: self.race)
        self.race: Race[S] = Race(
            match, table.clock, self.commentary, self._people, is_rehearsal=not host.is_real_game
        )
        self.input = RaceInput(table, self.race, lambda: self.devices, lambda: MatPlaces.of(self._mats))

    @abstractmethod
    def picture_of(self, match: Match[S]) -> RacePicture[S]:
        """The game's picture, before the race's cursors are added."""

    @abstractmethod
    def score(self, seat: int) -> str:
        """For the racer's card."""

    @abstractmethod
    def standing(self) -> Prompt:
        """What is at stake in this round."""

    @property
    def picture(self) -> RacePicture[S]:
        race, phase = self.race, self.race.phase
        paused = bool(self.table.shell.dialogs) and phase in (Phase.RACING, Phase.COUNTDOWN, Phase.WAITING)
        resuming = self.state.running and phase in (Phase.COUNTDOWN, Phase.WAITING)
        return replace(
            self.picture_of(race.practice or self.table.match),
            phase=phase,
            now=race.now,
            cursors={seat: self._cursor(racer) for seat, racer in race.racers.items()},
            false_callers=self.commentary.false_callers,
            earlier_rolls=race.practice_rolls,
            hidden=paused or resuming,
        )

    @property
    def tools(self) -> Sequence[Tool]:
        return (self.input,) if self._is_under_way else ()

    @property
    def may_show_result(self) -> bool:
        return not self._is_under_way

    @property
    def devices(self) -> dict[int, str]:
        """Those of the people whose mats are on the table."""
        chosen = controls.devices(self.table.match, list(self._mats)) if self._is_under_way else {}
        return {seat: device for seat, device in chosen.items() if seat in self._people}

    def on_enter(self) -> None:
        if self._people or self.table.host.is_real_game:
            self.race.begin()

    def save_work(self) -> None:
        if self.table.match.log and self._is_under_way:
            self.table.host.save()

    def on_interrupt(self) -> None:
        if self.race.phase in (Phase.COUNTDOWN, Phase.RACING, Phase.MOMENT) and not self.table.shell.dialogs:
            self.table.menus.open_pause()

    def lasting_notes(self) -> dict[str, str]:
        """The controls."""
        return {name: text for name, text in self.table.match.notes.items() if name != "title"}

    def pause_choices(self) -> list[Choice]:
        shell = self.table.shell
        return [Choice("race keys", "Keys for the races", partial(shell.open, RaceKeysDialog(shell)))]

    def actions(self) -> list[Action]:
        host, menus = self.table.host, self.table.menus
        if not self._is_under_way:
            return [*host.actions(), *menus.actions()]
        # While people race, no stray letter may move the camera or open a page.
        always = [replace(each, keys=each.keys[-1:], in_bar=True) for each in (menus.rules, menus.pause)]
        return [*self._hint_actions(), *(() if host.is_real_game else host.actions()), *always]

    def prompt(self) -> Prompt:
        race, call, name = self.race, self.state.last_call, self.table.name
        if race.phase is Phase.MOMENT and call:
            usual = _announcement(call, name(call.seat))
        elif self.table.match.outcome:
            usual = self.game_over()
        elif race.phase is Phase.WAITING:
            warm_up = ("Warm-up", "Try your keys: nothing counts yet.")
            title, text = warm_up if race.practice else ("Up next", self.standing().text)
            usual = Prompt(title, f"{text} Press “Knot Done!” when ready, {listed(map(name, race.awaited))}.")
        elif call and call.seat in self.commentary.false_callers:
            usual = _announcement(call, name(call.seat))
        elif self.commentary.coached is not None and race.phase is Phase.RACING:
            usual = self.standing()._replace(text=_advice_text(self.commentary.advice), colour=theme.GREEN)
        else:
            usual = self.standing()
        return self.table.host.prompt(usual)

    def viewport(self, width: float, height: float) -> Rect:
        host = self.table.host
        if self.shows_card:
            return panels.table_area(width, height, self._bar, host.banner_height, host.extra_room)
        above, below = self._card_heights()
        top = self.table.host.banner_height + GAP + above
        return Rect(
            0, top, width, height - top - below - panels.BAR_HEIGHT - GAP - self.table.host.extra_room
        ).inset(14, 8)

    def paint(self, ui: Painter) -> Rect:
        if ceremony := self.table.ceremony:
            paint_result(ui, ceremony)
            panels.banner(ui, self.prompt(), self.table.host.banner_height)
            self.table.menus.paint_corner(ui, self._bar, has_stacks=False)
            return panels.keys(ui, self._bar, self.actions())
        panels.banner(ui, self.prompt(), self.table.host.banner_height, right=0)
        rows = rows_of(list(self._mats))
        above, below = self._card_heights()
        bottom = ui.height - panels.BAR_HEIGHT - GAP - self.table.host.extra_room - below
        places = [(self.table.host.banner_height + 2 * GAP, above - GAP), (bottom, below - GAP)][-len(rows) :]
        for row, (top, height) in zip(rows, places, strict=True):
            strip = Rect(GAP, top, ui.width - 2 * GAP, height)
            strip = strip.inset(strip.width * (1 - len(row) / len(rows[0])) / 2, 0)
            for seat, rect in zip(row, split(strip, *[1] * len(row), gap=GAP), strict=True):
                paint_card(ui, rect, self._card(seat))
        if self.race.phase is Phase.COUNTDOWN:
            x, y = self.viewport(ui.width, ui.height).centre
            disc = Rect(x - 48, y - 48, 96, 96)
            ui.box(disc, faded(theme.NIGHT, 0.85), 48)
            ui.box(disc, theme.GOLD, 48, 3)
            ui.text(str(self.race.count), disc, theme.TITLE, theme.GOLD, 0.5)
        return panels.keys(ui, self._bar, self.actions(), right=0)

    @property
    def _bar(self) -> Bar:
        keys = (Slot("tab", "No hints"), Slot("f1", "Rules"), Slot("escape", "Pause"))
        return self.table.host.bar(Bar(extras=keys if self._is_under_way else ()))

    @property
    def _is_under_way(self) -> bool:
        return self.race.phase is not Phase.WATCHING

    @property
    def _mats(self) -> dict[int, Mat]:
        picture = self.picture
        return picture.mats(picture.match.state)

    def _cursor(self, racer: Racer) -> Cursor:
        task = self.commentary.advice if racer.seat == self.commentary.coached else None
        return Cursor(racer.cursor, racer.held, [task.cell, *filter(None, [task.to])] if task else [])

    def _hint_actions(self) -> list[Action]:
        people = [seat for seat, player in enumerate(self.table.match.players) if player.kind == HUMAN]
        if len(people) != 1 or self.race.phase is not Phase.RACING or people[0] not in self.race.racers:
            return []
        is_on = self.commentary.coached is not None
        return [
            Action(
                ("tab",), "No hints" if is_on else "Hints", partial(self._coach, None if is_on else people[0])
            )
        ]

    def _coach(self, seat: int | None) -> None:
        self.table.match.hinted = True
        self.commentary.coach(seat)
        self.commentary.advise()

    def _card_heights(self) -> list[float]:
        """For the top row of cards, and for the bottom row."""
        with_keys = self.devices.keys()
        heights = [(TALL_CARD if with_keys & row else SHORT_CARD) + GAP for row in rows_of(list(self._mats))]
        return [0.0, *heights][-2:]

    def _card(self, seat: int) -> Card:
        shell, device = self.table.shell, self.devices.get(seat, "")
        keys = {
            press: shell.key_label(key) for press, key in controls.bindings(device, shell.settings).items()
        }
        remark = self.commentary.remarks.get(seat, Remark(""))
        if device in controls.PAD_DEVICES:
            keys = {press: _PAD_CAPS.get(button, button) for press, button in controls.PAD_BUTTONS.items()}
            if controls.PAD_DEVICES.index(device) not in shell.pads:
                remark = Remark(f"Plug in {controls.DEVICE_NAMES[device].lower()}")
        if self.race.phase is Phase.WAITING and seat in self.race.ready:
            remark = Remark("Ready", theme.GREEN)
        press = partial(self.input.press, seat) if device == controls.MOUSE else None
        return Card(
            seat,
            self.table.name(seat),
            self.score(seat),
            *remark,
            keys,
            self.input.last_press.get(seat),
            press,
        )
