"""Find a better move: the table is handed to the player just before a mistake, and each try is weighed."""

from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from typing import Any

from knotdice.bots.review import Mistake
from knotdice.core.messages import Text, msg, sentences
from knotdice.engine.sketch import Ply, Sketch
from knotdice.jobs.job import Job
from knotdice.stage.layout import Layout, Shape
from knotdice.table.host_table import HostTable
from knotdice.table.panels import Prompt
from knotdice.table.review.game_review import GameReview
from knotdice.table.sketch.marks import mark_ahead, places_of
from knotdice.ui import theme

_FIND = msg("Find a better move.")
_PAUSE = 0.6  # Seconds for which a try is seen, before it may be taken back.


class QuizState(Enum):
    """How far a quiz has come."""

    ASKING = auto()
    WEIGHING = auto()
    FOUND = auto()
    SHOWN = auto()


class Quiz:
    """The question about one mistake. A try is accepted if the review would not have marked it."""

    def __init__(
        self,
        table: HostTable[Any],
        review: GameReview,
        index: int,
        on_answer: Callable[[bool], None] = lambda found: None,
    ) -> None:
        """`on_answer` is told of the first try, or that the answer was shown before any."""
        self.index, self.seat = index, review.match.log[index].seat
        self.state = QuizState.ASKING
        self._table, self._review = table, review
        self._on_answer: Callable[[bool], None] | None = on_answer
        ply = Ply(self.seat, review.match.log[index].move)
        self._played = Sketch.of(review.match.until(index), (ply,))
        self._verdict: Text = ""
        self._last_try: Text = ""
        self._job, self._timer = Job(), table.clock.timer()

    @property
    def mistake(self) -> Mistake:
        mistake = self._review.mistake(self.index)
        assert mistake is not None
        return mistake

    @property
    def is_open(self) -> bool:
        return self.state in (QuizState.ASKING, QuizState.WEIGHING)

    @property
    def reminder(self) -> Text:
        """For the side panel: the move to be bettered, and what the last try did."""
        return sentences(
            _played(self._table, self._review, self.index), self._last_try if self.is_open else ""
        )

    def decorate(self, layout: Layout) -> None:
        """The move to be bettered lies faintly on the table, with a cross."""
        table = self._table
        if self.state is QuizState.ASKING and table.shows_moves:
            mark_ahead(layout, table.picture, self._played, is_numbered=False)
            for _, (surface, (x, y), _) in places_of(table.picture, self._played):
                layout.marks.append(surface.badge(x - 0.3, y + 0.3, 0.36, theme.BRIGHT_RED, Shape.CROSS))

    def takes_input(self, seat: int) -> bool:
        return self.state is QuizState.ASKING and seat == self.seat

    def set_table(self) -> None:
        """As it was before the mistake. It cuts there, since dice that moved would seem to be played."""
        table = self._table
        table.start_over(self._review.match.until(self.index))
        table.world.stage.cut(table.layout())

    def stop(self) -> None:
        self._job.cancel()
        self._timer.cancel()

    def show(self) -> None:
        self.stop()
        self._answer(False)
        self.state = QuizState.SHOWN
        self.set_table()

    def on_change(self) -> None:
        if self.state is QuizState.ASKING and len(self._table.match.log) > self.index:
            self.state = QuizState.WEIGHING
            self._weigh()

    def on_still(self) -> None:
        if self.state is QuizState.WEIGHING:
            if not self._job.is_pending:  # The table has been left meanwhile.
                self._weigh()
            self._timer.start(_PAUSE, self._job.collect)
        elif self.state is QuizState.SHOWN and self._table.seat == self.seat:
            self._table.suggest(self.mistake.better)

    def prompt(self, usual: Prompt) -> Prompt:
        table, review = self._table, self._review
        said = partial(Prompt, table.name(self.seat), seat=self.seat)
        if self.state is QuizState.SHOWN:
            return better_prompt(table, review, self.index) or usual
        if self.state is QuizState.FOUND:
            return said(self._verdict, colour=theme.GREEN)
        if self.state is QuizState.WEIGHING:
            return said(msg("Weighing your move…"))
        if table.refusal:
            return usual
        return usual._replace(
            text=sentences(self._verdict or _FIND, usual.text),
            colour=theme.RED if self._verdict else theme.INK,
        )

    def _weigh(self) -> None:
        work = self._review.question_on(self._table.match, self.index)
        self._job = self._table.shell.jobs.start(work, self._take, self._fail)
        self._job.hold()

    def _take(self, flaw: Mistake | None) -> None:
        table, review, mistake = self._table, self._review, self.mistake
        tried = table.match.log[self.index].move
        self._answer(flaw is None)
        table.shell.sound("refuse" if flaw else "chime")
        if flaw is None:
            self.state = QuizState.FOUND
            self._verdict = (
                sentences(msg("Well found: that is the computer's move."), review.why_better(mistake))
                if tried == mistake.better
                else msg("Well found: that is as good as the computer's move, or nearly.")
            )
            return
        if tried == review.match.log[self.index].move:
            verdict = msg("That is the move that was played.")
        elif review.weight(mistake) - review.weight(flaw) >= review.scale.least:
            verdict = msg("That is better, but not the best.")
        else:
            verdict = msg("That is no better.")
        does = flaw.contrast.played if flaw.contrast and not flaw.loses_win else None
        # For translators: the value is what a move does.
        self._last_try = msg("Your last try {does}.", does=does) if does else ""
        self._ask_again(verdict)

    def _fail(self, error: Exception) -> None:
        self._table.shell.report_fault(error, msg("The computer could not weigh that move."))
        self._ask_again("")

    def _ask_again(self, verdict: Text) -> None:
        self.state, self._verdict = QuizState.ASKING, verdict
        self.set_table()

    def _answer(self, found: bool) -> None:
        if tell := self._on_answer:
            self._on_answer = None
            tell(found)


def _played(table: HostTable[Any], review: GameReview, index: int) -> Text:
    return sentences(table.sentence_for(review.match, index), review.cost(review.mistakes[index]))


def question_prompt(table: HostTable[Any], review: GameReview, index: int) -> Prompt:
    seat = review.match.log[index].seat
    return Prompt(table.name(seat), sentences(_FIND, _played(table, review, index)), seat)


def better_prompt(table: HostTable[Any], review: GameReview, index: int) -> Prompt | None:
    """It lasts as long as the better move is on show. Where several choose at once, only one's can be."""
    seat, mistake = review.match.log[index].seat, review.mistakes[index]
    if not (table.suggested or seat != table.seat or table.awaits_stage):
        return None
    action = table.key_for(mistake.better)
    better = msg("Better: {move}.", move=action.label) if action else msg("This was better.")
    return Prompt(table.name(seat), sentences(better, review.why_better(mistake)), seat, theme.GREEN)
