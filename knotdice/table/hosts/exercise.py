"""The host of a position to solve unaided: any move is played out, and only then checked."""

from functools import partial
from typing import Any

from knotdice.core.messages import msg, msg_in, sentences
from knotdice.stage.layout import Layout, Tag
from knotdice.table import slots
from knotdice.table.host_table import HostTable
from knotdice.table.hosts.teaching import Course, TeachingHost
from knotdice.table.lesson import LEARNER, Feedback
from knotdice.table.panels import Prompt
from knotdice.table.strand_marks import light_strands
from knotdice.table.surface import FLAT
from knotdice.ui import theme
from knotdice.ui.controls import Action
from knotdice.ui.key_bar import Bar, KeySlot

_MISSES_BEFORE_HELP = 2


class ExerciseHost(TeachingHost):
    """The host of one of a lesson's exercises."""

    keeps_score = foretells = False

    def __init__(self, table: HostTable[Any], course: Course, number: int) -> None:
        super().__init__(table, course)
        self.number, self.exercise = number, course.lesson.exercises[number]
        self.feedback: Feedback | None = None
        self.misses = 0
        self._is_last = number == len(course.lesson.exercises) - 1

    @property
    def _shown_feedback(self) -> Feedback | None:
        """Nothing is said before the table has shown the move."""
        return None if self._table.awaits_stage else self.feedback

    def takes_input(self, seat: int) -> bool:
        return seat == LEARNER and self.feedback is None

    def on_change(self) -> None:
        self.feedback = self.exercise.check(self._match) if self._match.log else None
        self.is_halted = self.feedback is not None
        if self.feedback and not self.feedback.is_solved:
            self.misses += 1
        elif self.feedback and self._is_last:
            self._mark_done()

    def on_still(self) -> None:
        if self.feedback and not self._match.outcome:
            self._table.shell.sound("chime" if self.feedback.is_solved else "refuse")

    def decorate(self, layout: Layout) -> None:
        if feedback := self._shown_feedback:
            if feedback.strand:
                light_strands(layout, [(feedback.strand, theme.GOLD)])
            layout.marks += map(FLAT.cross, feedback.faults)
            layout.tags += [Tag(text, FLAT.at(*cell, 0.5), strong=True) for cell, text in feedback.labels]

    def prompt(self, usual: Prompt) -> Prompt:
        if feedback := self._shown_feedback:
            if not feedback.is_solved:
                return Prompt(msg("Not yet"), feedback.text, colour=theme.RED)
            return Prompt(msg("Well done") if self._is_last else msg_in("an answer", "Right"), feedback.text)
        number, last = self.number + 1, len(self.lesson.exercises)
        if self.lesson.steps:
            title = msg("Try {number} of {last}", number=number, last=last)
        else:
            title = msg("Step {number} of {last}", number=number, last=last)
        if refusal := self._table.refusal:
            return Prompt(title, sentences(refusal.reason, self.exercise.task), colour=theme.RED)
        return Prompt(title, self.exercise.task)

    def bar(self, usual: Bar) -> Bar:
        first = KeySlot.shared("space", msg("Try again"), self._way_out().label)
        return super().bar(Bar((first, *(slot for slot in usual.play if slot.key != first.key))))

    @property
    def _is_finished(self) -> bool:
        return self._is_last and self.feedback is not None and self.feedback.is_solved

    def actions(self) -> list[Action]:
        if self._is_finished:
            return [self._way_out(), *self._revision()]
        own = []
        if self.feedback and self.feedback.is_solved:
            own = [
                Action(
                    "next exercise",
                    ("space",),
                    msg("Next"),
                    partial(self._course.open_exercise, self.number + 1),
                    primary=True,
                )
            ]
        elif self._match.log:
            own = [
                Action(
                    "try again",
                    ("space",),
                    msg("Try again"),
                    self._start_again,
                    primary=self.feedback is not None,
                )
            ]
        if self.misses >= _MISSES_BEFORE_HELP and not (self.feedback and self.feedback.is_solved):
            own.append(Action("show me", (slots.SHOW_ME.key,), slots.SHOW_ME.label, self._show_me))
        return [*own, *self._revision(), self._skip()]

    def _start_again(self) -> None:
        self.misses += self.feedback is None  # An attempt that is given up counts too.
        while self._match.log:
            self._match.undo()
        self._table.changed()

    def _show_me(self) -> None:
        if self.feedback or not self.exercise.way_on(self._match):
            self._start_again()
        self._table.suggest(self.exercise.way_on(self._match)[0])
