"""SDL's virtual gamepads, through SDL's controller layer, and which number a pad has."""

import ctypes
import sys
from types import SimpleNamespace

import pytest

from knotdice.app import pad_numbers
from knotdice.app.pad_numbers import PadIdentity, PadNumbers
from knotdice.app.pad_reader import PadReader
from knotdice.app.systems import sdl
from knotdice.games.races.controls import PAD_BUTTONS
from knotdice.ui.bindings.shared import PAD_KEYS, PAUSE_BUTTON
from tests.app.desktop import eventually
from tests.app.virtual_pads import JOYSTICK, PS5, SWITCH_PRO, WHEEL, XBOX_SERIES, VirtualPad


@pytest.fixture
def desk():
    buttons, changes, unknown = [], [], []
    reader = PadReader(lambda *event: buttons.append(event), changes.append, unknown.append)

    def read():
        buttons.clear()
        reader.read()
        return buttons

    try:
        read()
        if reader.models:
            pytest.skip("a real gamepad is plugged in")
        yield SimpleNamespace(read=read, models=reader.models, changes=changes, unknown=unknown)
    finally:
        reader.close()


@pytest.mark.parametrize(
    ("model", "make"), [(PS5, "PS5"), (XBOX_SERIES, "Xbox One or Series"), (SWITCH_PRO, "Switch Pro")]
)
def test_the_pads_of_todays_consoles_are_known_and_every_button_that_the_game_uses_is_heard(
    desk, model, make
):
    pad = VirtualPad(model)
    desk.read()
    assert [(each.make, each.is_known) for each in desk.models.values()] == [(make, True)]
    for button in sorted({*PAD_KEYS, PAUSE_BUTTON, *PAD_BUTTONS.values()}):
        for down in (True, False):
            pad.hold(button, down)
            assert desk.read() == [(0, button, down)]
    pad.hold(20)  # The PS5's touchpad.
    assert (desk.read(), desk.unknown) == ([], [])


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows has XInput")
def test_xinput_is_not_unloaded_from_under_its_own_thread():
    PadReader(print, print, print).close()
    assert ctypes.windll.kernel32.GetModuleHandleW("xinput1_4.dll")


def test_the_buttons_are_in_sdls_order():
    name_of = sdl.library().SDL_GameControllerGetStringForButton
    name_of.restype = ctypes.c_char_p
    assert tuple(name_of(at).decode().removeprefix("dp") for at in range(len(sdl.BUTTONS))) == sdl.BUTTONS


def test_the_left_stick_is_four_buttons_that_do_not_chatter(desk):
    pad = VirtualPad()
    desk.read()
    for axis, part, heard in (
        (0, 0.5, []),
        (0, 0.6, [("right", True)]),
        (0, 0.5, []),
        (0, -1, [("right", False), ("left", True)]),
        (0, -0.3, [("left", False)]),
        (1, -0.9, [("up", True)]),
        (1, 0.9, [("up", False), ("down", True)]),
        (2, 1, []),
    ):
        pad.lean(axis, part)
        assert desk.read() == [(0, *each) for each in heard]


def test_twins_are_heard_apart_and_one_that_goes_leaves_nothing_held(desk):
    first, second = VirtualPad(PS5), VirtualPad(PS5)
    desk.read()
    first.lean(0, 1)
    first.hold("x")
    second.hold("a")
    assert sorted(desk.read()) == [(0, "right", True), (0, "x", True), (1, "a", True)]
    first.unplug()
    assert sorted(desk.read()) == [(0, "right", False), (0, "x", False)]
    second.hold("a", down=False)
    assert desk.read() == [(1, "a", False)]
    VirtualPad(PS5)
    desk.read()
    assert [*map(set, desk.changes)] == [{0}, {0, 1}, {1}, {0, 1}]


def test_pads_that_return_in_the_other_order_have_their_numbers_and_their_lights_show_them(desk):
    pads = [VirtualPad(PS5), VirtualPad(SWITCH_PRO)]
    desk.read()
    for pad in pads:
        pad.unplug()
    switch, ps5 = VirtualPad(SWITCH_PRO), VirtualPad(PS5)
    desk.read()
    switch.hold("b")
    assert (desk.read(), ps5.light, switch.light) == ([(1, "b", True)], 0, 1)


