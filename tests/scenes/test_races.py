import pytest

from knotdice.bots.rivals import Rival
from knotdice.bots.simulate import simulate
from knotdice.core.cube import showing
from knotdice.match.racer import Press
from knotdice.match.record import read_record, write_record
from knotdice.rules.fast import Fast
from knotdice.scenes import navigation, race_controls, setup
from knotdice.scenes.race_flow import Phase
from knotdice.ui import theme
from tests.scenes.people import KeysPerson, begin


def racing(hand, kinds=("human", "human"), glyphs="", notes=None):
    source = (lambda counter, limit: showing(glyphs[counter % len(glyphs)])) if glyphs else None
    scene = begin(hand, "fast", kinds, source=source)
    scene.match.notes |= notes or {}
    for seat in scene.devices:
        scene.press(seat, Press.CALL)
    hand.until(lambda: scene.phase is Phase.RACING)
    hand.wait(0.6)
    return scene


def race_by_keys(hand):
    """Each person presses what a good rival would, on their own keys."""
    scene, minds = hand.app.scene, {}
    for _ in range(20_000):
        if scene.result:
            return scene.result
        for seat, device in scene.devices.items():
            keys = race_controls.bindings(device, hand.app.settings)
            if scene.phase is Phase.WAITING and seat not in scene.ready and seat in scene.state.racers:
                hand.key(keys[Press.CALL])
            elif scene.phase is Phase.RACING and seat in scene.racers:
                mind = minds.setdefault(scene.racers[seat], Rival(scene.racers[seat], "hard"))
                hand.key(*(keys[press] for press in mind._next_presses(scene.now)))
        hand.wait(0.5, 0.5)
    raise AssertionError("the race did not end")


@pytest.mark.parametrize(
    ("game_id", "options"), [("fast", ["level=1"]), ("fast", ["keep-rolling"]), ("fast-too", [])]
)
def test_a_race_is_run_from_the_menu_to_its_result_and_replays_exactly(hand, monkeypatch, game_id, options):
    monkeypatch.setattr(setup, "new_seed", lambda: 5)
    person = KeysPerson(hand)
    navigation.to_menu(hand.app)
    for name in (game_id, "kind 1", *options, "Start"):
        person.choose(name)
    outcome = race_by_keys(hand)
    match = hand.app.scene.match
    assert [player.kind for player in match.players[:2]] == ["human", "easy"]
    assert outcome.reason in hand.words()
    assert read_record(write_record(match)).state == match.state
    assert [save.finished for save in hand.app.saves.newest_first()] == [True]


def test_the_warm_up_counts_for_nothing_and_waits_for_everyone(hand):
    scene = begin(hand, "fast")
    hand.wait(1)
    hand.key("e", "q", "x")
    hand.wait(5)
    assert (scene.phase, len(scene.practice.log), scene.match.log) == (Phase.WAITING, 3, [])
    hand.key(",")
    hand.until(lambda: scene.match.log)
    assert scene.practice is None


def test_a_press_shows_on_the_very_next_frame(hand):
    racing(hand)
    for key in ("d", "e", "f", "q"):
        hand.settle()
        before = hand.screenshot()
        hand.key(key)
        hand.app.advance(1 / 60)
        assert hand.screenshot() != before


def test_held_directions_repeat_for_both_racers_at_once(hand):
    scene = racing(hand)
    hand.app.keyboard.press("d")
    hand.app.keyboard.press("k")
    hand.wait(0.35, 0.05)
    hand.app.keyboard.release("d")
    hand.wait(0.1, 0.05)
    assert [racer.cursor for racer in scene.racers.values()] == [(4, 1), (1, 1)]


def test_losing_the_focus_stops_the_clock_hides_the_dice_and_frees_the_keys(hand):
    scene = racing(hand, ("human", "hard"))
    hand.app.keyboard.press("d")
    hand.app.interrupt()
    stopped = (scene.now, len(scene.match.log), scene.racers[0].cursor)
    hand.wait(20)
    assert (scene.now, len(scene.match.log), scene.racers[0].cursor) == stopped
    assert len(hand.app.stage.frame().dice) + len(hand.app.stage.frame().glass) == 0
    hand.key("escape")
    hand.wait(1)
    assert scene.racers[0].cursor == stopped[2]
    assert len(hand.app.stage.frame().dice) == 17


