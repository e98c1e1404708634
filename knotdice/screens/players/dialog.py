"""The list of players beside one's page, with renaming and merging."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from knotdice.core.board import Board
from knotdice.core.build import Build
from knotdice.core.messages import msg, sentences
from knotdice.core.words import are_one_name, plain_name
from knotdice.engine.match import HUMAN
from knotdice.games.registry import GAMES
from knotdice.jobs.job import Job
from knotdice.jobs.steps import Steps
from knotdice.screens.cup.season import season_table
from knotdice.screens.players import page
from knotdice.screens.players.best_knots import WonKnot, best_knots
from knotdice.screens.reading import paint_reading
from knotdice.screens.seating import NAME_LIMIT
from knotdice.stage.space import Rect
from knotdice.store.cups.store import CupStore
from knotdice.store.history.careers import Career, Opponent, careers
from knotdice.store.history.index import History, PastGame
from knotdice.store.history.ratings import Ratings
from knotdice.table.ladder.reader import RatingsReader
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Choice
from knotdice.ui.dialogs import BACK, CANCEL, AskText, Choices, Dialog, Question
from knotdice.ui.painter import Column, Painter, split
from knotdice.ui.router import Router
from knotdice.ui.shell import Shell

T = TypeVar("T")
_TITLE = msg("Players")
_LIST_WIDTH = 150


def _add_up(
    read: Callable[[], list[PastGame]], renamed: Callable[[str, float], str]
) -> tuple[dict[str, Career], Ratings]:
    games = read()
    return careers(games, GAMES, renamed), Ratings(games, renamed)


def _one_frame() -> Steps[None]:
    yield 0.0


class PlayersDialog(Dialog):
    """The dialog of players' pages. It opens at once, and fills as the saved games are read."""

    def __init__(
        self,
        shell: Shell,
        router: Router,
        history: History,
        ratings: RatingsReader,
        cups: CupStore,
        folder: Path,
    ) -> None:
        """`folder` holds the saved games."""
        super().__init__(shell)
        self._router, self._roster = router, router.roster
        self._history, self._cups, self._folder = history, cups, folder
        self._ratings = ratings
        self.careers: dict[str, Career] | None = None  # By plain name, once they are known.
        self._chosen = ""
        self._cup_medals: dict[str, Sequence[int]] = {}
        self._knots: list[WonKnot] | None = None
        self._job = Job()
        self._read()

    def close(self) -> None:
        self._job.cancel()
        super().close()

    def _start(self, work: Callable[[], T], on_done: Callable[[T], object]) -> None:
        """In place of any other job. A frame comes first, since a busy thread slows the lettering."""

        def begin(_: None) -> None:
            self._history.keep_index()
            self._job = self.shell.jobs.start_thread(work, on_done, self._failed, is_modal=True)

        self._job.cancel()
        self._job = self.shell.jobs.start_steps(_one_frame(), begin, self._failed, is_modal=True)

    def _read(self) -> None:
        self.careers = None
        self._start(partial(_add_up, self._history.reading(), self._roster.renamed), self._take)

    def _failed(self, error: Exception) -> None:
        self.close()
        self.shell.report_fault(error, msg("The saved games could not be read."))

    def _take(self, read: tuple[dict[str, Career], Ratings]) -> None:
        """Those who are here come first, and those who have yet to play last."""
        found, self._ratings.latest = read
        for person in self._roster.people:
            found.setdefault(plain_name(person.name), Career(person.name)).name = person.name
        self.careers = dict(sorted(found.items(), key=lambda each: not self._roster.is_here(each[0])))
        self._cup_medals = {
            plain_name(row.person.name): row.medals for row in season_table(self._cups.finished)
        }
        if found:
            self._choose(self._chosen if self._chosen in found else next(iter(self.careers)))

    def _choose(self, key: str) -> None:
        assert self.careers is not None
        self._chosen, self._knots = key, None
        self._start(
            partial(best_knots, self._folder, self.careers[key].won), partial(setattr, self, "_knots")
        )

    def _open_knot(self, knot: Board) -> None:
        self._router.workbench(Build.flat(knot))

    def _ask_for_a_name(self, old: str) -> None:
        def accept(new: str) -> None:
            other = (self.careers or {}).get(plain_name(new))
            if other and not are_one_name(old, new):
                self._ask_to_merge(old, other.name)
            elif new and new != old:
                self._rename(old, new)

        text = msg("The games, cups and medals of {name} go with the new name.", name=old)
        self.shell.open(AskText(self.shell, msg("Rename"), text, old, accept, NAME_LIMIT))

    def _offer_to_merge(self, old: str, others: Sequence[str]) -> None:
        choices = [
            Choice(f"into {at}", new, partial(self._ask_to_merge, old, new)) for at, new in enumerate(others)
        ]
        note = msg(
            "Choose the other name that {name} has played under. You say next which name stays.", name=old
        )
        self.shell.open(Choices(self.shell, msg("Merge two names"), [CANCEL, *choices], note))

    def _ask_to_merge(self, one: str, other: str) -> None:
        career = (self.careers or {})[plain_name(one)]
        have_met = Opponent(HUMAN, plain_name(other)) in career.against
        text = sentences(
            msg("{one} and {other} become one player, with the games of both.", one=one, other=other),
            msg("They have played each other, so they may be two people.") if have_met else "",
            msg("This cannot be undone."),
        )
        answers = [
            Choice(f"keep {at}", msg("Keep “{name}”", name=stays), partial(self._rename, goes, stays))
            for at, (stays, goes) in enumerate([(one, other), (other, one)])
        ]
        self.shell.open(Question(self.shell, msg("Which name stays?"), text, CANCEL, *answers))

    def _rename(self, old: str, new: str) -> None:
        self._roster.rename(old, new)
        names = self.shell.settings.names
        self.shell.change_settings(names=[new if are_one_name(each, old) else each for each in names])
        self._chosen = plain_name(new)
        self._read()

    def paint(self, ui: Painter) -> None:
        everyone = self.careers
        space = self.buttons(ui, self.frame(ui, _TITLE, 1000, 110 if everyone == {} else 540), [BACK])
        if everyone is None:
            paint_reading(ui, space, self._job.progress)
            return
        if not everyone:
            words = msg("Finish a game, and its players each have a page.")
            ui.text(words, space, colour=theme.SOFT_INK, align=0.5)
            return
        names, own = split(space, _LIST_WIDTH, space.width - _LIST_WIDTH, gap=24)
        with ui.scrolling("names", names) as column:
            for (at, (key, career)), row in widgets.rows_in_sight(
                ui, column, list(enumerate(everyone.items())), 38
            ):
                place, choose = row._replace(height=widgets.ROW), partial(self._choose, key)
                widgets.button(ui, f"player {at}", career.name, place, choose, primary=key == self._chosen)
        career, head = everyone[self._chosen], Column(own)
        self._paint_head(
            ui,
            head.take(widgets.ROW, 6),
            career.name,
            [each.name for each in everyone.values() if each is not career],
        )
        with ui.scrolling(
            f"page {self._chosen}", own._replace(y=head.y, height=own.bottom - head.y)
        ) as column:
            if career.form or self._chosen in self._cup_medals:
                page.paint_form_and_medals(ui, column, career, self._cup_medals.get(self._chosen, ()))
                page.paint_ladders(ui, column, career.name, self._ratings.latest)
                page.paint_knots(ui, column, self._knots, self._open_knot)
                page.paint_results(ui, column, career, everyone)
            else:
                ui.text(msg("No game finished yet."), column.take(80), colour=theme.SOFT_INK, align=0.5)

    def _paint_head(self, ui: Painter, row: Rect, name: str, others: Sequence[str]) -> None:
        words, rename, merge = split(row, row.width - 240, 120, 120)
        if known := self._roster.find(name):
            widgets.badge(ui, theme.LOOKS[known.colour], words.x + 2, words.centre[1], 26)
            words = words._replace(x=words.x + 40, width=words.width - 40)
        ui.text(name, words, theme.HEADING)
        widgets.button(ui, "rename", msg("Rename…"), rename, partial(self._ask_for_a_name, name))
        if others:
            widgets.button(ui, "merge", msg("Merge…"), merge, partial(self._offer_to_merge, name, others))
