"""The host of a review: a replay that the computer goes through, and then shows where the game turned."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from knotdice.bots.questions import Hint
from knotdice.bots.review import Mistake, MoveReview
from knotdice.core.messages import sentences
from knotdice.jobs.job import Job
from knotdice.stage.space import Rect
from knotdice.table.hosts.replay import ReplayHost
from knotdice.table.panels import GAP, Heading, Prompt
from knotdice.table.review import graph, panel
from knotdice.table.review.game_review import GameReview
from knotdice.table.table import Table
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Action
from knotdice.ui.key_bar import Bar, KeySlot
from knotdice.ui.painter import Column, Painter
from knotdice.ui.screen import Scene

_NEXT = KeySlot("tab", "Next mistake")


class ReviewHost(ReplayHost):
    name = "review"
    extra_room = graph.HEIGHT + GAP
    lists_moves = shows_card = False

    def __init__(self, table: Table[Any], account: GameReview, back: Scene | None) -> None:
        super().__init__(table, account.match, back)
        self.account = account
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
        if not self.account.is_whole:
            self._job = self._table.shell.jobs.start(self.account.next_question(), self._take, self._fail)
        elif self.account.costliest and not self._has_been_moved:
            self.seek(self.account.costliest[0])

    def _fail(self, error: Exception) -> None:
        self._has_failed = True
        self._table.shell.report_fault(error, "The computer could not finish its review.")

    def _take(self, findings: Sequence[MoveReview]) -> None:
        self.account.findings += findings
        if not self._table.awaits_stage:
            self._show_better()
        self._ask()

    @property
    def _mistake(self) -> Mistake | None:
        """In the move that comes next, once there is time to look at it."""
        return None if self.playing else self.account.mistake(self.position)

    def _show_better(self) -> None:
        """Where several choose at once, the table's tools belong to only one of them."""
        if self._mistake and self.whole.log[self.position].seat == self._table.seat:
            self._table.suggest(self._mistake.better)

    def heading(self, usual: Heading) -> Heading:
        return usual._replace(title="Where did it turn?", subtitle="As the computer judges it")

    def prompt(self, usual: Prompt) -> Prompt:
        table, account, last = self._table, self.account, self.position - 1
        seat = self.whole.log[self.position].seat if self._mistake else table.seat
        if (mistake := self._mistake) and (table.suggested or seat != table.seat or table.awaits_stage):
            action = table.key_for(mistake.better)
            better = f"Better: {str(action.label).lower()}." if action else "This was better."
            return Prompt(table.name(seat), f"{better} {account.why_better(mistake)}", seat, theme.GREEN)
        replay = super().prompt(usual)
        if table.match.outcome or table.moves_shown < self.position:
            return replay._replace(title="Review") if replay.title == "Replay" else replay
        mistake = account.mistake(last)
        remarks = (replay.text, mistake and account.cost(mistake), account.luck_of_move(last))
        return replay._replace(title="Review", text=sentences(*remarks))

    def advice(self) -> Hint | None:
        return Hint(mistake.better, self.account.why_better(mistake)) if (mistake := self._mistake) else None

    def bar(self, usual: Bar) -> Bar:
        replay = super().bar(usual)
        return replay._replace(play=[_NEXT if slot.key == "up" else slot for slot in replay.play])

    def actions(self) -> list[Action]:
        marks = self.account.ranked
        actions = [action for action in super().actions() if action.id != "speed"]
        if marks:
            after = marks.index(self.position) + 1 if self.position in marks else 0
            actions.append(
                Action(
                    "next mistake", (_NEXT.key,), _NEXT.label, partial(self.seek, marks[after % len(marks)])
                )
            )
        return actions + [
            Action(f"mistake {rank}", (str(rank),), f"Go to mark {rank}", partial(self.seek, index), False)
            for rank, index in enumerate(self.account.costliest, 1)
        ]

    def paint_status(self, ui: Painter, column: Column) -> bool:
        if self._has_failed:
            ui.paragraph("The computer could not finish its review.", column)
        elif not self.account.is_whole:
            panel.paint_progress(ui, column, self.account)
        else:
            panel.paint_costliest(
                ui, column, self.account, partial(self._table.tell, self.whole), self.position, self.seek
            )
            widgets.divider(ui, column)
            panel.paint_totals(ui, column, self.account)
        return True

    def paint(self, ui: Painter, key_bar: Rect) -> None:
        rect = key_bar._replace(y=key_bar.y - self.extra_room, height=graph.HEIGHT)
        graph.Graph(ui, self.account, rect).paint(self.position, self.seek)
