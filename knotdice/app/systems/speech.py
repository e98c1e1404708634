"""Each system's speech: Speech Dispatcher on Linux, and Prism, which finds a screen reader, elsewhere."""

import ctypes
import sys
import time
from contextlib import suppress
from importlib import import_module

_SPEECH_DISPATCHER = "libspeechd.so.2"  # The player's own. A literal in the call would have it packaged.
_ONE_THREAD, _MESSAGE = 0, 2  # Its mode, and the priority at which lines wait their turn.
_MAY_START = 1  # The library starts the server, if it is not running.
_TO_BEGIN = 0.4  # Seconds in which a voice that has been given a line may yet say that it is silent.


class NoVoiceError(OSError):
    """The system has nothing to speak with."""


class SpeechDispatcher:
    """A connection to the server that Orca speaks through too."""

    name, is_busy = "Speech Dispatcher", False

    def __init__(self) -> None:
        try:
            self._library = library = ctypes.CDLL(_SPEECH_DISPATCHER)
        except OSError as error:
            raise NoVoiceError from error
        library.spd_open2.restype, why_not = ctypes.c_void_p, ctypes.c_char_p()
        names = (b"knotdice", b"main", None)
        opened = library.spd_open2(*names, _ONE_THREAD, None, _MAY_START, ctypes.byref(why_not))
        if not opened:
            raise NoVoiceError(why_not.value)
        self._connection, self._language = ctypes.c_void_p(opened), ""

    def say(self, text: str, language: str) -> None:
        if language != self._language:
            self._language = language
            self._library.spd_set_language(self._connection, language.encode())
        if self._library.spd_say(self._connection, _MESSAGE, text.encode()) < 0:
            raise NoVoiceError

    def stop(self) -> None:
        self._library.spd_cancel(self._connection)

    def close(self) -> None:
        self.stop()
        self._library.spd_close(self._connection)


class PrismSpeech:
    """The screen reader that is running, or else the system's own voice."""

    def __init__(self) -> None:
        self._prism = import_module("prism")
        self._context = self._prism.Context()
        try:
            self._backend = self._context.create_best()
        except ValueError as error:
            raise NoVoiceError from error
        self.name: str = self._backend.name
        if self.name == "UIA":  # Its last resort, where no voice is installed. Nobody would hear.
            del self._backend
            raise NoVoiceError
        self._has_queue = self.name != "OneCore"  # Windows' newer voices.
        self._language, self._spoke_at = "", 0.0

    @property
    def is_busy(self) -> bool:
        if self._has_queue:
            return False
        return time.monotonic() - self._spoke_at < _TO_BEGIN or bool(self._backend.speaking)

    def say(self, text: str, language: str) -> None:
        if language != self._language:
            self._language = language
            with suppress(self._prism.PrismError):  # A screen reader keeps to its own voice.
                self._choose_voice(language)
        self._backend.output(text)  # It goes to a braille display too.
        self._spoke_at = time.monotonic()

    def stop(self) -> None:
        with suppress(self._prism.PrismError):  # It may have been saying nothing.
            self._backend.stop()

    def close(self) -> None:
        self.stop()
        del self._backend  # Before its context.

    def _choose_voice(self, language: str) -> None:
        """The player's own voice stays if it speaks the language, or if none does."""
        backend = self._backend
        voices = range(backend.voices_count)
        able = [each for each in voices if backend.get_voice_language(each)[:2].lower() == language[:2]]
        with suppress(self._prism.PrismError):  # None has been chosen yet.
            if backend.voice in able:
                return
        if able:
            backend.voice = able[0]


def open_speech() -> SpeechDispatcher | PrismSpeech:
    return SpeechDispatcher() if sys.platform == "linux" else PrismSpeech()
