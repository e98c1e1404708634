"""Cocoa's events, through pyglet's own Cocoa code, into the real app. None of this has run on a Mac."""

import json
import os
import re
import signal

import pytest

from knotdice.games.races.race import RacePhase
from knotdice.games.races.racer import Press
from knotdice.games.registry import GAMES
from knotdice.store import files
from knotdice.store.builds import read_build
from knotdice.ui.dialogs import AllActions
from tests.app.mac import appkit
from tests.people import add_notes

slow = pytest.mark.slow
# pyglet has a second event loop, which it uses on an M1.
either_loop = pytest.mark.parametrize("chip", ["Intel", "Apple M1"])
ENDS_BY_ITSELF = "it will end by itself"
ON_THE_TABLE = (500, 300)


def menu(router):
    router.to_menu()


def workbench(router):
    router.workbench()


def race(**notes):
    match = GAMES["fast"].new_match(["human", "human"], 4, [])
    add_notes(match, {name.replace("_", " "): value for name, value in notes.items()})
    return match, lambda router: router.play(match)


def until_racing(mac):
    while mac.app.director.scene.presenter.race.phase is not RacePhase.RACING:
        yield 0.5
    yield 1


def kept_dice(home):
    return files.load(home / "workbench.json", read_build).dice


def test_a_retina_screen_opens_the_whole_window_and_full_screen_gives_it_back(mac, home):
    def player():
        yield
        assert (mac.points, mac.app.display.pixels) == ((1280, 720), (2560, 1440))
        mac.resize(1000, 640)
        for keys, points in ((1, appkit.SCREEN), (1, (1000, 640)), (3, appkit.SCREEN), (1, (1000, 640))):
            yield
            mac.tap(*["LCOMMAND+f"] * keys)
            yield 1
            assert mac.points == points
            assert mac.app.display.pixels == (points[0] * 2, points[1] * 2)

    mac.play(player, menu, scale=2)
    settings = json.loads((home / "settings.json").read_text())
    assert (settings["window_width"], settings["window_height"]) == (1000, 640)


@slow
def test_a_large_window_keeps_clear_of_the_dock_and_the_green_button_is_followed(mac):
    def player():
        yield
        assert mac.points == (1424, 765)
        mac.machine.window.toggleFullScreen_(None)
        yield
        assert mac.app.shell.settings.full_screen
        mac.tap("F11")  # While the window is still sliding.
        yield 2
        assert (mac.points, mac.app.shell.settings.full_screen) == ((1424, 765), False)

    mac.play(player, menu, scale=2, window_width=2560, window_height=1440)


@slow
@either_loop
def test_it_starts_in_full_screen_and_esc_stays_there_and_quitting_in_mid_slide_keeps_the_size(
    mac, home, chip
):
    def player():
        yield 1
        mac.tap("ESCAPE")
        yield 1
        assert (mac.points, mac.app.shell.settings.full_screen) == (appkit.SCREEN, True)
        mac.tap("F11")
        yield 0.2

    mac.play(player, workbench, chip=chip, scale=2, full_screen=True, window_width=1000, window_height=640)
    settings = json.loads((home / "settings.json").read_text())
    assert (settings["window_width"], settings["window_height"]) == (1000, 640)


@slow
def test_if_cocoa_refuses_full_screen_the_setting_goes_back_and_can_be_tried_again(mac):
    def player():
        yield
        for mac.machine.refuses_full_screen, points in ((True, (1280, 720)), (False, appkit.SCREEN)):
            mac.tap("F11")
            yield 4
            assert (mac.points, mac.app.shell.settings.full_screen) == (points, points == appkit.SCREEN)

    mac.play(player, menu)


def test_typing_and_editing_in_a_field(mac):
    def type_words():
        mac.tap("LCOMMAND+a", "LSHIFT+a", "n", "SPACE", "o", "l", "d", "SPACE", "o", "a", "k")

    def player():
        yield
        mac.tap("LCOMMAND+s", "x")
        yield
        assert mac.text.endswith("x")
        type_words()
        yield
        assert mac.text == "An old oak"
        mac.key("LCOMMAND")
        mac.tap("BACKSPACE")  # Its release never comes.
        yield 2
        assert mac.text == "An old "
        mac.key("LCOMMAND")
        mac.tap("LOPTION+LEFT", "x", "LCOMMAND+LEFT", "y", "LCOMMAND+RIGHT")
        mac.key("z")
        mac.key("z", repeat=True)
        yield
        assert mac.text == "yAn xold zz"
        mac.key("BACKSPACE")
        mac.key("LCOMMAND")
        mac.key("BACKSPACE", appkit.KEY_UP)
        yield 2
        assert mac.text == "yAn xold z"
        mac.key("LCOMMAND")
        for mac.machine.pasteboard in (None, b"a picture", "\ud800", "é"):
            mac.tap("LCOMMAND+v")
            yield
        assert mac.text == "yAn xold zé"

    mac.play(player, workbench)


