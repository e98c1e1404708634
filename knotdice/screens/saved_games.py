"""The list of saved games, and of the mistakes in them."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from knotdice.core.messages import Text, all_of, msg
from knotdice.core.words import as_sentence
from knotdice.games.registry import GAMES
from knotdice.screens.drill_list import DrillList
from knotdice.screens.reading import Reading
from knotdice.screens.save_rows import ROW_HEIGHT, SaveRows, paint_buttons, title_of, with_rank
from knotdice.stage.space import Rect
from knotdice.store import files
from knotdice.store.reviews.deck import Deck
from knotdice.store.reviews.store import ReviewStore
from knotdice.store.saves import Saves
from knotdice.store.summary import DamagedSave, SavedGame
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Choice
from knotdice.ui.dialogs import BACK, AskName, Dialog, confirm
from knotdice.ui.painter import Column, Painter, split
from knotdice.ui.router import Router
from knotdice.ui.shell import Shell

_UNDER_WAY, _FINISHED, _MISTAKES = "under way", "finished", "mistakes"
_TABS = {_UNDER_WAY: msg("Under way"), _FINISHED: msg("Finished"), _MISTAKES: msg("Drill your mistakes")}
_AT_FIRST = 30  # Games that are read. The rest come while the list is in use.


def _result(save: SavedGame) -> Text:
    if not save.finished:
        return "" if save.ranked else msg("(unranked)")
    spec, winners = GAMES[save.game], [save.players[seat].name for seat in save.winners]
    if spec.unwon_unit:
        result = spec.unwon_unit(save.scores[0])
    elif spec.info.cooperative:
        result = msg("Score {score}", score=save.scores[0]) if winners else msg("Lost")
    else:
        result = msg("Won by {names}", names=all_of(winners)) if winners else msg("A draw")
    return with_rank(save, result)


class SavedGames(Dialog):
    """The dialog that lists the saved games."""

    def __init__(
        self,
        shell: Shell,
        router: Router,
        saves: Saves,
        reviews: ReviewStore,
        drill: Callable[[Deck], None],
        on_change: Callable[[], None],
    ) -> None:
        super().__init__(shell)
        self._router, self._store, self._reviews, self._on_change = router, saves, reviews, on_change
        self._rows, self._drills = SaveRows(shell, router, saves), DrillList(shell, reviews, drill)
        self._tab, self._is_tab_chosen, self._listing = _UNDER_WAY, False, Reading(shell)
        self._saves: dict[str, list[SavedGame | DamagedSave]] = {_UNDER_WAY: [], _FINISHED: []}
        self._listing.start(saves.reading(_AT_FIRST), self._take_the_first)

    def close(self) -> None:
        self._listing.cancel()
        self._drills.cancel()
        super().close()

    def show_mistakes(self) -> None:
        self._choose(_MISTAKES)
        self.controls.focus = _MISTAKES

    def _choose(self, tab: str) -> None:
        self._tab, self._is_tab_chosen = tab, True
        if tab == _MISTAKES and not self._listing.is_pending:
            self._drills.load(self._finished)

    @property
    def _finished(self) -> list[SavedGame]:
        return [save for save in self._saves[_FINISHED] if isinstance(save, SavedGame)]

    def _take_the_first(self, saves: Sequence[SavedGame | DamagedSave]) -> None:
        if len(saves) < _AT_FIRST:
            self._take_all(saves)
        else:
            self._take(saves)
            self._listing.start(self._store.reading(), self._take_all)

    def _take_all(self, saves: Sequence[SavedGame | DamagedSave]) -> None:
        self._take(saves)
        self._choose(self._tab)

    def _take(self, saves: Sequence[SavedGame | DamagedSave]) -> None:
        self._saves = {_UNDER_WAY: [], _FINISHED: []}
        for save in saves:
            is_finished = isinstance(save, SavedGame) and save.finished
            self._saves[_FINISHED if is_finished else _UNDER_WAY].append(save)
        if not self._is_tab_chosen:
            self._tab = next((tab for tab in self._saves if self._saves[tab]), _UNDER_WAY)
            self._is_tab_chosen, self.controls.focus = True, self._tab

    def _change(self, act: Callable[..., object], *arguments: object) -> None:
        with self.shell.reporting():
            act(*arguments)
        self._on_change()
        self._listing.start(self._store.reading(), self._take_all)  # Until then the list keeps its place.

    def _watch(self, path: Path) -> None:
        with self.shell.reporting():
            self._router.watch(self._store.open(path)[0])

    def _recover(self, path: Path) -> None:
        with self.shell.reporting():
            self._router.play(*self._store.recover(path))

    def _delete_with_review(self, path: Path) -> None:
        """A copy of the game, under another name, shares its review."""
        self._store.delete(path)
        names = {save.path: save.fingerprint for save in self._finished}
        if (name := names.pop(path, None)) and name not in names.values():
            self._reviews.delete(name)

    def _delete(self, path: Path, name: Text) -> Callable[[], None]:
        delete = partial(self._change, self._delete_with_review, path)
        return confirm(
            self.shell,
            msg("Delete this game?"),
            msg("{game} and its scores will be gone for good.", game=name),
            msg("Keep it"),
            msg("Delete it"),
            delete,
        )

    def _rename(self, save: SavedGame) -> None:
        rename = partial(self._change, self._store.rename, save.path)
        self.shell.open(
            AskName(self.shell, msg("Rename"), msg("What is this game called?"), save.title, rename)
        )

    def paint(self, ui: Painter) -> None:
        space = self.frame(ui, msg("Saved games"), 820, ui.height)
        widgets.tabs(ui, space._replace(height=widgets.ROW), _TABS, self._tab, self._choose)
        with ui.scrolling(self._tab, Rect(space.x, space.y + 46, space.width, space.height - 98)) as column:
            if self._tab == _MISTAKES:
                self._drills.paint(ui, column)
            else:
                self._paint_games(ui, column)
        self.buttons(ui, space, [BACK])

    def _paint_games(self, ui: Painter, column: Column) -> None:
        shown = self._saves[self._tab]
        for save, row in widgets.rows_in_sight(ui, column, shown, ROW_HEIGHT):
            if isinstance(save, DamagedSave):
                self._paint_damaged(ui, row, save)
            else:
                self._rows.paint(ui, row, save, _result(save), self._buttons_for(save))
        if self._listing.is_pending:
            self._listing.paint(ui, column.take(90))
        elif not shown:
            nothing = msg("There are none yet. Every game saves itself as you play.")
            ui.text(nothing, column.take(80), colour=theme.SOFT_INK, align=0.5)

    def _buttons_for(self, save: SavedGame) -> list[Choice]:
        name = msg("{title} ({when})", title=title_of(save), when=save.when)
        return [
            Choice(
                "open",
                msg("Open") if save.finished else msg("Continue"),
                partial(self._rows.resume, save.path),
            ),
            Choice("replay", msg("Replay"), partial(self._watch, save.path)),
            Choice("rename", msg("Rename"), partial(self._rename, save)),
            Choice("delete", msg("Delete"), self._delete(save.path, name)),
        ]

    def _paint_damaged(self, ui: Painter, row: Rect, save: DamagedSave) -> None:
        words, actions = split(row, 2.15, 1)
        # The folder is the same for all, and would crowd out the cause.
        problem = as_sentence(save.short_problem)
        column = Column(words)
        for line in ui.lines(problem, theme.SMALL, words.width)[: int(row.height // theme.SMALL.line)]:
            ui.text(line, column.take(theme.SMALL.line), theme.SMALL, theme.RED)
        recover = partial(self._recover, save.path) if files.exists(files.previous_copy(save.path)) else None
        paint_buttons(
            ui,
            actions,
            save.path,
            [
                Choice("recover", msg("Last good copy"), recover),
                Choice("delete", msg("Delete"), self._delete(save.path, save.path.name)),
            ],
        )
