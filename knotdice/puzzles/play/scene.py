"""The table with a puzzle on it."""

from collections.abc import Callable
from functools import partial

from knotdice.core.words import counted
from knotdice.engine.chance import new_seed
from knotdice.puzzles import book
from knotdice.puzzles.attempt import Attempt, par_of
from knotdice.puzzles.grades import NAMES
from knotdice.puzzles.hints.advice import advise
from knotdice.puzzles.hints.hint import Hint, Pointing
from knotdice.puzzles.making.generator import generate
from knotdice.puzzles.moves import Move, Pin, Restart
from knotdice.puzzles.play import panel, picture, words
from knotdice.puzzles.play.errands import Errands
from knotdice.puzzles.play.filling import Filling
from knotdice.puzzles.play.giving import ask_to_give
from knotdice.puzzles.play.routes import PuzzleRouter
from knotdice.puzzles.play.shifting import Shifting
from knotdice.puzzles.play.tool import PuzzleTool
from knotdice.puzzles.play.turning import Turning
from knotdice.puzzles.play.wrapping import Wrapping
from knotdice.puzzles.progress import Album, Star
from knotdice.puzzles.puzzle import Kind, Puzzle
from knotdice.stage.layout import Layout
from knotdice.stage.space import Ray, Rect
from knotdice.stage.world import World
from knotdice.table import panels, slots
from knotdice.table.menus import TableMenus
from knotdice.table.panels import Heading, Prompt
from knotdice.ui import theme
from knotdice.ui.controls import Action, Choice
from knotdice.ui.key_bar import Bar, KeySlot
from knotdice.ui.painter import Painter
from knotdice.ui.screen import Scene
from knotdice.ui.shell import Shell

_TOOLS: dict[Kind, type[PuzzleTool]] = {
    Kind.TURN: Turning,
    Kind.FILL: Filling,
    Kind.SHIFT: Shifting,
    Kind.WRAP: Wrapping,
}
_STAR_SECONDS = 0.3
_CORNER = (*slots.UNDO, KeySlot("q", "Hint", "More"))
_CONTENTS = KeySlot("m", "Contents")
_WHEN_SOLVED = (KeySlot("enter", "Next puzzle"), KeySlot("n", "Solve it again"))


def _heading(puzzle: Puzzle) -> Heading:
    kind, number = puzzle.kind.capitalize(), book.number_of(puzzle)
    facts = [f"No. {number}" if number else "", kind, NAMES[puzzle.grade] if puzzle.grade else ""]
    return Heading(
        puzzle.title or f"A {puzzle.kind} puzzle", ", ".join(filter(None, facts)), words.RULES_PAGE
    )


