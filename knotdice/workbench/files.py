"""The workbench's files. What is on the bench keeps itself, and is there again next time."""

from collections.abc import Callable
from pathlib import Path

from knotdice.core.build import Build
from knotdice.core.errors import KnotDiceError
from knotdice.core.notation import write_design
from knotdice.render.picture import png_bytes
from knotdice.stage.layout import Layout
from knotdice.store import files
from knotdice.store.bench import Bench
from knotdice.store.builds import read_build, write_build
from knotdice.ui.controls import Choice
from knotdice.ui.dialogs import BACK, Choices
from knotdice.ui.file_dialogs import OpenFile, ask_to_save
from knotdice.ui.shell import Shell
from knotdice.workbench.editor import Editor

_PICTURE_SIZE = (1920, 1200)


class BenchFiles:
    def __init__(self, shell: Shell, bench: Bench, editor: Editor, portrait: Callable[[], Layout]) -> None:
        self._shell, self._bench, self._editor, self._portrait = shell, bench, editor, portrait
        self._folder = bench.folder
        if problem := bench.load():
            shell.notify(problem)
        editor.open(bench.build)
        editor.past.clear()
        self._kept = editor.build
        self._is_replacing = False  # The next change is to another build than the one that was kept.

    def keep(self) -> None:
        build = self._editor.build
        if build == self._kept:
            return
        if self._is_replacing and write_build(build) != write_build(self._bench.build):
            self._is_replacing = False
            if path := self._bench.shelve():
                self._shell.notify(
                    f"What was on the bench is kept as {path.name}, under Files and Open."
                    if self._bench.is_written(path)
                    else f"What was on the bench cannot be written yet. It will be saved as {path.name}."
                )
        self._kept = build
        self._bench.keep(build)

    def opened(self, build: Build) -> None:
        """Looking at something does not replace the work that was kept, until it is changed."""
        self.keep()
        self._editor.open(build)
        self._kept, self._is_replacing = self._editor.build, True

    def _clear(self) -> None:
        self._editor.clear()
        self._is_replacing = True
        self.keep()

    def show_menu(self) -> None:
        choices = [
            BACK,
            Choice("open", "Open a build or a design", self.open),
            Choice("save", "Save the build", self.save),
            Choice("text", "Write these faces as text", self._write_text),
            Choice("picture", "Export a picture", self._export),
            Choice("clear", "Clear the table", self._clear),
        ]
        self._shell.open(Choices(self._shell, "Files", choices))

    def open(self) -> None:
        def take(path: Path) -> None:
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
