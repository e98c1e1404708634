"""The host of a lesson: the real table and the real rules, with scripted dice and steps to take."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from knotdice.core.cube import showing
from knotdice.core.faces import OPEN_SIDES, TURNS
from knotdice.core.words import counted
from knotdice.match.chance import seeded
from knotdice.match.match import Match, Player
from knotdice.render.layout import Layout
from knotdice.rules.game import Refusal
from knotdice.rules.moves import Move
from knotdice.rules.race import Call
from knotdice.rules.registry import GAMES
from knotdice.scenes import navigation
from knotdice.scenes.host import Host
from knotdice.scenes.panels import Prompt
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Action
from knotdice.ui.painter import Column, Painter

_OTHERS_PAUSE = 0.7
_MOST_GUIDED = 4  # A step that more moves than this would satisfy is a free choice.


class Step(NamedTuple):
    move: str  # A pattern for the text of the moves that complete this step.
    text: str = ""


class Lesson(NamedTuple):
    game: str
    players: int
    dice: Sequence[str | int]  # Each roll's top face, or a number for other chances. A seed takes over after.
    steps: Sequence[Step]
    ending: str
    prelude: Sequence[str] = ()  # Moves that are made before the lesson is shown.
    first: int = 0


class Teacher(Host):
    """The learner has the first seat, and the steps play the others."""

    banner_height = 86

    def __init__(self, lesson_id: str, lesson: Lesson, then: str = "") -> None:
        self.lesson = lesson
        self.step = 0
        self.keeps_score = lesson_id in GAMES
        self._id, self._then = lesson_id, then

    @property
    def is_over(self) -> bool:
        return self.step >= len(self.lesson.steps)

    def first_match(self) -> Match[Any]:
        lesson, rest = self.lesson, seeded(self._id)

        def draw(counter: int, limit: int) -> int:
            scripted = lesson.dice[counter] if counter < len(lesson.dice) else rest(counter, limit)
            return showing(scripted) if isinstance(scripted, str) else scripted

        players = [Player("You"), *(Player(f"Player {seat + 1}") for seat in range(1, lesson.players))]
        match = Match(GAMES[lesson.game](lesson.players, (), lesson.first), players, 0, draw)
        for pattern in lesson.prelude:
            seat = min(match.game.active(match.state))
            match.play(seat, _matching(match, seat, pattern)[0])
        return match

    def takes_input(self, seat: int) -> bool:
        return seat == 0 and (not self.is_over or self.scene.match.game.info.timed)

    def objection(self, move: Move) -> Refusal | None:
        if re.fullmatch(self.lesson.steps[self.step].move, str(move)):
            return None
        return Refusal("Not that move, in this lesson.")

    def on_change(self) -> None:
        """In a race the learner is free, so a later step may be reached first."""
        match = self.scene.match
        if isinstance(match.log[-1].move, Call) and not match.state.last_call.correct:
            if not match.state.running:
                self.scene.later("host", 2.3, partial(navigation.learn, self.scene.app, self._id, self._then))
            return
        steps = enumerate(self.lesson.steps[self.step :], start=self.step + 1)
        self.step = next(
            (after for after, step in steps if re.fullmatch(step.move, str(match.log[-1].move))), self.step
        )
        if self.is_over:
            self._mark_done()

    def on_still(self) -> None:
        if self._others_turn() and not self.lesson.steps[self.step].text:
            self.scene.later("host", _OTHERS_PAUSE, self._play_other)

    def _others_turn(self) -> bool:
        return not self.is_over and not self.scene.game.info.timed and self.scene.seat != 0

    def _play_other(self) -> None:
        """A step with something to read waits for the learner to ask for it."""
        scene = self.scene
        scene.timers.pop("host", None)
        scene.play(scene.seat, _matching(scene.match, scene.seat, self.lesson.steps[self.step].move)[0])

    def _mark_done(self) -> None:
        app = self.scene.app
        if self._id not in app.settings.lessons_done:
            app.change_settings(lessons_done=[*app.settings.lessons_done, self._id])

    def _leave(self) -> None:
        self._mark_done()
        if self._then:
            navigation.learn(self.scene.app, self._then)
        elif self._id in GAMES:
            navigation.set_up(self.scene.app, self._id)
        else:
            navigation.to_menu(self.scene.app)

    def on_enter(self) -> None:
        self.scene.subtitle = (
            f"First the dice, and then {GAMES[self._then].info.name}" if self._then else "A lesson"
        )
        if self._id not in GAMES:
            self.scene.title, self.scene.rules_page = "The dice", self._id

    def _wanted(self) -> Move | None:
        """The move that this step asks the learner for, unless it leaves a free choice."""
        if self.is_over or not self.scene.live or self.scene.match.game.info.timed:
            return None
        moves = _matching(self.scene.match, 0, self.lesson.steps[self.step].move)
        return moves[0] if len(moves) <= _MOST_GUIDED else None

    def decorate(self, layout: Layout) -> None:
        if not self.scene.awaits_stage and (move := self._wanted()):
            self.scene.guide(layout, move)

    def paint_status(self, ui: Painter, column: Column) -> bool:
        if self._id in GAMES:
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

    def _show_me(self) -> None:
        self.scene.suggest(_matching(self.scene.match, 0, self.lesson.steps[self.step].move)[0])

    def prompt(self, usual: Prompt) -> Prompt:
        steps = self.lesson.steps
        if self.is_over:
            return Prompt("Well done", self.lesson.ending, colour=theme.INK)
        told = [step.text for step in steps[: self.step + 1] if step.text]
        title, text = f"Step {len(told)} of {sum(bool(step.text) for step in steps)}", told[-1]
        face = getattr(self._wanted(), "glyph", "")
        if self.scene.refusal:
            return Prompt(title, f"{self.scene.refusal.reason} {text}", colour=theme.RED, face=face)
        if action := self.scene.key_for(self.scene.suggested):
            return Prompt(
                title, f"Press {widgets.key_name(action.keys[0])} for “{action.label}”.", colour=theme.GREEN
            )
        return Prompt(title, text, face=face)

    def actions(self) -> list[Action]:
        if self.is_over:
            label = "Next lesson" if self._then else "Set up a game" if self._id in GAMES else "Choose a game"
            return [Action(("space", "f3"), label, self._leave, primary=True)]
        skip = Action(
            ("f3",), f"Skip to {GAMES[self._then].info.name}" if self._then else "Skip", self._leave
        )
        if self._others_turn():
            return [Action(("space", "enter"), "Next", self._play_other, primary=True), skip]
        return [skip] if self.scene.game.info.timed else [Action(("q",), "Show me", self._show_me), skip]


def _matching(match: Match[Any], seat: int, pattern: str) -> list[Move]:
    return [move for move in match.game.moves(match.state, seat) if re.fullmatch(pattern, str(move))]