class PuzzleScene(Scene):
    def __init__(
        self, shell: Shell, router: PuzzleRouter, world: World, album: Album, puzzle: Puzzle
    ) -> None:
        super().__init__()
        self._shell, self._router, self._album = shell, router, album
        self.attempt = Attempt(album.page(puzzle), album.keep)
        self.tool = _TOOLS[puzzle.kind](self.attempt, world, self.make)
        self.refusal = ""
        self._menus = TableMenus(shell, router, world.camera, self, _heading(puzzle), self._pause)
        self._errands = Errands(shell)
        self._hint: Hint | None = None
        self._hint_step = 0
        self._stars_shown, self._next_star = len(Star), self.clock.timer()

    def on_enter(self) -> None:
        while self._album.problems:
            self._shell.notify(self._album.problems.pop())
        self._album.keep(self.attempt.page)
        self._errands.send("par", partial(par_of, self.attempt.puzzle), self._take_par)

    def on_leave(self) -> None:
        self._errands.cancel()

    def _take_par(self, par: int | str) -> None:
        if isinstance(par, int):
            self.attempt.set_par(par)
        else:
            self._shell.notify(par)

    # Making moves.

    @property
    def _is_live(self) -> bool:
        return not self.attempt.state.is_solved

    def make(self, move: Move) -> None:
        if not self._is_live:
            return
        if refusal := self.attempt.state.refusal(move):
            self.refusal = refusal
            self._shell.sound("refuse")
            return
        if isinstance(move, Pin):
            self._shell.sound("tick")
        self._change(partial(self.attempt.make, move))

    def _change(self, act: Callable[[], None]) -> None:
        act()
        self.refusal, self._hint = "", None
        self._errands.cancel("hint")
        if not self._is_live:
            self.moves_made += 1
            self._stars_shown = 0
            self._shell.sound("chime")
            self._next_star.start(_STAR_SECONDS, self._show_a_star)

    def _show_a_star(self) -> None:
        self._stars_shown += 1
        if self._stars_shown <= len(self.attempt.stars):
            self._shell.sound("tick", 0.5)
        if self._stars_shown < len(Star):
            self._next_star.start(_STAR_SECONDS, self._show_a_star)

    def _again(self) -> None:
        self.moves_made += 1
        self._errands.cancel("next")
        self._change(self.attempt.begin_afresh)

    def _go_on(self) -> None:
        """To the next in the book that is not solved, or else to a new one like this."""
        puzzle = self.attempt.puzzle
        later = book.whole_book()[number:] if (number := book.number_of(puzzle)) else []
        if following := next((each for each in later if not self._album.page(each).stars), None):
            self._router.open_puzzle(following)
        elif "next" not in self._errands:
            new = partial(generate, puzzle.kind, puzzle.grade or 2, new_seed())
            self._errands.send("next", new, self._router.open_puzzle)

    # Hints.

    @property
    def pointing(self) -> Pointing | None:
        return self._hint.steps[self._hint_step] if self._hint and self._is_live else None

    @property
    def _hint_has_more(self) -> bool:
        return self._hint is not None and self._hint_step + 1 < len(self._hint.steps)

    def _ask_for_hint(self) -> None:
        self.refusal = ""
        if self._hint and self._hint_has_more:
            self._show_hint(self._hint, self._hint_step + 1)
        elif "hint" not in self._errands:
            self._errands.send("hint", partial(advise, self.attempt.state, self.attempt.par), self._show_hint)

    def _show_hint(self, hint: Hint, step: int = 0) -> None:
        if hint.moves:
            self.attempt.note_hint()
        if step == len(hint.steps) - 1:
            for move in hint.moves:
                self.make(move)
        self._hint, self._hint_step = hint, step
        if hint.steps[0].focus:
            self.tool.go_to(hint.steps[0].focus[0])

    # What is shown.

    @property
    def has_menu_keys(self) -> bool:
        return False

    def layout(self) -> Layout:
        return self.tool.layout(self.pointing)

    def prompt(self) -> Prompt:
        state, puzzle = self.attempt.state, self.attempt.puzzle
        title = puzzle.kind.capitalize()
        if "next" in self._errands:
            return Prompt("Solved", "Making a new puzzle…")
        if state.is_solved:
            knot = "one single loop" if state.loops == 1 else counted(state.loops, "loop")
            return Prompt("Solved", f"The knot is complete, in {knot}. It has its place in the contents.")
        if self.refusal:
            return Prompt(title, self.refusal, colour=theme.RED)
        if "hint" in self._errands:
            return Prompt("Hint", "Thinking…")
        if self._hint and self.pointing:
            steps = len(self._hint.steps)
            return Prompt(f"Hint {self._hint_step + 1}/{steps}", self.pointing.text, colour=theme.GREEN)
        if state.is_closed:
            has = counted(state.loops, "loop")
            return Prompt("Nearly", f"It is closed, but it has {has}, and it must have {puzzle.loops}.")
        if puzzle.kind is not Kind.WRAP and not state.gaps and not picture.faults(state):
            pieces = len(state.board.designs)
            return Prompt("Nearly", f"Every side is joined, but in {pieces} separate knots. Make them one.")
        if puzzle.kind is Kind.SHIFT and self.attempt.par and state.moves >= self.attempt.par:
            return Prompt(title, "Par has gone by. Undo or restart to try for it, or push on to the knot.")
        return Prompt(title, puzzle.note or words.HOW[puzzle.kind])

    def actions(self) -> list[Action]:
        attempt = self.attempt
        if self._is_live:
            own = [
                *self.tool.actions(),
                Action(
                    "undo",
                    ("u", "ctrl+z"),
                    "Undo",
                    partial(self._change, attempt.undo),
                    bool(attempt.page.moves),
                    repeats=True,
                ),
                Action(
                    "redo",
                    ("y", "ctrl+y", "ctrl+shift+z"),
                    "Redo",
                    partial(self._change, attempt.redo),
                    bool(attempt.undone),
                ),
                Action(
                    "hint",
                    ("q", "/", "shift+/"),
                    "More" if self._hint_has_more else "Hint",
                    self._ask_for_hint,
                    primary=self._hint_has_more,
                ),
                Action("restart", ("backspace",), "Restart", self._restart, False),
            ]
        else:
            # Enter also turns dice, so it waits for the stars before it leaves.
            go_on = self._go_on if self._stars_shown == len(Star) else None
            own = [
                Action("next puzzle", ("enter",), "Next puzzle", go_on, primary=True),
                Action("solve it again", ("n",), "Solve it again", self._again),
            ]
        contents = Action("contents", ("m",), "Contents", self._router.puzzle_book)
        return [*own, *self.tool.views(), contents, *self._menus.actions()]

    def _restart(self) -> None:
        if self.attempt.page.moves[-1:] not in ((), (Restart(),)):
            self.make(Restart())

    def _pause(self) -> None:
        save = partial(ask_to_give, self._shell, self._album.folder, self.attempt.puzzle)
        choices = [
            Choice("restart", "Restart", self._restart if self._is_live else self._again),
            Choice("contents", "Contents", self._router.puzzle_book),
            Choice("save", "Save it as a file to give away", save),
        ]
        self._menus.show_pause(choices, "Every move is saved as you make it.")

    def _room(self, width: float, height: float) -> Rect:
        """It is the same once the puzzle is solved, so that the knot stays where it is."""
        return panels.table_area(width, height, Bar(self.tool.slots, (_CONTENTS,), _CORNER))

    def viewport(self, width: float, height: float) -> Rect:
        return self.tool.viewport(self._room(width, height))

    def paint(self, ui: Painter) -> None:
        self.tool.paint(ui, self._room(ui.width, ui.height), self.pointing)
        if self._is_live:
            panel.paint_status(ui, self._menus.heading, self.attempt, self._restart)
        else:
            panel.paint_result(ui, self._menus.heading, self.attempt, self._stars_shown)
        bar = Bar(self.tool.slots if self._is_live else _WHEN_SOLVED, (_CONTENTS,), _CORNER)
        panels.banner(ui, self.prompt())
        self._menus.paint_corner(ui, bar, has_stacks=self.attempt.puzzle.kind is Kind.WRAP)
        panels.keys(ui, bar, self.actions())

    # Input, which goes to the tool.

    def on_point(self, ray: Ray) -> None:
        self.tool.on_point(ray)

    def on_press(self, ray: Ray) -> bool:
        return self._is_live and self.tool.on_press(ray)

    def on_tap(self, ray: Ray) -> None:
        self.tool.on_tap(ray)

    def on_drag(self, ray: Ray) -> None:
        self.tool.on_drag(ray)

    def on_drop(self, ray: Ray | None) -> None:
        self.tool.on_drop(ray)

    def on_click(self, ray: Ray, button: str) -> None:
        if self._is_live:
            self.tool.on_click(ray, button)

    def on_wheel(self, ray: Ray, steps: float) -> bool:
        return self._is_live and self.tool.on_wheel(ray, steps)
