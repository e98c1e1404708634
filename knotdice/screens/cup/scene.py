"""The screen before a cup's first game and between the others: its games, its standings, and what is next."""

from collections.abc import Callable
from functools import partial

from knotdice.core.errors import SetupError
from knotdice.core.messages import Message, Text, all_of, msg, msg_n, sentences
from knotdice.core.words import as_sentence, plain_name
from knotdice.engine.chance import new_seed
from knotdice.engine.match import HUMAN
from knotdice.games.registry import GAMES
from knotdice.screens.cup import bouts
from knotdice.screens.cup.plan import TIMES, made_fair, proposal
from knotdice.screens.cup.podium import winners_of
from knotdice.screens.cup.programme import SwapDialog, paint_programme, progress_of, results_so_far
from knotdice.screens.cup.schedule import minutes_left, schedule, settled
from knotdice.screens.cup.scoring import stakes
from knotdice.screens.whos_here import TITLE, WhosHere
from knotdice.stage.layout import faded
from knotdice.stage.space import Rect
from knotdice.store import dates
from knotdice.store.cups.cup import Bout, Cup, Fixture
from knotdice.store.cups.store import CupStore, new_cup_id
from knotdice.store.history.index import History, PastGame
from knotdice.store.saves import Saves
from knotdice.table.ladder.reader import RatingsReader
from knotdice.table.presenter import SeatChoices
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Action, Choice
from knotdice.ui.dialogs import Question, confirm
from knotdice.ui.painter import Column, Painter, split
from knotdice.ui.router import Router
from knotdice.ui.screen import Scene
from knotdice.ui.shell import Shell

_USUAL_MINUTES, _LEAST_CARD, _LARGEST = 60, 124, (1280, 700)


def _describe_time(minutes: int) -> Message:
    return msg_n("{count} minute", "{count} minutes", minutes)


