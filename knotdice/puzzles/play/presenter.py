"""A puzzle's part in the table scene."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from knotdice.core.messages import Message, msg, msg_in, msg_n, sentences
from knotdice.engine.moves import Move
from knotdice.puzzles.attempt import PuzzleAttempt
from knotdice.puzzles.moves import PinDie, Restart
from knotdice.puzzles.play import marks
from knotdice.puzzles.play.picture import PuzzlePicture
from knotdice.puzzles.play.result_card import paint_result
from knotdice.puzzles.rules import PuzzleState
from knotdice.puzzles.words import KindWords
from knotdice.stage.layout import Layout
from knotdice.stage.space import Rect
from knotdice.table import panels
from knotdice.table.panels import Prompt
from knotdice.table.picture import Picture
from knotdice.table.presenter import Presenter
from knotdice.table.table import Table
from knotdice.table.tools.tool import Tool
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Action, Choice
from knotdice.ui.key_bar import Bar, KeySlot
from knotdice.ui.painter import Column, Painter

SOLVED, RESTART, CONTENTS = msg("Solved"), msg("Restart"), msg_in("of the puzzle book", "Contents")
_NEARLY = msg("Nearly")
_CONTENTS_SLOT = KeySlot("contents", "m", CONTENTS)


class PuzzlePresenter(Presenter[PuzzleState]):
    """The panels and words that every puzzle has. A kind gives its tool, that tool's keys, and their slots.

    The rest suits a flat puzzle whose moves are counted die by die.
    """

    slots: ClassVar[tuple[KeySlot, ...]]
    picture_type: ClassVar[type[PuzzlePicture]] = PuzzlePicture
    moves_label: ClassVar[Message] = msg("Moves")
    moves_note: ClassVar[Message | None] = msg("Going on with the same die is still one move.")

    def __init__(self, table: Table[PuzzleState], attempt: PuzzleAttempt, words: KindWords) -> None:
        super().__init__(table)
        self.attempt, self.puzzle, self.words = attempt, attempt.puzzle, words

    @property
    @abstractmethod
    def tool(self) -> Tool: ...

    @property
    def tools(self) -> Sequence[Tool]:
        return (self.tool,) if self.table.live else ()

    @property
    def picture(self) -> Picture[PuzzleState]:
        return self.picture_type(self.table.match)

    @property
    def may_show_result(self) -> bool:
        """The stars take the place of a game's ceremony, and do not wait for the dice."""
        return False

    @property
    def marks_moves(self) -> bool:
        return False

    def decorate(self, layout: Layout) -> None:
        if step := self.attempt.hint_step:
            layout.marks += marks.of_hint(self.puzzle, step)

    def may_repeat(self, move: Move) -> bool:
        return self.table.live

    def on_played(self, move: Move) -> None:
        if isinstance(move, PinDie):
            self.table.shell.sound("tick")

    # Keys.

    def view_actions(self) -> list[Action]:
        """Ways to look at the puzzle, which still work once it is solved."""
        return []

    def actions(self) -> list[Action]:
        table = self.table
        actions = table.host.actions()
        if table.live:
            restart = Action("restart", ("backspace",), RESTART, self._restart, False)
            actions = [*self.play_actions(), *actions, restart]
        contents = Action("contents", ("m",), CONTENTS, table.router.puzzle_book)
        return [*actions, *self.view_actions(), contents, *table.menus.actions()]

    def pause_choices(self) -> list[Choice]:
        return [Choice("restart", RESTART, self._restart)] if self.table.live else []

    def _restart(self) -> None:
        log = self.table.match.log
        if log and not isinstance(log[-1].move, Restart):
            self.table.attempt(Restart())

    # Words.

    def count_of_moves(self, count: int) -> Message:
        return msg_n("{count} move", "{count} moves", count)

    def prompt(self) -> Prompt:
        state, puzzle = self.state, self.puzzle
        if state.is_solved:
            return Prompt(
                SOLVED, sentences(self.table.match.ending, msg("It has its place in the contents."))
            )
        if self.table.refusal:
            return Prompt(self.words.title, self.table.refusal.reason, colour=theme.RED)
        if state.is_closed:
            loops = msg_n(
                "It is closed, but it has {count} loop, and it must have {wanted}.",
                "It is closed, but it has {count} loops, and it must have {wanted}.",
                state.loops,
                wanted=puzzle.loops,
            )
            return Prompt(_NEARLY, loops)
        if not (puzzle.is_solid or state.gaps or state.loose_ends):
            apart = msg_n(
                "Every side is joined, but in {count} separate knot. Make them one.",
                "Every side is joined, but in {count} separate knots. Make them one.",
                len(state.board.designs),
            )
            return Prompt(_NEARLY, apart)
        return Prompt(self.words.title, self.remark() or self.words.shown(puzzle.note) or self.words.how)

    def remark(self) -> Message | None:
        """What is said in place of how to play."""
        return None

    # Panels.

    def room(self, width: float, height: float) -> Rect:
        """It is the same once the puzzle is solved, so that the knot stays where it is."""
        return panels.table_area(width, height, Bar(self.slots, (_CONTENTS_SLOT,)))

    def viewport(self, width: float, height: float) -> Rect:
        return self.room(width, height)

    def paint(self, ui: Painter) -> Rect:
        table = self.table
        if table.live:
            with panels.side_panel(ui, table.menus.heading) as column:
                self.paint_status(ui, column)
        else:
            paint_result(ui, table.menus.heading, self.attempt, self.count_of_moves)
        bar = table.host.bar(Bar(self.slots, (_CONTENTS_SLOT,)))
        panels.banner(ui, table.host.prompt(self.prompt()))
        table.menus.paint_corner(ui, bar, has_stacks=self.puzzle.is_solid)
        return panels.keys(ui, bar, self.actions())

    def paint_status(self, ui: Painter, column: Column) -> None:
        state, par = self.state, self.attempt.par
        if (loops := self.puzzle.loops) is not None:
            plate = column.take(30, 6)
            ui.box(plate, theme.GOLD)
            several = msg_n("Make just {count} loop", "Make just {count} loops", loops)
            ui.text(msg("Make it one single loop") if loops == 1 else several, plate, theme.BOLD, align=0.5)
            widgets.figure(ui, column, msg("Loops closed"), state.loops)
        self.paint_faults(ui, column)
        colour = theme.RED if par is not None and state.moves > par else theme.INK
        widgets.figure(ui, column, self.moves_label, state.moves, colour)
        widgets.figure(ui, column, msg("Par"), "–" if par is None else par)
        if self.moves_note:
            ui.paragraph(self.moves_note, column, theme.SMALL, theme.SOFT_INK, 0)
        column.y += 8
        restart = self._restart if state.moves or state.pins else None
        widgets.button(ui, "restart", RESTART, column.take(30), restart, "backspace", focusable=False)

    def paint_faults(self, ui: Painter, column: Column) -> None:
        widgets.figure(ui, column, msg("Loose ends"), len(self.state.loose_ends))
