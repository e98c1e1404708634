"""The question that is asked once, so that every game can seat the same people."""

from collections.abc import Callable
from functools import partial

from knotdice.core.messages import Text, msg
from knotdice.engine.help import Help
from knotdice.engine.match import COLOURS, Player
from knotdice.screens.regulars import height_of_regulars, paint_regulars
from knotdice.screens.seating import NAME_LIMIT
from knotdice.stage.layout import faded
from knotdice.stage.space import Rect
from knotdice.store.roster import MOST_HERE, Roster
from knotdice.table.help_choice import SHOWS, help_chooser
from knotdice.table.help_choice import TITLE as HELP_TITLE
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Choice, Control, Writer
from knotdice.ui.dialogs import Dialog
from knotdice.ui.painter import Painter, split
from knotdice.ui.shell import Shell
from knotdice.ui.text.editing import TextBuffer

TITLE = msg("Who's here?")
_WIDTH, _PLACE, _LEVEL_WIDTH, _CAPTION = 780, 42, 130, 24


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
        self._refocus()

    @property
    def writer(self) -> Writer | None:
        """A name can be typed whatever was last clicked."""
        return self._write if len(self._roster.here) < MOST_HERE else None

    def _write(self, text: str) -> None:
        self._refocus()
        self._name.insert(text)

    def _refocus(self) -> None:
        self.controls.focus = "newcomer" if len(self._roster.here) < MOST_HERE else self._ways_out[0].id

    @property
    def _ways_out(self) -> list[Choice]:
        has_newcomer = bool(self._name.text.strip()) and not self._roster.is_here(self._name.text)
        cup = [self._cup] if self._cup and len(self._roster.here) + has_newcomer > 1 else []
        return [*cup, Choice("done", msg("Done"))]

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

    def _add_and_go_on(self) -> None:
        self._add()
        self._refocus()

    def _enter(self) -> None:
        """With no name typed, the list is complete."""
        if self._name.text:
            self._add_and_go_on()
        else:
            self.controls.focus = self._ways_out[0].id

    def _remove(self, name: str) -> None:
        self._roster.depart(name)
        self._refocus()

    def _toggle(self, name: str) -> None:
        if self._roster.is_here(name):
            self._roster.depart(name)
        elif len(self._roster.here) < MOST_HERE:
            self._roster.arrive(name)
            if not self.writer:
                self._name.replace_all("")  # The field has gone, and there is no room for its name.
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
        space = self.frame(ui, TITLE, _WIDTH, 3 * (_PLACE + 6) + regulars + 84 + 2 * _CAPTION)
        with ui.scrolling("here", space._replace(height=space.height - 48)) as column:
            for at, caption in enumerate(split(column.take(_CAPTION), 1, 1)[: len(here) + 1]):
                _, name, level, _ = _cells(caption.inset(8, 0))
                ui.text(msg("Name"), name._replace(x=caption.x + 12), theme.SMALL_BOLD, theme.GREEN)
                if at < len(here):
                    ui.text(HELP_TITLE, level.inset(-24, 0), theme.SMALL_BOLD, theme.GREEN, 0.5)
            places = [place for _ in range(MOST_HERE // 2) for place in split(column.take(_PLACE, 6), 1, 1)]
            pointed_at: Text = ""
            for at, place in enumerate(places):
                ui.box(place, faded(theme.PAPER, 0.5 if at < len(here) else 0.2))
                if at < len(here):
                    pointed_at = self._paint_person(ui, place.inset(8, 4), at, here[at]) or pointed_at
                elif at == len(here):
                    field, button = split(place.inset(4), 3, 1, gap=6)
                    widgets.text_field(ui, "newcomer", field, self._name, msg("Type a name"), self._enter)
                    widgets.button(ui, "add", msg("Add"), button, self._add_and_go_on)
            words = msg("Every game seats these people, with their colours, help and controls.")
            if len(here) == 1:
                words = msg("On your own, pick a game to climb its ladder of rivals.")
            if roster.is_here(self._explained):
                level_chosen = roster.help_of(self._explained, 0)
                words = msg("Help: {level}. {shows}", level=level_chosen.label, shows=SHOWS[level_chosen])
            ui.text(pointed_at or words, column.take(22, 8), theme.SMALL, theme.SOFT_INK, 0.5)
            if roster.people:
                words = msg("Remembered players: click one to add or remove them")
                ui.text(words, column.take(_CAPTION).inset(12, 0), theme.SMALL_BOLD, theme.GREEN)
                paint_regulars(ui, column, self.shell, roster, roster.is_here, self._toggle, roster.forget)
        self.buttons(ui, space, self._ways_out)

    def _paint_person(self, ui: Painter, row: Rect, at: int, person: Player) -> Text:
        """Gives the words for a picture of theirs that is pointed at."""

        def choose_help(level: Help) -> None:
            self._roster.keep_help(person.name, at, level)
            self._explained = person.name

        emblem, name, level, leave = _cells(row)
        ring = Rect(emblem.x, emblem.centre[1] - 13, 26, 26)
        recolour = msg("Change the colour of {name}", name=person.name)
        remove = msg("Remove {name}", name=person.name)
        hovered, focused = ui.control(
            Control(f"colour {at}", ring, partial(self._next_colour, person), label=recolour)
        )
        if on_emblem := hovered or focused:
            ui.box(ring.inset(-2), theme.GREEN if focused else theme.DEEP_GOLD, 15, 2.5)
        widgets.badge(ui, theme.LOOKS[person.colour], ring.x + 2, ring.centre[1])
        ui.text(person.name, name, theme.BOLD)
        help_chooser(ui, f"help {at}", level, self._roster.help_of(person.name, at), choose_help)
        hovered, focused = ui.control(
            Control(f"leave {at}", leave, partial(self._remove, person.name), label=remove)
        )
        x, y = leave.centre
        ui.icon("cross", Rect(x - 7, y - 7, 14, 14), theme.RED if hovered else theme.SOFT_INK)
        if focused:
            widgets.focus_ring(ui, leave)
        return remove if hovered or focused else recolour if on_emblem else ""


def _cells(row: Rect) -> list[Rect]:
    """For an emblem, a name, a level of help and a cross."""
    return list(split(row, 26, row.width - _LEVEL_WIDTH - 74, _LEVEL_WIDTH, 24, gap=8))
