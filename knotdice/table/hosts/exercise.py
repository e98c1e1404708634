"""The host of a position to solve unaided: any move is played out, and only then judged."""

from functools import partial
from typing import Any

from knotdice.stage.layout import Layout, Tag
from knotdice.table.hosts.teaching import Course, TeachingHost
from knotdice.table.lesson import LEARNER, Feedback
from knotdice.table.panels import Prompt
from knotdice.table.strand_marks import light_strands
from knotdice.table.surface import FLAT
from knotdice.table.table import Table
from knotdice.ui import theme
from knotdice.ui.controls import Action
from knotdice.ui.key_bar import Bar, KeySlot

_MISSES_BEFORE_HELP = 2


class ExerciseHost(TeachingHost):
    keeps_score = foretells = False

    def __init__(self, table: Table[Any], course: Course, number: int) -> None:
        super().__init__(table, course)
        self.number, self.exercise = number, course.lesson.exercises[number]
        self.verdict: Feedback | None = None
        self.misses = 0
        self._is_last = number == len(course.lesson.exercises) - 1

    @property
    def _told(self) -> Feedback | None:
        """Nothing is said before the table has shown the move."""
        return None if self._table.awaits_stage else self.verdict

    def takes_input(self, seat: int) -> bool:
        return seat == LEARNER and self.verdict is None

    def on_change(self) -> None:
        self.verdict = self.exercise.judge(self._match) if self._match.log else None
        self.is_halted = self.verdict is not None
        if self.verdict and not self.verdict.is_solved:
            self.misses += 1
        elif self.verdict and self._is_last:
            self._mark_done()

    def on_still(self) -> None:
        if self.verdict and not self._match.outcome:
            self._table.shell.sound("chime" if self.verdict.is_solved else "refuse")

    def decorate(self, layout: Layout) -> None:
        if verdict := self._told:
            if verdict.strand:
                light_strands(layout, [(verdict.strand, theme.GOLD)])
            layout.marks += map(FLAT.cross, verdict.faults)
            layout.tags += [Tag(text, FLAT.at(*cell, 0.5), strong=True) for cell, text in verdict.labels]

    def prompt(self, usual: Prompt) -> Prompt:
        if verdict := self._told:
            if not verdict.is_solved:
                return Prompt("Not yet", verdict.text, colour=theme.RED)
            return Prompt("Well done" if self._is_last else "Right", verdict.text)
        title = f"{'Try' if self.lesson.steps else 'Step'} {self.number + 1} of {len(self.lesson.exercises)}"
        if refusal := self._table.refusal:
            return Prompt(title, f"{refusal.reason} {self.exercise.task}", colour=theme.RED)
        return Prompt(title, self.exercise.task)

    def bar(self, usual: Bar) -> Bar:
        others = (slot for slot in usual.play if slot.key != "space")
        bar = (
            super().bar(usual)._replace(play=(KeySlot("space", "Try again", self._way_out().label), *others))
        )
        return bar._replace(extras=usual.extras) if self._is_finished else bar

    @property
    def _is_finished(self) -> bool:
        return self._is_last and self.verdict is not None and self.verdict.is_solved

    def actions(self) -> list[Action]:
        if self._is_finished:
            return [self._way_out(), *self._revision()]
        own = []
        if self.verdict and self.verdict.is_solved:
            own = [
                Action(
                    "next",
                    ("space",),
                    "Next",
                    partial(self._course.open_exercise, self.number + 1),
                    primary=True,
                )
            ]
        elif self._match.log:
            own = [
                Action(
                    "try again", ("space",), "Try again", self._start_again, primary=self.verdict is not None
                )
            ]
        if self.misses >= _MISSES_BEFORE_HELP and not (self.verdict and self.verdict.is_solved):
            own.append(Action("show me", ("q",), "Show me", self._show_me))
        return [*own, *self._revision(), self._skip()]

    def _start_again(self) -> None:
        self.misses += self.verdict is None  # An attempt that is given up counts too.
        while self._match.log:
            self._match.undo()
        self._table.changed()

    def _show_me(self) -> None:
        if self.verdict or not self.exercise.way_on(self._match):
            self._start_again()
        self._table.suggest(self.exercise.way_on(self._match)[0])