@pytest.mark.parametrize("layout", ["de", *(pytest.param(each, marks=slow) for each in ("us", "ru"))])
def test_race_keys_go_by_place(mac, layout):
    match, start = race(scheme_0="expert", scheme_1="expert")

    def player():
        yield
        mac.tap("x", "COMMA")
        yield from until_racing(mac)
        racers = mac.app.director.scene.presenter.race.racers
        mac.tap("f", "LSHIFT+SEMICOLON")
        yield
        assert None not in (racers[0].held, racers[1].held)
        mac.tap("f", "SEMICOLON", "e", "o")
        yield
        assert {event.seat for event in match.log[-2:]} == {0, 1}
        assert mac.app.shell.key_label(";") == ("ö" if layout == "de" else ";")

    mac.play(player, start, layout=layout)


@slow
@pytest.mark.parametrize(
    ("layout", "closer", "farther", "undo"),
    [("us", "LSHIFT+EQUALS", "MINUS", "z"), ("de", "RIGHTBRACKET", "SLASH", "y")],
)
def test_shortcuts_go_by_what_is_printed(mac, layout, closer, farther, undo):
    def player():
        zooms = []
        mac.app.world.camera.zoom = zooms.append
        yield
        mac.tap(closer, farther, "KP_PLUS", "KP_ENTER")
        yield 1
        assert [each < 1 for each in zooms] == [True, False, True]
        assert mac.app.director.scene.editor.build.dice == 1
        mac.tap(f"LCOMMAND+{undo}")
        yield
        assert mac.app.director.scene.editor.build.dice == 0

    mac.play(player, workbench, layout=layout)


