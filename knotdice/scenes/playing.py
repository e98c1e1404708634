"""The host of a real game: it saves each move, gives the computer its turns, and offers undo and hints."""

from functools import partial
from typing import Any

from knotdice.bots.hints import Hint, hint
from knotdice.bots.thinker import choose
from knotdice.match.chance import new_seed
from knotdice.match.match import HUMAN, Event, Match
from knotdice.rules.game import Refusal
from knotdice.rules.moves import NextRound
from knotdice.scenes import navigation
from knotdice.scenes.dialogs import Choice, confirm
from knotdice.scenes.host import Host
from knotdice.scenes.panels import Prompt
from knotdice.store.saves import Slot
from knotdice.ui import theme
from knotdice.ui.controls import Action

_POLL_SECONDS = 0.04
_BOT_PAUSE = 0.55  # Before it points at its move, and again before it makes it.


class Playing(Host):
    is_real_game = True

    def __init__(self, slot: Slot) -> None:
        self._slot = slot
        self._hint: Hint | None = None
        self._wants_hint = False
        self._fresh_result = False

    @property
    def _match(self) -> Match[Any]:
        return self.scene.match

    def takes_input(self, seat: int) -> bool:
        """Between pages or rounds a person says when to go on, even if the turn is a computer's."""
        match = self._match
        if match.players[seat].kind == HUMAN:
            return True
        between_rounds = match.game.refusal(match.state, seat, NextRound()) is None
        return between_rounds and any(player.kind == HUMAN for player in match.players)

    def save(self) -> None:
        self._slot.save(self._match)

    def on_change(self) -> None:
        self.scene.app.thinker.cancel()
        self.scene.timers.pop("host", None)
        self._hint, self._wants_hint = None, False
        self._fresh_result = True
        self.save()

    def on_still(self) -> None:
        scene, match = self.scene, self._match
        if outcome := match.outcome:
            if self._fresh_result:
                scene.app.sound("chime" if outcome.winners else "close")
            self._fresh_result = False
        elif not self.takes_input(scene.seat) and not match.game.info.timed:
            self._ask(choose, match.players[scene.seat].kind)
            scene.later("host", self._pause, self._await_bot)

    def prompt(self, usual: Prompt) -> Prompt:
        if self._match.outcome or self.scene.refusal or self._match.game.info.timed:
            return usual
        if not self.takes_input(self.scene.seat):
            return usual._replace(text="The computer is taking its turn.")
        if self._hint and self.scene.live:
            action = self.scene.key_for(self._hint.move)
            what = action.label.lower() if action else "play this"
            return usual._replace(text=f"Hint: {what}. {self._hint.why}", colour=theme.GREEN)
        return usual._replace(text="Thinking of a hint…") if self._wants_hint else usual

    def actions(self) -> list[Action]:
        match, app = self._match, self.scene.app
        actions = []
        if self.scene.result:
            actions += [
                Action(("n",), "Play again", self._again, primary=True),
                Action(("v",), "Watch the replay", partial(navigation.watch, app, match)),
                Action(("m",), "Main menu", self.scene.leave),
            ]
        if not match.game.info.timed:
            actions += [
                Action(("u", "ctrl+z", "backspace"), "Undo", self._undo, in_bar=bool(self._to_undo())),
                Action(("y", "ctrl+y", "ctrl+shift+z"), "Redo", self._redo, in_bar=bool(match.redoable)),
            ]
            if self.scene.live and match.game.info.id != "story":
                actions.append(Action(("q", "/", "shift+/"), "Hint", self._ask_for_hint))
        return actions

    def pause_choices(self) -> list[Choice]:
        text = "This game stays among your saved games."
        return [
            (
                "New game",
                confirm(self.scene.app, "Start again?", text, "Keep playing", "New game", self._again),
            )
        ]

    def pause_note(self) -> str:
        return "The game saves itself as you play."

    @property
    def _pause(self) -> float:
        return _BOT_PAUSE * 100 / self.scene.app.settings.animation_speed

    def _ask(self, question: Any, *first: object) -> None:
        match, seat = self._match, self.scene.seat
        seen = match.game.seen_by(match.state, seat)
        # The seed that a bot is given says nothing about the dice to come.
        self.scene.app.thinker.ask(
            partial(question, *first, match.game, seen, seat, match.seed + len(match.log))
        )

    def _await_bot(self) -> None:
        scene = self.scene
        if (move := scene.app.thinker.poll()) is None:
            scene.later("host", _POLL_SECONDS, self._await_bot)
            return
        if not self._match.game.is_secret(move):
            scene.show_move(move)
        scene.later("host", self._pause, partial(scene.play, scene.seat, move))

    def _ask_for_hint(self) -> None:
        self._wants_hint, self.scene.refusal = True, None
        self._ask(hint)
        self._await_hint()

    def _await_hint(self) -> None:
        self._hint = self.scene.app.thinker.poll()
        if self._hint is None:
            self.scene.later("host", _POLL_SECONDS, self._await_hint)
            return
        self.scene.suggest(self._hint.move)
        self._match.hinted = True
        self.save()

    def _is_human(self, event: Event[Any]) -> bool:
        return self._match.players[event.seat].kind == HUMAN

    def _to_undo(self) -> int:
        """How many moves go back to just before a person's last one."""
        return next(
            (count for count, event in enumerate(self._match.undoable, 1) if self._is_human(event)), 0
        )

    def _undo(self) -> None:
        if not (count := self._to_undo()):
            self.scene.refuse(Refusal("There is nothing to take back: undo never goes past a roll."))
            return
        for _ in range(count):
            self._match.undo()
        self.scene.changed()

    def _redo(self) -> None:
        match = self._match
        if not match.redoable:
            self.scene.refuse(Refusal("There is nothing to redo."))
            return
        match.redo()
        self.scene.changed(onwards=True)
        while match.redoable and not self._is_human(match.redoable[0]):
            self.scene.app.stage.show(self.scene.layout())
            match.redo()
            self.scene.changed(onwards=True)

    def _again(self) -> None:
        match = self._match
        again = Match(match.game, match.players, new_seed())
        if match.game.info.timed:
            again.notes = {
                name: text for name, text in match.notes.items() if name != "title"
            }  # The controls.
        navigation.play(self.scene.app, again)
