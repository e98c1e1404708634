"""The host of a lesson: the real table and the real rules, with scripted dice and steps to take."""

from typing import Any, NamedTuple

from knotdice.core.faces import OPEN_SIDES, TURNS
from knotdice.core.words import counted
from knotdice.engine.game import Refusal
from knotdice.engine.moves import Move
from knotdice.stage.layout import Layout
from knotdice.table.host import Host
from knotdice.table.lesson import BASICS, Lesson, Step
from knotdice.table.panels import Heading, Prompt
from knotdice.table.table import Table
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Action
from knotdice.ui.key_bar import Bar, Slot
from knotdice.ui.painter import Column, Painter

_LEARNER = 0  # The steps play the other seats.
_OTHERS_PAUSE = 0.7
_MOST_GUIDED = 4  # A step that more moves than this would satisfy is a free choice.


class NextLesson(NamedTuple):
    id: str
    name: str


class LessonHost(Host):
    banner_height = 86

    def __init__(self, table: Table[Any], lesson_id: str, lesson: Lesson, then: NextLesson | None) -> None:
        self.lesson = lesson
        self.steps_done = 0
        self._table, self._match, self._id, self._then = table, table.match, lesson_id, then
        self._teaches_a_game = self.keeps_score = lesson_id != BASICS
        self._learner_is_free = table.match.game.info.timed
        self._timer = table.clock.timer()

    @property
    def is_over(self) -> bool:
        return self.steps_done >= len(self.lesson.steps)

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.steps_done]

    def heading(self, usual: Heading) -> Heading:
        subtitle = f"First the dice, and then {self._then.name}" if self._then else "A lesson"
        return usual._replace(subtitle=subtitle) if self._teaches_a_game else Heading("The dice", subtitle)

    def takes_input(self, seat: int) -> bool:
        return seat == _LEARNER and (not self.is_over or self._learner_is_free)

    def objection(self, move: Move) -> Refusal | None:
        return None if self.step.accepts(move) else Refusal("Not that move, in this lesson.")

    def on_change(self) -> None:
        """A learner who is free may reach a later step first."""
        match = self._match
        ahead = enumerate(self.lesson.steps[self.steps_done :], start=self.steps_done + 1)
        self.steps_done = next(
            (done for done, step in ahead if step.accepts(match.log[-1].move)), self.steps_done
        )
        if self.is_over:
            self._mark_done()

    def on_still(self) -> None:
        """A step with something to read waits for the learner to ask for it."""
        if self._is_others_turn() and not self.step.text:
            self._timer.start(_OTHERS_PAUSE, self._play_other)

    def decorate(self, layout: Layout) -> None:
        if self._table.shows_moves and (move := self._wanted()):
            self._table.guide(layout, move)

    def paint_status(self, ui: Painter, column: Column) -> bool:
        if self._teaches_a_game:
            return False
        for face, glyphs in TURNS.items():
            row = column.take(48, 6)
            ui.face(glyphs[len(glyphs) // 2], row._replace(width=48))
            words = Column(row._replace(x=row.x + 60, y=row.y + 3, width=row.width - 60))
            ui.text(face.label.capitalize(), words.take(22), theme.BOLD)
            ui.text(
                counted(len(OPEN_SIDES[glyphs[0]]), "open side"), words.take(19), theme.SMALL, theme.SOFT_INK
            )
        return True

    def prompt(self, usual: Prompt) -> Prompt:
        table, steps = self._table, self.lesson.steps
        if self.is_over:
            return Prompt("Well done", self.lesson.ending, colour=theme.INK)
        told = [step.text for step in steps[: self.steps_done + 1] if step.text]
        title, text = f"Step {len(told)} of {sum(bool(step.text) for step in steps)}", told[-1]
        face = getattr(self._wanted(), "glyph", "")
        if table.refusal:
            return Prompt(title, f"{table.refusal.reason} {text}", colour=theme.RED, face=face)
        if action := table.key_for(table.suggested):
            press = f"Press {widgets.key_name(action.shown_key)} for “{action.label}”."
            return Prompt(title, press, colour=theme.GREEN)
        return Prompt(title, text, face=face)

    def bar(self, usual: Bar) -> Bar:
        show_me = () if self._learner_is_free else (Slot("q", "Show me"),)
        if self.is_over:
            return Bar(extras=usual.extras, corner=show_me)
        return usual._replace(extras=(*usual.extras, Slot("f3", self._skip.label)), corner=show_me)

    @property
    def _skip(self) -> Action:
        return Action(("f3",), f"Skip to {self._then.name}" if self._then else "Skip", self._leave)

    def actions(self) -> list[Action]:
        if self.is_over:
            label = (
                "Next lesson" if self._then else "Set up a game" if self._teaches_a_game else "Choose a game"
            )
            return [Action(("space", "f3"), label, self._leave, primary=True)]
        skip = self._skip
        if self._is_others_turn():
            return [Action(("space", "enter"), "Next", self._play_other, primary=True), skip]
        return [skip] if self._learner_is_free else [Action(("q",), "Show me", self._show_me), skip]

    def _is_others_turn(self) -> bool:
        return not self.is_over and not self._learner_is_free and self._table.seat != _LEARNER

    def _play_other(self) -> None:
        self._timer.cancel()
        seat = self._table.seat
        self._table.play(seat, self.step.moves(self._match, seat)[0])

    def _wanted(self) -> Move | None:
        """The move that this step asks the learner for, unless it leaves a free choice."""
        if self.is_over or not self._table.live or self._learner_is_free:
            return None
        moves = self.step.moves(self._match, _LEARNER)
        return moves[0] if len(moves) <= _MOST_GUIDED else None

    def _show_me(self) -> None:
        self._table.suggest(self.step.moves(self._match, _LEARNER)[0])

    def _mark_done(self) -> None:
        shell = self._table.shell
        if self._id not in shell.settings.lessons_done:
            shell.change_settings(lessons_done=[*shell.settings.lessons_done, self._id])

    def _leave(self) -> None:
        self._mark_done()
        if self._then:
            self._table.router.learn(self._then.id)
        elif self._teaches_a_game:
            self._table.router.set_up(self._id)
        else:
            self._table.router.to_menu()
