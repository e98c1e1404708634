"""The question that is asked once, so that every game can seat the same people."""

from collections.abc import Callable
from functools import partial

from knotdice.core.messages import msg
from knotdice.engine.help import Help
from knotdice.engine.match import COLOURS, Player
from knotdice.screens.regulars import height_of_regulars, paint_regulars
from knotdice.screens.seating import NAME_LIMIT
from knotdice.stage.layout import faded
from knotdice.stage.space import Rect
from knotdice.store.roster import MOST_HERE, Roster
from knotdice.table.help_choice import SHOWS, help_chooser
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Choice, Control
from knotdice.ui.dialogs import Dialog
from knotdice.ui.painter import Painter, split
from knotdice.ui.shell import Shell
from knotdice.ui.text.editing import TextBuffer

TITLE = msg("Who's here?")
_WIDTH, _PLACE, _LEVEL_WIDTH = 780, 42, 130


class WhosHere(Dialog):
    """A dialog with a place for each person at the table. Every change is kept at once."""

    def __init__(
        self,
        shell: Shell,
        roster: Roster,
        cup: Choice | None = None,
        on_close: Callable[[], object] = lambda: None,
    ) -> None:
        """`cup` is offered while there are two or more."""
        super().__init__(shell)
        self._roster, self._cup, self._on_close = roster, cup, on_close
        self._name = TextBuffer("", NAME_LIMIT)
        self._explained = ""  # Whose level of help is put into words.
        self.controls.focus = "newcomer" if len(roster.here) < 2 else cup.id if cup else "done"

    def close(self) -> None:
        self._add()
        super().close()
        self._on_close()

    def on_leave(self) -> None:
        self._add()

    def _add(self) -> None:
        """Whoever's name is in the field."""
        if not (name := self._name.text.strip()):
            return
        roster = self._roster
        if not roster.find(name):
            free = [each for each in COLOURS if each not in {person.colour for person in roster.here}]
            roster.remember(Player(name, colour=roster.spare_colour(free or COLOURS)))
        roster.arrive(name)
        self._name.replace_all("")

    def _toggle(self, name: str) -> None:
        if self._roster.is_here(name):
            self._roster.depart(name)
        elif len(self._roster.here) < MOST_HERE:
            self._roster.arrive(name)
        else:
            self.shell.notify(msg("The table is full. Somebody must get up first."))

    def _next_colour(self, person: Player) -> None:
        """It passes over those of the others here, unless all are taken."""
        at, taken = COLOURS.index(person.colour), {each.colour for each in self._roster.here}
        onwards = COLOURS[at + 1 :] + COLOURS[:at]
        colour = next((each for each in onwards if each not in taken), onwards[0])
        self._roster.remember(person._replace(colour=colour))

    def paint(self, ui: Painter) -> None:
        roster, here = self._roster, self._roster.here
        regulars = height_of_regulars(ui, roster, min(_WIDTH, ui.width - 32) - 56)
        space = self.frame(ui, TITLE, _WIDTH, 3 * (_PLACE + 6) + regulars + 84)
        with ui.scrolling("here", space._replace(height=space.height - 48)) as column:
            places = [place for _ in range(MOST_HERE // 2) for place in split(column.take(_PLACE, 6), 1, 1)]
            for at, place in enumerate(places):
                ui.box(place, faded(theme.PAPER, 0.5 if at < len(here) else 0.2))
                if at < len(here):
                    self._paint_person(ui, place.inset(8, 4), at, here[at])
                elif at == len(here):
                    field, button = split(place.inset(4), 3, 1, gap=6)
                    widgets.text_field(ui, "newcomer", field, self._name, msg("Type a name"), self._add)
                    widgets.button(ui, "add", msg("Add"), button, self._add_by_button)
            words = msg("Every game seats these people, with their colours, help and controls.")
            if roster.is_here(self._explained):
                level = roster.help_of(self._explained, 0)
                words = msg("Help: {level}. {shows}", level=level.label, shows=SHOWS[level])
            ui.text(words, column.take(22, 8), theme.SMALL, theme.SOFT_INK, 0.5)
            if roster.people:
                paint_regulars(ui, column, self.shell, roster, roster.is_here, self._toggle, roster.forget)
        has_newcomer = bool(self._name.text.strip()) and not roster.is_here(self._name.text)
        cup = [self._cup] if self._cup and len(here) + has_newcomer > 1 else []
        self.buttons(ui, space, [*cup, Choice("done", msg("Done"))])

    def _add_by_button(self) -> None:
        self._add()
        self.controls.focus = "newcomer"

    def _paint_person(self, ui: Painter, row: Rect, at: int, person: Player) -> None:
        def choose_help(level: Help) -> None:
            self._roster.keep_help(person.name, at, level)
            self._explained = person.name

        emblem, name, level, leave = split(row, 26, row.width - _LEVEL_WIDTH - 74, _LEVEL_WIDTH, 24, gap=8)
        ring = Rect(emblem.x, emblem.centre[1] - 13, 26, 26)
        hovered, focused = ui.control(Control(f"colour {at}", ring, partial(self._next_colour, person)))
        if hovered or focused:
            ui.box(ring.inset(-2), theme.GREEN if focused else theme.DEEP_GOLD, 15, 2.5)
        widgets.badge(ui, theme.LOOKS[person.colour], ring.x + 2, ring.centre[1])
        ui.text(person.name, name, theme.BOLD)
        help_chooser(ui, f"help {at}", level, self._roster.help_of(person.name, at), choose_help)
        hovered, focused = ui.control(Control(f"leave {at}", leave, partial(self._toggle, person.name)))
        x, y = leave.centre
        ui.icon("cross", Rect(x - 7, y - 7, 14, 14), theme.RED if hovered else theme.SOFT_INK)
        if focused:
            widgets.focus_ring(ui, leave)