def _swap_at(mac, rate, each_frame):
    """The swap waits for the display, and input piles up meanwhile."""

    def flip():
        mac.machine.now = (mac.machine.now * rate // 1 + 1.001) / rate
        each_frame()

    mac.machine.window.delegate()._window.flip = flip


@either_loop
def test_all_that_a_trackpad_sent_is_taken_before_the_next_frame(mac, chip):
    def player():
        heard, lags, scroll = [], [], mac.app.pointer.scroll
        mac.app.pointer.scroll = lambda *arguments: (heard.append(arguments), scroll(*arguments))

        def send_three():
            if len(lags) < 12:
                lags.append(3 * len(lags) - len(heard))
                for _ in range(3):
                    mac.scroll(ON_THE_TABLE, left=2)

        yield
        _swap_at(mac, 60, send_three)
        mac.app.world.camera.turntable = True
        mac.app.jobs.wake()
        yield 0.4
        assert lags == [0] * 12

    mac.play(player, workbench, chip=chip)


@pytest.mark.parametrize("rate", [50, 144])
def test_the_display_sets_the_pace(mac, rate):
    def player():
        frames = []
        yield
        _swap_at(mac, rate, lambda: frames.append(mac.machine.now))
        mac.app.world.camera.turntable = True
        mac.app.jobs.wake()
        yield 0.3
        assert (len(frames) - 1) / (frames[-1] - frames[0]) == pytest.approx(rate)

    mac.play(player, workbench)


def test_the_pointer_and_scrolling_on_a_retina_screen(mac):
    def player():
        heard = []
        for name in ("scroll", "press", "move", "release"):
            setattr(mac.app.pointer, name, lambda *arguments: heard.append(arguments))
        yield
        mac.scroll((500, 300), up=24)
        mac.scroll((500, 300))
        mac.scroll((500, 300), left=-48)
        mac.scroll((500, 300), up=-0.1, trackpad=False)
        mac.key("LCTRL")
        mac.mouse("mouseDown:", (500, 300))
        mac.key("LCTRL")
        mac.mouse("mouseDragged:", (-40, 1500))
        mac.mouse("mouseUp:", (-40, 1500))
        yield
        assert heard == [
            (500, 299, 0, 0.5, False),
            (500, 299, 1, 0, False),
            (500, 299, 0, -1, False),
            (500, 299, "right", False),
            (-40, 1499),
            (-40, 1499, "right"),
        ]

    mac.play(player, workbench, scale=2)


@either_loop
def test_it_sleeps_when_idle_and_cmd_q_asks_and_saves(mac, home, chip):
    def player():
        yield 1
        mac.tap("RETURN")
        yield 5
        mac.app.keeper.flush()  # It writes on a thread, which does not keep this Mac's time.
        yield 5
        assert not mac.app.world.stage.busy
        wakes = mac.machine.wakes
        yield 2
        assert mac.machine.wakes - wakes < 3
        asked, mac.app.router.quit, really_quit = [], lambda: asked.append(True), mac.app.router.quit
        mac.tap("LCOMMAND+q")
        yield 1
        assert (asked, mac.shut_downs) == ([True], 0)
        mac.app.router.quit = really_quit
        mac.tap("RIGHT", "RETURN", "LCOMMAND+q")
        return ENDS_BY_ITSELF

    mac.play(player, workbench, chip=chip)
    assert (mac.shut_downs, kept_dice(home)) == (1, 2)


@slow
@either_loop
def test_logging_out_saves_before_the_process_is_ended(mac, home, chip):
    def player():
        yield
        mac.tap("RETURN")
        yield
        mac.machine.application.terminate_(None)
        assert (mac.shut_downs, kept_dice(home)) == (1, 1)
        return ENDS_BY_ITSELF

    mac.play(player, workbench, chip=chip)
    assert mac.shut_downs == 1


@slow
@either_loop
def test_a_signal_wakes_it(mac, chip):
    def player():
        yield 10
        os.kill(os.getpid(), signal.SIGTERM)
        return ENDS_BY_ITSELF

    with pytest.raises(SystemExit, match="143"):
        mac.play(player, menu, chip=chip)
    assert mac.shut_downs == 1


@slow
@either_loop
def test_an_error_in_a_handler_is_not_swallowed(mac, home, chip):
    def player():
        yield
        mac.app.pointer.press = lambda *_: 1 / 0
        mac.tap("RETURN")
        mac.mouse("mouseDown:", ON_THE_TABLE)
        return ENDS_BY_ITSELF

    with pytest.raises(ZeroDivisionError):
        mac.play(player, workbench, chip=chip)
    assert (mac.shut_downs, kept_dice(home)) == (1, 1)


def test_the_first_letter_in_a_field_is_kept_and_the_key_that_opened_it_is_not(mac):
    def player():
        yield
        mac.tap("n")
        yield
        mac.app.director.screen.text_buffer.replace_all("")
        mac.machine.window.contentView()._textview.insertText_("7")  # As the palette of symbols does.
        assert mac.text == "7"
        mac.tap("ESCAPE")
        yield
        mac.tap("n")
        yield
        assert "n" not in mac.text
        mac.app.director.screen.text_buffer.replace_all("")
        mac.tap("4", "2")
        yield
        assert mac.text == "42"

    mac.play(player, workbench)


@slow
def test_a_brush_of_the_trackpad_rerolls_nothing_and_a_swipe_rerolls_once(mac):
    match, start = race(controls_0="mouse", controls_1="keys1")

    def stroke(**points):
        at = mac.app.world.camera.project(mac.app.world.stage.final.dice[0].at) * mac.app.display.scale
        for step in (0, 0.1, 0.3, 0.3, 0.2, 0.1, 0):
            mac.scroll(at, **{way: length * step for way, length in points.items()})
            yield
        yield 1

    def player():
        yield
        mac.app.director.scene.presenter.race.press(0, Press.CALL)
        mac.tap("COMMA")
        yield from until_racing(mac)
        before = len(match.log)
        for points in ({"up": 20}, {"up": -30}, {"up": 30}, {"left": 300, "up": 10}):
            yield from stroke(**points)
        assert len(match.log) == before
        yield from stroke(up=300)
        assert len(match.log) == before + 1

    mac.play(player, start)


@slow
@pytest.mark.parametrize("place", [*GAMES, "workbench", "lesson", "replay"])
def test_every_key_that_is_shown_is_on_a_macbook_and_works(mac, place):
    def start(router):
        if place == "workbench":
            return router.workbench()
        if place == "lesson":
            return router.learn("kells")
        spec = GAMES.get(place, GAMES["kells"])
        match = spec.new_match(["human"] * spec.info.players[0], 1, [])
        return (router.watch if place == "replay" else router.play)(match)

    def player():
        yield 2
        director, pressed = mac.app.director, []
        director.shell.dialogs.clear()
        mac.tap("LCOMMAND+k")
        yield
        assert isinstance(director.screen, AllActions) or place.startswith("fast")  # A race has no list.
        assert not [
            each for each in director.paint().words if re.match(r"(F\d+|Pg..|Home|End|Del)$|Ctrl", each)
        ]
        mac.app.keyboard.press = lambda name, position: pressed.append(name)
        for action in director.scene.actions():
            if action.shown_key != action.keys[0]:
                *shift, key = action.shown_key.removeprefix("cmd+").split("+")
                mac.tap("LCOMMAND+" + "LSHIFT+" * len(shift) + (key if len(key) == 1 else key.upper()))
                yield
                assert pressed[-1] == action.keys[0]
        assert pressed

    mac.play(player, start)
