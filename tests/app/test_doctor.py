"""`knotdice doctor`, with a window and without."""

import getpass
import json
import os
import re
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from requirements import declared

from knotdice import __version__, cli
from knotdice.app.checkup import Checkup
from knotdice.cli.doctor import PACKAGES
from tests.app.virtual_pads import JOYSTICK, PS5, VirtualPad

ROOT = Path(__file__).resolve().parents[2]


def test_it_lists_every_package_that_the_game_needs():
    needed = (each for each in map(Requirement, declared()) if not each.marker or each.marker.evaluate())
    assert sorted(PACKAGES) == sorted(each.name for each in needed)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be without a display")
def test_with_no_display_it_says_so_and_reports_the_rest():
    command = [sys.executable, "-m", "knotdice", "doctor"]
    done = subprocess.run(command, env=os.environ | {"DISPLAY": ""}, cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    labels = [line.partition(":")[0] for line in done.stdout.splitlines()[1:]]
    assert labels == ["System", "Packages", "Renderer", "Sound", "Voice", "Gamepads"]
    assert "Renderer: there is no display" in done.stdout


@pytest.mark.parametrize(
    "path", ["/home/Ann Example/my games/lib.so", r"C:\Users\Ann Example\lib.dll", r"\\Ann\Example\lib.dll"]
)
def test_a_fault_is_given_without_its_path_and_a_pad_without_its_name(monkeypatch, capsys, path):
    def fail(checkup):
        raise OSError(f"could not load {path!r}: I/O error in {path}")

    def plug_in(seconds, waiting=[(JOYSTICK, (1, 2)), (1, PS5)]):  # noqa: B006
        if waiting:
            kind, model = waiting.pop()
            VirtualPad(model, kind, name="Ann's pad")

    monkeypatch.setattr(Checkup, "renderer", fail)
    monkeypatch.setattr(Checkup, "sound", fail)
    monkeypatch.setattr("knotdice.app.checkup.time.sleep", plug_in)
    assert cli.main(["doctor"]) == 0
    report = capsys.readouterr().out
    assert "Renderer: OSError: could not load '...': I/O error in ...\n" in report
    assert "PS5 (054c:0ce6), one that the game does not know (0001:0002)" in report
    assert "Ann" not in report


@pytest.mark.slow
def test_in_a_real_window_it_times_a_roll_and_leaves_the_players_files_alone(either):
    either.home.mkdir()
    settings = {"format": "knotdice-settings", "version": 1, "window_width": 1000, "window_height": 640}
    (either.home / "settings.json").write_text(json.dumps(settings))
    before = {path: path.read_bytes() for path in either.home.iterdir()}
    either.process = either.spawn(either.python, "-m", "knotdice", "doctor")
    report, errors = either.process.communicate(timeout=120)
    assert (errors, either.process.returncode) == ("", 0)
    assert report.startswith(f"Knot Dice {__version__}, on Python")
    assert re.search(r"^Renderer: .*, OpenGL \d", report, re.M)
    assert "Screen: 1400x900 at a scale of 1" in report
    assert re.search(r"^Frames of a roll: [\d.]+ ms each, .* at 1000x640", report, re.M)
    assert {getpass.getuser(), socket.gethostname(), Path.home().name}.isdisjoint(
        report.replace(",", " ").split()
    )
    assert {path: path.read_bytes() for path in either.home.iterdir()} == before
