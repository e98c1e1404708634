"""The host of a lesson's steps: the real table and the real rules, with scripted dice."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from knotdice.core.faces import OPEN_SIDES, TURNS
from knotdice.core.messages import Message, msg, msg_in, msg_n, sentences
from knotdice.core.nouns import face_title
from knotdice.engine.game import Refusal
from knotdice.engine.moves import Move, Place
from knotdice.engine.pushing import Push
from knotdice.stage.layout import Layout
from knotdice.stage.space import Ray
from knotdice.table import slots
from knotdice.table.host_table import HostTable
from knotdice.table.hosts.teaching import Course, TeachingHost
from knotdice.table.lesson import BASICS, LEARNER, STRANDS, LessonStep, correction
from knotdice.table.panels import Prompt
from knotdice.ui import theme, widgets
from knotdice.ui.bindings.in_force import for_the_device, key_of, shown_key
from knotdice.ui.controls import Action
from knotdice.ui.key_bar import Bar, KeySlot
from knotdice.ui.painter import Column, Painter

_GO_ON = for_the_device(msg("Click to go on."), pad=msg("Press {key} to go on.", key=key_of("space")))
_NEXT = KeySlot.shared("space", msg("Next"))
_AIMED: dict[type[Move], Message] = {
    Place: msg_in("a die", "Place"),
    Push: msg("Push"),
}  # No one key makes these.
_OTHERS_PAUSE = 0.7
_MOST_GUIDED = 4  # A step that more moves than this would satisfy is a free choice.


class LessonHost(TeachingHost):
    """The host of a lesson's scripted steps."""

    def __init__(self, table: HostTable[Any], course: Course) -> None:
        super().__init__(table, course)
        self.steps_done = 0
        self.keeps_score = not self.lesson.title
        self._learner_is_free = table.match.game.info.timed
        self._timer = table.clock.timer()

    @property
    def is_over(self) -> bool:
        return self.steps_done >= len(self.lesson.steps)

    @property
    def step(self) -> LessonStep:
        return self.lesson.steps[self.steps_done]

    def takes_input(self, seat: int) -> bool:
        return seat == LEARNER and (self._learner_is_free or not (self.is_over or self.step.clashing))

    def objection(self, move: Move) -> Refusal | None:
        if self.step.accepts(move):
            return None
        wanted = self.step.moves(self._match, LEARNER)
        if alike := [each for each in wanted if type(each) is type(move)]:
            return Refusal(correction(move, alike))
        if action := self._table.key_for(wanted[0]):
            return Refusal(msg("A game allows that, but this step asks for “{action}”.", action=action.label))
        if label := _AIMED.get(type(wanted[0])):
            return Refusal(msg("A game allows that, but this step asks for “{action}”.", action=label))
        return Refusal(msg("A game allows that, but this step asks for another move."))

    def as_offered(self, action: Action) -> Action:
        """The bar offers no move that the step would refuse."""
        if self.is_over or self._learner_is_free:
            return action
        if isinstance(action.move, Move):
            is_refused = not self.step.accepts(action.move)
        else:
            is_refused = action.keys[0] == _NEXT.key and type(self._wanted()) in _AIMED
        return replace(action, in_bar=False) if is_refused else action

    def on_change(self) -> None:
        """A learner who is free may finish before the steps have."""
        match = self._match
        left = list(enumerate(self.lesson.steps[self.steps_done :], start=self.steps_done + 1))
        ahead = left[:1] + left[-1:]
        reached = (
            done for done, step in ahead if step.accepts(match.log[-1].move) and step.if_then(match.state)
        )
        self.steps_done = next(reached, self.steps_done)
        levels = [step.help for step in self.lesson.steps[: self.steps_done + 1] if step.help]
        if levels and levels[-1] is not match.setups[LEARNER].help:
            self._table.change_help({LEARNER: levels[-1]})
        if self.is_over and not self.lesson.exercises:
            self._mark_done()

    def on_still(self) -> None:
        """A step with something to read waits for the learner to ask for it."""
        if self._is_others_turn() and not self.step.text:
            self._timer.start(_OTHERS_PAUSE, self._play_other)

    def decorate(self, layout: Layout) -> None:
        if self._table.shows_moves and (move := self._wanted() or self._clashing()):
            self._table.guide(layout, move)
        if self.is_over:  # Nobody is to roll.
            layout.remove_marks(["pool"])
            layout.change_tag("pool", strong=False)

    def paint_status(self, ui: Painter, column: Column) -> bool:
        if self._course.id != BASICS:
            return False
        for face, glyphs in TURNS.items():
            row = column.take(48, 6)
            ui.face(glyphs[len(glyphs) // 2], row._replace(width=48))
            words = Column(row._replace(x=row.x + 60, y=row.y + 3, width=row.width - 60))
            ui.text(face_title(face), words.take(22), theme.BOLD)
            sides = msg_n("{count} open side", "{count} open sides", len(OPEN_SIDES[glyphs[0]]))
            ui.text(sides, words.take(19), theme.SMALL, theme.SOFT_INK)
        return True

    def prompt(self, usual: Prompt) -> Prompt:
        table, steps = self._table, self.lesson.steps
        if self.is_over and table.awaits_stage and not self._learner_is_free:
            return Prompt(msg("The last step"), "")
        if self.is_over:
            return Prompt(msg("Well done"), self.lesson.ending, colour=theme.INK)
        texts = [step.text for step in steps[: self._step_told + 1] if step.text]
        last, text = sum(bool(step.text) for step in steps), texts[-1]
        title = msg("Step {number} of {last}", number=len(texts), last=last)
        face = getattr(self._wanted(), "glyph", "")
        if table.refusal:
            return Prompt(title, sentences(table.refusal.reason, text), colour=theme.RED, face=face)
        if action := table.key_for(table.suggested):
            key = widgets.key_name(action.shown_key or shown_key("f2"))  # A gamepad finds it in the list.
            press = msg("Press {key} for “{action}”.", key=key, action=action.label)
            return Prompt(title, press, colour=theme.GREEN)
        if face and (aimed := table.aimed) and self.step.accepts(aimed):
            return Prompt(title, sentences(text, msg("It matches.")), face=face, is_matched=True)
        return Prompt(title, sentences(text, _GO_ON) if self._go_on else text, face=face)

    @property
    def _step_told(self) -> int:
        """While the learner's roll makes itself, the next step can be read."""
        return self.steps_done + (not self.step.text and self._table.is_forced(self._table.state, LEARNER))

    def bar(self, usual: Bar) -> Bar:
        if self.is_over:
            first, *others = map(KeySlot.of, self._ways_on())
            return Bar((first,), others)
        bar = super().bar(usual)
        if self._learner_is_free:
            return bar._replace(extras=(*usual.extras, KeySlot.of(self._skip())))
        has_a_place = any(slot.key == _NEXT.key for slot in usual.play)
        return bar if has_a_place else bar._replace(play=(_NEXT, *usual.play))

    def actions(self) -> list[Action]:
        others = [*self._revision(), self._skip()]
        if self.is_over:
            return [*self._ways_on(), *self._revision()]
        if go_on := self._go_on or (self._play_other if self._is_others_turn() else None):
            return [Action("next", (_NEXT.key, "enter"), _NEXT.label, go_on, primary=True), *others]
        return (
            others
            if self._learner_is_free
            else [Action("show me", (slots.SHOW_ME.key,), slots.SHOW_ME.label, self._show_me), *others]
        )

    @property
    def _go_on(self) -> Callable[[], None] | None:
        """What ends a step that is only to be read."""
        if self.is_over or not self.step.text:
            return None
        return self._look_away if self.step.clashing else self._play_other if self._is_others_turn() else None

    def on_click(self, ray: Ray, button: str) -> bool:
        if go_on := self._go_on:
            go_on()
        return go_on is not None

    def _ways_on(self) -> list[Action]:
        if self.lesson.exercises:
            first = partial(self._course.open_exercise, 0)
            return [
                Action("now try unaided", ("space",), msg("Now try unaided"), first, primary=True),
                self._skip(),
            ]
        if self._course.id == BASICS and not self._course.then:
            return [
                self._way_out(),
                Action("strands", ("b",), msg("Strands"), partial(self._table.router.learn, STRANDS)),
            ]
        return [self._way_out()]

    def _look_away(self) -> None:
        self.steps_done += 1

    def _clashing(self) -> Place | None:
        if self.is_over or not self.step.clashing:
            return None
        move = self.lesson.steps[self.steps_done + 1].moves(self._match, LEARNER)[0]
        assert isinstance(move, Place)
        return replace(move, glyph=self.step.clashing)

    def _is_others_turn(self) -> bool:
        return not self.is_over and not self._learner_is_free and self._table.seat != LEARNER

    def _play_other(self) -> None:
        self._timer.cancel()
        seat = self._table.seat
        self._table.play(seat, self.step.moves(self._match, seat)[0])

    def _wanted(self) -> Move | None:
        """The move that this step asks the learner for, unless it leaves a free choice."""
        if self.is_over or not self._table.live or self._learner_is_free:
            return None
        moves = self.step.moves(self._match, LEARNER)
        return moves[0] if len(moves) <= _MOST_GUIDED else None

    def _show_me(self) -> None:
        self._table.suggest(self.step.moves(self._match, LEARNER)[0])
