"""Real sound through OpenAL Soft, which is told to write to a file in place of a sound card."""

import ctypes.util
import json
import time

import numpy as np
import pytest

from tests.app.desktop import eventually
from tests.conftest import unavailable

pytestmark = pytest.mark.slow
RATE, SAMPLE_BYTES = 48_000, 4
# The mixer's block and the file's buffer. Counting samples, not seconds, lets the machine be busy.
UNWRITTEN = RATE // 15


def use_openal(desktop, configuration):
    if not ctypes.util.find_library("openal"):
        unavailable("this needs OpenAL Soft: on Debian or Ubuntu, install libopenal1")
    (path := desktop.home.parent / "alsoft.conf").write_text(configuration)
    desktop.environment.pop("ALSOFT_DRIVERS", None)
    desktop.environment |= {"PYGLET_AUDIO": "openal,silent", "ALSOFT_CONF": str(path)}


def recorder(recording):
    """One channel of floats with no limiter shows just what a plainer mixer would have to clip."""
    general = f"drivers=wave\nchannels=mono\nsample-type=float32\noutput-limiter=false\nfrequency={RATE}"
    return f"[general]\n{general}\n[wave]\nfile={recording}\n"


def read_levels(recording):
    """And where in the file they start."""
    data = recording.read_bytes()
    start = data.index(b"data") + 8
    return np.abs(np.frombuffer(data, "<f4", (len(data) - start) // SAMPLE_BYTES, start)), start


def record(desktop, keys, *arguments):
    """At full volume. Gives the samples, and for each sound its name and the samples round its start."""
    recording = desktop.home.parent / "sound.wav"
    use_openal(desktop, recorder(recording))
    desktop.environment["RECORDING"] = str(recording)
    desktop.home.mkdir()
    settings = {"format": "knotdice-settings", "version": 1, "volume": 100}
    (desktop.home / "settings.json").write_text(json.dumps(settings))
    desktop.start_watched(*arguments)
    eventually(lambda: desktop.heard("speaker"))
    time.sleep(0.3)
    desktop.keys(*keys, pause=0.05)
    eventually(lambda: len(desktop.heard("release")) == len(keys) and desktop.heard("draw")[-1][-1] is None)
    eventually(lambda: recording.stat().st_size > desktop.heard("sound")[-1][-1] + RATE * SAMPLE_BYTES)
    desktop.process.terminate()
    desktop.process.wait(30)
    assert desktop.errors() == ""
    levels, start = read_levels(recording)
    sounds = [
        (name, (before - start) // SAMPLE_BYTES, (after - start) // SAMPLE_BYTES + UNWRITTEN)
        for name, before, after in desktop.heard("sound")
    ]
    return levels, sounds


def test_a_roll_is_heard_as_its_dice_land_and_not_before_or_after(desktop):
    levels, sounds = record(desktop, ["space"], "play", "kells", "--seed", 3)
    knocks = [(start, end) for name, start, end in sounds if name == "knock"]
    assert len(knocks) >= 6
    assert all(levels[start:end].max() > 0.03 for start, end in knocks)
    assert not levels[: sounds[0][1]].any()
    assert levels[sounds[-1][2] + RATE // 4 :].max() < 1e-4
    assert 0.3 < levels.max() < 1


PILE_UP = """
import sys, time
from knotdice.app.speaker import Speaker
speaker = Speaker(time.perf_counter)
speaker.connect()
for _ in range(20):
    for name in ("knock", "place", "call", "chime", "refuse"):
        speaker.play(name, 1.0)
    time.sleep(0.015)
time.sleep(0.5)
speaker.close()
"""


def test_no_pile_of_sounds_clips(desktop):
    recording = desktop.home.parent / "sound.wav"
    use_openal(desktop, recorder(recording))
    process = desktop.spawn(desktop.python, "-c", PILE_UP)
    assert (process.communicate(timeout=60)[1], process.returncode) == ("", 0)
    assert 0.3 < read_levels(recording)[0].max() < 1


def test_with_no_sound_card_it_plays_on_and_says_nothing(desktop):
    use_openal(desktop, "[general]\ndrivers=alsa\n[alsa]\ndevice=no-such-card\n")
    desktop.start_watched("play", "kells")
    eventually(lambda: desktop.heard("speaker"))
    desktop.keys("space")
    eventually(desktop.moves)
    assert desktop.errors() == ""


LATE_DEVICE = """
import pathlib, sys, time
from knotdice.app.speaker import Speaker, driver_name
now = 0
speaker = Speaker(lambda: now)
speaker.connect()
for now in (1, 10, 11, 20):
    if now == 11:
        pathlib.Path(sys.argv[1]).mkdir()
    speaker.play("chime", 1.0)
    print(driver_name() or "none")
while len(set(next(pathlib.Path(sys.argv[1]).iterdir()).read_bytes())) < 200:
    time.sleep(0.05)
speaker.close()
"""


def test_sound_begins_when_a_device_appears_after_the_start(desktop):
    """OpenAL has no device until the folder for its recording is there."""
    recording = desktop.home.parent / "plugged in" / "sound.wav"
    use_openal(desktop, recorder(recording))
    desktop.process = desktop.spawn(desktop.python, "-c", LATE_DEVICE, recording.parent)
    assert desktop.process.communicate(timeout=60) == ("none\nnone\nnone\nopenal\n", "")
    assert read_levels(recording)[0].max() > 0.03
