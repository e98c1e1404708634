"""However the window is left, the app is shut down once, and what was made is kept."""

import json
import signal

import pytest

from knotdice.store import files
from knotdice.store.builds import read_build
from tests.app.desktop import Desktop, eventually, x_server

slow = pytest.mark.slow


def add_three_dice(desktop):
    desktop.start_watched("build")
    desktop.keys("enter", "right", "enter", "right", "enter")
    eventually(lambda: len(desktop.heard("release")) == 5)


def assert_kept(desktop, status):
    assert desktop.process.wait(30) == status
    assert desktop.errors() == ""
    assert len(desktop.heard("shut down")) == 1
    assert files.load(desktop.home / "workbench.json", read_build).dice == 3


@pytest.mark.parametrize(
    "names", ["SIGTERM", *(pytest.param(each, marks=slow) for each in ("SIGHUP", "SIGINT", "SIGHUP SIGTERM"))]
)
def test_a_signal_keeps_the_work(desktop, names):
    add_three_dice(desktop)
    numbers = [getattr(signal, name) for name in names.split()]
    for number in (signal.SIGSTOP, *numbers, signal.SIGCONT):  # So that two arrive together.
        desktop.process.send_signal(number)
    assert_kept(desktop, 128 + numbers[0])


@slow
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_wakes_a_window_that_is_asleep(desktop, name):
    add_three_dice(desktop)
    eventually(lambda: desktop.heard("draw")[-1][-1] is None)
    desktop.process.send_signal(getattr(signal, name))
    assert_kept(desktop, 128 + getattr(signal, name))


@slow
def test_the_close_button_asks_to_quit_and_the_size_is_remembered(desktop):
    desktop.manage_windows()
    add_three_dice(desktop)
    desktop.run("xdotool", "windowsize", desktop.window, 1000, 640)
    eventually(lambda: desktop.heard("draw")[-1][:2] == [1000, 640])
    desktop.close_window()
    assert_kept(desktop, 0)
    assert len(desktop.heard("quit")) == 1
    settings = json.loads((desktop.home / "settings.json").read_text())
    assert (settings["window_width"], settings["window_height"]) == (1000, 640)


@slow
@pytest.mark.parametrize("how", ["windowkill", "windowclose"])
def test_a_window_that_is_taken_away_keeps_the_work(desktop, how):
    add_three_dice(desktop)
    desktop.run("xdotool", how, desktop.window)
    assert_kept(desktop, 1)


@slow
def test_the_end_of_the_desktop_keeps_the_work(home):
    with x_server() as display:
        desktop = Desktop(display, home)
        add_three_dice(desktop)
    try:
        assert_kept(desktop, 1)
    finally:
        desktop.stop()
