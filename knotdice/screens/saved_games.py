"""The list of saved games."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from knotdice.core.words import listed
from knotdice.games.registry import GAMES
from knotdice.screens.save_rows import ROW_HEIGHT, SaveRows, paint_buttons, title_of
from knotdice.stage.space import Rect
from knotdice.store import files
from knotdice.store.saves import Saves
from knotdice.store.summary import DamagedSave, SavedGame
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Choice
from knotdice.ui.dialogs import BACK, AskName, Dialog, confirm
from knotdice.ui.painter import Column, Painter, split
from knotdice.ui.router import Router
from knotdice.ui.shell import Shell

_UNDER_WAY, _FINISHED = "under way", "finished"
_TABS = {_UNDER_WAY: "Under way", _FINISHED: "Finished"}


def _result(save: SavedGame) -> str:
    unranked = "" if save.ranked else " (unranked)"
    if not save.finished:
        return unranked.strip()
    if unit := GAMES[save.game].unwon_unit:
        return str(unit(save.scores[0])) + unranked
    if GAMES[save.game].info.cooperative:
        return (f"Score {save.scores[0]}" if save.winners else "Lost") + unranked
    winners = [save.players[seat].name for seat in save.winners]
    return (f"Won by {listed(winners)}" if winners else "A draw") + unranked


class SavedGames(Dialog):
    def __init__(self, shell: Shell, router: Router, saves: Saves, on_change: Callable[[], None]) -> None:
        super().__init__(shell)
        self._router, self._store, self._on_change = router, saves, on_change
        self._rows = SaveRows(shell, router, saves)
        self._list()
        self._tab = next((tab for tab in _TABS if self._saves[tab]), _UNDER_WAY)

    def _list(self) -> None:
        self._saves: dict[str, list[SavedGame | DamagedSave]] = {tab: [] for tab in _TABS}
        for save in self._store.newest_first():
            self._saves[_FINISHED if isinstance(save, SavedGame) and save.finished else _UNDER_WAY].append(
                save
            )

    def _change(self, act: Callable[..., object], *arguments: object) -> None:
        with self.shell.reporting():
            act(*arguments)
        self._list()
        self._on_change()

    def _watch(self, path: Path) -> None:
        with self.shell.reporting():
            self._router.watch(self._store.open(path)[0])

    def _recover(self, path: Path) -> None:
        with self.shell.reporting():
            self._router.play(*self._store.recover(path))

    def _delete(self, path: Path, name: str) -> Callable[[], None]:
        delete = partial(self._change, self._store.delete, path)
        return confirm(
            self.shell,
            "Delete this game?",
            f"{name} and its scores will be gone for good.",
            "Keep it",
            "Delete it",
            delete,
        )

    def _rename(self, save: SavedGame) -> None:
        rename = partial(self._change, self._store.rename, save.path)
        self.shell.open(AskName(self.shell, "Rename", "What is this game called?", save.title, rename))

    def paint(self, ui: Painter) -> None:
        space = self.frame(ui, "Saved games", 820, ui.height)
        widgets.tabs(ui, space._replace(height=widgets.ROW), _TABS, self._tab, partial(setattr, self, "_tab"))
        shown = self._saves[self._tab]
        with ui.scrolling(self._tab, Rect(space.x, space.y + 46, space.width, space.height - 98)) as column:
            for save, row in widgets.rows_in_sight(ui, column, shown, ROW_HEIGHT):
                if isinstance(save, DamagedSave):
                    self._paint_damaged(ui, row, save)
                else:
                    self._rows.paint(ui, row, save, _result(save), self._buttons_for(save))
            if not shown:
                nothing = "There are none yet. Every game saves itself as you play."
                ui.text(nothing, column.take(80), colour=theme.SOFT_INK, align=0.5)
        self.buttons(ui, space, [BACK])

    def _buttons_for(self, save: SavedGame) -> list[Choice]:
        return [
            Choice("open", "Open" if save.finished else "Continue", partial(self._rows.resume, save.path)),
            Choice("replay", "Replay", partial(self._watch, save.path)),
            Choice("rename", "Rename", partial(self._rename, save)),
            Choice("delete", "Delete", self._delete(save.path, f"{title_of(save)} ({save.when})")),
        ]

    def _paint_damaged(self, ui: Painter, row: Rect, save: DamagedSave) -> None:
        words, actions = split(row, 2.15, 1)
        # The folder is the same for all, and would crowd out the cause.
        problem = save.problem.replace(str(save.path), save.path.name)
        lines, column = (
            ui.lines(f"{problem[:1].upper()}{problem[1:]}.", theme.SMALL, words.width),
            Column(words),
        )
        for line in lines[: int(row.height // theme.SMALL.line)]:
            ui.text(line, column.take(theme.SMALL.line), theme.SMALL, theme.RED)
        recover = partial(self._recover, save.path) if files.exists(files.previous_copy(save.path)) else None
        paint_buttons(
            ui,
            actions,
            save.path,
            [
                Choice("recover", "Last good copy", recover),
                Choice("delete", "Delete", self._delete(save.path, save.path.name)),
            ],
        )
