"""The choice of a level of help: its chooser, its words, and the dialogs of a pause and a lesson."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from knotdice.core.messages import msg
from knotdice.engine.help import Help
from knotdice.engine.match import HUMAN, Match, Player
from knotdice.stage.space import Rect
from knotdice.store.roster import Roster
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Action, Choice
from knotdice.ui.dialogs import Dialog
from knotdice.ui.painter import Column, Painter, split
from knotdice.ui.shell import Shell

TITLE = msg("Level of help")
SHOWS = {
    Help.LEARNER: msg("Advice: the best turn ready, odds, threats and warnings."),
    Help.STANDARD: msg("Legal places, open ends, and what the aimed move would do."),
    Help.BOX: msg("Only the dice, the scores, and the reason for a refusal."),
}
_WIDTH, _ROW_GAP, _LINE = 620, 6, 26


def help_chooser(
    ui: Painter, control_id: str, rect: Rect, level: Help, choose: Callable[[Help], object]
) -> None:
    widgets.chooser(ui, control_id, rect, list(Help), level, choose, lambda each: each.label)


class FirstPlayer:
    """Whoever last had the first seat, named or not. A lesson or a time trial takes them for its player."""

    def __init__(self, shell: Shell, roster: Roster) -> None:
        self._shell, self._roster = shell, roster

    @property
    def name(self) -> str:
        known = self._roster.find(next(iter(self._shell.settings.names), ""))
        return (known or Player.unnamed(HUMAN, 0)).name

    @property
    def help(self) -> Help:
        return self._roster.help_of(self.name, 0)

    def keep_help(self, level: Help) -> None:
        self._roster.keep_help(self.name, 0, level)


class HelpDialog(Dialog):
    """Each person's level in a match. It changes them as it closes, so one passed over leaves no trace."""

    def __init__(self, shell: Shell, match: Match[Any], change: Callable[[Mapping[int, Help]], None]) -> None:
        super().__init__(shell)
        self._match, self._change = match, change
        self._levels = {
            seat: match.setups[seat].help for seat, each in enumerate(match.players) if each.kind == HUMAN
        }
        self.controls.focus = f"help {min(self._levels)}"

    def actions(self) -> list[Action]:
        return [replace(action, run=self.then(self._apply)) for action in super().actions()]

    def paint(self, ui: Painter) -> None:
        height = len(self._levels) * (widgets.ROW + _ROW_GAP) + len(Help) * _LINE + 104
        space = self.frame(ui, TITLE, _WIDTH, height)
        with ui.scrolling("levels", space._replace(height=space.height - 46)) as column:
            for seat, level in self._levels.items():
                name, control = split(column.take(widgets.ROW, _ROW_GAP), 2, 1)
                widgets.emblem(ui, seat, name.x + 2, name.centre[1])
                words = name._replace(x=name.x + 34, width=name.width - 34)
                ui.text(self._match.players[seat].name, words, theme.BOLD)
                help_chooser(ui, f"help {seat}", control, level, partial(self._levels.__setitem__, seat))
            widgets.divider(ui, column)
            _paint_meanings(ui, column)
            note = msg("A result counts at the most help that its player had.")
            ui.text(note, column.take(_LINE), theme.SMALL, theme.SOFT_INK, 0.5)
        self.buttons(ui, space, [Choice("done", msg("Done"), self._apply)])

    def _apply(self) -> None:
        setups = self._match.setups
        if changes := {seat: each for seat, each in self._levels.items() if each is not setups[seat].help}:
            self._change(changes)


class KeepHelpDialog(Dialog):
    """The question that ends a course of lessons: which level to play at from now on."""

    def __init__(self, shell: Shell, player: FirstPlayer, go_on: Callable[[], None]) -> None:
        super().__init__(shell)
        self._player, self._go_on = player, go_on
        self.controls.focus = player.help.value

    def actions(self) -> list[Action]:
        return [replace(action, run=self.then(self._go_on)) for action in super().actions()]

    def paint(self, ui: Painter) -> None:
        text = msg(
            "Choose a level for {name}. Set-up and the pause menu can change it.",
            name=self._player.name,
        )
        lines = len(ui.lines(text, theme.BODY, _WIDTH - 56))
        height = lines * theme.BODY.line + len(Help) * (widgets.ROW + 10) + 10
        column = Column(self.frame(ui, msg("Which help will you keep?"), _WIDTH, height))
        ui.paragraph(text, column, gap=12, align=0.5)
        for level, shows in SHOWS.items():
            button, words = split(column.take(widgets.ROW, 10), 1, 3.2, gap=14)
            keep = self.then(partial(self._keep, level))
            widgets.button(ui, level.value, level.label, button, keep, primary=level is self._player.help)
            ui.text(shows, words, theme.SMALL)

    def _keep(self, level: Help) -> None:
        self._player.keep_help(level)
        self._go_on()


def _paint_meanings(ui: Painter, column: Column) -> None:
    for level, shows in SHOWS.items():
        label, words = split(column.take(_LINE), 1, 4.5)
        ui.text(level.label, label, theme.SMALL_BOLD, theme.GREEN)
        ui.text(shows, words, theme.SMALL)
