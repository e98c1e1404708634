"""The workbench's files. What is on the bench keeps itself, and is there again next time."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from knotdice.core.build import Build
from knotdice.core.errors import KnotDiceError, UnreadableError
from knotdice.core.notation import write_design
from knotdice.render.picture import png_bytes
from knotdice.stage.layout import Layout
from knotdice.store import files
from knotdice.store.builds import read_build, write_build
from knotdice.ui.controls import Choice
from knotdice.ui.dialogs import BACK, Choices
from knotdice.ui.file_dialogs import OpenFile, ask_to_save
from knotdice.ui.shell import Shell
from knotdice.workbench.editor import Editor

_PICTURE_SIZE = (1920, 1200)


class BenchFiles:
    def __init__(self, shell: Shell, home: Path, editor: Editor, portrait: Callable[[], Layout]) -> None:
        self._shell, self._editor, self._portrait = shell, editor, portrait
        self._folder, self._path = home / "builds", home / "workbench.json"
        self._kept_text = ""
        self._kept = editor.build

    def restore(self) -> None:
        try:
            if files.exists(self._path):
                self._editor.open(files.load(self._path, read_build))
                self._editor.past.clear()
                self._kept, self._kept_text = self._editor.build, write_build(self._editor.build)
        except UnreadableError as error:
            self._path = self._folder / f"workbench-{datetime.now():%Y%m%d-%H%M%S}.json"
            self._shell.notify(f"{error}. The file is kept, and this work goes to {self._path}.")

    def keep(self) -> None:
        if self._editor.build != self._kept:
            self._kept, text = self._editor.build, write_build(self._editor.build)
            with self._shell.reporting():
                files.save_keeping(self._path, text, self._kept_text)
                self._kept_text = text

    def opened(self, build: Build) -> None:
        """Looking at something does not replace the work that was kept, until it is changed."""
        self.keep()
        self._editor.open(build)
        self._kept = self._editor.build

    def show_menu(self) -> None:
        choices = [
            BACK,
            Choice("open", "Open a build or a design", self.open),
            Choice("save", "Save the build", self.save),
            Choice("text", "Write these faces as text", self._write_text),
            Choice("picture", "Export a picture", self._export),
            Choice("clear", "Clear the table", self._editor.clear),
        ]
        self._shell.open(Choices(self._shell, "Files", choices))

    def open(self) -> None:
        def take(path: Path) -> None:
            with self._shell.reporting():
                doubts: list[str] = []
                self.opened(files.load(path, lambda text: read_build(text, doubts.append)))
                if doubts:
                    self._shell.notify(f"{path.name}: {'; '.join(doubts)}.")

        kinds = (".json", ".txt", ".md", ".csv", ".tsv")
        self._shell.open(OpenFile(self._shell, "Open", self._folder, kinds, take))

    def save(self) -> None:
        ask_to_save(
            self._shell,
            "Save the build",
            self._folder,
            "build",
            ".json",
            lambda: write_build(self._editor.build),
        )

    def _write_text(self) -> None:
        def text() -> str:
            board, _ = self._editor.build.layer(self._editor.cursor, self._editor.upright)
            if not board:
                raise KnotDiceError("there are no dice in the cursor's layer to write")
            return write_design(board)

        ask_to_save(self._shell, "Write as text", self._folder, "design", ".txt", text)

    def _export(self) -> None:
        def picture() -> bytes:
            return png_bytes(self._shell.picture(self._portrait(), _PICTURE_SIZE))

        ask_to_save(self._shell, "Export a picture", self._folder, "picture", ".png", picture)
