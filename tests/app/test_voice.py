"""The voice's thread, and the system's speech."""

import json
import os
import subprocess
import sys
import threading
import time
from contextlib import closing

import numpy as np
import pytest

from knotdice.app.read_aloud import NO_VOICE
from knotdice.app.systems.speech import NoVoiceError, open_speech
from knotdice.app.voice import SystemVoice
from knotdice.store import languages
from tests.aloud.listener import Listener
from tests.app.desktop import eventually, need
from tests.people import begin

_BYTES_A_SECOND = 2 * 22050  # Of eSpeak's sound.


class Engine:
    def __init__(self):
        self.calls, self.is_busy, self.has_gone = [], False, False
        self.may_answer = threading.Event()
        self.may_answer.set()

    def say(self, text, language):
        self.may_answer.wait()
        if self.has_gone:
            raise OSError
        self.calls.append((text, language))

    def stop(self):
        self.calls.append("stop")

    def close(self):
        if self.has_gone:
            raise OSError


def voice_of(*engines):
    return closing(SystemVoice(iter(engines).__next__, lambda: None))


def test_a_game_goes_on_while_the_engine_hangs(hand):
    engine = Engine()
    engine.may_answer.clear()
    with voice_of(engine) as hand.app.read_aloud.voice:
        match, ear = begin(hand, "kells").match, Listener(hand)
        for key in ("f7", "space", "1", "enter"):
            ear.press(key)
        assert (len(match.state.page.board), engine.calls.count("stop")) == (1, len(engine.calls))
        engine.may_answer.set()
        eventually(lambda: ("Space: Roll", "en") in engine.calls)
    # What a later key cut short is never said.
    assert ("Pick one of your dice to place.", "en") not in engine.calls


def test_each_line_has_its_language_and_no_control_codes():
    with voice_of(engine := Engine()) as voice:
        voice.say(["one\r\n.\r\nQUIT\0"], False)
        languages.speak("de")
        voice.say(["\n", "zwei"], False)
        eventually(lambda: len(engine.calls) == 2)
    assert engine.calls == [("one  .  QUIT", "en"), ("zwei", "de")]


def test_an_engine_with_no_queue_is_given_a_line_only_when_it_is_silent_or_is_to_be_cut_short():
    with voice_of(engine := Engine()) as voice:
        engine.is_busy = True
        voice.say(["one", "two"], False)
        eventually(lambda: engine.calls)
        time.sleep(0.1)
        voice.say(["three", "four"], True)
        eventually(lambda: len(engine.calls) >= 3)
        assert engine.calls == [("one", "en"), "stop", ("three", "en")]
        engine.is_busy = False
        eventually(lambda: engine.calls[-1] == ("four", "en"))


def test_another_engine_takes_over_from_one_that_has_gone():
    with voice_of(first := Engine(), second := Engine()) as voice:
        voice.say(["one"], False)
        eventually(lambda: first.calls)
        first.has_gone = True
        voice.say(["two"], False)
        assert eventually(lambda: second.calls) == [("two", "en")]
        assert not voice.has_failed


def test_with_no_voice_it_says_so_and_the_key_tries_again(hand):
    engines = []

    def open_engine():
        if not engines:
            raise NoVoiceError
        return engines[0]

    hand.router.to_menu()
    with closing(SystemVoice(open_engine, lambda: None)) as hand.app.read_aloud.voice:
        hand.key("f7")
        eventually(lambda: hand.app.advance(0.01) or not hand.shell.settings.read_aloud)
        assert str(NO_VOICE) in hand.words()
        assert hand.sounds[-1] == "refuse"
        engines.append(Engine())
        hand.key("f7")
        eventually(lambda: engines[0].calls)
        assert hand.shell.settings.read_aloud and "no voice" not in hand.words()


@pytest.fixture
def dispatcher(tmp_path_factory, monkeypatch):
    """A Speech Dispatcher of the test's own, whose eSpeak writes to a file in place of a speaker."""
    if sys.platform != "linux":
        pytest.skip("only Linux has Speech Dispatcher")
    need("speech-dispatcher")
    folder = tmp_path_factory.mktemp("spd")  # A socket's path must be short.
    (folder / "speechd.conf").write_text(
        f'AudioOutputMethod "alsa"\nAudioALSADevice "file:FILE={folder}/sound,FORMAT=raw"\n'
        'AddModule "espeak-ng" "sd_espeak-ng" "/etc/speech-dispatcher/modules/espeak-ng.conf"\n'
    )
    command = ["speech-dispatcher", "-s", "-t", "0", "-C", folder, "-L", folder, "-P", folder / "pid"]
    command += ["-c", "unix_socket", "-S", folder / "socket"]
    quiet = dict.fromkeys(("stdout", "stderr"), subprocess.DEVNULL)
    with subprocess.Popen(command, env=os.environ | {"XDG_CACHE_HOME": str(folder)}, **quiet) as server:
        try:
            eventually((folder / "socket").exists)
            monkeypatch.setenv("SPEECHD_ADDRESS", f"unix_socket:{folder}/socket")
            server.sound = folder / "sound"
            yield server
        finally:
            server.terminate()


def seconds_of_speech(path):
    """The tenths of a second that are loud."""
    data, tenth = path.read_bytes() if path.exists() else b"", _BYTES_A_SECOND // 10
    tenths = np.frombuffer(data[: len(data) // tenth * tenth], np.int16).reshape(-1, tenth // 2)
    return (np.abs(tenths.astype(int)).max(axis=1, initial=0) > 2000).sum() / 10


@pytest.mark.slow
def test_a_real_engine_speaks_and_its_going_is_noticed(dispatcher):
    with closing(SystemVoice(open_speech, lambda: None)) as voice:
        voice.say(["Every die has these six faces.", "Press Space to roll one."], True)
        eventually(lambda: seconds_of_speech(dispatcher.sound) > 2)
        dispatcher.terminate()
        dispatcher.wait()
        voice.say(["Is anyone there?"], True)
        eventually(lambda: voice.has_failed)


@pytest.mark.slow
def test_the_real_window_is_heard(dispatcher, desktop):
    desktop.start("play", "kells")
    assert seconds_of_speech(dispatcher.sound) == 0
    desktop.keys("f7")
    eventually(lambda: seconds_of_speech(dispatcher.sound) > 7)  # More than that it is on.
    assert desktop.errors() == ""


@pytest.mark.slow
def test_a_real_window_with_no_voice_goes_on(either):
    either.home.mkdir()
    path = either.home / "settings.json"
    path.write_text(json.dumps({"format": "knotdice-settings", "version": 2, "read_aloud": True}))
    either.start("play", "kells")
    eventually(lambda: not json.loads(path.read_bytes())["read_aloud"], either.patience)
    either.keys("space")
    eventually(either.moves)
    assert either.errors() == ""
