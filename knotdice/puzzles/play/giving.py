"""Turning a build into a puzzle, and saving a puzzle as a file to give away."""

from functools import partial
from pathlib import Path

from knotdice.core.build import Build
from knotdice.core.errors import KnotDiceError
from knotdice.core.words import one_line
from knotdice.engine.chance import new_seed
from knotdice.puzzles.files import LONGEST_TITLE, write_puzzle
from knotdice.puzzles.grades import NAMES
from knotdice.puzzles.making.from_build import kinds_for, puzzle_from
from knotdice.puzzles.play import words
from knotdice.puzzles.play.errands import Errands
from knotdice.puzzles.play.routes import PuzzleRouter
from knotdice.puzzles.puzzle import Kind, Puzzle
from knotdice.ui.controls import Action, Choice
from knotdice.ui.dialogs import CANCEL, AskText, Choices, Question
from knotdice.ui.file_dialogs import ask_to_save
from knotdice.ui.shell import Shell


class _Offer(Question):
    """Enter has just named the puzzle, so one more must not throw it away. Escape does."""

    def actions(self) -> list[Action]:
        return [Action("back", ("escape",), "Back", self.close)]


def ask_to_give(shell: Shell, folder: Path, puzzle: Puzzle) -> None:
    ask_to_save(
        shell, "Save the puzzle", folder, puzzle.title or "puzzle", ".json", partial(write_puzzle, puzzle)
    )


def _made(build: Build, kind: Kind, title: str, seed: int) -> Puzzle | str:
    try:
        return puzzle_from(build, kind, title, seed)
    except KnotDiceError as error:
        return str(error)


def offer_puzzle(shell: Shell, router: PuzzleRouter, errands: Errands, folder: Path, build: Build) -> None:
    """Asks for its kind and its name, makes it, and then offers to save it."""

    def name_it(kind: Kind) -> None:
        text = "Whoever opens it will see this name."
        shell.open(AskText(shell, "Name the puzzle", text, "My knot", partial(make, kind), LONGEST_TITLE))

    def make(kind: Kind, title: str) -> None:
        shell.notify("Making the puzzle…")
        errands.send("from a build", partial(_made, build, kind, one_line(title), new_seed()), offer)

    def offer(puzzle: Puzzle | str) -> None:
        if isinstance(puzzle, str):
            shell.notify(puzzle)
            return
        proof = f"Its par is {puzzle.par}." if puzzle.kind is Kind.SHIFT else "Your build is its only answer."
        text = f"It is a {puzzle.kind} puzzle, of the grade {NAMES[puzzle.grade or 1]}. {proof}"
        choices = (
            Choice("keep", "Save it as a file", partial(ask_to_give, shell, folder, puzzle)),
            Choice("try", "Try it", partial(router.open_puzzle, puzzle)),
        )
        shell.open(_Offer(shell, "The puzzle is made", text, *choices, CANCEL))

    with shell.reporting():
        kinds = [Choice(kind, words.AIMS[kind], partial(name_it, kind)) for kind in kinds_for(build)]
        shell.open(Choices(shell, "Make a puzzle", [CANCEL, *kinds]))
