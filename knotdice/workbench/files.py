"""The workbench's files. What is on the bench keeps itself, and is there again next time."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from knotdice.core.board import Board
from knotdice.core.build import Build
from knotdice.core.errors import KnotDiceError
from knotdice.core.knot_faces import KnotFaces
from knotdice.core.messages import Text, msg
from knotdice.core.notation import write_design
from knotdice.core.solid import Solid
from knotdice.core.words import with_semicolons
from knotdice.export.plan import check_plannable, plan_svg
from knotdice.export.svg import design_svg, net_svg
from knotdice.export.visibility import check_visible
from knotdice.stage.layout import Layout
from knotdice.store import files
from knotdice.store.bench import Bench
from knotdice.store.builds import read_build, write_build
from knotdice.ui.controls import Choice
from knotdice.ui.dialogs import BACK, Choices
from knotdice.ui.file_dialogs import ask_to_save, ask_to_save_drawing, ask_to_save_picture
from knotdice.ui.shell import Shell
from knotdice.workbench.editor import Editor
from knotdice.workbench.gallery import gallery
from knotdice.workbench.opening import OpenBuild
from knotdice.workbench.picture_dialog import AskPicture

_UNTITLED = msg("Knot Dice build")


class BenchFiles:
    """The Files menu, and the keeping of what is on the bench."""

    def __init__(
        self,
        shell: Shell,
        bench: Bench,
        editor: Editor,
        portrait: Callable[[], Layout],
        on_opened: Callable[[], None],
        make_puzzle: Callable[[Build], None],
    ) -> None:
        self._make_puzzle = make_puzzle
        self._shell, self._bench, self._editor, self._portrait = shell, bench, editor, portrait
        self._folder, self._on_opened = bench.folder, on_opened
        self.title: Text = ""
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
                    msg("What was on the bench is kept as {name}, under Files and Open.", name=path.name)
                    if self._bench.is_written(path)
                    else msg(
                        "What was on the bench cannot be written yet. It will be saved as {name}.",
                        name=path.name,
                    )
                )
        self._kept = build
        self._bench.keep(build)

    def opened(self, build: Build) -> None:
        """Looking at something does not replace the work that was kept, until it is changed."""
        self.keep()
        self._editor.open(build)
        self._kept, self._is_replacing = self._editor.build, True
        with self._shell.reporting():
            check_visible(build)

    def _clear(self) -> None:
        self._editor.clear()
        self._is_replacing, self.title = True, ""
        self.keep()
        self._on_opened()

    def show_menu(self) -> None:
        choices = [
            BACK,
            Choice("open", msg("Open a build or a design"), self.open),
            Choice("gallery", msg("Start from the gallery"), self.show_gallery),
            Choice("save", msg("Save the build"), self.save),
            Choice("picture", msg("Export a picture"), self._export),
            Choice("drawing", msg("Export an SVG, in colour"), partial(self._draw, False)),
            Choice("outline", msg("Export an SVG, to colour in"), partial(self._draw, True)),
            Choice("plan", msg("Export a plan for real dice"), self._plan),
            Choice("text", msg("Write these faces as text"), self._write_text),
            Choice(
                "puzzle", msg("Make it a puzzle to give away"), lambda: self._make_puzzle(self._editor.build)
            ),
            Choice("clear", msg("Clear the table"), self._clear),
        ]
        self._shell.open(Choices(self._shell, msg("Files"), choices))

    def open(self) -> None:
        self._shell.open(OpenBuild(self._shell, self._folder, self._take, shows_gallery=False))

    def show_gallery(self) -> None:
        self._shell.open(OpenBuild(self._shell, self._folder, self._take, shows_gallery=True))

    def _take(self, path: Path) -> None:
        doubts: list[Text] = []
        self.opened(files.load(path, lambda text: read_build(text, doubts.append)))
        self.title = gallery().get(path, path.stem)
        self._on_opened()
        if doubts:
            self._shell.notify(msg("{file}: {doubts}.", file=path.name, doubts=with_semicolons(doubts)))

    def save(self) -> None:
        text = write_build(self._editor.build)
        ask_to_save(self._shell, msg("Save the build"), self._folder, "build", ".json", text)

    def _design(self) -> Board:
        if not (board := self._editor.layer().board):
            raise KnotDiceError(msg("There are no dice in the cursor's layer"))
        return board

    def _stack(self) -> Build:
        if not self._editor.build.dice:
            raise KnotDiceError(msg("There are no dice on the bench"))
        return self._editor.build

    def _write_text(self) -> None:
        with self._shell.reporting():
            text = write_design(self._design())
            ask_to_save(self._shell, msg("Write as text"), self._folder, "design", ".txt", text)

    def _draw(self, outline: bool) -> None:
        """Whatever is being judged. What cannot be drawn is refused before a name is asked for."""
        with self._shell.reporting():
            if self._editor.judged() is KnotFaces.OUTSIDE:
                check_visible(self._stack().stacks)
                compose = partial(net_svg, Solid.of(self._stack()), self.title or _UNTITLED, outline)
            else:
                check_visible(board := self._design())
                compose = partial(design_svg, board, self.title or _UNTITLED, outline)
            name = "outline" if outline else "knot"
            ask_to_save_drawing(self._shell, msg("Export an SVG"), self._folder, name, compose)

    def _plan(self) -> None:
        with self._shell.reporting():
            check_plannable(self._stack())
            compose = partial(plan_svg, self._stack(), self.title or _UNTITLED)
            ask_to_save_drawing(self._shell, msg("Export a plan"), self._folder, "plan", compose)

    def _export(self) -> None:
        if not (self._editor.build.dice or self._editor.build.tokens):
            self._shell.notify(msg("There are no dice on the bench."))
            return
        layout = self._portrait()  # Now, since the turntable goes on under a dialog.

        def name_it(size: tuple[int, int], is_clear: bool) -> None:
            layout.is_cut_out = is_clear
            draw = partial(self._shell.large_picture, layout, size)
            ask_to_save_picture(self._shell, msg("Export a picture"), self._folder, "picture", draw, is_clear)

        with self._shell.reporting():
            check_visible(self._editor.build)
            self._shell.open(AskPicture(self._shell, name_it))
