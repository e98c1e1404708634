"""The whole tale so far, on one page."""

from collections.abc import Callable, Mapping
from functools import partial

from knotdice.core.messages import Message, msg
from knotdice.engine.match import Match
from knotdice.games.story import keys
from knotdice.games.story.rules import StoryState
from knotdice.games.story.tale import UNWRITTEN, Part, Tale
from knotdice.games.story.words import export
from knotdice.stage.space import Rect
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Action, Choice
from knotdice.ui.dialogs import BACK, Dialog
from knotdice.ui.painter import Column, Painter
from knotdice.ui.shell import Shell

_FACE, _EDIT_WIDTH, _SCROLL_STEP = 40, 56, 66


class TalePage(Dialog):
    """The dialog that shows it."""

    def __init__(self, shell: Shell, match: Match[StoryState], edit: Callable[[int], None] | None) -> None:
        super().__init__(shell)
        self._match, self._edit = match, edit
        self.controls.focus = BACK.id

    def actions(self) -> list[Action]:
        return [
            Action("back", ("escape", keys.TALE), msg("Back"), self.close),
            Action(
                "export", (keys.EXPORT,), msg("Export"), self.then(partial(export, self.shell, self._match))
            ),
            Action("scroll up", ("up",), msg("Scroll up"), partial(self._scroll, -1), repeats=True),
            Action("scroll down", ("down",), msg("Scroll down"), partial(self._scroll, 1), repeats=True),
        ]

    def _scroll(self, way: int) -> None:
        self.controls.scrollers["tale"].move(way * _SCROLL_STEP)

    def paint(self, ui: Painter) -> None:
        tale = Tale.of(self._match)
        space = self.frame(ui, tale.title, 780, ui.height)
        with ui.scrolling("tale", space._replace(height=space.height - 50)) as column:
            self._paint_premise(ui, column, tale.premise)
            for part in tale.parts:
                self._paint_part(ui, column, part)
            ui.paragraph(tale.close, column, theme.SUBHEAD, theme.GREEN, 0, 0.5)
        save = Choice("export", msg("Export"), partial(export, self.shell, self._match))
        self.buttons(ui, space, [BACK, save] if tale.parts else [BACK])

    def _paint_premise(self, ui: Painter, column: Column, agreed: Mapping[Message, str]) -> None:
        for name, text in agreed.items():
            ui.text(name, Rect(column.x, column.y, 90, 19), theme.SMALL_BOLD, theme.SOFT_INK)
            words = Column(Rect(column.x + 90, column.y, column.width - 90, 0))
            ui.paragraph(text, words, theme.SMALL, gap=2)
            column.y = words.y
        if agreed:
            widgets.divider(ui, column)
            column.y += 4

    def _paint_part(self, ui: Painter, column: Column, part: Part) -> None:
        top = column.y
        words = Column(Rect(column.x + _FACE + 14, top, column.width - _FACE - _EDIT_WIDTH - 26, 0))
        head = words.take(19, 1)
        if part.teller is not None:
            ui.face(part.glyph, Rect(column.x, top + 2, _FACE, _FACE))
            widgets.emblem(ui, part.teller, head.x + 1, head.centre[1], 13)
            head = head.inset(21, 0)
        ui.text(part.heading, head, theme.SMALL_BOLD, theme.SOFT_INK)
        ui.paragraph(part.text or UNWRITTEN, words, colour=theme.INK if part.text else theme.SOFT_INK, gap=0)
        if self._edit:
            place = Rect(column.x + column.width - _EDIT_WIDTH, top + 2, _EDIT_WIDTH, 26)
            edit = self.then(partial(self._edit, part.number))
            widgets.button(ui, f"edit {part.number}", msg("Edit"), place, edit)
        column.y = max(words.y, top + _FACE + 2) + 12
