"""Choosing a file to write or to open. After any trouble, what was typed is still there to correct."""

from collections.abc import Callable, Collection, Hashable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeAlias

from PIL import Image

from knotdice.core.errors import KnotDiceError
from knotdice.core.messages import Message, Text, msg, msg_in
from knotdice.core.words import as_sentence
from knotdice.export.endings import check_replaceable
from knotdice.jobs.steps import Steps
from knotdice.store import files, paths
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Choice
from knotdice.ui.dialogs import CANCEL, AskText, Dialog, Question
from knotdice.ui.painter import Column, Painter, split
from knotdice.ui.progress_dialog import ProgressDialog, Work
from knotdice.ui.shell import Shell
from knotdice.ui.text.editing import TextBuffer

Content: TypeAlias = str | Work[str | bytes]
_PATH_LIMIT = 1000
_ROW, _MOST_ROWS = 36, 7


def ask_to_save(shell: Shell, title: Text, folder: Path, name: str, suffix: str, content: str) -> None:
    """For a small file that is made already."""
    _Export(shell, title, folder, name, (suffix,), lambda path: content).begin()


def ask_to_export(
    shell: Shell,
    title: Text,
    folder: Path,
    name: str,
    endings: Sequence[str],
    content: Callable[[Path], Content],
) -> None:
    """The first ending is the usual one. `content` may refuse a name, by raising KnotDiceError."""
    _Export(shell, title, folder, name, endings, content).begin()


def ask_to_save_page(
    shell: Shell,
    title: Text,
    folder: Path,
    name: str,
    draw: Callable[[], Steps[Image.Image]],
    compose: Callable[[Image.Image], str],
) -> None:
    """As a web page with a picture. `compose` runs on a thread, so it must read nothing that can change."""
    _Export(
        shell, title, folder, name, (".html", ".htm"), lambda path: then_finished(draw(), compose)
    ).begin()


def then_finished(
    drawing: Steps[Image.Image], finish: Callable[[Image.Image], str | bytes]
) -> Steps[Callable[[], str | bytes]]:
    return partial(finish, (yield from drawing))


def _write(path: Path, content: str | bytes, first_try: Future[None]) -> None:
    """The keeper calls this on its own thread, and again for as long as it fails."""
    try:
        files.sweep(path.parent)
        files.save(path, content)
    except Exception as error:
        if not first_try.done():
            first_try.set_exception(error)
        raise
    if not first_try.done():
        first_try.set_result(None)


class _Export:
    """One file on its way to the disk: it is named, made, and then given to the keeper."""

    def __init__(
        self,
        shell: Shell,
        title: Text,
        folder: Path,
        name: str,
        endings: Sequence[str],
        content: Callable[[Path], Content],
    ) -> None:
        """The first ending is the usual one."""
        self._shell, self._title, self._folder, self._content = shell, title, folder, content
        self._name, self._endings = paths.safe_name(name), endings
        self._typed = self._name + endings[0]
        self._kept_as: Path | None = None  # Where the keeper has been told to write it.

    def begin(self, problem: Text = "") -> None:
        text = msg("Give a name, to save in {folder}, or a whole path.", folder=self._folder)
        if path := self._kept_as:
            ask: Dialog = _AskAnotherName(
                self._shell, self._title, text, self._typed, self._choose, path, problem
            )
        else:
            ask = AskText(self._shell, self._title, text, self._typed, self._choose, _PATH_LIMIT, problem)
        self._shell.open(ask)

    def _ask_again(self, error: Exception) -> None:
        if not isinstance(error, KnotDiceError):
            raise error
        self.begin(as_sentence(error.message))

    def _choose(self, typed: str) -> None:
        self._typed = typed
        try:
            path = paths.to_save(self._folder, typed, self._name, self._endings[0], self._endings[1:])
            check_replaceable(path)
        except KnotDiceError as error:
            self._ask_again(error)
            return
        if files.exists(path):
            text = msg("There is already a file {name}.", name=path.name)
            self._confirm(path, msg("Replace it?"), text, msg("Keep it"), msg("Replace it"))
        elif path.parent != self._folder and not files.exists(path.parent):
            text = msg("There is no folder {folder}.", folder=path.parent)
            self._confirm(path, msg("Make the folder?"), text, msg("Go back"), msg("Make it"))
        else:
            self._make(path)

    def _confirm(self, path: Path, title: Message, text: Message, no: Message, yes: Message) -> None:
        answers = Choice("no", no, self.begin), Choice("yes", yes, partial(self._make, path))
        self._shell.open(Question(self._shell, title, text, *answers))

    def _make(self, path: Path) -> None:
        try:
            made = self._content(path)
        except KnotDiceError as error:
            self._ask_again(error)
            return
        if isinstance(made, str):
            self._keep(path, made)
        else:
            text = msg("Drawing {name}…", name=path.name)
            self._shell.open(ProgressDialog(self._shell, self._title, text, made, partial(self._keep, path)))

    def _keep(self, path: Path, content: str | bytes) -> None:
        shell, first_try = self._shell, Future[None]()
        if self._kept_as:
            _give_up(shell, self._kept_as)
        self._kept_as = path
        shell.keeper.keep(_key(path), path.name, partial(_write, path, content, first_try))
        saved = msg("Saved as {path}", path=path)
        shell.jobs.start_thread(
            first_try.result, lambda _: shell.notify(saved), self._ask_again, True
        ).collect()


def _key(path: Path) -> Hashable:
    return ("export", path)


def _give_up(shell: Shell, path: Path) -> None:
    shell.keeper.forget(_key(path))
    if not shell.keeper.unsaved:
        shell.notices.warning = ""  # Or its going would be taken to mean that it has been saved.


class _AskAnotherName(AskText):
    """The request for another name after a failed write, while the keeper goes on trying the first."""

    def __init__(
        self,
        shell: Shell,
        title: Text,
        text: Text,
        typed: str,
        accept: Callable[[str], object],
        path: Path,
        problem: Text,
    ) -> None:
        super().__init__(shell, title, text, typed, accept, _PATH_LIMIT, problem)
        self._path = path

    def on_cancel(self) -> None:
        if self.shell.keeper.holds(_key(self._path)):
            text = msg("{name} is not saved yet.", name=self._path.name)
            give_up = Choice("give up", msg("Give it up"), partial(_give_up, self.shell, self._path))
            self.shell.open(
                Question(self.shell, self._title, text, Choice("retry", msg("Keep trying")), give_up)
            )

    def on_all_saved(self) -> None:
        if not self.shell.keeper.holds(_key(self._path)):
            self.close()
            self.shell.notify(msg("Saved as {path}", path=self._path))


class OpenFile(Dialog):
    """A dialog that lists a folder's files, and takes a typed path too."""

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
        self._problem: Text = ""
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
            self._problem = as_sentence(error.message)

    @property
    def _where(self) -> Message:
        if self._files:
            return msg("In {folder}", folder=self._folder)
        return msg("Nothing is saved yet in {folder}", folder=self._folder)

    def _open_typed(self) -> None:
        if self._buffer.text.strip():
            self._open(partial(paths.to_open, self._folder, self._buffer.text))

    def paint(self, ui: Painter) -> None:
        note = self._problem or self._where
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
        widgets.text_field(ui, "path", field, self._buffer, msg("Or type or paste a path"), self._open_typed)
        open_it, cancel = split(space._replace(y=space.bottom - 38, height=38), 1, 1)
        widgets.button(ui, "open", msg_in("a file", "Open"), open_it, self._open_typed, primary=True)
        widgets.button(ui, CANCEL.id, CANCEL.label, cancel, self.close)
