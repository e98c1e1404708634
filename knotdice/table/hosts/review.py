"""The host of a review: a replay that the computer goes through, and then shows where the game turned."""

from dataclasses import replace
from functools import partial
from typing import Any

from knotdice.bots.questions import Hint
from knotdice.bots.review import Mistake
from knotdice.core.messages import msg, msg_in, sentences
from knotdice.engine.help import Help
from knotdice.engine.sketch import Line, Sketch
from knotdice.stage.layout import Layout
from knotdice.stage.space import Ray, Rect
from knotdice.table import panels
from knotdice.table.host_table import HostTable
from knotdice.table.hosts.replay import SPEED_SLOT, ReplayHost
from knotdice.table.panels import GAP, Foot, Heading, Prompt
from knotdice.table.review import graph, panel
from knotdice.table.review.quiz import Quiz, QuizState, better_prompt, question_prompt
from knotdice.table.review.weighing import FAILED, Weighing
from knotdice.table.sketch.advised import AdvisedLine
from knotdice.table.slots import SHOW_ME
from knotdice.ui import theme
from knotdice.ui.controls import Action, Choice
from knotdice.ui.key_bar import Bar, KeySlot
from knotdice.ui.painter import Column, Painter
from knotdice.ui.screen import Scene

_NEXT = KeySlot("next mistake", "tab", msg("Next mistake"))
_NOT_NOW = KeySlot("not now", "u", msg("Not now"))
_TITLE = msg_in("a title", "Review")


