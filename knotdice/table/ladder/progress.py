"""How far somebody has come up one game's ladder, on a menu's card and on their own page."""

from knotdice.core.messages import Text, msg, msg_n
from knotdice.engine.kinds import RIVALS, kind_name
from knotdice.stage.layout import faded
from knotdice.stage.space import Rect
from knotdice.store.history.ladder import Rating, RivalLadder
from knotdice.table.ladder.emblems import paint_emblem, paint_rungs
from knotdice.ui import theme
from knotdice.ui.painter import Painter, split

BADGE_HEIGHT = 38
_PIP = 11


def paint_badge(ui: Painter, room: Rect, ladder: RivalLadder, rating: Rating) -> None:
    """At the foot of a picture: the next rival, a pip for each that has been beaten, and the rating."""
    rival = ladder.nearest(rating.points)[0]
    words = msg("Next: {rival}", rival=kind_name(rival))
    points = str(round(rating.points))
    pips = len(RIVALS) * _PIP + 4
    inside = max(ui.measure(words, theme.SMALL_BOLD), pips + ui.measure(points, theme.SMALL))
    width = min(room.width - 8, inside + BADGE_HEIGHT + 12)
    badge = Rect(room.x + 4, room.bottom - BADGE_HEIGHT - 4, width, BADGE_HEIGHT)
    ui.box(badge, faded(theme.NIGHT, 0.82), 7)
    paint_emblem(ui, rival, badge.x + 2, badge.centre[1], BADGE_HEIGHT - 4)
    line = Rect(badge.x + BADGE_HEIGHT + 3, badge.y + 1, width - BADGE_HEIGHT - 7, 19)
    ui.text(words, line, theme.SMALL_BOLD, theme.VELLUM)
    for at, kind in enumerate(RIVALS):
        colour = theme.GOLD if kind in rating.beaten else faded(theme.VELLUM, 0.3)
        ui.icon("disc", Rect(line.x + at * _PIP, line.bottom + 4, 9, 9), colour)
    ui.text(points, Rect(line.x + pips, line.bottom - 1, line.width - pips, 19), theme.SMALL, theme.GOLD)


def paint_row(ui: Painter, row: Rect, game: Text, ladder: RivalLadder, rating: Rating) -> None:
    """The game, the rating, and every rung, with a ring round the next rival's."""
    rival = ladder.nearest(rating.points)[0]
    name, points, rungs, following = split(row, 2.1, 1.9, 4.2, 1.9)
    ui.text(game, name)
    used = ui.text(str(round(rating.points)), points, theme.BOLD) + 8
    games = msg_n("{count} game", "{count} games", rating.games)
    ui.text(games, points._replace(x=points.x + used, width=points.width - used), theme.SMALL, theme.SOFT_INK)
    paint_rungs(ui, rungs, [rival], rating.beaten)
    ui.text(msg("Next: {rival}", rival=kind_name(rival)), following, theme.SMALL, theme.SOFT_INK)
