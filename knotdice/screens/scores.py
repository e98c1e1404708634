"""The season, the library of finished works, and the tables of results."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from knotdice.core.messages import Text, in_a_row, msg, one_of
from knotdice.core.nouns import points
from knotdice.games.registry import GAMES
from knotdice.screens.cup.season import SeasonPage
from knotdice.screens.reading import Reading
from knotdice.screens.save_rows import ROW_HEIGHT, SaveRows, with_rank
from knotdice.stage.space import Rect
from knotdice.store.saves import Saves
from knotdice.store.scores import ScoreTable
from knotdice.store.summary import DamagedSave, SavedGame
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Choice
from knotdice.ui.dialogs import BACK, Dialog
from knotdice.ui.painter import Column, Painter, as_text, split
from knotdice.ui.router import Router
from knotdice.ui.shell import Shell

_SEASON, _LIBRARY = "season", "library"
_TABLE_ROW, _NOTHING = 27, 80


def library(games: Sequence[SavedGame]) -> list[SavedGame]:
    """Best first, and the unranked after all the rest."""
    kept = (game for game in games if GAMES[game.game].library_entry and game.winners)
    return sorted(kept, key=lambda game: (not game.ranked, -game.scores[0]))


class _Scores(NamedTuple):
    """The library, and the rows of each table by its id."""

    library: list[SavedGame]
    rows: dict[str, Sequence[Sequence[object]]]


def _tables() -> dict[str, ScoreTable]:
    return {table.id: table for spec in GAMES.values() for table in spec.score_tables}


def _worked_out(read: Callable[[], list[SavedGame | DamagedSave]]) -> _Scores:
    games = [save for save in read() if isinstance(save, SavedGame)]
    return _Scores(library(games), {tab: table.rows(games) for tab, table in _tables().items()})


class ScoresDialog(Dialog):
    """The dialog of scores, with a tab for the season, the library and each table of results."""

    def __init__(self, shell: Shell, router: Router, saves: Saves, season: SeasonPage) -> None:
        super().__init__(shell)
        self._save_rows, self._season = SaveRows(shell, router, saves), season
        self._library: list[SavedGame] = []
        self._rows: dict[str, Sequence[Sequence[object]]] = {}
        self._tab = self.controls.focus = _SEASON if season.height else ""
        self._reading = Reading(shell)
        self._reading.start(partial(_worked_out, saves.reading()), self._take)

    def close(self) -> None:
        self._reading.cancel()
        super().close()

    def _take(self, scores: _Scores) -> None:
        self._library, self._rows = scores
        if not self._tab:
            with_rows = (tab for tab, rows in self._rows.items() if rows)
            self._tab = self.controls.focus = _LIBRARY if self._library else next(with_rows, _LIBRARY)

    def paint(self, ui: Painter) -> None:
        space = self.frame(ui, msg("Scores"), 820, self._longest_page() + 100)
        labels: dict[str, Text] = {_SEASON: msg("Season"), _LIBRARY: msg("Library")}
        labels |= {tab: table.title for tab, table in _tables().items()}
        widgets.tabs(
            ui, space._replace(height=widgets.ROW), labels, self._tab, partial(setattr, self, "_tab")
        )
        with ui.scrolling(self._tab, Rect(space.x, space.y + 46, space.width, space.height - 98)) as column:
            if self._tab == _SEASON:
                self._paint_season(ui, column)
            elif not self._rows:
                self._reading.paint(ui, column.take(_NOTHING))
            elif self._tab == _LIBRARY:
                self._paint_library(ui, column)
            else:
                _paint_table(ui, column, _tables()[self._tab], self._rows[self._tab])
        self.buttons(ui, space, [BACK])

    def _longest_page(self) -> float:
        """All have its height, so that the tabs stay where they are. A long reading means long pages."""
        if self._reading.is_pending:
            return math.inf
        tables = (_TABLE_ROW * (len(rows) + 1) for rows in self._rows.values())
        return max(_NOTHING, ROW_HEIGHT * len(self._library), self._season.height, *tables)

    def _paint_season(self, ui: Painter, column: Column) -> None:
        if self._season.height:
            self._season.paint(ui, column)
        else:
            _paint_nothing(ui, column, msg("Finish a cup, and the season begins."))

    def _paint_library(self, ui: Painter, column: Column) -> None:
        library_entries = {
            game_id: spec.library_entry for game_id, spec in GAMES.items() if spec.library_entry
        }
        for save, row in widgets.rows_in_sight(ui, column, self._library, ROW_HEIGHT):
            library_entry = library_entries[save.game]
            result = in_a_row([points(save.scores[0]), library_entry.parts(save.pages)])
            visit = Choice("open", library_entry.visit, partial(self._save_rows.resume, save.path))
            self._save_rows.paint(ui, row, save, with_rank(save, result), [visit])
        if not self._library:
            names = one_of(each.name for each in library_entries.values())
            _paint_nothing(ui, column, msg("Finish {works}, and it is kept here.", works=names))


def _paint_nothing(ui: Painter, column: Column, text: Text) -> None:
    ui.text(text, column.take(_NOTHING), colour=theme.SOFT_INK, align=0.5)


def _paint_table(ui: Painter, column: Column, table: ScoreTable, rows: Sequence[Sequence[object]]) -> None:
    if not rows:
        _paint_nothing(ui, column, table.when_empty)
        return
    headings, shares = zip(*table.columns, strict=True)
    for heading, place in zip(headings, split(column.take(_TABLE_ROW), *shares), strict=True):
        ui.text(heading, place, theme.BOLD, theme.GREEN)
    for cells, row in widgets.rows_in_sight(ui, column, rows, _TABLE_ROW):
        for cell, place in zip(cells, split(row, *shares), strict=True):
            ui.text(as_text(cell), place)
