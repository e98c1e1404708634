"""Panels that sit on top of a scene until they are answered."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from knotdice.core.messages import Text, msg
from knotdice.stage.layout import faded
from knotdice.stage.space import Rect
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Action, Choice
from knotdice.ui.painter import Column, Painter, split
from knotdice.ui.screen import Screen
from knotdice.ui.shell import Shell
from knotdice.ui.text.editing import TextBuffer

BACK, CANCEL = Choice("back", msg("Back")), Choice("cancel", msg("Cancel"))
_FRAME, _CLEARANCE = 96, 12  # The height of a sheet's title and margins, and the least gap round it.


class Dialog(Screen):
    """A screen that lies over the scene, and takes the input until it is closed."""

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self.shell = shell

    def close(self) -> None:
        self.shell.close(self)

    def then(self, run: Callable[[], object] | None) -> Callable[[], None]:
        """A handler that closes the dialog, and then acts."""

        def handler() -> None:
            self.close()
            if run:
                run()

        return handler

    def actions(self) -> list[Action]:
        return [Action("back", ("escape",), BACK.label, self.close)]

    def frame(self, ui: Painter, title: Text, width: float, height: float) -> Rect:
        """Paints the sheet and its title, and gives the space below."""
        width, height = min(width, ui.width - 32), min(height + _FRAME, ui.height - 2 * _CLEARANCE)
        rect = Rect(round((ui.width - width) / 2), round((ui.height - height) / 2), width, height)
        ui.box(Rect(0, 0, ui.width + 2, ui.height + 2), faded(theme.NIGHT, 0.45), 0)
        ui.panel(rect)
        inner = rect.inset(28, 20)
        column = Column(inner)
        ui.text(title, column.take(36), theme.HEADING, theme.GREEN, 0.5)
        widgets.divider(ui, column)
        return Rect(inner.x, column.y + 5, inner.width, inner.bottom - column.y - 5)

    def buttons(self, ui: Painter, space: Rect, choices: Sequence[Choice]) -> Rect:
        """A row along the bottom, each of which closes the dialog. Gives the space above."""
        row = Rect(space.x, space.bottom - 38, space.width, 38)
        if len(choices) == 1:
            row = row.inset(max(0, (row.width - 180) / 2), 0)
        for at, (choice, place) in enumerate(zip(choices, split(row, *[1] * len(choices)), strict=True)):
            widgets.button(ui, choice.id, choice.label, place, self.then(choice.run), primary=at == 0)
        return space._replace(height=space.height - 50)


class Question(Dialog):
    """A dialog with a few answers. The first is the safe one, and is what Escape gives too."""

    def __init__(self, shell: Shell, title: Text, text: Text, *answers: Choice) -> None:
        super().__init__(shell)
        self._title, self._text, self._answers = title, text, answers

    def actions(self) -> list[Action]:
        return [Action("back", ("escape",), BACK.label, self.then(self._answers[0].run))]

    def paint(self, ui: Painter) -> None:
        width = max(480, 60 + 190 * len(self._answers))
        lines = len(ui.lines(self._text, theme.BODY, width - 56))
        space = self.buttons(ui, self.frame(ui, self._title, width, lines * 22 + 58), self._answers)
        ui.paragraph(self._text, Column(space), align=0.5)


class AskText(Dialog):
    """A dialog that asks for a line of text. `problem` is what was wrong with the last answer."""

    def __init__(
        self,
        shell: Shell,
        title: Text,
        text: Text,
        start: str,
        accept: Callable[[str], object],
        limit: int = 60,
        problem: Text = "",
    ) -> None:
        super().__init__(shell)
        self._title, self._text, self._accept, self._problem = title, text, accept, problem
        self._buffer = TextBuffer(start, limit)
        self._buffer.select_all()
        self.controls.focus = "answer"

    def paint(self, ui: Painter) -> None:
        def accept() -> None:
            self._accept(self._buffer.text.strip())

        lines = len(ui.lines(self._text, theme.BODY, 504))
        more = len(ui.lines(self._problem, theme.SMALL_BOLD, 504)) * 19 + 8 if self._problem else 0
        space = self.frame(ui, self._title, 560, lines * 22 + more + 104)
        column = Column(space)
        ui.paragraph(self._text, column, align=0.5, gap=10)
        field = self.paint_beside_field(ui, column.take(widgets.ROW, 8))
        widgets.text_field(ui, "answer", field, self._buffer, on_enter=self.then(accept))
        if self._problem:
            ui.paragraph(self._problem, column, theme.SMALL_BOLD, theme.RED, align=0.5)
        self.buttons(ui, space, [Choice("ok", msg("OK"), accept), CANCEL._replace(run=self.on_cancel)])

    def actions(self) -> list[Action]:
        return [replace(action, run=self.then(self.on_cancel)) for action in super().actions()]

    def paint_beside_field(self, ui: Painter, row: Rect) -> Rect:
        """Gives what is left of the row for the field."""
        return row

    def on_cancel(self) -> None:
        """It has been closed with no answer."""


class AskCode(AskText):
    """A dialog that asks for a code, with a button that pastes one."""

    def paint_beside_field(self, ui: Painter, row: Rect) -> Rect:
        field, button = split(row, 4, 1)
        widgets.button(ui, "paste", msg("Paste"), button, self._paste)
        return field

    def _paste(self) -> None:
        if text := self.shell.paste().strip():
            self._buffer.replace_all(text)
            self._buffer.move_to(0)
            self._problem = ""
        else:
            self._problem = msg("There is no text to paste. Copy the code first.")
        self.controls.focus = "answer"


class ShowCode(Dialog):
    """A dialog with a short code that has just been copied, so that it can be read out too."""

    def __init__(self, shell: Shell, code: str, text: Text) -> None:
        super().__init__(shell)
        self._code, self._text = code, text

    def paint(self, ui: Painter) -> None:
        lines = [""]
        for group in self._code.replace("-", "- ").split():
            if ui.measure(lines[-1] + group, theme.BOLD) > 600:
                lines.append("")
            lines[-1] += group
        height = 22 * (len(lines) + len(ui.lines(self._text, theme.BODY, 624))) + 90
        space = self.frame(ui, msg("The code is copied"), 680, height)
        column = Column(self.buttons(ui, space, [Choice("done", msg("Done"))]))
        ui.box(box := column.take(22 * len(lines) + 20, 10), theme.PAPER)
        rows = Column(box.inset(10))
        for line in lines:
            ui.text(line, rows.take(22), theme.BOLD, align=0.5)
        ui.paragraph(self._text, column, align=0.5)


class AskName(AskText):
    """A dialog that asks for a name, and takes it as it stands if the program ends meanwhile."""

    def on_leave(self) -> None:
        if name := self._buffer.text.strip():
            self._accept(name)


class Choices(Dialog):
    """A column of buttons, as in the pause menu, or two if the window is too low for one."""

    def __init__(self, shell: Shell, title: Text, choices: Sequence[Choice], note: Text = "") -> None:
        super().__init__(shell)
        self._title, self._choices, self._note = title, choices, note

    def actions(self) -> list[Action]:
        return [Action("back", ("escape",), BACK.label, self.then(self._choices[0].run))]

    def paint(self, ui: Painter) -> None:
        def height(rows: int, width: int) -> int:
            note = len(ui.lines(self._note, theme.SMALL, width - 56)) * 19 + 6 if self._note else 0
            return rows * 43 + note

        rows, width = len(self._choices), 360
        if height(rows, width) > ui.height - _FRAME - 2 * _CLEARANCE:
            rows, width = -(-rows // 2), 620
        space = self.frame(ui, self._title, width, height(rows, width))
        with ui.scrolling("choices", space) as column:
            grid = [split(column.take(36, 7), *[1] * -(-len(self._choices) // rows)) for _ in range(rows)]
            for at, choice in enumerate(self._choices):
                place = grid[at % rows][at // rows]
                widgets.button(ui, choice.id, choice.label, place, self.then(choice.run), primary=at == 0)
            if self._note:
                ui.paragraph(self._note, column, theme.SMALL, theme.SOFT_INK, 0, 0.5)


class AllActions(Dialog):
    """Everything that keys do now, as buttons, so that a mouse or a gamepad can do it too."""

    def __init__(
        self, shell: Shell, actions: Sequence[Action], notes: Sequence[Text], change_keys: Callable[[], None]
    ) -> None:
        super().__init__(shell)
        self._change_keys = change_keys
        self._actions = [action for action in actions if action.id != "list actions" and action.listed]
        # A gamepad comes here for what the bar has and it has no button for.
        self._actions.sort(key=lambda action: bool(action.shown_key) or not action.in_bar)
        self._notes = notes

    def actions(self) -> list[Action]:
        return [Action("back", ("escape", "f2"), BACK.label, self.close)]

    def paint(self, ui: Painter) -> None:
        rows = -(-len(self._actions) // 3)
        notes = sum(len(ui.lines(note, theme.SMALL, 784)) * theme.SMALL.line + 6 for note in self._notes)
        space = self.frame(ui, msg("Keys and actions"), 840, rows * 35 + notes + 58)
        with ui.scrolling("actions", space._replace(height=space.height - 50)) as column:
            places = [place for _ in range(rows) for place in split(column.take(30, 5), 1, 1, 1)]
            for action, place in zip(self._actions, places, strict=False):
                run = self.then(action.run) if action.run else None
                widgets.button(ui, f"listed {action.id}", action.label, place, run, action.shown_key)
            column.y += 4
            for note in self._notes:
                ui.paragraph(note, column, theme.SMALL, theme.SOFT_INK)
        back, change = split(space._replace(y=space.bottom - 38, height=38).inset(space.width / 6, 0), 1, 1)
        widgets.button(ui, BACK.id, BACK.label, back, self.close, primary=True)
        widgets.button(ui, "keys", msg("Change the keys"), change, self._change_keys)


def confirm(
    shell: Shell, title: Text, text: Text, no: Text, yes: Text, run: Callable[[], object]
) -> Callable[[], None]:
    """A handler that asks before it acts."""
    return partial(shell.open, Question(shell, title, text, Choice("no", no), Choice("yes", yes, run)))