def test_an_unknown_pad_is_named_once_and_a_steering_wheel_is_left_alone(desk):
    pad = VirtualPad(kind=JOYSTICK, name="Manette rétro")
    VirtualPad(kind=WHEEL)
    desk.read()
    pad.hold("a")
    VirtualPad(kind=WHEEL).unplug()
    assert desk.read() == []
    pad.unplug()
    desk.read()
    assert (desk.unknown, desk.changes) == (["Manette rétro"], [])


@pytest.mark.slow
def test_in_a_real_window_a_pad_plays_and_each_coming_and_going_is_said(either):
    either.environment["VIRTUAL_PADS"] = "yes"
    either.start_watched("play", "kells")
    eventually(lambda: len(either.heard("notice")) >= 3, either.patience)
    assert [text for (text,) in either.heard("notice")] == [
        "Gamepad 1 is ready.",
        "Gamepad 1 was unplugged.",
        "The game does not know the gamepad “Odd pad”. Try its Xbox mode, if it has one.",
    ]
    eventually(either.moves)
    either.manage_windows()
    assert (either.close_window(), either.errors()) == (0, "")


def known(model="ps", serial="", port="1"):
    return PadIdentity.of(serial, model, port)


def twins(model="ps", serial=""):
    return [known(model, serial, "1"), known(model, serial, "2")]


PAIRS = {
    "two models, in each other's ports": ([known("ps"), twins("xbox")[1]], [twins("ps")[1], known("xbox")]),
    "one model, by serial": (
        [known(serial="a"), twins(serial="b")[1]],
        [twins(serial="a")[1], known(serial="b")],
    ),
    "one model, by port": (twins(), twins()),
    "copies with one serial": (twins(serial="0"), twins(serial="0")),
    "from Bluetooth to a cable": (
        [known("wireless", "0A:01"), known("wireless", "0A:02")],
        [known("wired", "0a-01"), known("wired", "0a-02")],
    ),
}


def replug(before, after):
    numbers = PadNumbers()
    assert [numbers.take(each) for each in before] == [*range(len(before))]
    for number in reversed(range(len(before))):
        numbers.give_up(number)
    return [numbers.take(each) for each in after]


@pytest.mark.parametrize("kind", PAIRS)
def test_two_pads_that_return_in_the_other_order_keep_their_numbers(kind):
    before, after = PAIRS[kind]
    assert replug(before, reversed(after)) == [1, 0]


@pytest.mark.parametrize(
    ("path", "facts"),
    [
        ("input/event{}", 'NAME="Pad"\nPHYS="usb-{}/input0"\nUNIQ=""\n'),
        ("input/event{}", 'PHYS="radio"\nUNIQ="0a:0{}"\n'),
        ("hidraw{}", "HID_PHYS=usb-{}/input3\nHID_UNIQ=\n"),
    ],
)
def test_on_linux_twins_are_told_apart_though_they_swap_device_files(tmp_path, monkeypatch, path, facts):
    monkeypatch.setattr(pad_numbers, "_LINUX_DEVICES", tmp_path)

    def plug(file, pad):
        device = path.format(file)
        folder = tmp_path / device.replace("hidraw", "hidraw/hidraw") / "device"
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "uevent").write_text(facts.format(pad))
        return known(port=f"/dev/{device}")

    assert replug([plug(7, 1), plug(8, 2)], [plug(7, 2), plug(8, 1)]) == [1, 0]


def test_a_spare_takes_a_dead_pads_number_and_keeps_it_when_that_is_put_on_charge():
    numbers, dying, spare = PadNumbers(), known(serial="a"), known("xbox")
    assert [numbers.take(dying), numbers.take(known(serial="b"))] == [0, 1]
    numbers.give_up(0)
    assert [numbers.take(spare), numbers.take(dying)] == [0, 2]
    numbers.give_up(0)
    numbers.give_up(2)
    assert [numbers.take(dying), numbers.take(spare)] == [2, 0]


def test_pads_that_cannot_be_told_apart_fill_their_numbers_from_the_lowest():
    assert replug([known("xbox"), known(), known()], [known(), known()]) == [1, 2]
