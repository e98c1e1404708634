"""The workbench's files. What is on the bench keeps itself, and is there again next time."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from knotdice.core.build import Build
from knotdice.core.knot_faces import KnotFaces
from knotdice.core.messages import Text, msg
from knotdice.core.words import with_semicolons
from knotdice.export.visibility import check_visible
from knotdice.stage.camera import Camera
from knotdice.store import files
from knotdice.store.bench import Bench
from knotdice.store.builds import read_build, write_build
from knotdice.ui.controls import Choice
from knotdice.ui.dialogs import BACK, Choices
from knotdice.ui.file_dialogs import ask_to_save
from knotdice.ui.shell import Shell
from knotdice.workbench.challenges import CHALLENGES, BenchChallenge
from knotdice.workbench.editor import Editor
from knotdice.workbench.exporting.choices import ExportChoices
from knotdice.workbench.exporting.subject import ExportSubject
from knotdice.workbench.gallery import gallery
from knotdice.workbench.opening import OpenBuild, listed_as
from knotdice.workbench.picture import BenchPicture


class BenchFiles:
    """The Files menu, and the keeping of what is on the bench."""

    def __init__(
        self,
        shell: Shell,
        bench: Bench,
        editor: Editor,
        picture: BenchPicture,
        camera: Camera,
        on_opened: Callable[[], None],
        make_puzzle: Callable[[Build], None],
    ) -> None:
        self._make_puzzle = make_puzzle
        self._shell, self._bench, self._editor = shell, bench, editor
        self._picture, self._camera, self._choices = picture, camera, ExportChoices()
        self._folder, self._on_opened = bench.folder, on_opened
        self.title: Text = ""
        self._challenge, self._begun_on = "", Build()
        if problem := bench.load():
            shell.notify(problem)
        editor.open(bench.build)
        editor.past.clear()
        self._made_as: Build | None = None  # The build that met the challenge.
        self._shelved: Build | None = None
        self._kept = editor.build
        self._is_replacing = False  # The next change is to another build than the one that was kept.

    def keep(self) -> None:
        build = self._editor.build
        if build == self._kept:
            return
        if self._is_replacing:
            self._shelve()
        self._kept = build
        self._bench.keep(build)

    def _shelve(self) -> None:
        """The build that was kept, if another is now in its place."""
        old = self._bench.build
        if write_build(self._editor.build) == write_build(old):
            return
        self._is_replacing = False
        if old is not self._shelved and (path := self._bench.shelve()):
            self._shelved, name = old, listed_as(path)
            self._shell.notify(
                msg("What was on the bench is under Files and Open, as “{name}”.", name=name)
                if self._bench.is_written(path)
                else msg(
                    "What was on the bench cannot be written yet. It will be saved as “{name}”.", name=name
                )
            )

    def _replace(self, build: Build, title: Text) -> None:
        """While the bench is on show, so the player is told at once where the last has gone."""
        self.opened(build)
        self._shelve()
        self.title = title

    def opened(self, build: Build) -> None:
        """Looking at something does not replace the work that was kept, until it is changed."""
        self.keep()
        self.end_challenge()
        self._editor.open(build)
        self._kept, self._is_replacing = self._editor.build, True
        with self._shell.reporting():
            check_visible(build)

    @property
    def challenge(self) -> BenchChallenge | None:
        """The one that is under way. Undoing past its start leaves it."""
        is_under_way = any(each is self._begun_on for each in (self._editor.build, *self._editor.past))
        return CHALLENGES.get(self._challenge) if is_under_way and not self._made_as else None

    @property
    def challenge_made(self) -> BenchChallenge | None:
        """For as long as the build stays as it was when it met it."""
        return CHALLENGES[self._challenge] if self._made_as is self._editor.build else None

    @property
    def next_challenge(self) -> str:
        """The name of the first after this one that has no star, if there is any."""
        names = list(CHALLENGES)
        at = names.index(self._challenge)
        done = self._shell.settings.challenges_done
        return next((name for name in names[at:] + names[:at] if name not in done), "")

    def end_challenge(self) -> None:
        self._challenge, self._made_as = "", None

    def check_challenge(self) -> BenchChallenge | None:
        """Gives it, and notes it as done, if the build has just met it."""
        if not ((challenge := self.challenge) and challenge.is_met(self._editor.build)):
            return None
        if self._challenge not in (done := self._shell.settings.challenges_done):
            self._shell.change_settings(challenges_done=[*done, self._challenge])
        self._made_as = self._editor.build
        return challenge

    def take_up(self, name: str) -> None:
        self._replace(CHALLENGES[name].start(), CHALLENGES[name].title)
        self._challenge, self._begun_on = name, self._editor.build
        self._editor.clipboard = None
        if self._editor.build.dice:
            self._editor.show_faces(KnotFaces.OUTSIDE)
        self._on_opened()

    def _clear(self) -> None:
        self._editor.clear()
        self._is_replacing, self.title = True, ""
        self.keep()
        self._on_opened()

    def show_menu(self) -> None:
        choices = [
            BACK,
            Choice("open", msg("Open a build or a design"), self.open),
            Choice("gallery", msg("Gallery and challenges"), self.show_gallery),
            Choice("save", msg("Save the build"), self.save),
            Choice("export", msg("Export or print it"), self.export),
            Choice(
                "puzzle", msg("Make it a puzzle to give away"), lambda: self._make_puzzle(self._editor.build)
            ),
            Choice("clear", msg("Clear the table"), self._clear),
        ]
        self._shell.open(Choices(self._shell, msg("Files"), choices))

    def open(self) -> None:
        self._shell.open(OpenBuild(self._shell, self._folder, self._take, self.take_up, shows_gallery=False))

    def show_gallery(self) -> None:
        self._shell.open(OpenBuild(self._shell, self._folder, self._take, self.take_up, shows_gallery=True))

    def _take(self, path: Path) -> None:
        doubts: list[Text] = []
        build = files.load(path, lambda text: read_build(text, doubts.append))
        self._replace(build, gallery().get(path, path.stem))
        self._on_opened()
        if doubts:
            self._shell.notify(msg("{file}: {doubts}.", file=path.name, doubts=with_semicolons(doubts)))

    def save(self) -> None:
        text = write_build(self._editor.build)
        ask_to_save(self._shell, msg("Save the build"), self._folder, "build", ".json", text)

    def export(self) -> None:
        """Whatever is being judged."""
        editor, build, camera = self._editor, self._editor.build, self._camera
        if not (build.dice or build.tokens):
            self._shell.notify(msg("There are no dice on the bench."))
            return
        from knotdice.workbench.exporting.dialog import ExportDialog  # It would slow the bench's opening.

        faces = self._picture.analysis.faces if build.dice else None
        subject = ExportSubject(build, faces, self.title, (camera.heading, camera.pitch), editor.is_over)
        style = self._choices.style._replace(colours=build.colours or self._choices.style.colours)
        choices = replace(self._choices, style=style, is_bare=not self._picture.colours_loops)
        self._shell.open(
            ExportDialog(self._shell, subject, self._folder, choices, on_close=self._keep_choices)
        )

    def _keep_choices(self, choices: ExportChoices, is_on_table: bool) -> None:
        """They are there for the next export."""
        self._choices, editor = choices, self._editor
        if choices.style.heading != str(self.title):
            self.title = choices.style.heading
        editor.change(replace(editor.build, colours=choices.style.colours if is_on_table else ()))
        if is_on_table and not self._picture.colours_loops:
            self._picture.toggle_colours()
        self.keep()
