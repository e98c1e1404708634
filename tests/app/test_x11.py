"""What a real X server's keys, pointer, clipboard and window manager become."""

import io
import json
import signal
import subprocess

import pytest
from PIL import Image

from tests.app.desktop import eventually, need

slow = pytest.mark.slow
NUM_LOCK, SHIFT = 77, 50
KEYPAD = {"1": 87, "2": 88, "4": 83, "6": 85, "8": 80, "9": 81, "+": 86, "-": 82, "enter": 104}


def tap(desktop, *codes):
    """Gives the presses that reached the app."""
    before, released = len(desktop.heard("press")), len(desktop.heard("release"))
    desktop.run("xdotool", "key", *codes)
    eventually(lambda: len(desktop.heard("release")) >= released + len(codes))
    return [tuple(each) for each in desktop.heard("press")[before:]]


def test_the_keypad_works_at_the_table_with_num_lock_on_or_off(desktop):
    desktop.start_watched("play", "kells", "--seed", 3)
    unlocked = [name for name, _ in tap(desktop, *(KEYPAD[each] for each in "84629+-"))]
    assert unlocked == ["up", "left", "right", "down", "pageup", "+", "-"]
    tap(desktop, NUM_LOCK)
    desktop.keys("space")
    tap(desktop, KEYPAD["2"], KEYPAD["enter"])
    (_, placement) = eventually(lambda: desktop.moves()[1:])[0]
    assert placement.die == desktop.saved().until(1).state.hands[0][1].number


@slow
def test_a_keypad_key_that_a_racer_bound_is_theirs_with_num_lock_on_or_off(desktop, home):
    home.mkdir()
    sets = ["num_8 num_right s a f e q r x", "i l k j ; o u p ,", "up right down left enter ' [ ] backspace"]
    settings = {"format": "knotdice-settings", "version": 1, "race_keys": [*sets, "g n b v space h t y +"]}
    (home / "settings.json").write_text(json.dumps(settings))
    desktop.start_watched()
    for _ in ("off", "on"):
        pressed = tap(desktop, KEYPAD["8"], KEYPAD["6"], KEYPAD["+"], NUM_LOCK)
        assert [position for _, position in pressed[:3]] == ["num_8", "num_right", "+"]


@slow
def test_a_held_key_is_one_press_and_one_release_and_its_text_repeats(desktop):
    desktop.start_watched("build")
    desktop.keys("p", "down", "down", "enter")
    eventually(lambda: len(desktop.heard("release")) == 4)
    desktop.run("xdotool", "keydown", KEYPAD["4"], "sleep", 1, "keydown", SHIFT, "sleep", 0.2)
    desktop.run("xdotool", "keyup", KEYPAD["4"], "keyup", SHIFT)
    desktop.run("xdotool", "keydown", "7", "sleep", 1.2, "keyup", "7")
    eventually(lambda: desktop.heard("release")[-1][0] == "7")
    pressed, released = desktop.heard("press")[4:], desktop.heard("release")[4:]
    assert [position for _, position in pressed] == ["num_left", "lshift", "7"]
    assert [position for position, _ in released] == ["num_left", "lshift", "7"]
    assert "777" in released[-1][1]


@slow
def test_a_drag_is_followed_outside_the_window(desktop):
    desktop.start_watched("build")
    desktop.point(400, 300)
    desktop.run("xdotool", "mousedown", 1, "click", 3)
    desktop.point(1350, 800)
    desktop.run("xdotool", "mouseup", 1)
    eventually(lambda: [1350, 800, "left"] in desktop.heard("let go"))
    assert desktop.heard("move")[-1] == [1350, 800]


def png():
    Image.effect_noise((64, 64), 50).save(data := io.BytesIO(), "png")
    return data.getvalue()


@slow
def test_no_clipboard_ends_the_game_and_what_can_be_read_is_kept(desktop):
    need("xclip")

    def copy(data, *options):
        owner = desktop.alongside(
            "xclip",
            "-quiet",
            "-selection",
            "clipboard",
            *options,
            stdin=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )
        owner.stdin.write(data)
        owner.stdin.close()
        owner.stderr.readline()  # It speaks once it has asked for the clipboard.
        eventually(lambda: pasted_elsewhere(*options) == data)
        return owner

    def pasted_elsewhere(*options):
        command = ["xclip", "-o", "-selection", "clipboard", *options]
        return subprocess.run(command, env=desktop.environment, capture_output=True, timeout=30).stdout

    def paste():
        desktop.run("xdotool", "key", "ctrl+a", "BackSpace", "ctrl+v")
        tap(desktop, "End")
        return eventually(lambda: (last := desktop.heard("release")[-1])[0] == "end" and last)[1]

    desktop.start_watched("build")
    desktop.run("xdotool", "key", "ctrl+s")
    assert paste() == ""
    for data, options, text in [
        (b"caf\xe9", (), "café"),
        ("né ".encode() + b"\x93x\x94", (), "né “x”"),
        (b"caf\xe9", ("-t", "STRING"), "café"),
        ("wide".encode("utf-16"), (), "wide"),
        (png(), ("-t", "image/png"), ""),
        (png(), (), ""),
    ]:
        copy(data, *options)
        assert paste() == text
    copy(b"long" * 3_000_000)
    assert paste().startswith("longlong")
    assert paste().startswith("longlong")
    owner = copy(b"late")
    owner.send_signal(signal.SIGSTOP)
    assert paste() == ""
    owner.kill()
    assert paste() == ""

    copy("Éire ☘".encode())
    assert paste() == "Éire ☘"
    desktop.run("xdotool", "key", "exclam", "ctrl+a", "ctrl+c")
    eventually(lambda: pasted_elsewhere() == "Éire ☘!".encode())
    assert paste() == "Éire ☘!"


@slow
@pytest.mark.parametrize("managed", [True, False])
def test_full_screen_comes_back_to_the_same_size_and_no_tap_is_lost(desktop, home, managed):
    def shows(size):
        eventually(lambda: desktop.size() == size == tuple(desktop.heard("draw")[-1][:2]))

    if managed:
        desktop.manage_windows()
    desktop.start_watched()
    desktop.run("xdotool", "windowsize", desktop.window, 900, 640)
    shows((900, 640))
    for taps, size in (
        (1, (1400, 900)),
        (1, (900, 640)),
        (5, (1400, 900)),
        (3, (900, 640)),
        (1, (1400, 900)),
    ):
        assert tap(desktop, *["F11"] * taps) == [("f11", "f11")] * taps
        shows(size)
    desktop.process.terminate()
    desktop.process.wait(30)
    settings = json.loads((home / "settings.json").read_text())
    assert (settings["full_screen"], settings["window_width"], settings["window_height"]) == (True, 900, 640)
