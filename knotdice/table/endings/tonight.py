"""The evening's standings, in a strip under a finished game."""

from collections.abc import Callable, Sequence

from knotdice.core.words import are_one_name
from knotdice.engine.match import Player
from knotdice.stage.space import Rect
from knotdice.store.evening import Standing
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Control
from knotdice.ui.painter import Painter

HEIGHT = 42
_GAP, _EMBLEM, _LEAST_SHARE = 18, 25, 104


def paint_tonight(
    ui: Painter, room: Rect, standings: Sequence[Standing], seated: Sequence[Player], more: Callable[[], None]
) -> None:
    """The leaders, as many as there is room for. A click on it shows them all."""
    inner, mark = room.inset(16, 0), len(ui.quads)
    x = inner.x + ui.text("Tonight", inner, theme.SUBHEAD, theme.GREEN) + _GAP
    shown = standings[: max(1, int((inner.right - x) // _LEAST_SHARE))]
    for at, each in enumerate(shown):
        # What a short name leaves is shared among the rest.
        end, points = x + (inner.right + _GAP - x) / (len(shown) - at) - _GAP, str(each.points)
        seat = next(
            (seat for seat, player in enumerate(seated) if are_one_name(player.name, each.name)), None
        )
        if seat is not None:
            widgets.emblem(ui, seat, x, room.centre[1], 18)
            x += _EMBLEM
        name = inner._replace(x=x, width=end - x - ui.measure(points, theme.BOLD) - 6)
        x += ui.text(each.name, name, theme.BOLD if each.place == 1 else theme.BODY) + 6
        x += ui.text(points, inner._replace(x=x), theme.BOLD, theme.GREEN) + _GAP
    strip = room._replace(width=round(x - room.x))
    ui.control(Control("tonight", strip, more, focusable=False))
    with ui.beneath(mark):
        ui.panel(strip)
