"""The whole tale so far, on one page."""

from collections.abc import Callable
from functools import partial

from knotdice.engine.match import Match
from knotdice.games.story.premise import SUGGESTIONS
from knotdice.games.story.rules import StoryState
from knotdice.games.story.words import export, note_for, title_of
from knotdice.stage.space import Rect
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Action, Choice
from knotdice.ui.dialogs import BACK, Dialog
from knotdice.ui.painter import Column, Painter
from knotdice.ui.shell import Shell

KEYS = ("b", "ctrl+b")
_FACE, _EDIT_WIDTH, _SCROLL_STEP = 40, 56, 66


class TalePage(Dialog):
    def __init__(self, shell: Shell, match: Match[StoryState], edit: Callable[[int], None] | None) -> None:
        super().__init__(shell)
        self._match, self._edit = match, edit
        self.controls.focus = BACK.id

    def actions(self) -> list[Action]:
        return [
            Action(("escape", *KEYS), "Back", self.close),
            Action(("up",), "Scroll up", partial(self._scroll, -1), repeats=True),
            Action(("down",), "Scroll down", partial(self._scroll, 1), repeats=True),
        ]

    def _scroll(self, way: int) -> None:
        self.controls.scrollers["tale"].move(way * _SCROLL_STEP)

    def paint(self, ui: Painter) -> None:
        match = self._match
        parts = range(1, len(match.state.tellers) + 1)
        space = self.frame(ui, title_of(match), 780, ui.height)
        with ui.scrolling("tale", space._replace(height=space.height - 50)) as column:
            self._paint_premise(ui, column)
            for part in parts:
                self._paint_part(ui, column, part)
            if not match.outcome and (early := match.notes.get(note_for(len(parts) + 1), "").strip()):
                ui.text("Written, and waiting for its die", column.take(20), theme.SMALL_BOLD, theme.SOFT_INK)
                ui.paragraph(early, column, gap=12)
            so_far = "To be continued…" if parts else "Nothing has been told yet."
            ui.paragraph("The end" if match.outcome else so_far, column, theme.SUBHEAD, theme.GREEN, 0, 0.5)
        exports = [Choice("export", "Export", partial(export, self.shell, match))] if parts else []
        self.buttons(ui, space, [BACK, *exports])

    def _paint_premise(self, ui: Painter, column: Column) -> None:
        agreed = {name: text for name in SUGGESTIONS if (text := self._match.notes.get(name))}
        for name, text in agreed.items():
            ui.text(name.capitalize(), Rect(column.x, column.y, 90, 19), theme.SMALL_BOLD, theme.SOFT_INK)
            words = Column(Rect(column.x + 90, column.y, column.width - 90, 0))
            ui.paragraph(text, words, theme.SMALL, gap=2)
            column.y = words.y
        if agreed:
            widgets.divider(ui, column)
            column.y += 4

    def _paint_part(self, ui: Painter, column: Column, part: int) -> None:
        match, top = self._match, column.y
        teller, die = match.state.tellers[part - 1], match.state.page.dice[part]
        ui.face(die.top, Rect(column.x, top + 2, _FACE, _FACE))
        words = Column(Rect(column.x + _FACE + 14, top, column.width - _FACE - _EDIT_WIDTH - 26, 0))
        head = words.take(19, 1)
        widgets.emblem(ui, teller, head.x + 1, head.centre[1], 13)
        heading = f"Part {part}: {match.players[teller].name}, {die.face_name}"
        ui.text(heading, head.inset(21, 0), theme.SMALL_BOLD, theme.SOFT_INK)
        text = match.notes.get(note_for(part), "").strip()
        ui.paragraph(text or "Told aloud.", words, colour=theme.INK if text else theme.SOFT_INK, gap=0)
        if self._edit:
            place = Rect(column.x + column.width - _EDIT_WIDTH, top + 2, _EDIT_WIDTH, 26)
            widgets.button(ui, f"edit {part}", "Edit", place, self.then(partial(self._edit, part)))
        column.y = max(words.y, top + _FACE + 2) + 12
