"""Any window, any scale and any device."""

from itertools import islice

import numpy as np
import pytest
from every_screen import lesson

from knotdice.games.card import Moment
from knotdice.games.registry import GAMES
from knotdice.games.showcase import played
from knotdice.stage.space import Rect
from knotdice.ui import theme
from knotdice.ui.bindings.in_force import Keys, key_of
from knotdice.ui.painter import QUAD
from tests.people import MousePerson, begin


def tap(hand, *buttons):
    for button in buttons:
        hand.app.keyboard.pad(0, button, True)
        hand.app.keyboard.pad(0, button, False)


@pytest.mark.parametrize(
    ("size", "density", "text"),
    [((1440, 900), 1.5, 100), ((1920, 1200), 2, 100), ((1280, 720), 1, 150), ((500, 700), 1, 100)],
)
@pytest.mark.slow
def test_a_turn_is_clicked_at_any_size_and_scale(launch, size, density, text):
    hand = launch(size, density)
    hand.shell.change_settings(text_size=text)
    hand.router.to_menu()
    hand.click("minarets")
    hand.click("Start")
    hand.settle()
    scene = hand.scene
    move = scene.moves()[-1]
    MousePerson(hand).make(move)
    assert scene.match.log[0].move == move
    assert hand.screenshot().size == size
    assert hand.display.scale == pytest.approx(min(density * text / 100, size[0] / 850), abs=0.04)


@pytest.mark.parametrize("size", [(850, 480), (960, 600)])
@pytest.mark.parametrize("game_id", GAMES)
@pytest.mark.slow
def test_no_control_is_off_the_screen_with_the_most_players(launch, game_id, size):
    hand = launch(size)
    begin(hand, game_id, ["human"] * GAMES[game_id].info.players[-1])
    for key in ("space", "tab", "escape"):
        hand.key(key)
        hand.controls()
        for control in hand.screen.controls.every:
            rect = control.visible or control.rect
            assert Rect(0, 0, *size).inset(-1).holds(rect.x, rect.y)
            assert Rect(0, 0, *size).inset(-1).holds(rect.right, rect.bottom)


@pytest.mark.parametrize(
    "way",
    [
        (),
        ("fast",),
        ("Time trial",),
        ("Settings",),
        ("Settings", "Keys and gamepads", "Races"),
        ("Scores",),
        ("here",),
        ("Saved games",),
        ("kells", "Rules"),
    ],
)
def test_a_gamepad_reaches_every_control_of_a_menu(launch, way):
    hand = launch((960, 600))
    hand.router.to_menu()
    for name in way:
        hand.click(name)
    hand.controls()
    controls, seen = hand.screen.controls, set()
    for _ in controls.focusable:
        tap(hand, "rightshoulder")
        seen.add(controls.focus)
    assert seen == {control.id for control in controls.focusable}
    assert len(seen) == len(controls.focusable)


@pytest.mark.parametrize("size", [(960, 600), (1280, 720)])
@pytest.mark.parametrize(
    "way", [("kells",), ("fast",), ("fast", "options"), ("Scores",), ("here",), ("Settings",)]
)
def test_up_and_down_alone_go_from_the_top_of_a_page_to_its_foot_and_back(launch, size, way):
    hand = launch(size)
    hand.router.to_menu()
    for name in way:
        hand.click(name)
    for button, end in (("down", max), ("up", min), ("down", max)):
        tap(hand, *[button] * 25)
        hand.controls()
        controls = hand.screen.controls
        last = end(each.rect.centre[1] for each in controls.focusable)
        assert controls.focused.rect.y <= last <= controls.focused.rect.bottom, controls.focus


def test_the_arrows_keep_to_their_column_and_so_reach_every_racer_s_handicap(hand):
    hand.router.set_up("fast", 6)
    hand.click("name 0")
    hand.key("right")
    assert hand.screen.controls.focus == "help 0"
    hand.click("options")
    hand.key("down", "enter")
    hand.until(lambda: "handicap 5" in [each.id for each in hand.controls()])
    for seat in (1, 3, 5):
        hand.key("down")
        assert hand.screen.controls.focus == f"handicap {seat}"
    hand.key("left")
    assert hand.words().count("1 knot a round") == 6
    hand.key("right")
    assert "1.2 knots a round" in hand.words()


def test_a_gamepad_s_buttons_stand_in_for_the_keys_until_a_key_is_pressed(hand):
    begin(hand, "kells")
    assert "Space Roll X Sketch Q Hint" in hand.words()
    tap(hand, "y", "rightshoulder")
    hand.settle()
    assert "R1 Next die A Place X Turn Discard Sketch Hint Back Actions" in hand.words()
    Keys.pad_makes = {0: "PS5"}
    tap(hand, "back")
    assert "Keys and actions Discard Hint Sketch" in hand.words() and "Options Pause" in hand.words()
    assert str(key_of("r")) == "Square"
    tap(hand, "b")
    hand.key("r")
    assert "Tab Next die Enter Place R Turn D Discard X Sketch Q Hint" in hand.words()


