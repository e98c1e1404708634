"""One player's page: form, medals, best knots, head to head, and each game."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from knotdice.core.board import Board
from knotdice.core.messages import Text, msg, msg_n
from knotdice.engine.kinds import RIVALS, kind_name
from knotdice.engine.match import HUMAN
from knotdice.games.registry import GAMES
from knotdice.screens.knots import paint_knot
from knotdice.screens.players.best_knots import MOST_KNOTS, WonKnot
from knotdice.stage.layout import faded
from knotdice.stage.space import Rect
from knotdice.store.history.careers import MEDALS, Career, Went
from knotdice.store.history.ladder import ladders
from knotdice.store.history.ratings import Ratings
from knotdice.table.ladder.progress import paint_row
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Control
from knotdice.ui.painter import Column, Painter, split

_FORM = {
    Went.WON: (theme.GREEN, "tick"),
    Went.LEVEL: (theme.SOFT_INK, "square"),
    Went.LOST: (theme.RED, "cross"),
}
_ROW = 24


def _heading(ui: Painter, column: Column, text: Text) -> None:
    ui.text(text, column.take(30), theme.SUBHEAD, theme.GREEN)


def _paint_medal(ui: Painter, row: Rect, medal: int, text: Text) -> None:
    disc = Rect(row.x, row.centre[1] - 12, 24, 24)
    ui.icon("disc", disc, theme.SOFT_INK)
    ui.icon("disc", disc.inset(1.25), theme.MEDALS[medal])
    ui.text(str(medal + 1), disc, theme.SMALL_BOLD, align=0.5)
    ui.text(text, row._replace(x=row.x + 30, width=row.width - 30))


def paint_form_and_medals(ui: Painter, column: Column, career: Career, cup_medals: Sequence[int]) -> None:
    left, right = map(Column, split(column.take(0), 1, 1, gap=24))
    _heading(ui, left, msg("Form"))
    row = left.take(28, 2)
    for at, went in enumerate(reversed(career.form)):
        disc, (colour, icon) = Rect(row.x + at * 27, row.y, 28, 28), _FORM[went]
        ui.icon("disc", disc, colour)
        ui.icon(icon, disc.inset(8), theme.PAPER)
    played = sum(each.played for each in career.win_counts)
    words = msg_n(
        "{wins} won of {count} game. The latest is on the right.",
        "{wins} won of {count} games. The latest is on the right.",
        played,
        wins=len(career.won),
    )
    ui.paragraph(words, left, theme.SMALL, theme.SOFT_INK)
    _heading(ui, right, msg("Medals"))
    for medal, count in enumerate(cup_medals):
        if count:
            _paint_medal(ui, right.take(_ROW, 2), medal, msg_n("{count} cup", "{count} cups", count))
    for game_id, kind in sorted(career.medals.items(), key=lambda each: MEDALS[each[1]]):
        words = msg("Beat {rival} at {game}", rival=kind_name(kind), game=GAMES[game_id].info.name)
        _paint_medal(ui, right.take(_ROW, 2), MEDALS[kind], words)
    if not career.medals and not any(cup_medals):
        words = msg("They come from a cup's podium, and from beating a strong rival without a hint.")
        ui.paragraph(words, right, theme.SMALL, theme.SOFT_INK)
    column.y = max(left.y, right.y) + 4


def paint_ladders(ui: Painter, column: Column, name: str, ratings: Ratings) -> None:
    _heading(ui, column, msg("Ratings"))
    own = {game_id: ratings.of(name, game_id) for game_id in GAMES if game_id in ladders()}
    rated = [game_id for game_id in own if own[game_id].games]
    for game_id in rated:
        paint_row(ui, column.take(38, 2), GAMES[game_id].info.name, ladders()[game_id], own[game_id])
    if not rated:
        words = msg("Finish a game against a rival, with no hint or undo, to be rated in it.")
        ui.paragraph(words, column, theme.SMALL, theme.SOFT_INK)
    column.y += 4


def paint_knots(
    ui: Painter, column: Column, knots: Sequence[WonKnot] | None, open_knot: Callable[[Board], None]
) -> None:
    """There are None while they are being looked for."""
    _heading(ui, column, msg("Best knots"))
    space = column.take(132, 8)
    if not knots:
        ui.box(space, faded(theme.PAPER, 0.35))
        words = (
            msg("Looking…")
            if knots is None
            else msg("Win with a knot on the table, outside the races, and it is kept here.")
        )
        ui.text(words, space.inset(12), colour=theme.SOFT_INK, align=0.5)
    for at, (each, rect) in enumerate(zip(knots or (), split(space, *[1] * MOST_KNOTS), strict=False)):
        hovered, focused = ui.control(Control(f"knot {at}", rect, partial(open_knot, each.knot)))
        ui.box(rect, faded(theme.PAPER, 1.0 if hovered else 0.55))
        ui.box(rect, faded(theme.DEEP_GOLD, 1.0 if hovered else 0.55), thickness=1)
        paint_knot(ui, each.knot, rect._replace(height=rect.height - 20).inset(7))
        name = msg("{game}", game=GAMES[each.game].info.name)
        label = msg("To the workbench") if hovered or focused else name
        ui.text(
            label, Rect(rect.x + 4, rect.bottom - 24, rect.width - 8, 20), theme.SMALL, theme.SOFT_INK, 0.5
        )
        if focused:
            widgets.focus_ring(ui, rect)


def paint_results(ui: Painter, column: Column, career: Career, everyone: Mapping[str, Career]) -> None:
    left, right = map(Column, split(column.take(0), 1, 1, gap=24))
    _heading(ui, left, msg("Head to head"))
    for who, results in sorted(career.against.items(), key=lambda each: -each[1].total()):
        name = (
            everyone[who.name].name
            if who.kind == HUMAN
            else kind_name(who.kind)
            if who.kind in RIVALS
            else msg("Computer ({kind})", kind=kind_name(who.kind))
        )
        _paint_head_to_head(ui, left.take(_ROW, 2), name, results)
    words = msg("Games ahead, level and behind.") if career.against else msg("No game against anyone yet.")
    ui.paragraph(words, left, theme.SMALL, theme.SOFT_INK)
    _heading(ui, right, msg("Wins"))
    for each in career.win_counts:
        game, level, wins = split(right.take(_ROW, 2), 2, 1.2, 1.1, gap=4)
        ui.text(msg("{game}", game=GAMES[each.game].info.name), game)
        ui.text(each.help.label, level, theme.SMALL, theme.SOFT_INK)
        ui.text(msg("{wins} of {played}", wins=each.wins, played=each.played), wins, theme.BOLD, align=1)
        if each.hinted_wins:
            hinted = msg_n("{count} with hints", "{count} with hints", each.hinted_wins)
            right.y -= 5
            ui.text(hinted, right.take(19, 2), theme.SMALL, theme.SOFT_INK, 1)
    column.y = max(left.y, right.y)


def _paint_head_to_head(ui: Painter, row: Rect, name: Text, results: Counter[Went]) -> None:
    words, bar, numbers = split(row, 1.5, 0.8, 1.3, gap=6)
    ui.text(name, words)
    x = bar.x
    for went, (colour, _) in _FORM.items():
        if width := bar.width * results[went] / results.total():
            ui.box(Rect(x, bar.centre[1] - 5, width, 10), colour, 0)
        x += width
    counts = msg(
        "{ahead} – {level} – {behind}",
        ahead=results[Went.WON],
        level=results[Went.LEVEL],
        behind=results[Went.LOST],
    )
    ui.text(counts, numbers, theme.BOLD, align=1)
