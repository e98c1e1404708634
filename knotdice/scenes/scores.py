"""The library of books and abbeys, and the tables of results."""

from collections.abc import Sequence
from functools import partial

from knotdice.core.words import counted
from knotdice.render.space import Rect
from knotdice.rules.registry import GAMES
from knotdice.scenes.dialogs import Dialog
from knotdice.scenes.saved_games import describe_date, describe_players, paint_save, resume
from knotdice.store import scores
from knotdice.store.saves import SavedGame
from knotdice.ui import theme, widgets
from knotdice.ui.app import App
from knotdice.ui.painter import Column, Painter, split

_TABS = ("Library", "Best Kells", "Fastest knots", "Wins")
_EMPTY = (
    "Finish a Book or an Abbey, and it is kept here.",
    "Win a game of Kells, and its score is kept here.",
    "Call a knot in a race, and your time is kept here.",
    "Finish any game, and it is counted here.",
)
Table = tuple[Sequence[float], list[Sequence[object]]]


class Scores(Dialog):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._games: list[SavedGame] | None = None
        self._tab = _TABS[0]

    def paint(self, ui: Painter) -> None:
        if self._games is None:
            self._games = [save for save in self.app.saves.newest_first() if isinstance(save, SavedGame)]
            tables = (scores.library, scores.best_kells, scores.fastest_knots, scores.wins)
            self._tab = next(
                (tab for tab, rows in zip(_TABS, tables, strict=True) if rows(self._games)), _TABS[0]
            )
        space = self.frame(ui, "Scores", 820, ui.height)
        widgets.tabs(ui, space._replace(height=widgets.ROW), _TABS, self._tab, partial(setattr, self, "_tab"))
        with ui.scrolling(self._tab, Rect(space.x, space.y + 46, space.width, space.height - 98)) as column:
            paint = self._paint_library if self._tab == _TABS[0] else self._paint_table
            if not paint(ui, column, self._games):
                ui.text(_EMPTY[_TABS.index(self._tab)], column.take(80), colour=theme.SOFT_INK, align=0.5)
        self.buttons(ui, space, [("Back", None)])

    def _paint_library(self, ui: Painter, column: Column, games: list[SavedGame]) -> bool:
        volumes = scores.library(games)
        for save in volumes:
            verb, part = ("Leaf through", "page") if save.game == "book" else ("Walk round", "wall")
            result = f"{counted(save.scores[0], 'point')}, {counted(save.pages, part)}"
            paint_save(self.app, ui, column, save, result, [(verb, partial(resume, self.app, save.path))])
        return bool(volumes)

    def _paint_table(self, ui: Painter, column: Column, games: list[SavedGame]) -> bool:
        shares, rows = dict(zip(_TABS[1:], (_kells, _knots, _wins), strict=True))[self._tab](games)
        for number, row in enumerate(rows if rows[1:] else ()):
            for cell, place in zip(row, split(column.take(27), *shares), strict=True):
                ui.text(
                    str(cell),
                    place,
                    theme.BODY if number else theme.BOLD,
                    theme.INK if number else theme.GREEN,
                )
        return bool(rows[1:])


def _kells(games: list[SavedGame]) -> Table:
    rows: list[Sequence[object]] = [
        (
            game.scores[0],
            describe_players(game),
            ", ".join(game.options).replace("sets=2", "two sets"),
            describe_date(game),
        )
        for game in scores.best_kells(games)
    ]
    return (0.6, 3, 1.6, 1.7), [("Score", "Players", "Options", "When"), *rows]


def _knots(games: list[SavedGame]) -> Table:
    rows: list[Sequence[object]] = [
        (
            knot.dice,
            f"{knot.milliseconds / 1000:.2f} s",
            game.players[knot.seat].name + ", with hints" * game.hinted,
            describe_date(game),
        )
        for knot, game in scores.fastest_knots(games)
    ]
    return (0.6, 1, 3, 1.7), [("Dice", "Time", "Racer", "When"), *rows]


def _wins(games: list[SavedGame]) -> Table:
    rows: list[Sequence[object]] = [
        (each.name, GAMES[each.game].info.name, f"{each.wins} of {each.played}", each.hinted_wins or "")
        for each in scores.wins(games)
    ]
    return (2, 2, 1, 1), [("Player", "Game", "Wins", "With hints"), *rows]