class ReviewHost(ReplayHost):
    """The host of a review. At each mistake it asks for a better move, before it shows one."""

    way_back = msg("Back to the review")
    lists_moves = shows_card = False

    def __init__(
        self, table: HostTable[Any], weighing: Weighing, has_computers: bool, back: Scene | None
    ) -> None:
        super().__init__(table, weighing.review.match, has_computers, back)
        self.review, self._weighing = weighing.review, weighing
        self.playing = False
        self.quiz: Quiz | None = None  # While the table holds the player's own tries.
        self._shown: set[int] = set()  # The mistakes whose better moves have been asked for, or found.
        self._has_been_moved = False
        self._advised = AdvisedLine(table, self._line)
        self._make_room()

    @property
    def ahead(self) -> Sketch[Any] | None:
        return self._advised.ahead

    def _line(self) -> Line:
        """What the move played led to, while that is asked about, and then what the better one would."""
        if self.quiz:
            return ()
        if self._mistake and self._is_unanswered:
            return self._mistake.played_line
        if not self._table.suggested:
            return ()
        good = self.review.findings[self.position].good
        return self._mistake.better_line if self._mistake else good.line if good else ()

    @property
    def position(self) -> int:
        return self.quiz.index if self.quiz else super().position

    @property
    def mover(self) -> int | None:
        is_studied = self._mistake or self._is_at_a_best_move
        return self.whole.log[self.position].seat if is_studied else None

    def seek(self, position: int, keep_playing: bool = False) -> None:
        self._has_been_moved = True
        self._end_quiz()
        super().seek(position, keep_playing)
        self._point()

    def takes_input(self, seat: int) -> bool:
        return self.quiz is not None and self.quiz.takes_input(seat)

    def help_for(self, seat: int) -> Help:
        """Advice would give the answer away."""
        return Help.STANDARD if self._is_unanswered else Help.LEARNER

    def on_enter(self) -> None:
        self._weighing.start(self._take_news)
        self._table.clock.after(0, self._take_news)

    def on_leave(self) -> None:
        super().on_leave()
        self._weighing.stop()
        if self.quiz:
            self.quiz.stop()

    def on_change(self) -> None:
        if self.quiz:
            self.quiz.on_change()

    def on_still(self) -> None:
        super().on_still()
        if self.quiz:
            self.quiz.on_still()
        self._point()

    def decorate(self, layout: Layout) -> None:
        super().decorate(layout)
        if self.quiz:
            self.quiz.decorate(layout)

    def on_click(self, ray: Ray, button: str) -> bool:
        if takes_it := self._is_unanswered and not self.quiz:
            self._begin_quiz()
        return takes_it

    def _take_news(self) -> None:
        if self.review.costliest and not self._has_been_moved:
            self.seek(self.review.costliest[0])
        else:
            self._point()

    @property
    def _mistake(self) -> Mistake | None:
        """In the move that comes next, once there is time to look at it."""
        return None if self.playing else self.review.mistake(self.position)

    @property
    def _is_unanswered(self) -> bool:
        return self.quiz.is_open if self.quiz else bool(self._mistake) and self.position not in self._shown

    @property
    def _is_at_a_best_move(self) -> bool:
        return not self.playing and self.position in self.review.best_moves.values()

    def _begin_quiz(self) -> None:
        self._has_been_moved = True
        self.quiz = Quiz(self._table, self.review, self.position)
        self._make_room()
        self.quiz.set_table()

    def _end_quiz(self) -> None:
        if quiz := self.quiz:
            self.quiz = None
            self._make_room()
            if quiz.state is QuizState.FOUND:
                self._shown.add(quiz.index)
            quiz.stop()
            quiz.set_table()

    def _make_room(self) -> None:
        """The graph gives way to the table, while the player tries moves on it."""
        self.extra_room = 0 if self.quiz else graph.height_of(self.review) + GAP

    def _show_me(self) -> None:
        self._shown.add(self.position)
        self.seek(self.position)

    def _point(self) -> None:
        """At a better move that has been asked for, or at a player's best."""
        table = self._table
        if self.quiz or table.awaits_stage or self.mover != table.seat or self._is_unanswered:
            return
        table.suggest(self._mistake.better if self._mistake else self.whole.log[self.position].move)

    def heading(self, usual: Heading) -> Heading:
        return usual._replace(title=msg("Where did it turn?"), subtitle=msg("As the computer judges it"))

    def prompt(self, usual: Prompt) -> Prompt:
        table, review, index = self._table, self.review, self.position
        if self.quiz:
            return self.quiz.prompt(usual)
        if self._is_unanswered:
            return question_prompt(table, review, index)
        if self._mistake and (better := better_prompt(table, review, index)):
            return better
        if self._is_at_a_best_move and (table.suggested or self.mover != table.seat or table.awaits_stage):
            seat = self.whole.log[index].seat
            words = sentences(msg("This was their best move."), review.why_good(index))
            return Prompt(table.name(seat), words, seat, theme.GREEN)
        replay = super().prompt(usual)
        if table.match.outcome:
            return replay
        if table.moves_shown < index:  # A race has a title of its own.
            return replay if table.match.game.info.timed else replay._replace(title=_TITLE)
        mistake = review.mistake(index - 1)
        remarks = (replay.text, mistake and review.cost(mistake), review.luck_of_move(index - 1))
        return replay._replace(title=_TITLE, text=sentences(*remarks))

    def advice(self) -> Hint | None:
        """Whoever has found a better move plays on from that."""
        mistake = None if self.quiz else self._mistake
        return (
            Hint(mistake.better, self.review.why_better(mistake), line=mistake.better_line)
            if mistake
            else None
        )

    def bar(self, usual: Bar) -> Bar:
        if self.quiz and self.quiz.is_open:
            return usual._replace(extras=(_NOT_NOW, SHOW_ME))
        replay = super().bar(usual)
        return replay._replace(play=[_NEXT if slot is SPEED_SLOT else slot for slot in replay.play])

    def actions(self) -> list[Action]:
        review, position = self.review, self.position
        if self.quiz and self.quiz.is_open:  # The keys are the game's.
            return [
                Action("show me", (SHOW_ME.key,), SHOW_ME.label, self._show_me),
                Action("not now", (_NOT_NOW.key,), _NOT_NOW.label, partial(self.seek, position)),
            ]
        lead = "next mistake" if self.quiz else "try" if self._is_unanswered else "toggle playing"
        actions = [action for action in super().actions() if action.id != "speed"]
        if marks := review.ranked:
            after = marks.index(position) + 1 if position in marks else 0
            go_on = partial(self.seek, marks[after % len(marks)])
            actions.append(Action("next mistake", (_NEXT.key,), _NEXT.label, go_on))
        for rank, index in enumerate(review.costliest, 1):
            label = msg("Go to mark {rank}", rank=rank)
            actions.append(Action(f"mistake {rank}", (str(rank),), label, partial(self.seek, index), False))
        for seat, index in review.best_moves.items():
            key, label = str(seat + 4), msg("Best move: {name}", name=self._table.name(seat))
            actions.append(Action(f"best {seat}", (key,), label, partial(self.seek, index), False))
        return [
            replace(action, primary=action.id == lead)
            for action in (*actions, *self._offers(), *self._advised.actions())
        ]

    def _offers(self) -> list[Action]:
        """The answers to the question, which the side panel shows as buttons."""
        show = Action("show me", (SHOW_ME.key,), SHOW_ME.label, self._show_me, False)
        if self.quiz:
            return [show] if self.quiz.state is QuizState.FOUND else []
        attempt = Action("try", ("y",), msg("Try it"), self._begin_quiz, False, primary=True)
        return [attempt, show] if self._is_unanswered else []

    def pause_choices(self) -> list[Choice]:
        return [Choice("drills", msg("Drill your mistakes"), self._table.router.show_drills)]

    def paint_status(self, ui: Painter, column: Column) -> bool:
        if self.quiz and self.quiz.is_open:
            return False
        if self._weighing.has_failed:
            ui.paragraph(FAILED, column)
        elif not self.review.is_whole:
            panel.paint_progress(ui, column, self.review)
        else:
            tell = partial(self._table.sentence_for, self.whole)
            panel.paint_moves(ui, column, self.review, tell, self.position, self.seek)
        return True

    def foot(self, ui: Painter) -> Foot | None:
        if self.quiz and self.quiz.is_open:
            return panel.notes(ui, self.quiz.reminder)
        through = panels.buttons(ui, self._advised.actions(), panels.SMALL_ROW)
        return panels.stacked(through, panels.buttons(ui, self._offers()))

    def paint(self, ui: Painter, key_bar: Rect) -> None:
        if not self.quiz:
            rect = key_bar._replace(y=key_bar.y - self.extra_room, height=self.extra_room - GAP)
            graph.Graph(ui, self.review, rect).paint(self.position, self.seek)
