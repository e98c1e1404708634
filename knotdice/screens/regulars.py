"""The remembered players: a button for each at set-up, and the list in which to forget one."""

from collections.abc import Callable
from functools import partial

from knotdice.core.messages import msg
from knotdice.screens.seating import Seating
from knotdice.stage.layout import faded
from knotdice.stage.space import Rect
from knotdice.store.roster import Roster
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Control
from knotdice.ui.dialogs import BACK, Dialog, confirm
from knotdice.ui.painter import Column, Painter, split
from knotdice.ui.shell import Shell

_HEIGHT, _GAP, _WIDEST_NAME, _FORGET_WIDTH = 30, 6, 130, 70


def paint_regulars(ui: Painter, column: Column, shell: Shell, roster: Roster, seating: Seating) -> None:
    if not roster.people:
        hint = msg("Names are remembered. Click an emblem to change its colour.")
        ui.paragraph(hint, column, theme.SMALL, theme.SOFT_INK)
        return
    row = column.take(_HEIGHT, _GAP)
    x = row.x

    def place(width: float) -> Rect:
        nonlocal row, x
        if x + width > row.right:
            row, x = column.take(_HEIGHT, _GAP), row.x
        x += width + _GAP
        return row._replace(x=x - width - _GAP, width=width)

    for at, player in enumerate(roster.people):
        rect = place(round(min(ui.measure(player.name, theme.SMALL_BOLD), _WIDEST_NAME)) + 44)
        control = Control(f"regular {at}", rect, partial(seating.toggle, player.name), label=player.name)
        hovered, focused = ui.control(control)
        is_seated = seating.seat_of(player.name) is not None
        ui.box(rect, theme.GREEN if is_seated else faded(theme.PAPER, 1.0 if hovered else 0.55), 15)
        ui.box(rect, faded(theme.DEEP_GOLD, 1.0 if hovered else 0.55), 15, 1)
        widgets.badge(ui, theme.LOOKS[player.colour], rect.x + 7, rect.centre[1], 18)
        words = rect._replace(x=rect.x + 32, width=rect.width - 42)
        ui.text(player.name, words, theme.SMALL_BOLD, theme.PAPER if is_seated else theme.INK)
        if focused:
            widgets.focus_ring(ui, rect)
    show_roster = partial(shell.open, RosterDialog(shell, roster, seating.forget))
    label = msg("Forget…")
    width = max(_FORGET_WIDTH, ui.measure(label, theme.SMALL_BOLD) + 10)
    widgets.button(ui, "forget", label, place(width), show_roster)
    column.y += 4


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
