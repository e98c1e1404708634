"""Reading aloud: its three keys and its setting. Nothing else of it is loaded until it is turned on."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol

from knotdice.core.messages import msg
from knotdice.ui.bindings.in_force import key_of
from knotdice.ui.bindings.shared import VOICE_USES
from knotdice.ui.controls import Action
from knotdice.ui.director import Director

if TYPE_CHECKING:
    from knotdice.ui.aloud.reader import ScreenReader

_SWITCH, _REPEAT, _DESCRIBE = VOICE_USES
_ON = msg(
    "Read aloud is on. {repeat} repeats, {describe} describes the table, and {switch} turns it off.",
    repeat=key_of(_REPEAT),
    describe=key_of(_DESCRIBE),
    switch=key_of(_SWITCH),
)
NO_VOICE = msg(
    "There is no voice to read aloud with. Start a screen reader, or install a voice, and press {key}.",
    key=key_of(_SWITCH),
)


class Speaking(Protocol):
    """A voice. No call to it waits for speech."""

    has_failed: bool

    def start(self) -> None: ...

    def say(self, lines: Sequence[str], cuts_in: bool) -> None: ...

    def close(self) -> None: ...


class ReadAloud:
    """The link between the setting, the reader of the screen and the voice."""

    def __init__(self, director: Director) -> None:
        self.voice: Speaking | None = None  # The system's, unless another is given first.
        self._director, self._shell = director, director.shell
        self._reader: ScreenReader | None = None
        self._shell.actions = [self._switch]
        self._shell.on_settings.append(self._follow_setting)

    @property
    def next_wake(self) -> float | None:
        return 0.0 if self._reader and self._reader.is_due else None

    def advance(self, seconds: float) -> None:
        self._follow_setting()
        if self._reader and self.voice and self.voice.has_failed:
            self._shell.change_settings(read_aloud=False)
            self._shell.notify(NO_VOICE)
            self._shell.sound("refuse")  # For whoever cannot read that.
        elif self._reader:
            self._reader.advance(seconds)

    def close(self) -> None:
        if self.voice:
            self.voice.close()

    @property
    def _switch(self) -> Action:
        def flip() -> None:
            self._shell.change_settings(read_aloud=not self._shell.settings.read_aloud)

        return Action("read aloud", (_SWITCH,), VOICE_USES[_SWITCH], flip, False)

    def _follow_setting(self) -> None:
        if self._shell.settings.read_aloud and not self._reader:
            self._turn_on()
        elif self._reader and not self._shell.settings.read_aloud:
            self._reader = self._director.display.new_painter = None
            self._shell.actions = [self._switch]
            if self.voice and not self.voice.has_failed:
                self.voice.say([str(msg("Read aloud is off."))], True)

    def _turn_on(self) -> None:
        from knotdice.app.systems.speech import open_speech
        from knotdice.app.voice import SystemVoice
        from knotdice.ui.aloud.reader import ScreenReader

        self.voice = voice = self.voice or SystemVoice(open_speech, lambda: self._shell.jobs.wake())
        self._shell.notices.withdraw(NO_VOICE)
        voice.start()
        voice.say([str(_ON)], True)
        self._reader = reader = ScreenReader(self._director, voice.say)
        self._director.display.new_painter = reader.new_painter
        self._shell.actions = [
            self._switch,
            Action("say again", (_REPEAT,), VOICE_USES[_REPEAT], reader.repeat, False),
            Action("describe", (_DESCRIBE,), VOICE_USES[_DESCRIBE], reader.describe, False),
        ]
        self._director.repaint()
