"""The time trial's own screen: a rung for each number of dice, with its best time and its medal."""

from datetime import date
from functools import partial
from pathlib import Path

from knotdice.core.messages import Message, msg
from knotdice.core.nouns import dice
from knotdice.engine.match import Player
from knotdice.engine.options import Option
from knotdice.games.races.nouns import seconds
from knotdice.games.races.schemes import ControlMode
from knotdice.games.races.view.seating import RacerChoices
from knotdice.games.races.view.signs import paint_knot
from knotdice.games.trial.bests import Bests, Rung
from knotdice.games.trial.host import TimeTrialHost
from knotdice.games.trial.medals import Medal, medal_for, next_medal
from knotdice.games.trial.rules import RUNGS, VARIANTS, Challenge, TimeTrial, time_of
from knotdice.games.trial.scene import TrialPresenter
from knotdice.games.trial.words import MEDAL_NAMES
from knotdice.stage.layout import Colour, faded
from knotdice.stage.space import Rect
from knotdice.stage.world import World
from knotdice.store.dates import date_in_full
from knotdice.store.keeper import Keeper
from knotdice.table.help_choice import FirstPlayer, help_chooser
from knotdice.table.panels import GAP
from knotdice.table.scene import TableScene
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Action, Control
from knotdice.ui.painter import Column, Painter, split
from knotdice.ui.router import Router
from knotdice.ui.screen import Scene
from knotdice.ui.shell import Shell

_TITLE, _DAILY = msg("Time trial"), msg("Dice of the day")
_SAVED_NAME = "You"  # For the file of a best run. The table does not show it.
_ACROSS = 5
_WIDEST, _LEAST_RUNG = 1180, 104
_METALS: dict[Medal, Colour] = {
    Medal.BRONZE: (0.74, 0.44, 0.2, 1.0),
    Medal.SILVER: (0.72, 0.75, 0.8, 1.0),
    Medal.GOLD: theme.GOLD,
}


