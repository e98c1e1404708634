"""Turning a build into a puzzle, and passing a puzzle on as a file or a code."""

from functools import partial
from pathlib import Path
from typing import Any

from knotdice.core.build import Build
from knotdice.core.codes import LONGEST_CODE
from knotdice.core.errors import UnreadableError
from knotdice.core.messages import Text, msg, sentences
from knotdice.core.words import as_sentence, one_line
from knotdice.engine.chance import new_seed
from knotdice.puzzles.codes import read_code, write_code
from knotdice.puzzles.files import LONGEST_TITLE, write_puzzle
from knotdice.puzzles.from_build import kinds_for, puzzle_from
from knotdice.puzzles.grades import GRADE_NAMES
from knotdice.puzzles.puzzle import Puzzle
from knotdice.puzzles.registry import spec_of
from knotdice.puzzles.screens.routes import PuzzleRouter
from knotdice.puzzles.screens.solver_jobs import start_solver
from knotdice.puzzles.spec import PuzzleSpec
from knotdice.ui.controls import Action, Choice
from knotdice.ui.dialogs import CANCEL, AskCode, AskText, Choices, Question
from knotdice.ui.file_dialogs import ask_to_save
from knotdice.ui.shell import Shell

PASTE_A_CODE = msg("Paste a code")
_MAKING = msg("Making the puzzle…")


class _PuzzleMadeDialog(Question):
    """The question of what to do with a new puzzle. Enter has just named it, so one more must not lose it."""

    def actions(self) -> list[Action]:
        return [Action("back", ("escape",), msg("Back"), self.close)]


def ask_to_give(shell: Shell, folder: Path, puzzle: Puzzle) -> None:
    name = puzzle.title or "puzzle"
    ask_to_save(shell, msg("Save the puzzle"), folder, name, ".json", write_puzzle(puzzle))


def copy_code(shell: Shell, puzzle: Puzzle) -> None:
    shell.copy(write_code(puzzle))
    shell.notify(msg("The code is copied. Whoever you send it to can paste it in the puzzle book."))


def ask_for_code(shell: Shell, router: PuzzleRouter, code: str = "", problem: Text = "") -> None:
    """A code that is wrong stays in the field, to be put right."""

    def accept(text: str) -> None:
        doubts: list[Text] = []
        try:
            router.open_puzzle(read_code(text, doubts.append), doubts)
        except UnreadableError as error:
            ask_for_code(shell, router, text, as_sentence(error.message))

    text = msg("Paste the code that you were sent. A puzzle's pause menu copies its own.")
    shell.open(AskCode(shell, PASTE_A_CODE, text, code, accept, LONGEST_CODE + 1, problem))


def offer_puzzle(shell: Shell, router: PuzzleRouter, folder: Path, build: Build) -> None:
    """Asks for its kind and its name, makes it, and then offers to save it."""

    def name_it(spec: PuzzleSpec[Any]) -> None:
        title, text = msg("Name the puzzle"), msg("Whoever opens it will see this name.")
        shell.open(AskText(shell, title, text, str(msg("My knot")), partial(make, spec), LONGEST_TITLE))

    def make(spec: PuzzleSpec[Any], title: str) -> None:
        shell.notify(_MAKING)
        start_solver(shell, partial(puzzle_from, build, spec, one_line(title), new_seed()), offer)

    def offer(puzzle: Puzzle) -> None:
        shell.notices.withdraw(_MAKING)
        kind, grade = spec_of(puzzle).words.name, GRADE_NAMES[puzzle.grade or 1]
        text = sentences(
            msg("It is a {kind} puzzle, of the grade {grade}.", kind=kind, grade=grade),
            msg("Its par is {par}.", par=puzzle.par) if puzzle.par else msg("Your build is its only answer."),
        )
        choices = (
            Choice("keep", msg("Save it as a file"), partial(ask_to_give, shell, folder, puzzle)),
            Choice("try", msg("Try it"), partial(router.open_puzzle, puzzle)),
        )
        shell.open(_PuzzleMadeDialog(shell, msg("The puzzle is made"), text, *choices, CANCEL))

    with shell.reporting():
        kinds = [Choice(spec.id, spec.words.aim, partial(name_it, spec)) for spec in kinds_for(build)]
        shell.open(Choices(shell, msg("Make a puzzle"), [CANCEL, *kinds]))
