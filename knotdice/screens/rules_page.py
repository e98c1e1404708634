"""The rules, read from the same pages as the manual's, with their diagrams drawn by the renderer."""

from functools import partial

from PIL import Image

from knotdice.core.messages import msg
from knotdice.screens.rules_diagram import Diagram
from knotdice.screens.rules_text import Block, Word, read_page
from knotdice.stage.space import Rect
from knotdice.table.lesson import BASICS
from knotdice.ui import theme, widgets
from knotdice.ui.bindings.in_force import key_of, shown_key
from knotdice.ui.controls import Action
from knotdice.ui.dialogs import Dialog
from knotdice.ui.painter import Column, Painter, split
from knotdice.ui.shell import Shell

_DIE_SIZE, _CLOSE_DIE_SIZE = 48, 64  # Over and under need the larger.


class RulesPage(Dialog):
    """The dialog that shows a page of rules."""

    def __init__(self, shell: Shell, name: str) -> None:
        super().__init__(shell)
        self._home = self._name = name
        self.controls.focus = "back"

    def actions(self) -> list[Action]:
        return [
            Action("back", ("escape", "h", "f1"), msg("Back"), self.close),
            Action("scroll up", ("up",), msg("Scroll up"), partial(self._scroll, -50), repeats=True),
            Action("scroll down", ("down",), msg("Scroll down"), partial(self._scroll, 50), repeats=True),
        ]

    def _scroll(self, by: float) -> None:
        self.controls.scrollers[self._name].move(by)

    def paint(self, ui: Painter) -> None:
        title, *blocks = read_page(self._name)
        space = self.frame(ui, title.text, 760, ui.height)
        with ui.scrolling(self._name, space._replace(height=space.height - 52)) as column:
            for block in blocks:
                self._block(ui, column, block)
        back, other, hint = split(Rect(space.x, space.bottom - 38, space.width, 38), 1, 1.5, 1.5)
        widgets.button(ui, "back", msg("Back"), back, self.close, shown_key("escape"), primary=True)
        if self._home != BASICS:
            page, label = (
                (BASICS, msg("Faces, joins and knots"))
                if self._name != BASICS
                else (self._home, read_page(self._home)[0].text)
            )
            widgets.button(ui, "other page", label, other, partial(setattr, self, "_name", page))
        ui.text(
            msg("Scroll, or press {up} and {down}", up=key_of("up"), down=key_of("down")),
            hint,
            theme.SMALL,
            theme.SOFT_INK,
            1,
        )

    def _block(self, ui: Painter, column: Column, block: Block) -> None:
        if block.kind == "heading":
            column.y += 6
            ui.text(block.text, column.take(30, 2), theme.SUBHEAD, theme.RED)
        elif block.kind in ("design", "wall"):
            diagram = Diagram.read(block.kind, block.text)
            die = _CLOSE_DIE_SIZE if diagram.strands else _DIE_SIZE
            width, height = diagram.size(min(die, column.width / (diagram.extent.width + 2)))
            row = column.take(height, 6)
            draw = partial(self._draw, block)
            ui.picture((block, self.shell.settings.high_contrast), row._replace(width=width), draw)
        else:
            if block.kind == "bullet":
                ui.icon("diamond", Rect(column.x + 3, column.y + 7, 8, 8), theme.DEEP_GOLD)
            with ui.read_as(block.text, Rect(column.x, column.y, column.width, theme.BODY.line)):
                _rich_text(ui, column, block.words, 18 if block.kind == "bullet" else 0)

    def _draw(self, block: Block, size: tuple[int, int]) -> Image.Image:
        return self.shell.picture(Diagram.read(block.kind, block.text).layout(), size)


def _rich_text(ui: Painter, column: Column, words: tuple[Word, ...], indent: float) -> None:
    row, x = column.take(theme.BODY.line), indent
    for word in words:
        parts = [(str(text), theme.BOLD if is_bold else theme.BODY) for text, is_bold in word]
        if x > indent and x + sum(ui.measure(*part) for part in parts) > row.width:
            row, x = column.take(theme.BODY.line), indent
        for text, style in parts:
            x += ui.text(text, row._replace(x=row.x + x), style)
        x += ui.measure(" ")
    column.y += 4 if indent else 9