class Ladder(Scene):
    """The screen from which a run is chosen."""

    def __init__(self, shell: Shell, router: Router, world: World, home: Path, keeper: Keeper) -> None:
        super().__init__()
        self.bests = Bests(home, keeper, partial(shell.notify, once=True))
        self._shell, self._router, self._world = shell, router, world
        self._choices = RacerChoices(shell, TimeTrial)
        self._player = FirstPlayer(shell, router.roster)
        self._is_daily, self._variants = False, frozenset[Option]()

    def on_enter(self) -> None:
        if not self.controls.focus:
            untried = (count for count in RUNGS if not self.bests.best(self._rung(count)))
            self.controls.focus = f"rung {next(untried, RUNGS[0])}"

    def show(self) -> None:
        self._router.back_to(self)

    def run(self, rung: Rung) -> None:
        """Until there is a best run, the ghost is the easy rival, with the same dice."""
        self.controls.focus = f"rung {rung.challenge.dice}"
        match = rung.challenge.new_run(Player(_SAVED_NAME), rung.seed())
        match.setups = self._choices.setups([0], 1)
        match.change_help(0, self._player.help)
        best = self.bests.best(rung)
        presenter = partial(
            TrialPresenter,
            ghost=best or rung.challenge.rivals_run("easy", match.seed),
            ghost_name=msg("Your best") if best else msg("Easy rival"),
            title=_DAILY if rung.day else _TITLE,
        )
        host = partial(TimeTrialHost, ladder=self, rung=rung)
        self._router.back_to(TableScene(self._shell, self._router, self._world, match, presenter, host))

    def actions(self) -> list[Action]:
        return [Action("back", ("escape",), msg("Back"), self._router.to_menu)]

    def paint(self, ui: Painter) -> None:
        width = min(_WIDEST, ui.width - 2 * GAP)
        rect = Rect(round((ui.width - width) / 2), GAP, width, ui.height - 2 * GAP)
        ui.panel(rect)
        inner = rect.inset(24, 16)
        head = Column(inner)
        ui.text(_TITLE, head.take(34), theme.HEADING, theme.GREEN, 0.5)
        ui.text(self._pitch(), head.take(24), theme.BODY, theme.SOFT_INK, 0.5)
        widgets.divider(ui, head)
        space = Rect(inner.x, head.y + 6, inner.width, inner.bottom - head.y - 86)
        rows = [RUNGS[at : at + _ACROSS] for at in range(0, len(RUNGS), _ACROSS)]
        height = max(_LEAST_RUNG, (space.height - 4) / len(rows) - 8)
        with ui.scrolling("rungs", space) as column:
            column.y += 2
            for row in rows:
                for count, place in zip(row, split(column.take(height, 8), *[1] * _ACROSS), strict=True):
                    self._paint_rung(ui, place, self._rung(count))
        self._paint_choices(ui, Column(inner._replace(y=inner.bottom - 68)))

    def _paint_choices(self, ui: Painter, column: Column) -> None:
        *switches, seed = split(column.take(30, 6), *[2] * len(VARIANTS), 1.1)
        for option, place in zip(VARIANTS, switches, strict=True):
            flip = partial(setattr, self, "_variants", self._variants ^ {option})
            label = msg("{variant} (our own variant)", variant=option.label)
            widgets.switch(ui, option.name, label, place, option in self._variants, flip)
        names = {False: msg("Fresh dice"), True: _DAILY}
        choose = partial(setattr, self, "_is_daily")
        widgets.chooser(ui, "seed", seed, list(names), self._is_daily, choose, names.__getitem__)
        back, level, scheme, device = split(column.take(30), 1, 1.5, 1.5, 1.1)
        widgets.button(ui, "back", msg("Back"), back, self._router.to_menu)
        help_chooser(ui, "help 0", level, self._player.help, self._player.keep_help)
        self._choices.paint_choosers(ui, scheme, device, 0)

    def _rung(self, count: int) -> Rung:
        mode = ControlMode.of(self._choices.schemes[0], self._player.help)
        return Rung(Challenge(mode, count, self._variants), date.today() if self._is_daily else None)

    def _pitch(self) -> Message:
        if not self._is_daily:
            return msg(
                "Tie one knot against the clock. Beat the easy, medium and hard rivals' times for medals."
            )
        return msg(
            "Everyone gets the same rolls on {day}, and these times are for today.",
            day=date_in_full(date.today()),
        )

    def _paint_rung(self, ui: Painter, rect: Rect, rung: Rung) -> None:
        challenge = rung.challenge
        hovered, focused = ui.control(Control(f"rung {challenge.dice}", rect, partial(self.run, rung)))
        ui.box(rect, faded(theme.PAPER, 1.0 if hovered or focused else 0.55))
        ui.box(rect, faded(theme.DEEP_GOLD, 1.0 if hovered else 0.55), thickness=1)
        if focused:
            widgets.focus_ring(ui, rect)
        best, inner = self.bests.best(rung), rect.inset(10, 8)
        time = time_of(best) if best else None
        head, foot = inner._replace(height=26), inner._replace(y=inner.bottom - 19, height=19)
        ui.text(dice(challenge.dice), head, theme.SUBHEAD, theme.GREEN)
        _paint_medals(ui, head, medal_for(challenge, time) if time else None)
        if best and time:
            middle = Rect(inner.x, head.bottom + 2, inner.width, foot.y - head.bottom - 4)
            upper, lower = (middle._replace(y=middle.centre[1] + down, height=18) for down in (-18, 0))
            used = 8 + max(
                ui.text(seconds(time, 2), upper, theme.BOLD, align=1),
                ui.text(best.most_help(0).label, lower, theme.SMALL, theme.SOFT_INK, 1),
            )
            paint_knot(ui, middle._replace(width=middle.width - used), best.state.mats[0].knot, 34)
        aim = MEDAL_NAMES[Medal.GOLD]
        if following := next_medal(challenge, time):
            medal, target = following
            aim = msg("{medal} at {time}", medal=MEDAL_NAMES[medal], time=seconds(target))
        ui.text(aim, foot, theme.SMALL, theme.SOFT_INK)


def _paint_medals(ui: Painter, row: Rect, won: Medal | None) -> None:
    """As many as are won, so that colour is not the only sign."""
    count = list(Medal).index(won) + 1 if won else 0
    for at, medal in enumerate(Medal):
        disc = Rect(row.right - 20 * (len(Medal) - at), row.y + 3, 20, 20)
        ui.icon("disc", disc, theme.SOFT_INK if at < count else faded(theme.SOFT_INK, 0.14))
        if at < count:
            ui.icon("disc", disc.inset(1.25), _METALS[medal])
            ui.icon("star", disc.inset(4.5), faded(theme.NIGHT, 0.55))
