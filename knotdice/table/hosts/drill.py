"""The host of one question in a drill."""

from collections.abc import Callable
from typing import Any

from knotdice.bots.review import MoveReview
from knotdice.core.messages import Text, in_a_row, msg, msg_n, sentences
from knotdice.engine.help import Help
from knotdice.engine.sketch import Line, Sketch
from knotdice.stage.layout import Layout
from knotdice.store import dates
from knotdice.store.reviews.deck import CardState
from knotdice.table import panels
from knotdice.table.host import Host
from knotdice.table.host_table import HostTable
from knotdice.table.panels import Foot, Heading, Prompt
from knotdice.table.review import panel
from knotdice.table.review.drill import Drill, DrillQuestion
from knotdice.table.review.quiz import Quiz
from knotdice.table.review.weighing import FAILED
from knotdice.table.sketch.advised import AdvisedLine
from knotdice.table.slots import SHOW_ME
from knotdice.ui.controls import Action
from knotdice.ui.key_bar import Bar, KeySlot
from knotdice.ui.painter import Painter

_PATIENCE = 0.02  # Seconds. The reasons mostly come so soon that the banner need not change.
_FATES = {
    CardState.AGAIN: msg("This one will come back."),
    CardState.RESTING: msg("It comes back once more, on another day."),
    CardState.LEARNED: msg("This one is learned."),
}
_SKIP = KeySlot("skip", "n", msg("Skip"))
_NEXT, _MENU = KeySlot("next", "space", msg("Next mistake")), KeySlot("menu", "m", msg("Main menu"))


class DrillHost(Host):
    """The host of a position in which the player once went wrong."""

    is_replay = True
    lists_moves = shows_card = False

    def __init__(
        self, table: HostTable[Any], drill: Drill, question: DrillQuestion, go_on: Callable[[], None]
    ) -> None:
        self.drill, self.card = drill, question.card
        self.quiz = Quiz(table, question.review, self.card.number - 1, self._answer)
        self._table, self._review, self._go_on = table, question.review, go_on
        self._note: Text = msg("You missed this one before.") if self.card.state is CardState.AGAIN else ""
        self._advised = AdvisedLine(table, self._line)
        self._count()

    @property
    def ahead(self) -> Sketch[Any] | None:
        return self._advised.ahead

    def _line(self) -> Line:
        return self.quiz.mistake.better_line if self._table.suggested else ()

    @property
    def mover(self) -> int:
        return self.quiz.seat

    def takes_input(self, seat: int) -> bool:
        return self.quiz.takes_input(seat)

    def help_for(self, seat: int) -> Help:
        """Advice would give the answer away."""
        return Help.STANDARD if self.quiz.is_open else Help.LEARNER

    def on_enter(self) -> None:
        review, index, shell = self._review, self.quiz.index, self._table.shell

        def take(findings: list[MoveReview]) -> None:
            review.findings[index] = findings[0]

        # On a thread, since the second process may be busy with another game.
        job = shell.jobs.start_thread(
            review.reasons_for([index]), take, lambda error: shell.report_fault(error, FAILED)
        )
        job.collect(_PATIENCE)
        self.drill.review_more(self._count)

    def on_leave(self) -> None:
        self.quiz.stop()
        self.drill.stop()

    def on_change(self) -> None:
        """A try is weighed before any more games are reviewed."""
        is_a_try = self.quiz.is_open and len(self._table.match.log) > self.quiz.index
        if is_a_try:
            self.drill.stop()
        self.quiz.on_change()

    def decorate(self, layout: Layout) -> None:
        self.quiz.decorate(layout)

    def on_still(self) -> None:
        self.quiz.on_still()

    def heading(self, usual: Heading) -> Heading:
        when = dates.date_in_full(self.card.save.saved)
        where = msg("Played on {date}", date=when)
        return usual._replace(subtitle=in_a_row(filter(None, [usual.subtitle, where])))

    def prompt(self, usual: Prompt) -> Prompt:
        return self.quiz.prompt(usual)

    def bar(self, usual: Bar) -> Bar:
        if self.quiz.is_open:
            return usual._replace(extras=(_SKIP.or_else(_MENU), SHOW_ME))
        return Bar((_NEXT,), (_SKIP.or_else(_MENU), SHOW_ME))

    def actions(self) -> list[Action]:
        show = Action("show me", (SHOW_ME.key,), SHOW_ME.label, self.quiz.show)
        if self.quiz.is_open:
            return [show, Action("skip", (_SKIP.key,), _SKIP.label, self._skip)]
        return [
            Action("next", ("space", "n", "tab"), _NEXT.label, self._go_on, primary=True),
            Action("menu", (_MENU.key,), _MENU.label, self._table.router.to_menu),
            show,
            *self._advised.actions(),
        ]

    def _skip(self) -> None:
        self.drill.skip(self.card)
        self._go_on()

    def _answer(self, found: bool) -> None:
        self.drill.answer(self.card, found)
        self._note = _FATES.get(self.drill.deck.cards[self.card.position].state, "")
        self._count()
        self.drill.review_more(self._count)

    def _count(self) -> None:
        self._left = len(self.drill.due)

    def foot(self, ui: Painter) -> Foot:
        left = msg_n("{count} mistake is left to drill.", "{count} mistakes are left to drill.", self._left)
        notes = panel.notes(ui, self.quiz.reminder, sentences(self._note, left if self._left else ""))
        return panels.stacked(notes, panels.buttons(ui, self._advised.actions(), panels.SMALL_ROW))
