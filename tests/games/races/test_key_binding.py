"""Binding the racers' keys, and what keys are called."""

import json
from pathlib import Path

import pytest

from knotdice.app import key_names
from knotdice.app.systems.system import Key
from knotdice.store.settings_format import DEFAULT_KEYS, RESERVED_KEYS, read_settings
from knotdice.ui.text.key_words import key_name

WAITING = "Press…"


def rebinding(hand):
    hand.router.to_menu()
    hand.router.show_keys("races")
    hand.click("races 0 turn")
    assert WAITING in hand.words()


def press(hand, position):
    hand.app.keyboard.press(position, position)
    hand.app.keyboard.release(position)


def settings_text(*first_sets):
    race_keys = [*first_sets, *DEFAULT_KEYS[len(first_sets) :]]
    return json.dumps({"format": "knotdice-settings", "version": 1, "volume": 5, "race_keys": race_keys})


def start_trial(hand):
    hand.router.to_menu()
    for name in ("Time trial", "rung 4"):
        hand.click(name)


def test_a_key_that_cannot_be_bound_is_refused_in_plain_words(hand):
    rebinding(hand)
    hand.shell.key_labels = {"user_key(5e)": "í"}
    refusals = {
        **{key: f"The game needs {key.capitalize()} for" for key in ("tab", "f1", "f2", "f3", "f5", "f11")},
        "rshift": "Shift cannot be used",
        "lcommand": "Cmd cannot be used",
        "capslock": "Caps Lock cannot be used",
        # The last is how a Mac gives Cmd+X.
        **dict.fromkeys(("user_key(6c)", "function", "lwindows", "numlock", "ctrl+x"), "That key cannot"),
    }
    for position, refusal in refusals.items():
        press(hand, position)
        assert refusal in hand.words() and hand.shell.settings.race_keys == []
    press(hand, "user_key(5e)")
    assert str(hand.control("races 0 turn").label) == "Í"


@pytest.mark.parametrize("start", [start_trial, lambda hand: hand.router.learn("fast")])
def test_the_function_keys_of_a_trial_and_of_a_lesson_are_reserved(hand, start):
    start(hand)
    keys = {
        key for action in hand.scene.actions() for key in action.keys if key[0] == "f" and key[1:].isdigit()
    }
    assert keys and keys <= set(RESERVED_KEYS)


def test_an_old_file_with_f5_bound_opens_and_says_so_and_f5_starts_a_trial_again(launch, home):
    home.mkdir(exist_ok=True)
    (home / "settings.json").write_text(settings_text("w d s a z f5 q r 4"))
    hand = launch()
    assert hand.shell.settings.volume == 5
    assert hand.shell.settings.race_keys == ["w d s a z e q r 4 2", *DEFAULT_KEYS[1:]]
    assert "a racer had F5, which the game needs" in " ".join(hand.shell.notices.on_show)
    start_trial(hand)
    first = hand.scene.match
    hand.key("f5")
    assert hand.scene.match is not first


def test_a_reserved_key_whose_default_is_taken_gives_way_to_a_free_one():
    settings, problems = read_settings(settings_text("w d s a e f5 f3 r 4"))
    assert (settings.race_keys[0], len(problems)) == ("w d s a e f q r 4 2", 2)


def test_keys_have_the_names_that_are_printed_on_them():
    names = {
        "num_up": "Num 8",
        "num_8": "Num 8",
        "num_page_down": "Num 3",
        "num_delete": "Num .",
        "num_divide": "Num /",
        "scrolllock": "ScrLk",
        "volume_up": "Vol +",
        "user_key(7b)": "Key 123",
        "=": "=",
        "+": "+",
        "ß": "ß",
        "ö": "Ö",
        "f12": "F12",
        "shift++": "Shift++",
    }
    assert {key: str(key_name(key)) for key in names} == names


def test_the_keypads_minus_is_bound_as_itself_and_an_old_binding_holds():
    minus = Key(82, "num_subtract")
    assert key_names.position(minus, [], at_table=False) == "num_subtract"
    assert key_names.position(minus, ["num_subtract", "-"], at_table=True) == "num_subtract"
    assert key_names.position(minus, ["-"], at_table=True) == "-"


def test_the_keypads_comma_is_one_key_with_num_lock_on_or_off():
    for pressed, bound in (("num_delete", "num_separator"), ("num_separator", "num_delete")):
        assert key_names.position(Key(91, pressed), [bound], at_table=True) == bound


def test_a_click_elsewhere_or_leaving_the_window_gives_up_a_rebinding(hand):
    x, y = (each * hand.display.scale / 2 for each in hand.display.size)
    for leave in (
        lambda: hand.click_pixel(3, 3),
        lambda: hand.click_pixel(x - 250, y),
        lambda: hand.click_pixel(x, y, "right"),
        lambda: hand.click("page camera"),
        hand.app.interrupt,
    ):
        rebinding(hand)
        hand.key("o")
        leave()
        assert WAITING not in hand.words() and "already" not in hand.words()
        hand.key("z")
        assert hand.shell.dialogs and hand.shell.settings.race_keys == []


def test_a_click_or_a_double_click_on_another_key_rebinds_that_one(hand):
    rebinding(hand)
    hand.key("o")
    hand.click("races 1 up", times=2)
    assert "already" not in hand.words()
    hand.key("z")
    assert hand.shell.settings.race_keys[:2] == [DEFAULT_KEYS[0], "z l k j ; o u p 0 8"]


def test_sets_of_nine_keys_are_each_given_a_free_tenth_and_sets_of_ten_stand():
    nines = [keys.rpartition(" ")[0] for keys in DEFAULT_KEYS]
    old = {"format": "knotdice-settings", "version": 1, "race_keys": [nines[0].replace("f", "2"), *nines[1:]]}
    settings, problems = read_settings(json.dumps(old))
    assert (settings.race_keys, problems) == (["w d s a 2 e q r 4 f", *DEFAULT_KEYS[1:]], [])
    sample = Path(__file__).parents[2] / "samples" / "settings" / "v2" / "settings.json"
    assert read_settings(sample.read_text(encoding="utf-8"))[0].race_keys[0] == "w d s a f e q r 4 c"