class CupScene(Scene):
    """The screen of one cup. Until its first game is dealt, the cup is only a plan and has no file."""

    def __init__(
        self,
        shell: Shell,
        router: Router,
        saves: Saves,
        history: History,
        ratings: RatingsReader,
        cups: CupStore,
        cup: Cup | None,
    ) -> None:
        """With no cup given, it proposes one for those who are here, who must be two or more."""
        super().__init__()
        self._shell, self._router, self._roster = shell, router, router.roster
        self._saves, self._history, self._cups = saves, history, cups
        self._ratings = ratings
        self._minutes, self._is_a_plan = _USUAL_MINUTES, cup is None
        self._experience: set[tuple[str, str]] | None = None  # Who has played what, once that is known.
        self._taught: set[str] = set()
        self._choices: tuple[object, SeatChoices] | None = None  # With what they were made for.
        self._problem: Text = ""
        self._show(cup or self._proposed())
        self.controls.focus = "play"

    def _proposed(self) -> Cup:
        cup = Cup(new_cup_id(), dates.now(), tuple(self._roster.here), ())
        stale = [game for each in self._cups.finished[:1] for game in each.games]
        return cup._replace(games=proposal(cup, self._minutes, stale))

    def _show(self, cup: Cup) -> None:
        self.cup, self._problem = cup, ""
        self._fixture = next(iter(schedule(cup)), None)
        self._has_begun = bouts.saved_game(cup, self._saves) is not None  # The next game has had a move.

    def _change(self, change: Callable[[Cup], Cup]) -> None:
        self._show(change(self.cup) if self._is_a_plan else self._cups.change(self.cup, change))
        if self.cup.is_over:
            self._router.show_cup(self.cup.id)

    def on_enter(self) -> None:
        self._shell.jobs.start_thread(self._history.reading(), self._note_experience, self._reading_failed)
        self._ratings.refresh()

    def _note_experience(self, games: list[PastGame]) -> None:
        self._history.keep_index()
        seats = ((seat.name, game) for game in games for seat in game.seats if seat.kind == HUMAN)
        played = {(self._roster.renamed(name, game.ended), game.game) for name, game in seats}
        self._experience = {(plain_name(name), game_id) for name, game_id in played}

    def _reading_failed(self, error: Exception) -> None:
        self._shell.report_fault(error, msg("The saved games could not be read."))

    def actions(self) -> list[Action]:
        return [Action("back", ("escape",), msg("Main menu"), self._router.to_menu)]

    # What can be done.

    def _choose_time(self, minutes: int) -> None:
        self._minutes = minutes
        self._show(self._proposed())

    def _ask_who_is_here(self) -> None:
        """The cup may have been left for a week, so the list starts from its own people."""
        roster, people = self._roster, [self.cup.person(name) for name in self.cup.present]
        roster.remember(*(each for each in people if not roster.find(each.name)))
        roster.gather(self.cup.present)
        self._shell.open(WhosHere(self._shell, roster, on_close=self.take_the_roll))

    def take_the_roll(self) -> None:
        """Those who are here now are its people from now on. It asks before a game under way is lost."""
        here, dealt = self._roster.here, self.cup.dealt
        if not dealt or self.cup.attended_by(here).dealt:
            self._seat_those_here()
            return
        leaving = [self.cup.person(name) for name in dealt.fixture.people if not self._roster.is_here(name)]

        def keep() -> None:
            self._roster.remember(*(each for each in leaving if not self._roster.find(each.name)))
            names = [each.name for each in (*here, *leaving)]
            self._roster.gather([*(name for name in self.cup.present if name in names), *names])
            self._seat_those_here()

        text = msg(
            "{game} is under way, and cannot go on without {names}. If it is given up, it counts for nobody.",
            game=GAMES[self.cup.games[dealt.fixture.round]].info.name,
            names=all_of(each.name for each in leaving),
        )
        answers = (
            Choice("no", msg("Finish it first"), keep),
            Choice("yes", msg("Give it up"), self._seat_those_here),
        )
        self._shell.open(Question(self._shell, msg("Give up the game?"), text, *answers))

    def _seat_those_here(self) -> None:
        here, self._choices = tuple(self._roster.here), None
        if self._is_a_plan and len(here) != len(self.cup.present) and here[1:]:
            self._show(self._proposed())
            return
        before = settled(self.cup.attended_by(here))
        self._change(lambda cup: made_fair(settled(cup.attended_by(here))))
        for at, (old, new) in enumerate(zip(before.games, self.cup.games, strict=True)):
            game, other = GAMES[old].info.name, GAMES[new].info.name
            if old != new:
                words = msg(
                    "{other} takes the place of {game}, or some would sit out twice running.",
                    game=game,
                    other=other,
                )
                self._shell.notify(words)
            elif at in self.cup.closed - before.closed:
                self._shell.notify(msg("{game} ends here, or some would sit out twice running.", game=game))

    def _swap(self, number: int) -> None:
        def choose(game_id: str) -> None:
            self._change(lambda cup: made_fair(cup.with_game(number, game_id)))

        self._shell.open(SwapDialog(self._shell, self.cup, number, choose))

    def _ask_to_end(self) -> None:
        def ended(cup: Cup) -> Cup:
            return cup.closing(range(len(cup.games)))

        final = ended(self.cup)
        text = sentences(
            msg("The games that are left are not played, and the standings are final."),
            msg("Nobody is ahead, so nobody gets a medal.")
            if final.is_drawn
            else msg("{result}.", result=winners_of(final)),
        )
        end = partial(self._change, ended)
        confirm(self._shell, msg("End the cup now?"), text, msg("Play on"), msg("End it"), end)()

    def _teach(self, game_id: str) -> None:
        self._taught.add(game_id)
        self._router.teach(
            game_id, Choice("cup", msg("Back to the cup"), partial(self._router.back_to, self))
        )

    def _seat_choices(self, fixture: Fixture) -> SeatChoices:
        game_id = self.cup.games[fixture.round]
        if not self._choices or self._choices[0] != (game_id, fixture):
            choices = GAMES[game_id].parts().seat_choices(self._shell, GAMES[game_id].rules)
            choices.start_from(dict(enumerate(map(self._roster.controls_of, fixture.people))))
            self._choices = ((game_id, fixture), choices)
        return self._choices[1]

    def _play(self, fixture: Fixture) -> None:
        if save := bouts.saved_game(self.cup, self._saves):
            with self._shell.reporting():
                self._router.play(*self._saves.open(save.path))
            return
        choices, seats = self._seat_choices(fixture), range(len(fixture.people))
        bout = self.cup.dealt or Bout(fixture, new_seed())
        try:
            choices.check(seats)
            match = bouts.dealt_match(self.cup, bout, self._roster, self._ratings.latest)
        except SetupError as error:
            self._problem = as_sentence(error.message)
            return
        chosen = choices.setups(seats, len(match.players))
        match.setups = tuple(
            new._replace(help=old.help) for new, old in zip(chosen, match.setups, strict=True)
        )
        for name, setup in zip(fixture.people, chosen, strict=False):
            self._roster.keep_controls(name, setup)
        self._is_a_plan = False
        self._change(lambda cup: cup.with_bout(bout))
        self._router.play(match)

    # What is shown.

    def paint(self, ui: Painter) -> None:
        width, height = min(_LARGEST[0], ui.width - 32), min(_LARGEST[1], ui.height - 22)
        whole = Column(Rect(round((ui.width - width) / 2), round((ui.height - height) / 2), width, height))
        self._paint_head(ui, whole.take(52, 10))
        now = self._fixture.round if self._fixture else None
        cards = max(_LEAST_CARD, height - 74 - self._panel_height)
        paint_programme(ui, whole.take(cards, 12), self._shell, self.cup, now, self._swap)
        left, right = split(whole.take(height - cards - 74), 1, 1.45, gap=12)
        for panel in (left, right):
            ui.panel(panel)
        self._paint_standings(ui, left.inset(22, 16))
        if self._fixture:
            self._paint_next(ui, right.inset(22, 16), self._fixture)
        else:
            words = Column(right.inset(40, right.height / 2 - 30))
            ui.paragraph(msg("A cup needs two people or more. Say who is here."), words, align=0.5)

    @property
    def _panel_height(self) -> int:
        """Enough for the standings, a round's results so far, and in a race each racer's controls."""
        fixture = self._fixture
        racers = len(fixture.people) if fixture and GAMES[self.cup.games[fixture.round]].info.timed else 0
        least = 292 if fixture and self.cup.results_in(fixture.round) else 240
        return max(least, 116 + 35 * len(self.cup.standings()), 208 + 38 * racers)

    def _paint_head(self, ui: Painter, head: Rect) -> None:
        ui.text(msg("The cup"), head._replace(width=head.width - 470), theme.TITLE, theme.GOLD)
        choices = [
            # First, so that the others stay where they were on the plan.
            *[Choice("end", msg("End the cup"), self._ask_to_end)] * (not self._is_a_plan),
            Choice("here", TITLE, self._ask_who_is_here),
            Choice("menu", msg("Main menu"), self._router.to_menu),
        ]
        ui.panel(row := Rect(head.right - 150 * len(choices), head.y + 4, 150 * len(choices), 48))
        for each, place in zip(choices, split(row.inset(10, 9), *[1] * len(choices), gap=6), strict=True):
            widgets.button(ui, each.id, each.label, place, each.run)

    def _paint_standings(self, ui: Painter, space: Rect) -> None:
        cup, head = self.cup, Column(space)
        words, control = split(head.take(widgets.ROW, 6), 1, 1.1)
        if self._is_a_plan and cup.present[1:]:
            ui.text(msg("We have"), words, theme.SUBHEAD, theme.GREEN)
            widgets.chooser(ui, "time", control, TIMES, self._minutes, self._choose_time, _describe_time)
        else:
            ui.text(msg("Standings"), words, theme.SUBHEAD, theme.GREEN)
        minutes = minutes_left(cup)
        note = (
            msg_n("About {count} minute to play.", "About {count} minutes to play.", minutes)
            if minutes
            else ""
        )
        with ui.scrolling("standings", space._replace(y=head.y, height=space.bottom - head.y)) as column:
            for row in cup.standings():
                rect, name = column.take(32, 3), row.person.name
                ui.box(
                    rect,
                    faded(theme.GOLD, 0.55)
                    if row.place == 1 and not cup.is_drawn
                    else faded(theme.PAPER, 0.5),
                )
                who, wins, points = split(rect.inset(8, 0), 3, 1.2, 1.4)
                widgets.badge(ui, theme.LOOKS[row.person.colour], who.x, who.centre[1], 20)
                label = msg("{name} (has left)", name=name) if name in cup.gone else name
                ui.text(label, who._replace(x=who.x + 30, width=who.width - 30), theme.BOLD)
                if cup.played:
                    ui.text(
                        msg_n("{count} win", "{count} wins", row.wins), wins, theme.SMALL, theme.SOFT_INK, 1
                    )
                    ui.text(msg_n("{count} point", "{count} points", row.points), points, theme.BOLD, align=1)
            column.y += 4
            ui.paragraph(note, column, theme.SMALL, theme.SOFT_INK, 0)

    def _newcomers(self, game_id: str) -> list[str]:
        """All who are here, so that one lesson serves a whole round."""
        if self._experience is None or game_id in self._taught:
            return []
        return [name for name in self.cup.present if (plain_name(name), game_id) not in self._experience]

    def _paint_next(self, ui: Painter, space: Rect, fixture: Fixture) -> None:
        cup, head = self.cup, Column(space)
        spec, names = GAMES[cup.games[fixture.round]], fixture.people
        newcomers = [] if cup.dealt else self._newcomers(spec.info.id)
        title = head.take(widgets.ROW, 2)
        used = ui.text(progress_of(cup, fixture.round), title, theme.BOLD, theme.GREEN, 1)
        words = (
            msg("Under way: {game}", game=spec.info.name)
            if cup.dealt
            else msg("Next: {game}", game=spec.info.name)
        )
        ui.text(words, title._replace(width=title.width - used - 12), theme.HEADING, theme.GREEN)
        with ui.scrolling("next", space._replace(y=head.y, height=space.bottom - head.y - 48)) as column:
            if self._problem:
                ui.paragraph(self._problem, column, colour=theme.RED)
            who = msg("{names} play.", names=all_of(names)) if set(cup.present) != set(names) else ""
            starts = msg("The first turn goes to {name}.", name=names[fixture.first])
            ui.paragraph(sentences(who, stakes(cup)), column, theme.BOLD)
            if cup.results_in(fixture.round):
                ui.paragraph(results_so_far(cup, fixture.round), column, colour=theme.GREEN)
            about = sentences(spec.card.pitch, None if spec.card.starter is None else starts)
            ui.paragraph(about, column, colour=theme.SOFT_INK)
            if newcomers:
                ui.paragraph(
                    msg("It is new to {names}. There is a lesson.", names=all_of(newcomers)),
                    column,
                    colour=theme.GREEN,
                )
            if not self._has_begun:
                self._paint_controls(ui, column, fixture)
        row = space._replace(y=space.bottom - 40, height=40)
        play, teach, rules = split(row, 1.3, 1.3, 1)
        widgets.button(
            ui,
            "play",
            msg("Continue") if cup.dealt else msg("Play"),
            play,
            partial(self._play, fixture),
            primary=True,
        )
        widgets.button(ui, "teach", msg("Teach us"), teach, partial(self._teach, spec.info.id))
        widgets.button(ui, "rules", msg("Rules"), rules, partial(self._router.show_rules, spec.info.id))

    def _paint_controls(self, ui: Painter, column: Column, fixture: Fixture) -> None:
        """Each person's name, beside whatever the game lets them choose."""
        choices = self._seat_choices(fixture)
        for seat, name in enumerate(fixture.people if choices.has_controls else ()):
            words, row = split(column.take(26, 5), 1, 3)
            ui.text(name, words, theme.BOLD)
            choices.paint_controls(ui, row, seat)
