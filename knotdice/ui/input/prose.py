"""Telling a sentence from a command, at a table where people may start to type with no field open."""

from collections.abc import Callable
from typing import NamedTuple

from knotdice.ui.controls import Writer
from knotdice.ui.director import Director

_WAIT = 0.4  # A letter's command waits so long, to see whether a word follows.
_LONGEST_GAP = 1.5  # Between the letters of a slow typist.


class _Stroke(NamedTuple):
    key: str
    position: str
    text: str = ""


class Prose:
    """On a screen with a `Writer`, it holds letters back, and then either writes them or has them obeyed."""

    def __init__(self, director: Director, obey: Callable[[str, str], None]) -> None:
        self._director, self._obey = director, obey
        self._awaits_text: _Stroke | None = None
        self._run: list[_Stroke] = []  # What has just been typed, from a letter on.
        self._waiting: list[_Stroke] = []  # Those of them that have not been obeyed.
        self._quiet_for = 0.0
        self._begun_in: object = None
        self._restore_view = director.world.camera.bookmark()

    @property
    def decides_in(self) -> float | None:
        return _WAIT - self._quiet_for if self._waiting else None

    def holds_back(self, key: str, position: str) -> bool:
        """Any other key ends the run, so that commands keep their order."""
        self._give_up_on_text()
        writer, bare = self._writer(), key.removeprefix("shift+")
        if writer is None or position.startswith("pad"):
            holds = False
        elif bare == "space":
            holds = self._is_under_way() and any(each.key not in writer.harmless for each in self._run)
        else:
            holds = len(bare) == 1 and (bare.isalpha() or bare == "'")
        if holds:
            self._awaits_text = _Stroke(key, position)
        else:
            self._end_run()
        return holds

    def release(self, position: str) -> None:
        if self._awaits_text and self._awaits_text.position == position:
            self._give_up_on_text()

    def type(self, text: str) -> str:
        """Gives the position of the key, if its letter is now waiting."""
        writer, pressed, self._awaits_text = self._writer(), self._awaits_text, None
        if writer is None or not (pressed or text.isalpha()):
            return ""
        if not self._is_under_way():
            self._run, self._waiting, self._begun_in = [], [], self._director.situation
            self._restore_view = self._director.world.camera.bookmark()
        stroke = (pressed or _Stroke("", ""))._replace(text=text)
        self._run.append(stroke)
        is_words, self._quiet_for = self._reads_as_words(), 0.0
        if is_words:
            words, self._run, self._waiting = "".join(each.text for each in self._run), [], []
            with self._director.handling():
                self._restore_view()
                writer.write(words)
            self._director.paint()  # The next letter may come before a frame does, and must find the field.
        elif stroke.key in writer.harmless and not self._waiting:
            self._obey(stroke.key, stroke.position)
        else:
            self._waiting.append(stroke)
        return "" if is_words else stroke.position

    def advance(self, seconds: float, input_waiting: bool) -> None:
        """After a slow frame, the rest of a word may be among what is unread."""
        if not (input_waiting and self._waiting):
            self._quiet_for += seconds
        if self._quiet_for >= _WAIT:
            self._obey_waiting()

    def _writer(self) -> Writer | None:
        screen = self._director.screen
        return None if screen.text_buffer else screen.writer

    def _is_under_way(self) -> bool:
        is_fresh = self._quiet_for <= _LONGEST_GAP and self._begun_in == self._director.situation
        return bool(self._run) and is_fresh

    def _reads_as_words(self) -> bool:
        actions = [action for action in self._director.screen.actions() if action.run]
        keys = {stroke.key for stroke in self._run}
        if keys - {"space"} - {key for action in actions for key in action.keys}:
            return True
        # One key again and again is meant, and so is any mixture of those that steer.
        if len(keys) == 1 or keys <= {key for action in actions if action.repeats for key in action.keys}:
            return False
        return self._quiet_for < _WAIT or ("space" in keys and len(self._run) > 2)

    def _give_up_on_text(self) -> None:
        """A key that brings no text is no part of a word."""
        if stroke := self._awaits_text:
            self._awaits_text = None
            self._end_run()
            self._obey(stroke.key, stroke.position)

    def _end_run(self) -> None:
        self._obey_waiting()
        self._run = []

    def _obey_waiting(self) -> None:
        waiting, self._waiting = self._waiting, []
        for stroke in waiting:
            if self._begun_in == self._director.situation:
                self._obey(stroke.key, stroke.position)
