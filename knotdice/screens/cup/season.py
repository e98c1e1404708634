"""The finished cups, added up year by year: a page of the scores."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from knotdice.core.messages import Text, msg, msg_n
from knotdice.engine.match import Player
from knotdice.screens.cup.podium import winners_of
from knotdice.stage.layout import faded
from knotdice.stage.space import Rect
from knotdice.store.cups.cup import Cup
from knotdice.store.dates import date_in_full
from knotdice.ui import theme, widgets
from knotdice.ui.painter import Column, Painter, split

_SHARES = (4, 1, 1, 1, 1, 1)
_HEADINGS = (msg("Player"), msg("Gold"), msg("Silver"), msg("Bronze"), msg("Points"), msg("Cups"))
_HEAD, _ROW, _GAP = 60, 36, 10


class SeasonRow(NamedTuple):
    """One person's cups, added up."""

    person: Player
    medals: tuple[int, ...]  # Gold, silver and bronze.
    points: int
    cups: int


def season_table(cups: Sequence[Cup]) -> list[SeasonRow]:
    """By gold medals, then silver, bronze and points. The cups come newest first."""
    rows: dict[str, SeasonRow] = {}
    for each, has_medals in ((row, not cup.is_drawn) for cup in cups for row in cup.standings()):
        person, medals, points, played = rows.get(each.person.name, SeasonRow(each.person, (0, 0, 0), 0, 0))
        medals = tuple(count + (has_medals and place == each.place) for place, count in enumerate(medals, 1))
        rows[person.name] = SeasonRow(person, medals, points + each.points, played + 1)
    return sorted(rows.values(), key=lambda row: (row.medals, row.points), reverse=True)


class SeasonPage:
    """Each year's table, and under it a button for each of its cups."""

    def __init__(self, cups: Sequence[Cup], show: Callable[[Cup], None]) -> None:
        by_date = sorted(cups, key=lambda cup: cup.began, reverse=True)
        years = [list(own) for _, own in groupby(by_date, lambda cup: cup.began.year)]
        self._seasons, self._show = [(own, season_table(own)) for own in years], show

    @property
    def height(self) -> float:
        return sum(_HEAD + _ROW * (len(cups) + len(rows)) + 2 * _GAP for cups, rows in self._seasons)

    def paint(self, ui: Painter, column: Column) -> None:
        for cups, rows in self._seasons:
            title = msg_n(
                "The season of {year}: {count} cup",
                "The season of {year}: {count} cups",
                len(cups),
                year=cups[0].began.year,
            )
            ui.text(title, column.take(_HEAD - 27), theme.SUBHEAD, theme.GREEN, 0.5)
            for at, place in enumerate(split(column.take(27).inset(8, 0), *_SHARES)):
                ui.text(_HEADINGS[at], place, theme.BOLD, theme.GREEN, 0.5 * bool(at))
            for row in rows:
                _paint_row(ui, column.take(_ROW - 3, 3), row, row[1:3] == rows[0][1:3])
            column.y += _GAP
            for cup, place in widgets.rows_in_sight(ui, column, cups, _ROW):
                label: Text = msg("{date}: {winner}", date=date_in_full(cup.began), winner=winners_of(cup))
                widgets.button(ui, cup.id, label, place._replace(height=_ROW - 5), partial(self._show, cup))
            column.y += _GAP


def _paint_row(ui: Painter, rect: Rect, row: SeasonRow, leads: bool) -> None:
    ui.box(rect, faded(theme.GOLD, 0.55) if leads else faded(theme.PAPER, 0.5))
    name, *cells = split(rect.inset(8, 0), *_SHARES)
    widgets.badge(ui, theme.LOOKS[row.person.colour], name.x, name.centre[1], 20)
    ui.text(row.person.name, name._replace(x=name.x + 30, width=name.width - 30), theme.BOLD)
    for number, cell in zip((*row.medals, row.points, row.cups), cells, strict=True):
        ui.text(str(number), cell, align=0.5)
