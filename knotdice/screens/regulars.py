"""The remembered players: a button for each, and the list in which to forget one."""

from collections.abc import Callable
from functools import partial

from knotdice.core.messages import msg
from knotdice.stage.layout import faded
from knotdice.stage.space import Rect
from knotdice.store.roster import Roster
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Control
from knotdice.ui.dialogs import BACK, Dialog, confirm
from knotdice.ui.painter import Column, Painter, split
from knotdice.ui.shell import Shell

_HEIGHT, _GAP, _WIDEST_NAME, _FORGET_WIDTH = 30, 6, 130, 70
_FORGET = msg("Forget…")


def _places(ui: Painter, roster: Roster, room: float) -> list[Rect]:
    """A place for each person and one for Forget, in rows from the origin."""
    widths = [
        round(min(ui.measure(each.name, theme.SMALL_BOLD), _WIDEST_NAME)) + 44.0 for each in roster.people
    ]
    places, x, y = [], 0.0, 0.0
    for width in (*widths, max(_FORGET_WIDTH, ui.measure(_FORGET, theme.SMALL_BOLD) + 10)):
        if x + width > room:
            x, y = 0, y + _HEIGHT + _GAP
        places.append(Rect(x, y, width, _HEIGHT))
        x += width + _GAP
    return places


def height_of_regulars(ui: Painter, roster: Roster, width: float) -> float:
    return _places(ui, roster, width)[-1].bottom + _GAP + 4


def paint_regulars(
    ui: Painter,
    column: Column,
    shell: Shell,
    roster: Roster,
    is_in: Callable[[str], bool],
    toggle: Callable[[str], None],
    forget: Callable[[str], None],
) -> None:
    """The three functions take a name."""
    if not roster.people:
        hint = msg("Names are remembered. Click an emblem to change its colour.")
        ui.paragraph(hint, column, theme.SMALL, theme.SOFT_INK)
        return
    space = column.take(height_of_regulars(ui, roster, column.width))
    places = [
        each._replace(x=each.x + space.x, y=each.y + space.y) for each in _places(ui, roster, space.width)
    ]
    for at, (player, rect) in enumerate(zip(roster.people, places, strict=False)):
        control = Control(f"regular {at}", rect, partial(toggle, player.name), label=player.name)
        control.is_on = is_lit = is_in(player.name)
        hovered, focused = ui.control(control)
        ui.box(rect, theme.GREEN if is_lit else faded(theme.PAPER, 1.0 if hovered else 0.55), 15)
        ui.box(rect, faded(theme.DEEP_GOLD, 1.0 if hovered else 0.55), 15, 1)
        widgets.badge(ui, theme.LOOKS[player.colour], rect.x + 7, rect.centre[1], 18)
        words = rect._replace(x=rect.x + 32, width=rect.width - 42)
        ui.text(player.name, words, theme.SMALL_BOLD, theme.PAPER if is_lit else theme.INK)
        if focused:
            widgets.focus_ring(ui, rect)
    widgets.button(
        ui, "forget", _FORGET, places[-1], partial(shell.open, RosterDialog(shell, roster, forget))
    )


class RosterDialog(Dialog):
    """The list of remembered players, with a button to forget each."""

    def __init__(self, shell: Shell, roster: Roster, forget: Callable[[str], None]) -> None:
        super().__init__(shell)
        self._roster, self._forget = roster, forget
        self.controls.focus = BACK.id

    def paint(self, ui: Painter) -> None:
        people = self._roster.people
        space = self.frame(ui, msg("Remembered players"), 440, len(people) * (widgets.ROW + _GAP) + 56)
        with ui.scrolling("people", space._replace(height=space.height - 50)) as column:
            for at, player in enumerate(people):
                name, button = split(column.take(widgets.ROW, _GAP), 3, 1)
                widgets.badge(ui, theme.LOOKS[player.colour], name.x + 2, name.centre[1])
                ui.text(player.name, name._replace(x=name.x + 34, width=name.width - 34), theme.BOLD)
                text = msg("The games and scores of {name} are kept.", name=player.name)
                forget = partial(self._forget, player.name)
                ask = confirm(
                    self.shell, msg("Forget this player?"), text, msg("Keep"), msg("Forget"), forget
                )
                widgets.button(ui, f"forget {at}", msg("Forget"), button, ask)
        self.buttons(ui, space, [BACK])