def test_a_race_goes_on_from_its_save(hand, launch):
    scene = racing(hand)
    hand.key("e", "escape")
    hand.app.saves.flush()
    later = launch()
    navigation.to_menu(later.app)
    later.key("enter", "x", ",")
    later.until(lambda: later.app.scene.phase is Phase.RACING)
    assert later.app.scene.state == scene.state
    later.key("e")
    assert later.app.scene.match.log[-1].time >= scene.match.time


def test_a_false_call_shows_its_fault_and_a_true_one_brings_a_die(hand):
    scene = racing(hand, glyphs="╭╮╰╯┼┼┼┼")
    hand.key(",")
    assert "A false call: a path was left open." in hand.words()
    assert sum(mark.fill == theme.BRIGHT_RED and mark.shape == 0 for mark in hand.app.stage.layout.marks) == 8
    prize = scene.state.centre[-1].number
    hand.key("x")
    assert "Knot Done! 4 dice" in hand.words()
    hand.settle()
    assert hand.app.stage.pose(prize).at[2] >= 0


def test_a_mouse_and_a_gamepad_race_and_the_aid_turns_a_dropped_die(hand):
    scene = racing(hand, glyphs="╭╮╯╰", notes={"controls 0": "mouse", "controls 1": "pad0", "aid 0": "on"})
    assert "Plug in gamepad 1" in hand.words()
    surface = scene.course(scene.state).surfaces[0]
    for button in ("down", "x", "right", "x", "x", "x"):
        hand.app.keyboard.pad(0, button, True)
        hand.app.keyboard.pad(0, button, False)
    assert scene.state.mats[1].board(scene.now).is_complete
    hand.drag(surface.at(1, 2, 0.5), surface.at(0, 2, 0.5))
    hand.click_at(surface.at(2, 2, 0.5), "right")
    hand.click_at(surface.at(2, 2, 0.5))
    hand.click_at(surface.at(2, 2, 0.5))
    hand.drag(surface.at(0, 2, 0.5), surface.at(1, 2, 0.5))
    hand.click("Knot Done!")
    assert scene.state.scores == (5, 4)


def test_keys_are_rebound_with_a_check_for_clashes(hand):
    navigation.to_menu(hand.app)
    for name in ("Settings", "Keys for the races", "0 turn"):
        hand.click(name)
    hand.key("o")
    assert "O is already “Turn” in the right keys" in hand.words()
    hand.key("lshift")
    assert "cannot be used" in hand.words()
    hand.key("z")
    scene = racing(hand)
    hand.key("e", "z")
    assert [(event.seat, event.move.verb()) for event in scene.match.log[1:]] == [(0, "turn")]


def test_two_racers_cannot_share_keys(hand):
    navigation.set_up(hand.app, "fast")
    hand.click("device 0")
    hand.click("Start")
    assert "cannot share the right keys" in hand.words()


def test_hints_are_for_racing_alone_and_mark_the_game(hand):
    together = racing(hand)
    hand.key("tab")
    alone = racing(hand, ("human", "easy"))
    hand.key("tab")
    assert "Hint: " in hand.words()
    assert (together.match.hinted, alone.match.hinted) == (False, True)


def test_hard_beats_easy():
    assert simulate(Fast(2), ["easy", "hard"], 5, 1, lambda *_: None).wins == [0, 5]


def test_a_slow_frame_does_not_turn_a_tap_into_a_repeat(hand):
    scene = racing(hand)
    hand.app.keyboard.press("d")
    hand.app.advance(0.6, input_waiting=True)
    hand.app.keyboard.release("d")
    hand.wait(0.3)
    assert scene.racers[0].cursor == (2, 1)


def test_no_key_sticks_behind_the_rules_page(hand):
    scene = racing(hand)
    hand.app.keyboard.press("d")
    hand.key("f1")
    hand.app.keyboard.release("d")
    hand.key("escape")
    hand.wait(0.3)
    assert scene.racers[0].cursor == (2, 1)


def test_a_new_game_keeps_each_racers_controls(hand):
    scene = racing(hand, notes={"controls 0": "mouse"})
    for name in ("Pause", "New game", "New game"):
        hand.click(name)
    assert hand.app.scene is not scene
    assert hand.app.scene.devices == {0: "mouse", 1: "keys1"}
