"""Before a game: who plays, who starts, and the options, beside a glimpse of the table."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from knotdice.bots.players import BOTS, make_bot
from knotdice.core.errors import SetupError
from knotdice.match.chance import new_seed
from knotdice.match.match import HUMAN, Match, Player
from knotdice.render.layout import Layout
from knotdice.render.space import Rect
from knotdice.rules.game import TWO_SETS
from knotdice.rules.registry import GAMES
from knotdice.scenes import navigation, race_controls
from knotdice.scenes.catalogue import CATALOGUE
from knotdice.scenes.panels import GAP
from knotdice.scenes.rules_page import BASICS, RulesPage
from knotdice.ui import theme, widgets
from knotdice.ui.app import App
from knotdice.ui.controls import Action
from knotdice.ui.editing import TextBuffer
from knotdice.ui.painter import Column, Painter, split
from knotdice.ui.screen import Scene

NAME_LIMIT = 24
_WIDTH = 500
_PREVIEW_MOVES = 12
_KINDS = (HUMAN, *sorted(BOTS, key=lambda kind: kind == "random"))


@dataclass
class Seat:
    name: TextBuffer
    kind: str
    device: str
    aided: bool = False


class Setup(Scene):
    def __init__(self, app: App, game_id: str, people: int = 0) -> None:
        super().__init__(app)
        self.info, self.entry = GAMES[game_id].info, CATALOGUE[game_id]
        counts = self.info.players
        self.count = next(count for count in counts if count >= (people or min(2, counts[-1])))
        names = [*app.settings.names, *[""] * counts[-1]]
        self.seats = [
            Seat(
                TextBuffer(names[seat][:NAME_LIMIT], NAME_LIMIT),
                "easy" if people and people <= seat < self.count else HUMAN,
                race_controls.default_device(game_id, seat),
            )
            for seat in range(counts[-1])
        ]
        self.first = 0
        self.options: set[str] = set()
        self.problem = ""
        self.controls.focus = "Start"
        self._preview: tuple[object, Layout] = (None, Layout())

    def _player(self, seat: int) -> Player:
        name, kind = self.seats[seat].name.text.strip(), self.seats[seat].kind
        return Player(name) if name and kind == HUMAN else Player.unnamed(kind, seat)

    def _match(self, seed: int) -> Match[Any]:
        offered = {choice for option in self.info.options for choice in option.choices(self.count)}
        game = GAMES[self.info.id](self.count, self.options & offered, self.first % self.count)
        return Match(game, [self._player(seat) for seat in range(self.count)], seed)

    def layout(self) -> Layout:
        key = (frozenset(self.options), self.first, [self._player(seat) for seat in range(self.count)])
        if key != self._preview[0]:
            with suppress(SetupError):
                scene = self.entry.scene(self.app, _under_way(self._match(0)))
                self._preview = (key, scene.table(scene.state))
                self.app.stage.cut(self._preview[1])
        return self._preview[1]

    def viewport(self, width: float, height: float) -> Rect:
        return Rect(_WIDTH + GAP, 0, width - _WIDTH - GAP, height).inset(22)

    def actions(self) -> list[Action]:
        return [Action(("escape",), "Back", partial(navigation.to_menu, self.app))]

    def _start(self) -> None:
        people = {seat: each for seat, each in enumerate(self.seats[: self.count]) if each.kind == HUMAN}
        devices = [each.device for each in people.values() if each.device != race_controls.EITHER_KEYS]
        try:
            if self.info.timed and (
                shared := next((each for each in devices if devices.count(each) > 1), None)
            ):
                raise SetupError(f"two racers cannot share the {race_controls.DEVICE_NAMES[shared].lower()}")
            match = self._match(new_seed())
        except SetupError as error:
            self.problem = f"{str(error).capitalize()}."
            return
        for seat, each in people.items() if self.info.timed else ():
            match.notes |= {f"controls {seat}": each.device, f"aid {seat}": "on" if each.aided else "off"}
        names = [each.name.text.strip() for each in self.seats]
        self.app.change_settings(names=names + self.app.settings.names[len(names) :])
        navigation.play(self.app, match)

    def _learn(self) -> None:
        if BASICS in self.app.settings.lessons_done:
            navigation.learn(self.app, self.info.id)
        else:
            navigation.learn(self.app, BASICS, then=self.info.id)

    def _toggle(self, option: str) -> None:
        self.options ^= {option}
        self.problem = ""

    def paint(self, ui: Painter) -> None:
        rect = Rect(GAP, GAP, _WIDTH, ui.height - 2 * GAP)
        ui.panel(rect)
        inner = rect.inset(24, 16)
        head = Column(inner)
        ui.text(self.info.name, head.take(34), theme.HEADING, theme.GREEN, 0.5)
        ui.paragraph(
            self.problem or self.entry.pitch,
            head,
            theme.BODY,
            theme.RED if self.problem else theme.SOFT_INK,
            0,
            0.5,
        )
        widgets.divider(ui, head)
        with ui.scrolling(
            "setup", Rect(inner.x, head.y + 4, inner.width, inner.bottom - head.y - 58)
        ) as column:
            self._paint_players(ui, column)
            self._paint_options(ui, column)
        start, learn, rules, back = split(inner._replace(y=inner.bottom - 40, height=40), 1.3, 1.4, 1, 1)
        widgets.button(ui, "Start", start, self._start, primary=True)
        widgets.button(ui, "Teach me", learn, self._learn)
        widgets.button(ui, "Rules", rules, partial(self.app.open, RulesPage(self.app, self.info.id)))
        widgets.button(ui, "Back", back, partial(navigation.to_menu, self.app))

    def _paint_players(self, ui: Painter, column: Column) -> None:
        words, control = split(column.take(widgets.ROW, 8), 1.3, 1)
        ui.text("Players", words, theme.BOLD)
        widgets.chooser(
            ui, "players", control, self.info.players, self.count, partial(setattr, self, "count")
        )
        for number, seat in enumerate(self.seats[: self.count]):
            name, kind = split(column.take(widgets.ROW, 6), 1.3, 1)
            widgets.emblem(ui, number, name.x + 2, name.centre[1])
            name = name._replace(x=name.x + 32, width=name.width - 32)
            if seat.kind == HUMAN:
                next_field = partial(self.controls.navigate, "down")
                widgets.text_field(
                    ui, f"name {number}", name, seat.name, Player.unnamed(HUMAN, number).name, next_field
                )
            else:
                ui.text(self._player(number).name, name.inset(9, 0))
            kinds = _KINDS if self.entry.has_computers else (HUMAN,)
            widgets.chooser(
                ui, f"kind {number}", kind, kinds, seat.kind, partial(setattr, seat, "kind"), _describe_kind
            )
            if self.info.timed and seat.kind == HUMAN:
                aid, device = split(column.take(30, 8), 1.3, 1)
                flip = partial(setattr, seat, "aided", not seat.aided)
                widgets.switch(
                    ui,
                    "Turn dropped dice to fit",
                    aid._replace(x=aid.x + 28, width=aid.width - 28),
                    seat.aided,
                    flip,
                    f"aid {number}",
                )
                names, pads = race_controls.DEVICE_NAMES, max(self.app.keyboard.pads, default=0) + 1
                devices = [
                    each
                    for each in race_controls.offered(self.info.id)
                    if each not in race_controls.PAD_DEVICES[pads:]
                ]
                widgets.chooser(
                    ui,
                    f"device {number}",
                    device,
                    devices,
                    seat.device,
                    partial(setattr, seat, "device"),
                    names.__getitem__,
                )
        if self.entry.starter is not None and self.count > 1:
            column.y += 4
            words, control = split(column.take(widgets.ROW), 1.3, 1)
            ui.text("Who starts", words, theme.BOLD)
            choose = partial(setattr, self, "first")
            widgets.chooser(
                ui,
                "first",
                control,
                range(self.count),
                self.first % self.count,
                choose,
                lambda seat: self._player(seat).name,
            )
            ui.paragraph(self.entry.starter, column, theme.SMALL, theme.SOFT_INK)

    def _paint_options(self, ui: Painter, column: Column) -> None:
        for option in self.info.options:
            choices = option.choices(self.count)
            for seat, choice in enumerate(choices):
                forced = option is TWO_SETS and self.info.needs_two_sets(self.count)
                label = (
                    f"{option.label} for {self._player(seat).name}" if choice != option.name else option.label
                )
                flip = None if forced else partial(self._toggle, choice)
                widgets.switch(ui, label, column.take(30), forced or choice in self.options, flip, choice)
            note = Column(Rect(column.x + 32, column.y - 2, column.width - 32, 0))
            ui.paragraph(option.help, note, theme.SMALL, theme.SOFT_INK, 8)
            column.y = note.y


def _under_way(match: Match[Any]) -> Match[Any]:
    """A few random moves in, since a bare table says little about a game."""
    while len(match.log) < _PREVIEW_MOVES and not match.game.info.timed and not match.outcome:
        seat = min(match.game.active(match.state))
        match.play(seat, make_bot("random", len(match.log), seat).choose(match.game, match.state, seat))
    return match.until(len(match.log) - 1) if match.outcome else match


def _describe_kind(kind: str) -> str:
    return "Person" if kind == HUMAN else f"Computer: {kind}"
