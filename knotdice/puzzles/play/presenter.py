"""A puzzle's part in the table scene."""

from abc import abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import ClassVar

from knotdice.core.build import Position
from knotdice.core.cube import TOP
from knotdice.core.messages import Message, Text, msg, msg_in, msg_n, sentences
from knotdice.core.solid import OuterFace, Rim
from knotdice.engine.moves import Move
from knotdice.puzzles.attempt import PuzzleAttempt
from knotdice.puzzles.moves import PinDie, Restart
from knotdice.puzzles.pencil import PENCIL_MOVES, KeepSupposed, Suppose, WipeSupposed
from knotdice.puzzles.play import keys, marks, pencil_tool
from knotdice.puzzles.play.key_group import PUZZLE_KEYS
from knotdice.puzzles.play.pencil_tool import PencilTool
from knotdice.puzzles.play.picture import PuzzlePicture
from knotdice.puzzles.play.result_card import paint_result
from knotdice.puzzles.play.trial import Trial, trial_of
from knotdice.puzzles.rules import PuzzleState
from knotdice.puzzles.words import KindWords, as_time
from knotdice.stage.layout import Colour, Layout
from knotdice.stage.space import Ray, Rect
from knotdice.table import panels
from knotdice.table.panels import Foot, Prompt
from knotdice.table.picture import Picture
from knotdice.table.presenter import Presenter
from knotdice.table.solids import Aim, Stand
from knotdice.table.surface import FLAT
from knotdice.table.table import Table
from knotdice.table.tools.tool import Tool
from knotdice.ui import theme, widgets
from knotdice.ui.bindings.in_force import for_the_device, key_of
from knotdice.ui.controls import Action, Choice
from knotdice.ui.key_bar import Bar, KeySlot
from knotdice.ui.painter import Column, Painter, split

SOLVED, RESTART, CONTENTS = msg("Solved"), msg("Restart"), msg_in("of the puzzle book", "Contents")
_MOST_SLOTS = 4  # Contents, Undo and Hint have the rest of the bar.
_NEARLY, _WIPED, _SUPPOSING = msg("Nearly"), msg("Wiped"), msg("Supposing")


def _without_keys(actions: Sequence[Action], taken: Collection[str]) -> list[Action]:
    """Those that have some other key, with only those keys."""
    left = (replace(each, keys=tuple(key for key in each.keys if key not in taken)) for each in actions)
    return [each for each in left if each.keys]