def test_a_gamepad_is_shown_how_to_aim_until_it_has(hand):
    begin(hand, "osbox")
    assert "Edge" not in hand.words()
    tap(hand, "x")
    assert "Edge" in hand.words() and "A Push" not in hand.words()
    tap(hand, "left")
    assert "A Push" in hand.words() and "Edge" not in hand.words()


def test_a_lesson_s_bar_offers_no_move_that_the_step_would_refuse(hand):
    with_reroll = [name for name in islice(lesson("yarn", hand), 12) if "Space Reroll" in hand.words()]
    assert "lesson-yarn-1" in with_reroll and "lesson-yarn-4" not in with_reroll
    hand.router.learn("story")
    hand.settle()
    assert "Pick a die" in hand.words() and "Roll some" not in hand.words()


def test_a_race_s_pause_has_room_for_the_longest_name_of_its_button(launch):
    hand = launch((960, 600))
    Keys.pad_makes = {0: "PS5"}
    begin(hand, "fast", ["human", "easy"])
    tap(hand, "start", "start")
    assert "Options Pause" in hand.words() and not hand.shell.dialogs


def test_a_gamepad_plays_again_from_a_result(hand):
    hand.router.play(over := played(GAMES["kells"], Moment(1, 1, 200)))
    hand.settle()
    tap(hand, "a")
    assert hand.scene.match is over and hand.screen.controls.focus in ("", "listed play again")
    tap(hand, "a")
    assert hand.scene.match.outcome is None


def test_every_setting_is_in_sight_on_the_smallest_screen(launch):
    hand = launch((850, 480))
    hand.shell.change_settings(language="de")
    hand.router.show_settings()
    rects = {control.id: control.visible or control.rect for control in hand.controls()}
    assert not hand.screen.controls.shown_scrollers
    assert max(rects["quality"].bottom, rects["two_taps"].bottom) < rects["keys"].y < 480 - 38


def test_a_gamepad_alone_starts_a_game_plays_and_reaches_other_actions(hand):
    hand.router.to_menu()
    tap(hand, "rightshoulder", "a", "a", "y", "rightshoulder", "x", "a", "y", "rightshoulder", "back")
    scene = hand.scene
    for _ in range([action.id for action in hand.screen._actions if action.run].index("discard")):
        tap(hand, "rightshoulder")
    tap(hand, "a")
    assert [event.move.verb for event in scene.match.log] == ["draw", "place", "draw", "discard"]


def test_the_focus_is_visible(hand):
    hand.router.set_up("kells")
    for key in ("tab", "right", "left", "up", "down", "down"):
        before, focus = hand.screenshot(), hand.screen.controls.focus
        hand.key(key)
        assert (hand.screenshot() != before) == (hand.screen.controls.focus != focus)


def test_in_high_contrast_the_ground_is_far_lighter_than_a_die_and_far_darker_than_a_strand(hand):
    hand.shell.change_settings(high_contrast=True)
    begin(hand, "osbox")
    hand.settle()
    assert 90 < hand.screenshot().convert("L").getpixel(tuple(map(int, hand.pixel_of((-1, 0, 3.7))))) < 160


def test_reduced_motion_throws_nothing_and_high_contrast_has_no_green(hand):
    hand.shell.change_settings(reduced_motion=True, high_contrast=True, muted=True)
    scene = begin(hand, "distance")
    hand.key("space")
    while hand.stage.busy:
        hand.app.advance(0.02)
        assert abs(hand.stage.pose(scene.state.held.number).rotation[1]).max() > 0.999
    x, y = map(int, hand.pixel_of((1, 1, 0)))
    red, green, _ = np.asarray(hand.screenshot())[y - 20 : y + 20, x - 20 : x + 20].mean(axis=(0, 1))
    assert abs(green - red) < 10
    assert hand.sounds == []


def test_a_still_table_asks_for_no_frames(hand):
    begin(hand, "kells")
    hand.key("space")
    hand.saves.keeper.flush()
    hand.wait(3)
    hand.screenshot()
    assert hand.app.next_wake() is None
    assert not hand.draw()


@pytest.mark.parametrize("top", [10.5, 11.5, 12])
def test_a_hairline_is_drawn_wherever_it_falls(hand, top):
    ui = hand.app.director.paint()
    first = len(ui.quads)
    ui.box(Rect(10, top, 50, 1), theme.INK, 0)
    assert [quad[3] - quad[1] for quad in QUAD.iter_unpack(b"".join(ui.quads[first:]))] == [1]
