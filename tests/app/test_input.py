"""What real keys, a pointer, a clipboard and a window manager become, on X11 and on Windows under Wine."""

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


@pytest.mark.slow
def test_the_keypad_works_at_the_table_with_num_lock_on_or_off(either):
    either.start_watched("play", "kells", "--seed", 3)
    unlocked = [name for name, _ in tap(either, *(KEYPAD[each] for each in "84629+-"))]
    assert unlocked == ["up", "left", "right", "down", "pageup", "+", "-"]
    assert tap(either, KEYPAD["8"]) == [("up", "up")]  # So it steers the racer who has the arrow keys.
    tap(either, NUM_LOCK)
    either.keys("space")
    tap(either, KEYPAD["2"], KEYPAD["enter"])
    (_, placement) = eventually(lambda: either.moves()[1:])[0]
    assert placement.die == either.saved().until(1).state.hands[0][1].number


@slow
def test_a_keypad_key_that_a_racer_bound_is_theirs_with_num_lock_on_or_off(either, home):
    home.mkdir()
    sets = ["num_8 num_right s a f e q r x", "i l k j ; o u p ,", "up right down left enter ' [ ] backspace"]
    settings = {"format": "knotdice-settings", "version": 1, "race_keys": [*sets, "g n b v space h t y +"]}
    (home / "settings.json").write_text(json.dumps(settings))
    either.start_watched()
    for _ in ("off", "on"):
        pressed = tap(either, KEYPAD["8"], KEYPAD["6"], KEYPAD["+"], NUM_LOCK)
        assert [position for _, position in pressed[:3]] == ["num_8", "num_right", "+"]


@slow
def test_a_held_key_is_one_press_and_one_release_and_its_text_repeats(either):
    either.start_watched("build")
    either.run("xdotool", "key", "ctrl+s")
    eventually(lambda: len(either.heard("release")) == 2)
    either.run("xdotool", "keydown", KEYPAD["4"], "sleep", 1, "keydown", SHIFT, "sleep", 0.2)
    either.run("xdotool", "keyup", KEYPAD["4"], "keyup", SHIFT)
    either.run("xdotool", "keydown", "7", "sleep", 1.2, "keyup", "7")
    eventually(lambda: either.heard("release")[-1][0] == "7")
    pressed, released = either.heard("press")[2:], either.heard("release")[2:]
    assert [position for _, position in pressed] == ["num_left", "lshift", "7"]
    assert [position for position, _ in released] == ["num_left", "lshift", "7"]
    assert "777" in released[-1][1]


@slow
def test_a_drag_is_followed_outside_the_window(either):
    either.start_watched("build")
    either.point(400, 300)
    either.run("xdotool", "mousedown", 1, "click", 3)
    either.point(1310, 740)
    either.run("xdotool", "mouseup", 1)
    (let_go,) = eventually(lambda: [each[:2] for each in either.heard("let go") if each[2] == "left"])
    assert let_go == pytest.approx([1310, 740], abs=1)
    assert let_go in either.heard("move")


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
def test_full_screen_comes_back_to_the_same_size_and_no_tap_is_lost(either, home):
    def shows(size):
        eventually(lambda: either.size() == size == tuple(either.heard("draw")[-1][:2]))

    either.manage_windows()
    either.start_watched()
    either.run("xdotool", "windowsize", either.window, 900, 640)
    shows((900, 640))
    for taps, size in (
        (1, (1400, 900)),
        (1, (900, 640)),
        (5, (1400, 900)),
        (3, (900, 640)),
        (1, (1400, 900)),
    ):
        assert tap(either, *["F11"] * taps) == [("f11", "f11")] * taps
        shows(size)
    assert either.close_window() == 0
    settings = json.loads((home / "settings.json").read_text())
    assert (settings["full_screen"], settings["window_width"], settings["window_height"]) == (True, 900, 640)


@slow
def test_full_screen_needs_no_window_manager(desktop):
    desktop.start_watched()
    for size in ((1400, 900), (1280, 720)):
        tap(desktop, "F11")
        eventually(lambda size=size: desktop.size() == size)


@slow
def test_full_screen_follows_the_window_managers_own_key(desktop):
    desktop.manage_windows()
    desktop.start_watched()
    desktop.run("wmctrl", "-i", "-r", desktop.window, "-b", "add,fullscreen")
    eventually(lambda: desktop.heard("draw")[-1][:2] == [1400, 900])
    tap(desktop, "F11")
    eventually(lambda: desktop.size() == (1280, 720))


@slow
def test_the_wheel_turns_both_ways_and_sideways(either):
    either.start_watched("build")
    either.point(400, 300)
    either.run("xdotool", "click", 4, "click", 5, "keydown", SHIFT, "click", 7, "keyup", SHIFT)
    turns = eventually(lambda: either.heard("scroll")[2:] and either.heard("scroll"))
    assert [each[2:] for each in turns] == [[0, 1, False], [0, -1, False], [1, 0, True]]
    assert turns[0][:2] == pytest.approx([400, 300], abs=1)
