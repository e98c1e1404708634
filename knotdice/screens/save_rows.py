"""A saved game as a row of a list, and the way to open it."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from knotdice.core.messages import Text, in_a_row, msg
from knotdice.engine.match import Match
from knotdice.games.registry import CARDS, spec_of
from knotdice.jobs.job import Job
from knotdice.stage.layout import Layout, faded
from knotdice.stage.space import Rect
from knotdice.store.saves import Saves
from knotdice.store.summary import SavedGame
from knotdice.store.weekly import monday_of
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Choice
from knotdice.ui.painter import Column, Painter, split
from knotdice.ui.router import Router
from knotdice.ui.shell import Shell

ROW_HEIGHT, _ROW_GAP, _LINE = 108, 8, 19
_MOST_TABLES = 60


def title_of(save: SavedGame) -> Text:
    card = CARDS[save.game]
    is_a_week_s = monday_of(save.seed) and len(save.players) == 1 and not save.options
    return save.title or (is_a_week_s and card.weekly) or card.name


def with_rank(save: SavedGame, result: Text) -> Text:
    return result if save.ranked else msg("{result} (unranked)", result=result)


def paint_buttons(ui: Painter, space: Rect, path: Path, buttons: Sequence[Choice]) -> None:
    rows = Column(space._replace(y=space.y + 8))
    places = [place for _ in range(2) for place in split(rows.take(32, 6), 1, 1, gap=6)]
    for at, (button, place) in enumerate(zip(buttons, places, strict=False)):
        widgets.button(ui, f"{button.id} {path.name}", button.label, place, button.run, primary=at == 0)


class SaveRows:
    """The painter of saved games as rows, and the way to open one."""

    def __init__(self, shell: Shell, router: Router, saves: Saves) -> None:
        self._shell, self._router, self._saves = shell, router, saves
        self._tables: dict[SavedGame, Layout | None] = {}  # Of the latest rows in sight. None if unreadable.
        self._job = Job()

    def resume(self, path: Path) -> None:
        with self._shell.reporting():
            self._router.play(*self._saves.open(path))

    def paint(self, ui: Painter, row: Rect, save: SavedGame, result: Text, buttons: Sequence[Choice]) -> None:
        row = row._replace(height=row.height - _ROW_GAP)
        words, actions = split(row._replace(x=row.x + 150, width=row.width - 150), 1.5, 1)
        self._paint_thumbnail(ui, row._replace(width=138), save)
        lines = Column(words)
        when = in_a_row([CARDS[save.game].name, save.when]) if save.title else save.when
        ui.text(title_of(save), lines.take(24), theme.BOLD, theme.GREEN)
        who_lines = 1 + (ui.measure(save.who, theme.SMALL) > words.width)
        ui.text(save.who, lines.take(_LINE * who_lines), theme.SMALL)
        ui.text(when, lines.take(_LINE), theme.SMALL, theme.SOFT_INK)
        ui.text(result, lines.take(_LINE), theme.SMALL_BOLD, theme.SOFT_INK)
        paint_buttons(ui, actions, save.path, buttons)

    def _paint_thumbnail(self, ui: Painter, rect: Rect, save: SavedGame) -> None:
        """The games are replayed on a thread, one at a time, so no frame has more than one to draw."""
        if save not in self._tables and ui.is_visible(rect) and not self._job.is_pending:
            self._job = self._shell.jobs.start_thread(
                self._saves.opening(save.path),
                partial(self._keep_table, save),
                lambda error: self._keep_table(save, None),  # Opening it will say what is wrong.
                is_modal=True,
            )
            self._job.collect()
        if table := self._tables.get(save):
            ui.picture((save, self._shell.settings.high_contrast), rect, partial(self._shell.picture, table))
        else:
            ui.box(rect, faded(theme.SOFT_INK, 0.2), 0)

    def _keep_table(self, save: SavedGame, match: Match[Any] | None) -> None:
        self._tables[save] = spec_of(match).parts().picture(match).layout(match.state) if match else None
        if len(self._tables) > _MOST_TABLES:
            del self._tables[next(iter(self._tables))]