class PuzzlePresenter(Presenter[PuzzleState]):
    """The panels and words that every puzzle has. A kind gives its tool, that tool's keys, and their slots.

    It has four slots at most. The rest suits a flat puzzle.
    """

    key_group = PUZZLE_KEYS.id
    slots: ClassVar[tuple[KeySlot, ...]]
    picture_type: ClassVar[type[PuzzlePicture]] = PuzzlePicture
    moves_label: ClassVar[Message] = msg("Moves")

    def __init__(self, table: Table[PuzzleState], attempt: PuzzleAttempt, words: KindWords) -> None:
        super().__init__(table)
        self.attempt, self.puzzle, self.words = attempt, attempt.puzzle, words
        self.is_pencilling = False

    @property
    @abstractmethod
    def tool(self) -> Tool: ...

    @cached_property
    def pencil(self) -> PencilTool:
        return PencilTool(self.table, self.tool, self.aim, self.face_cells, self._toggle_pencil)

    @property
    def tools(self) -> Sequence[Tool]:
        return (self.pencil if self.is_pencilling else self.tool,) if self.table.live else ()

    @property
    def stand(self) -> Stand:
        return marks.UPRIGHT

    def aim(self, ray: Ray) -> Aim | None:
        """The point of a face that is under the pointer."""
        spot, cell = FLAT.under(ray), FLAT.cell_under(ray)
        if not (spot and cell and Position(*cell) in self.puzzle.views):
            return None
        return Aim(OuterFace(Position(*cell), TOP), spot[0] - cell[0], cell[1] - spot[1])

    def face_cells(self) -> Mapping[OuterFace, tuple[float, float]]:
        """Where each face is on a grid, as the player sees it."""
        return {OuterFace(at, TOP): self.table.world.as_seen(at.column) for at in self.puzzle.places}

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
        layout.marks = marks.stand_aside(layout.marks, self.taken_sides(), self.stand)
        if step := self.attempt.hint_step:
            layout.marks += marks.of_hint(self.puzzle, step, self.stand)
        layout.marks += marks.outlines(self.supposed_outlines(), self.stand)
        layout.marks += marks.on_sides(self.side_marks(), self.stand)

    def taken_sides(self) -> list[Rim]:
        """Those with something at their middles that a cross must not cover."""
        sides = (*marks.pencilled_sides(self.state), *marks.hinted_sides(self.attempt.hint_step))
        return [side.rim for side in sides]

    def side_marks(self) -> list[marks.SideMark]:
        sides = marks.pencilled_sides(self.state)
        if (trial := self._trial()) and (first := trial.first_mark):
            sides += marks.ring(self.puzzle, first[0], marks.SUPPOSED)
        if self.is_pencilling and self.table.live and self.pencil.cursor:
            sides += marks.ring(self.puzzle, self.pencil.cursor, theme.GOLD)
        for rim in marks.contradicted(self.state):
            sides += marks.ring(self.puzzle, rim, theme.BRIGHT_RED)
        return sides + marks.hinted_sides(self.attempt.hint_step)

    def supposed_outlines(self) -> dict[OuterFace, Colour]:
        trial = self._trial()
        first = [trial.first_die] if trial and trial.first_die else []
        return dict.fromkeys(marks.faces_of(self.puzzle, first), marks.SUPPOSED)

    def _trial(self) -> Trial | None:
        return trial_of(self.table.match) if self.table.live else None

    def may_repeat(self, move: Move) -> bool:
        return self.table.live

    def on_played(self, move: Move) -> None:
        if isinstance(move, (PinDie, *PENCIL_MOVES)):
            self.table.shell.sound("tick")

    # Keys.

    def view_actions(self) -> list[Action]:
        """Ways to look at the puzzle, which still work once it is solved."""
        return []

    def actions(self) -> list[Action]:
        table = self.table
        actions = table.host.actions()
        if table.live:
            own = self.play_actions()
            if self.is_pencilling:
                pencil = self.pencil.actions()
                own = [*pencil, *_without_keys(own, {key for each in pencil for key in each.keys})]
            actions = [*own, *self._panel_actions(), *actions]
        contents = Action("contents", ("m",), CONTENTS, table.router.puzzle_book)
        return [*actions, *self.view_actions(), contents, *table.menus.actions()]

    def pause_choices(self) -> list[Choice]:
        return [Choice("restart", RESTART, self._restart)] if self.table.live else []

    def _panel_actions(self) -> list[Action]:
        """The first three have buttons in the side panel."""
        attempt = self.table.attempt
        pencil = Action("pencil", ("b",), msg("Pencil"), self._toggle_pencil, False, self.is_pencilling)
        restart = Action("restart", ("backspace",), RESTART, self._restart, False)
        if not self.state.before_supposing:
            return [
                pencil,
                Action("suppose", ("x",), msg("Suppose"), partial(attempt, Suppose()), False),
                restart,
            ]
        return [
            pencil,
            Action(
                "keep", ("x",), msg_in("what was supposed", "Keep"), partial(attempt, KeepSupposed()), False
            ),
            Action("wipe", ("shift+x",), msg("Wipe"), partial(attempt, WipeSupposed()), False),
            restart,
        ]

    def _toggle_pencil(self) -> None:
        self.is_pencilling, self.table.refusal = not self.is_pencilling, None

    def _restart(self) -> None:
        if self.attempt.can_restart:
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
        return self._pencil_prompt() or Prompt(self.words.title, self._remark())

    def _pencil_prompt(self) -> Prompt | None:
        if count := len(marks.contradicted(self.state)):
            against = msg_n(
                "A pinned or fixed die goes against the mark that is ringed in red.",
                "Pinned or fixed dice go against the {count} marks that are ringed in red.",
                count,
            )
            title = _SUPPOSING if self.state.before_supposing else msg("Pencil")
            return Prompt(title, against, colour=theme.RED)
        if self.state.before_supposing:
            text = msg("What you do now is violet. Follow it through, then keep it or wipe it.")
            return Prompt(_SUPPOSING, text)
        if (trial := self._trial()) and (at := trial.first_die):
            if self.puzzle.is_solid:
                return Prompt(_WIPED, msg("You began with the framed die. If that failed, try another way."))
            text = msg("You had this in the framed place. If that failed, something else goes there.")
            return Prompt(_WIPED, text, face=trial.state.board[at.column])
        if trial and (first := trial.first_mark):
            if first[1]:
                return Prompt(_WIPED, msg("You had the ringed side open. If that failed, it is closed."))
            return Prompt(_WIPED, msg("You had the ringed side closed. If that failed, it is open."))
        if self.is_pencilling:
            text = for_the_device(
                msg(
                    "Click a side to mark it open, or right-click to mark it closed. The same again rubs "
                    "it out."
                ),
                msg(
                    "Tap a side, and again to mark it open. The bar marks it closed. The same again rubs "
                    "it out."
                ),
                pad=msg(
                    "Move to a side. {open} marks it open, and {closed} marks it closed. The same again rubs "
                    "it out.",
                    open=key_of("enter"),
                    closed=key_of("tab"),
                ),
            )
            return Prompt(msg("Pencil"), text)
        return None

    def _remark(self) -> Text:
        if self.attempt.par and self.state.moves >= self.attempt.par:
            return msg("Par has gone by. Undo or restart to try for it, or go on to the knot.")
        return self.advice()

    def advice(self) -> Text:
        return self.words.shown(self.puzzle.note) or self.words.how

    # Panels.

    def room(self, width: float, height: float) -> Rect:
        return panels.table_area(width, height)

    def viewport(self, width: float, height: float) -> Rect:
        return self.room(width, height)

    def paint(self, ui: Painter) -> Rect:
        table = self.table
        if table.live:
            with panels.side_panel(ui, table.menus.heading, self._buttons(ui)) as column:
                self.paint_status(ui, column)
        else:
            paint_result(ui, table.menus.heading, self.attempt, self.count_of_moves)
        panels.banner(ui, table.host.prompt(self.prompt()))
        return table.menus.paint_bar(
            ui, table.host.bar(Bar(self._slots)), self.actions(), self.puzzle.is_solid
        )

    @property
    def _slots(self) -> tuple[KeySlot, ...]:
        if not self.is_pencilling:
            return self.slots
        taken = {slot.key for slot in (*pencil_tool.SLOTS, keys.TURN_BACK_SLOT)}
        return (*pencil_tool.SLOTS, *(slot for slot in self.slots if slot.key not in taken))[:_MOST_SLOTS]

    def _buttons(self, ui: Painter) -> Foot:
        """While something is supposed, Keep and Wipe have the places of Suppose and Restart."""
        actions = self._panel_actions()

        def paint(column: Column) -> None:
            for row in (actions[:2], actions[2:3]):
                column.y += 6
                places = split(column.take(30), *(1, 1.2)[: len(row)], gap=6)
                for each, place in zip(row, places, strict=True):
                    run = each.run if each.id != "restart" or self.attempt.can_restart else None
                    widgets.button(ui, each.id, each.label, place, run, each.shown_key, each.primary, False)

        return Foot(72, paint)

    def paint_status(self, ui: Painter, column: Column) -> None:
        state, par = self.state, self.attempt.par
        if (loops := self.puzzle.loops) is not None:
            several = msg_n("Make just {count} loop", "Make just {count} loops", loops)
            wanted = msg("Make it one single loop") if loops == 1 else several
            ui.text(wanted, column.take(24, 4), theme.BOLD, theme.GREEN, 0.5)
            widgets.figure(ui, column, msg("Loops closed"), state.loops)
        self.paint_faults(ui, column)
        if self.puzzle.has_par:
            colour = theme.RED if par is not None and state.moves > par else theme.INK
            widgets.figure(ui, column, self.moves_label, state.moves, colour)
            widgets.figure(ui, column, msg("Par"), "–" if par is None else par)
        if self.attempt.shows_time and self.attempt.seconds is not None:
            widgets.figure(ui, column, msg("Time"), as_time(self.attempt.seconds))

    def paint_faults(self, ui: Painter, column: Column) -> None:
        widgets.figure(ui, column, msg("Loose ends"), len(self.state.loose_ends))
