"""A cup's standings and the way on, in a strip under one of its games."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from knotdice.engine.match import Match
from knotdice.stage.space import Rect
from knotdice.store.cups.cup import Cup, Standing
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Action
from knotdice.ui.painter import Painter

HEIGHT = 54
_GAP, _EMBLEM, _WIDEST_NAME = 18, 25, 110


class CupLink(NamedTuple):
    """What a game's host needs of the cup that it is in."""

    take_result: Callable[[Match[Any]], Cup]  # It gives the cup as it then stands.
    go_on: Callable[[], None]


def paint_cup_strip(ui: Painter, room: Rect, standings: Sequence[Standing], way_on: Action) -> None:
    """The leaders, as many as there is room for."""
    inner, mark = room.inset(10), len(ui.quads)
    width = ui.measure(way_on.label, theme.BOLD) + widgets.cap_width(ui, way_on.shown_key) + 26
    button = inner._replace(width=min(width, inner.width))
    widgets.button(ui, way_on.id, way_on.label, button, way_on.run, way_on.shown_key, True, focusable=False)
    x = button.right + _GAP
    for each in standings:
        points, style = str(each.points), theme.BOLD if each.place == 1 else theme.BODY
        name = Rect(x + _EMBLEM, room.y, _WIDEST_NAME, room.height)
        end = (
            name.x + min(ui.measure(each.person.name, style), name.width) + 6 + ui.measure(points, theme.BOLD)
        )
        if end > inner.right:
            break
        widgets.badge(ui, theme.LOOKS[each.person.colour], x, room.centre[1], 18)
        x = name.x + ui.text(each.person.name, name, style) + 6
        x += ui.text(points, inner._replace(x=x), theme.BOLD, theme.GREEN) + _GAP
    with ui.beneath(mark):
        ui.panel(room._replace(width=round(min(x, room.right) - room.x)))
