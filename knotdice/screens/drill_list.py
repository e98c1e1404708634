"""The page of Saved games on which each person can drill their own mistakes."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import NamedTuple

from knotdice.core.messages import Text, in_a_row, msg, msg_n
from knotdice.games.registry import GAMES
from knotdice.jobs.job import Job
from knotdice.store.reviews.deck import CardState, Deck, decks_of
from knotdice.store.reviews.store import ReviewFile, ReviewStore
from knotdice.store.summary import SavedGame
from knotdice.ui import theme, widgets
from knotdice.ui.painter import Column, Painter, split
from knotdice.ui.shell import Shell

_ROW_HEIGHT = 72


class _DeckRow(NamedTuple):
    """A person's line in the list."""

    deck: Deck
    cards: Counter[CardState]
    unreviewed: int

    @property
    def has_work(self) -> bool:
        return bool(self.cards[CardState.AGAIN] or self.cards[CardState.NEW] or self.unreviewed)

    @property
    def counts(self) -> Text:
        again, new, resting, learned = (self.cards[state] for state in CardState)
        counts = (
            again and msg_n("{count} to try again", "{count} to try again", again),
            new and msg_n("{count} new mistake", "{count} new mistakes", new),
            resting and msg_n("{count} for another day", "{count} for another day", resting),
            learned and msg_n("{count} learned", "{count} learned", learned),
            self.unreviewed
            and msg_n("{count} game to look through", "{count} games to look through", self.unreviewed),
        )
        return in_a_row(each for each in counts if each) if any(counts) else msg("No mistakes so far.")


class DrillList:
    """The list of everyone who has finished a game that has a review. It is read and counted on threads."""

    def __init__(self, shell: Shell, store: ReviewStore, begin: Callable[[Deck], None]) -> None:
        self._shell, self._store, self._begin = shell, store, begin
        self._rows: list[_DeckRow] | None = None
        self._job = Job()

    def load(self, saves: Iterable[SavedGame]) -> None:
        store = self._store
        games = [
            save for save in saves if save.finished and save.moves > 1 and GAMES[save.game].strategy.scale
        ]

        def count() -> list[_DeckRow]:
            return [
                _DeckRow(deck, Counter(card.state for card in deck.cards.values()), len(deck.unreviewed))
                for deck in decks_of(games, store.known)
            ]

        def take(found: Mapping[str, ReviewFile]) -> None:
            store.take(found)
            for problem in store.take_problems():
                self._shell.notify(problem, once=True)
            self._job = self._shell.jobs.start_thread(count, self._show, self._fail, is_modal=True)

        self.cancel()
        self._rows = None
        reader = store.reader(save.fingerprint for save in games)
        self._job = self._shell.jobs.start_thread(reader, take, self._fail, is_modal=True)

    def cancel(self) -> None:
        self._job.cancel()

    def _show(self, rows: list[_DeckRow]) -> None:
        self._rows = rows

    def _fail(self, error: Exception) -> None:
        self._rows = []
        self._shell.report_fault(error, msg("The mistakes could not be listed."))

    def paint(self, ui: Painter, column: Column) -> None:
        about = msg(
            "Find a better move wherever you went wrong in a finished game. Those that you miss come back."
        )
        ui.paragraph(about, column, theme.BODY, theme.SOFT_INK, 12, 0.5)
        if not self._rows:
            nothing = (
                msg("Counting…")
                if self._rows is None
                else msg("Finish a game of turns, and its mistakes come here.")
            )
            ui.text(nothing, column.take(60), theme.BOLD, align=0.5)
            return
        for (at, row), rect in widgets.rows_in_sight(ui, column, list(enumerate(self._rows)), _ROW_HEIGHT):
            words, button = split(rect.inset(4, 8), 4, 1)
            lines = Column(words)
            ui.text(row.deck.name, lines.take(26), theme.BOLD, theme.GREEN)
            ui.text(row.counts, lines.take(22), theme.SMALL)
            if row.has_work:
                run, place = (
                    partial(self._begin, row.deck),
                    button._replace(y=button.y + 6, height=widgets.ROW),
                )
                widgets.button(ui, f"drill {at}", msg("Drill"), place, run, primary=True)
