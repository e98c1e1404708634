"""The host of a review: a replay that the computer goes through, and then shows where the game turned."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from knotdice.bots.questions import Hint
from knotdice.bots.review import Mistake, MoveReview
from knotdice.core.messages import msg, msg_in, sentences
from knotdice.jobs.job import Job
from knotdice.stage.space import Rect
from knotdice.table.host_table import HostTable
from knotdice.table.hosts.replay import SPEED_SLOT, ReplayHost
from knotdice.table.panels import GAP, Heading, Prompt
from knotdice.table.review import graph, panel
from knotdice.table.review.game_review import GameReview
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Action
from knotdice.ui.key_bar import Bar, KeySlot
from knotdice.ui.painter import Column, Painter
from knotdice.ui.screen import Scene

_NEXT = KeySlot("next mistake", "tab", msg("Next mistake"))
_TITLE = msg_in("a title", "Review")
_FAILED = msg("The computer could not finish its review.")


class ReviewHost(ReplayHost):
    """The host of a review, which works it out a few moves to a job."""

    way_back = msg("Back to the review")
    extra_room = graph.HEIGHT + GAP
    lists_moves = shows_card = False

    def __init__(
        self, table: HostTable[Any], review: GameReview, has_computers: bool, back: Scene | None
    ) -> None:
        super().__init__(table, review.match, has_computers, back)
        self.review = review
        self.playing = False
        self._job = Job()
        self._has_failed = self._has_been_moved = False

    def seek(self, position: int, keep_playing: bool = False) -> None:
        self._has_been_moved = True
        super().seek(position, keep_playing)
        if not self._table.awaits_stage:
            self._show_better()

    def on_enter(self) -> None:
        self._table.clock.after(0, self._ask)

    def on_leave(self) -> None:
        super().on_leave()
        self._job.cancel()

    def on_still(self) -> None:
        super().on_still()
        self._show_better()

    def _ask(self) -> None:
        if not self.review.is_whole:
            self._job = self._table.shell.jobs.start(self.review.next_question(), self._take, self._fail)
        elif self.review.costliest and not self._has_been_moved:
            self.seek(self.review.costliest[0])

    def _fail(self, error: Exception) -> None:
        self._has_failed = True
        self._table.shell.report_fault(error, _FAILED)

    def _take(self, findings: Sequence[MoveReview]) -> None:
        self.review.findings += findings
        if not self._table.awaits_stage:
            self._show_better()
        self._ask()

    @property
    def _mistake(self) -> Mistake | None:
        """In the move that comes next, once there is time to look at it."""
        return None if self.playing else self.review.mistake(self.position)

    def _show_better(self) -> None:
        """Where several choose at once, the table's tools belong to only one of them."""
        if self._mistake and self.whole.log[self.position].seat == self._table.seat:
            self._table.suggest(self._mistake.better)

    def heading(self, usual: Heading) -> Heading:
        return usual._replace(title=msg("Where did it turn?"), subtitle=msg("As the computer judges it"))

    def prompt(self, usual: Prompt) -> Prompt:
        table, review, last = self._table, self.review, self.position - 1
        seat = self.whole.log[self.position].seat if self._mistake else table.seat
        if (mistake := self._mistake) and (table.suggested or seat != table.seat or table.awaits_stage):
            action = table.key_for(mistake.better)
            better = msg("Better: {move}.", move=action.label) if action else msg("This was better.")
            return Prompt(table.name(seat), sentences(better, review.why_better(mistake)), seat, theme.GREEN)
        replay = super().prompt(usual)
        if table.match.outcome:
            return replay
        if table.moves_shown < self.position:  # A race has a title of its own.
            return replay if table.match.game.info.timed else replay._replace(title=_TITLE)
        mistake = review.mistake(last)
        remarks = (replay.text, mistake and review.cost(mistake), review.luck_of_move(last))
        return replay._replace(title=_TITLE, text=sentences(*remarks))

    def advice(self) -> Hint | None:
        return Hint(mistake.better, self.review.why_better(mistake)) if (mistake := self._mistake) else None

    def bar(self, usual: Bar) -> Bar:
        replay = super().bar(usual)
        return replay._replace(play=[_NEXT if slot is SPEED_SLOT else slot for slot in replay.play])

    def actions(self) -> list[Action]:
        marks = self.review.ranked
        actions = [action for action in super().actions() if action.id != "speed"]
        if marks:
            after = marks.index(self.position) + 1 if self.position in marks else 0
            actions.append(
                Action(
                    "next mistake", (_NEXT.key,), _NEXT.label, partial(self.seek, marks[after % len(marks)])
                )
            )
        return actions + [
            Action(
                f"mistake {rank}",
                (str(rank),),
                msg("Go to mark {rank}", rank=rank),
                partial(self.seek, index),
                False,
            )
            for rank, index in enumerate(self.review.costliest, 1)
        ]

    def paint_status(self, ui: Painter, column: Column) -> bool:
        if self._has_failed:
            ui.paragraph(_FAILED, column)
        elif not self.review.is_whole:
            panel.paint_progress(ui, column, self.review)
        else:
            panel.paint_costliest(
                ui,
                column,
                self.review,
                partial(self._table.sentence_for, self.whole),
                self.position,
                self.seek,
            )
            widgets.divider(ui, column)
            panel.paint_totals(ui, column, self.review)
        return True

    def paint(self, ui: Painter, key_bar: Rect) -> None:
        rect = key_bar._replace(y=key_bar.y - self.extra_room, height=graph.HEIGHT)
        graph.Graph(ui, self.review, rect).paint(self.position, self.seek)
