"""Windows Python in a real window under Wine. scripts/test_windows.sh runs these."""

import json
import time

import pytest

from knotdice.games.races.race import RacePhase
from tests.app.desktop import eventually
from tests.app.test_ways_out import add_three_dice, assert_kept
from tests.people import begin

pytestmark = pytest.mark.windows

# Another Windows program, which does to the window what the system itself would.
OUTSIDER = """
import ctypes, json, sys, time
from ctypes import wintypes
user32 = ctypes.windll.user32
user32.SetProcessDPIAware()
user32.FindWindowW.restype = wintypes.HWND
window = wintypes.HWND(user32.FindWindowW(None, "Knot Dice"))
send = lambda message, first=0, second=0: user32.SendMessageW(window, message, first, wintypes.LPARAM(second))
"""
QUERY_END_SESSION, END_SESSION, CHARACTER, ENTER_SIZE_MOVE = 0x11, 0x16, 0x102, 0x231


def outsider(wine, program):
    return wine.call(wine.python, "-c", OUTSIDER + program)


def test_a_computers_move_a_save_and_a_close(wine):
    wine.start_watched("play", "kells", "--players", "human,hard", "--seed", 3)
    wine.keys("space", "1", "enter")
    eventually(lambda: len(wine.moves()) >= 4, wine.patience)
    assert [seat for seat, _ in wine.moves()[:4]] == [0, 0, 1, 1]
    assert {apart for (apart,) in wine.heard("job")} == {True}
    assert (wine.close_window(), wine.errors(), len(wine.heard("shut down"))) == (0, "", 1)


@pytest.mark.parametrize("layout", ["us", "fr"])
def test_keys_for_two_racers_and_a_close_in_mid_race(wine, twin, layout):
    scene = begin(twin, "fast", seed=4)
    twin.key("x", ",")
    twin.until(lambda: scene.presenter.race.phase is RacePhase.RACING)
    twin.wait(0.7)
    presses = [key for pair in zip("fdwfsafsdwfs", ";l;kji;kl;ik", strict=True) for key in pair]
    twin.key(*presses)
    expected = [(event.seat, event.move) for event in scene.match.log]
    assert {seat for seat, _ in expected[1:]} == {0, 1}

    wine.run("setxkbmap", layout)
    wine.start_watched("play", "fast", "--seed", 4)
    wine.keys("x", ",")
    eventually(wine.moves, wine.patience)
    time.sleep(1)
    wine.keys(*presses, pause=1 / 30)
    eventually(lambda: len(wine.heard("release")) == 2 + len(presses))
    assert (wine.close_window(), wine.errors()) == (0, "")
    assert wine.moves() == expected
    assert not (wine.home / "logs").exists()


def test_an_error_in_an_input_handler_saves_the_game_and_writes_a_log(wine):
    wine.environment["RULES_FAIL"] = "yes"
    wine.start_watched("play", "kells")
    wine.keys("space", "1", "enter", "h", "space")
    assert wine.process.wait(wine.patience) == 1
    (log,) = (wine.home / "logs").iterdir()
    assert log.name in wine.errors()
    assert "ZeroDivisionError" in log.read_text()
    assert (len(wine.moves()), len(wine.heard("shut down"))) == (2, 1)


def test_the_end_of_the_session_saves_before_it_is_answered(wine):
    add_three_dice(wine)
    outsider(wine, f"assert send({QUERY_END_SESSION}); send({END_SESSION}, False)")
    assert not wine.heard("shut down")
    log = outsider(wine, f"send({END_SESSION}, True); print(open({str(wine.log)!r}).read())")
    assert "shut down" in log
    assert_kept(wine, 0)


def test_ctrl_c_in_the_console_keeps_the_work(wine):
    add_three_dice(wine)
    wine.process.send_signal(2)
    assert_kept(wine, 130)


@pytest.mark.parametrize("wine", ["1920x1080"], indirect=True)
def test_at_150_per_cent_the_whole_window_is_clear_of_the_taskbar(wine):
    setting = ("reg", "add", r"HKCU\Control Panel\Desktop", "/v", "LogPixels", "/t", "REG_DWORD", "/f", "/d")
    taskbar = ("xprop", "-root", "-f", "_NET_WORKAREA", "32c", "-set", "_NET_WORKAREA", "0,0,1920,1008")
    wine.run(*taskbar)
    wine.call(*setting, 144)
    try:
        wine.run("wineserver", "--wait")
        wine.start_watched()
        look = "r = wintypes.RECT(); user32.GetWindowRect(window, ctypes.byref(r)); "
        *frame, dpi = json.loads(
            outsider(wine, look + "print([r.left, r.top, r.right, r.bottom, user32.GetDpiForWindow(window)])")
        )
    finally:
        wine.call(*setting, 96)
        wine.close_window()
        wine.run("wineserver", "--wait")
    assert dpi == 144
    assert frame == pytest.approx([15, 15, 1905, 993], abs=15)


def test_moving_the_window_shows_no_buffer_that_was_not_drawn(wine):
    wine.start_watched("play", "kells")
    outsider(wine, f"send({ENTER_SIZE_MOVE})")
    frames = len(wine.heard("flip"))
    wine.keys("space")
    eventually(lambda: len(wine.heard("flip")) > frames and wine.heard("draw")[-1][-1] is None)
    assert len(wine.heard("flip")) <= len(wine.heard("drew"))


def test_frames_wait_for_the_display_in_a_window_and_in_full_screen(wine):
    wine.start_watched()
    wine.keys("F11")
    eventually(lambda: wine.heard("shape")[-1][0])
    assert {tuple(each) for each in wine.heard("shape")} == {(False, True), (True, True)}


def test_full_screen_holds_when_the_desktop_resizes_the_window(wine):
    wine.start_watched()
    wine.keys("F11")
    eventually(lambda: wine.size() == (1400, 900))
    look = "r = wintypes.RECT(); user32.GetWindowRect(window, ctypes.byref(r)); print(r.right, r.bottom)"
    assert outsider(wine, f"user32.MoveWindow(window, 0, 0, 800, 600, True); {look}").split() == [
        "1400",
        "900",
    ]


def test_an_emoji_can_be_typed_copied_and_pasted(wine):
    wine.start_watched("build")
    wine.run("xdotool", "key", "ctrl+s", "ctrl+a", "BackSpace", "a")
    eventually(lambda: wine.heard("release")[-1:] == [["a", "a"]])
    outsider(wine, f"send({CHARACTER}, 0xD83C); send({CHARACTER}, 0xDFB2)")
    wine.run("xdotool", "key", "b", "ctrl+a", "ctrl+c", "End", "ctrl+v", "Home")
    eventually(lambda: wine.heard("release")[-1][0] == "home")
    assert wine.heard("release")[-1][1] == "a🎲b" * 2
