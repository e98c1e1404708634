"""Choosing a file to write or to open."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from knotdice.store import files
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Choice
from knotdice.ui.dialogs import CANCEL, AskText, Dialog, confirm
from knotdice.ui.painter import Column, Painter
from knotdice.ui.shell import Shell
from knotdice.ui.text.editing import TextBuffer

_PATH_LIMIT = 1000
_MOST_LISTED = 200


def _resolved(folder: Path, typed: str) -> Path:
    path = Path(typed.strip().strip('"'))
    with suppress(RuntimeError):  # A name may begin with a tilde and be nobody's home.
        path = path.expanduser()
    return folder / path


def ask_to_save(
    shell: Shell, title: str, folder: Path, name: str, suffix: str, content: Callable[[], str | bytes]
) -> None:
    def write(path: Path) -> None:
        with shell.reporting():
            files.save(path, content())
            shell.notify(f"Saved as {path}")

    def chosen(typed: str) -> None:
        path = _resolved(folder, typed if typed.lower().endswith(suffix) else (typed or name) + suffix)
        if files.exists(path):
            confirm(
                shell,
                "Replace it?",
                f"There is already a file {path.name}.",
                "Keep it",
                "Replace it",
                partial(write, path),
            )()
        else:
            write(path)

    name = re.sub(r'[\\/:*?"<>|~\x00-\x20]+', " ", name).strip(" .") or "untitled"
    shell.open(
        AskText(
            shell,
            title,
            f"Give a name, to save in {folder}, or a whole path.",
            name + suffix,
            chosen,
            _PATH_LIMIT,
        )
    )


class OpenFile(Dialog):
    def __init__(
        self,
        shell: Shell,
        title: str,
        folder: Path,
        suffixes: tuple[str, ...],
        take: Callable[[Path], object],
    ) -> None:
        super().__init__(shell)
        self._title, self._folder, self._take = title, folder, take
        self._buffer = TextBuffer("", _PATH_LIMIT)
        self._files: list[Path] = []
        with suppress(OSError):
            self._files = sorted(path for path in folder.iterdir() if path.suffix in suffixes)[:_MOST_LISTED]

    def _open_typed(self) -> None:
        if self._buffer.text.strip():
            self._take(_resolved(self._folder, self._buffer.text))

    def paint(self, ui: Painter) -> None:
        space = self.frame(ui, self._title, 600, 190 + 36 * min(len(self._files), 7))
        column = Column(space)
        ui.paragraph(
            f"{'In' if self._files else 'Nothing is saved yet in'} {self._folder}",
            column,
            theme.SMALL,
            theme.SOFT_INK,
        )
        with ui.scrolling(
            "files", space._replace(y=column.y, height=space.bottom - column.y - 100)
        ) as listing:
            for path in self._files:
                widgets.button(
                    ui,
                    f"file {path.name}",
                    path.name,
                    listing.take(31, 5),
                    self.then(partial(self._take, path)),
                )
        field = space._replace(y=space.bottom - 88, height=widgets.ROW)
        widgets.text_field(
            ui, "path", field, self._buffer, "Or type or paste a path", self.then(self._open_typed)
        )
        self.buttons(ui, space, [Choice("open", "Open", self._open_typed), CANCEL])
