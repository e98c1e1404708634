"""Choosing a file to write or to open. After any trouble, what was typed is still there to correct."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeAlias

from PIL import Image

from knotdice.core.errors import KnotDiceError
from knotdice.core.messages import Text
from knotdice.export.endings import PIXEL_ENDINGS, check_replaceable, picture_kind
from knotdice.jobs.steps import Steps
from knotdice.render.picture import ENCODERS
from knotdice.store import files, paths
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Choice
from knotdice.ui.dialogs import CANCEL, AskText, Dialog, Question
from knotdice.ui.painter import Column, Painter, split
from knotdice.ui.shell import Shell
from knotdice.ui.text.editing import TextBuffer
from knotdice.ui.working import ProgressDialog

_Content: TypeAlias = str | bytes | Steps[str] | Steps[bytes]
_ALSO = {".html": (".htm",)}
_PATH_LIMIT = 1000
_ROW, _MOST_ROWS = 36, 7


def _sentence(error: KnotDiceError) -> str:
    return f"{str(error)[:1].upper()}{str(error)[1:]}."


def _encoded(path: Path, made: str | bytes | Image.Image) -> str | bytes:
    return ENCODERS[picture_kind(path)](made) if isinstance(made, Image.Image) else made


def ask_to_save(
    shell: Shell,
    title: Text,
    folder: Path,
    name: str,
    suffix: str,
    content: Callable[[], _Content],
) -> None:
    """Content that has a picture to be drawn comes in steps."""
    _ask(shell, title, folder, name, (suffix, *_ALSO.get(suffix, ())), lambda path: content())


def ask_to_save_picture(
    shell: Shell,
    title: Text,
    folder: Path,
    name: str,
    draw: Callable[[], Steps[Image.Image]],
    is_clear: bool = False,
) -> None:
    """As a PNG, or as a JPEG if the name says so."""

    def content(path: Path) -> Steps[Image.Image]:
        if is_clear and picture_kind(path) == "JPEG":
            raise KnotDiceError("a JPEG cannot hold a clear background; end the name in .png")
        return draw()

    _ask(shell, title, folder, name, tuple(PIXEL_ENDINGS), content)


def _ask(
    shell: Shell,
    title: Text,
    folder: Path,
    name: str,
    endings: Sequence[str],
    content: Callable[[Path], _Content | Steps[Image.Image]],
) -> None:
    """The first ending is the usual one."""
    name = paths.safe_name(name)

    def ask(typed: str, problem: Text = "") -> None:
        text = problem or f"Give a name, to save in {folder}, or a whole path."
        shell.open(AskText(shell, title, text, typed, chosen, _PATH_LIMIT))

    def make(typed: str, path: Path) -> None:
        try:
            made = content(path)
        except KnotDiceError as error:
            ask(typed, _sentence(error))
            return
        if isinstance(made, str | bytes):
            write(typed, path, made)
        else:
            done = partial(write, typed, path)
            shell.open(
                ProgressDialog(shell, title, f"Drawing {path.name}…", made, partial(_encoded, path), done)
            )

    def write(typed: str, path: Path, made: str | bytes) -> None:
        try:
            files.sweep(path.parent)
            files.save(path, made)
        except KnotDiceError as error:
            ask(typed, _sentence(error))
        else:
            shell.notify(f"Saved as {path}")

    def chosen(typed: str) -> None:
        try:
            path = paths.to_save(folder, typed, name, endings[0], endings[1:])
            check_replaceable(path)
        except KnotDiceError as error:
            ask(typed, _sentence(error))
            return
        back, go_on = partial(ask, typed), partial(make, typed, path)
        if files.exists(path):
            text = f"There is already a file {path.name}."
            shell.open(
                Question(
                    shell,
                    "Replace it?",
                    text,
                    Choice("no", "Keep it", back),
                    Choice("yes", "Replace it", go_on),
                )
            )
        elif path.parent != folder and not files.exists(path.parent):
            text = f"There is no folder {path.parent}."
            shell.open(
                Question(
                    shell,
                    "Make the folder?",
                    text,
                    Choice("no", "Go back", back),
                    Choice("yes", "Make it", go_on),
                )
            )
        else:
            go_on()

    ask(name + endings[0])


class OpenFile(Dialog):
    def __init__(
        self,
        shell: Shell,
        title: Text,
        folder: Path,
        suffixes: Collection[str],
        take: Callable[[Path], object],
    ) -> None:
        """`take` raises KnotDiceError for a file that it cannot use. The suffixes are in lower case."""
        super().__init__(shell)
        self._title, self._suffixes, self._take = title, suffixes, take
        self._buffer = TextBuffer("", _PATH_LIMIT)
        self._problem = ""
        self._list(folder)

    def _list(self, folder: Path) -> None:
        """The newest come first."""
        self._folder = folder
        self._files: list[Path] = []
        with suppress(OSError):
            found = [
                path for path in folder.iterdir() if path.suffix.lower() in self._suffixes and path.is_file()
            ]
            self._files = sorted(found, key=lambda path: files.recency(files.stamp(path)), reverse=True)

    def _open(self, find: Callable[[], Path]) -> None:
        self._problem = ""
        try:
            path = find()
            if files.is_folder(path):
                self._list(path)
                self._buffer.replace_all("")
            else:
                self._take(path)
                self.close()
        except KnotDiceError as error:
            self._problem = _sentence(error)

    def _open_typed(self) -> None:
        if self._buffer.text.strip():
            self._open(partial(paths.to_open, self._folder, self._buffer.text))

    def paint(self, ui: Painter) -> None:
        note = self._problem or f"{'In' if self._files else 'Nothing is saved yet in'} {self._folder}"
        note_height = len(ui.lines(note, theme.SMALL, 544)) * theme.SMALL.line
        space = self.frame(ui, self._title, 600, 120 + note_height + _ROW * min(len(self._files), _MOST_ROWS))
        column = Column(space)
        ui.paragraph(note, column, theme.SMALL, theme.RED if self._problem else theme.SOFT_INK)
        with ui.scrolling(
            "files", space._replace(y=column.y, height=space.bottom - column.y - 100)
        ) as listing:
            for path, row in widgets.rows_in_sight(ui, listing, self._files, _ROW):
                run = partial(self._open, partial(Path, path))
                widgets.button(ui, f"file {path.name}", path.name, row._replace(height=_ROW - 5), run)
        field = space._replace(y=space.bottom - 88, height=widgets.ROW)
        widgets.text_field(ui, "path", field, self._buffer, "Or type or paste a path", self._open_typed)
        open_it, cancel = split(space._replace(y=space.bottom - 38, height=38), 1, 1)
        widgets.button(ui, "open", "Open", open_it, self._open_typed, primary=True)
        widgets.button(ui, CANCEL.id, CANCEL.label, cancel, self.close)
