"""The evening's standings, in a strip under a finished game."""

from collections.abc import Callable, Sequence

from knotdice.core.messages import msg
from knotdice.core.words import are_one_name
from knotdice.engine.match import Player
from knotdice.stage.space import Rect
from knotdice.store.evening import Standing
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Control
from knotdice.ui.painter import Painter

HEIGHT = 42
_GAP, _EMBLEM, _WIDEST_NAME = 18, 25, 110


def paint_tonight(
    ui: Painter, room: Rect, standings: Sequence[Standing], seated: Sequence[Player], more: Callable[[], None]
) -> None:
    """The leaders, as many as there is room for. A click on it shows them all."""
    inner, mark = room.inset(16, 0), len(ui.quads)
    x = inner.x + ui.text(msg("Tonight"), inner, theme.SUBHEAD, theme.GREEN) + _GAP
    for each in standings:
        seat = next((at for at, player in enumerate(seated) if are_one_name(player.name, each.name)), None)
        points, style = str(each.points), theme.BOLD if each.place == 1 else theme.BODY
        name = Rect(x + _EMBLEM * (seat is not None), room.y, _WIDEST_NAME, room.height)
        end = name.x + min(ui.measure(each.name, style), name.width) + 6 + ui.measure(points, theme.BOLD)
        if end > inner.right:
            break
        if seat is not None:
            widgets.emblem(ui, seat, x, room.centre[1], 18)
        x = name.x + ui.text(each.name, name, style) + 6
        x += ui.text(points, inner._replace(x=x), theme.BOLD, theme.GREEN) + _GAP
    strip = room._replace(width=round(x - room.x))
    ui.control(Control("tonight", strip, more, focusable=False))
    with ui.beneath(mark):
        ui.panel(strip)
