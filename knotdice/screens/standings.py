"""The evening's page in the scores: who leads, and what each game gave."""

from knotdice.core.messages import Text, in_a_row, msg, msg_n
from knotdice.games.registry import GAMES
from knotdice.stage.layout import faded
from knotdice.store.dates import date_in_full
from knotdice.store.evening import Evening
from knotdice.store.roster import Roster
from knotdice.ui import theme, widgets
from knotdice.ui.painter import Column, Painter, split

_SHARES = (0.5, 4, 1, 1, 1)
_SCORING = msg("A point for each person that you finish ahead of, and one each for a team's win.")


def height_of_evening(evening: Evening) -> float:
    return 96 + 35 * len(evening.standings()) + 26 * len(evening.rounds) if evening.rounds else 0


def paint_evening(ui: Painter, column: Column, evening: Evening, roster: Roster) -> None:
    headings: tuple[Text, ...] = ("", msg("Player"), msg("Points"), msg("Wins"), msg("Played"))
    for at, place in enumerate(split(column.take(27), *_SHARES)):
        ui.text(headings[at], place, theme.BOLD, theme.GREEN, 0.5 * (at != 1))
    for each in evening.standings():
        row, leads = column.take(32, 3), each.place == 1 and each.points > 0
        ui.box(row, faded(theme.GOLD, 0.55) if leads else faded(theme.PAPER, 0.5))
        place, name, points, wins, played = split(row, *_SHARES)
        if known := roster.find(each.name):
            widgets.badge(ui, theme.LOOKS[known.colour], name.x + 2, name.centre[1], 20)
            name = name._replace(x=name.x + 32, width=name.width - 32)
        ui.text(each.name, name, theme.BOLD)
        ui.text(str(each.points), points, theme.BOLD, align=0.5)
        for number, cell in ((each.place, place), (each.wins, wins), (each.played, played)):
            ui.text(str(number), cell, align=0.5)
    ui.text(_SCORING, column.take(26), theme.SMALL, theme.SOFT_INK, 0.5)
    widgets.divider(ui, column)
    latest = evening.rounds[0].game.saved
    when = msg("Tonight") if evening.is_under_way else date_in_full(latest)
    games = msg_n("{when}: {count} game", "{when}: {count} games", len(evening.rounds), when=when)
    ui.text(games, column.take(27), theme.BOLD, theme.GREEN)
    for game, gains in evening.rounds:
        time, title, result = split(column.take(0), 0.6, 2.2, 4.7)
        ui.text(f"{game.saved:%H:%M}", time._replace(height=22), colour=theme.SOFT_INK)
        ui.text(GAMES[game.game].info.name, title._replace(height=22))
        best_first = sorted(gains, key=lambda seat: -gains[seat])
        text = in_a_row(
            msg("{name} {points}", name=game.name_of(seat), points=gains[seat]) for seat in best_first
        )
        words = Column(result)
        ui.paragraph(text, words, gap=4)
        column.y = words.y
