import pytest

from knotdice.core.cube import showing
from knotdice.engine.help import Help
from knotdice.engine.record import write_record
from knotdice.games.races import controls, rivals
from knotdice.games.races.race import RacePhase
from knotdice.games.races.racer import Press
from knotdice.games.races.rivals import Rival
from knotdice.games.registry import GAMES, read_match
from knotdice.screens import setup
from tests.people import KeysPerson, begin, experts


def racing(hand, kinds=("human", "human"), glyphs="", notes=None, level=Help.STANDARD):
    """With the Expert controls, unless the notes say otherwise."""
    source = (lambda counter, limit: showing(glyphs[counter % len(glyphs)])) if glyphs else None
    scene = begin(hand, "fast", kinds, source=source, notes=experts(0, 1) | (notes or {}), level=level)
    for seat in scene.presenter.devices:
        scene.presenter.input.press(seat, Press.CALL)
    hand.until(lambda: scene.presenter.race.phase is RacePhase.RACING)
    hand.wait(0.6)
    return scene


def race_by_keys(hand):
    """Each person presses what a good rival would, on their own keys."""
    scene, minds = hand.scene, {}
    for _ in range(20_000):
        if scene.result:
            return scene.result
        for seat, device in scene.presenter.devices.items():
            keys = controls.bindings(device, hand.shell.settings)
            if (
                scene.presenter.race.phase is RacePhase.WAITING
                and seat not in scene.presenter.race.ready
                and seat in scene.state.racers
            ):
                hand.key(keys[Press.CALL])
            elif scene.presenter.race.phase is RacePhase.RACING and seat in scene.presenter.race.racers:
                racer = scene.presenter.race.racers[seat]
                mind = minds.setdefault(racer, Rival("hard", 1, seat))
                presses = mind.next_presses(racer.mat, racer.cursor, scene.presenter.race.now)
                hand.key(*(keys[press] for press in presses))
        hand.wait(0.5, 0.5)
    raise AssertionError("the race did not end")


@pytest.mark.parametrize(
    ("game_id", "options"), [("fast", ["level=1"]), ("fast", ["keep-rolling"]), ("fast-too", [])]
)
@pytest.mark.slow
def test_a_race_is_run_from_the_menu_to_its_result_and_replays_exactly(hand, monkeypatch, game_id, options):
    monkeypatch.setattr(setup, "new_seed", lambda: 5)
    person = KeysPerson(hand)
    hand.router.to_menu()
    for name in (game_id, "kind 1", "options", *options, "Start"):
        person.choose(name)
    race_by_keys(hand)
    match = hand.scene.match
    assert [player.kind for player in match.players[:2]] == ["human", "pilgrim"]
    assert str(match.ending) in hand.words()
    assert read_match(write_record(match)).state == match.state
    assert [save.finished for save in hand.saves.newest_first()] == [True]


def test_the_warm_up_counts_for_nothing_and_waits_for_everyone(hand):
    scene = begin(hand, "fast")
    hand.wait(1)
    hand.key("f", "f", "r", "4")
    hand.wait(5)
    assert (scene.presenter.race.phase, len(scene.presenter.race.practice.log), scene.match.log) == (
        RacePhase.WAITING,
        3,
        [],
    )
    hand.key(",")
    hand.until(lambda: scene.match.log)
    assert scene.presenter.race.practice is None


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
    assert [racer.cursor for racer in scene.presenter.race.racers.values()] == [(4, 1), (1, 1)]


def test_losing_the_focus_stops_the_clock_hides_the_dice_and_frees_the_keys(hand):
    scene = racing(hand, ("human", "hard"))
    hand.app.keyboard.press("d")
    hand.app.interrupt()
    stopped = (scene.presenter.race.now, len(scene.match.log), scene.presenter.race.racers[0].cursor)
    hand.wait(20)
    assert (scene.presenter.race.now, len(scene.match.log), scene.presenter.race.racers[0].cursor) == stopped
    assert len(hand.stage.frame().dice) + len(hand.stage.frame().glass) == 0
    hand.key("escape")
    hand.wait(1)
    assert scene.presenter.race.racers[0].cursor == stopped[2]
    assert len(hand.stage.frame().dice) == 8


def test_a_race_goes_on_from_its_save(hand, launch):
    scene = racing(hand)
    hand.key("e", "escape")
    hand.saves.keeper.flush()
    later = launch()
    later.router.to_menu()
    later.key("enter", "x", ",")
    later.until(lambda: later.scene.presenter.race.phase is RacePhase.RACING)
    assert later.scene.state == scene.state
    later.key("e")
    assert later.scene.match.log[-1].time >= scene.match.time


def test_a_false_call_shows_its_fault_and_a_true_one_brings_a_die(hand):
    scene = racing(hand, glyphs="╭╮╰╯┼┼┼┼")
    hand.key(",", "x")
    assert scene.state.last_call is None
    hand.key("0")
    assert "A false call: a path was left open." in hand.words()
    assert not hand.stage.layout.ghosts  # They would lie among the dice that were rolled again.
    prize = scene.state.centre[-1].number
    hand.key("4")
    assert "Knot Done! 4 dice" in hand.words()
    hand.settle()
    assert scene.presenter.picture.places(scene.state).mats[0].felt.holds(*hand.stage.pose(prize).at[::2])


def test_a_knot_that_lacks_only_its_call_is_not_said_to_lack_a_die(hand):
    scene = racing(hand, glyphs="╭╮╰╯")
    hand.key("e", "2")
    hand.wait(1)
    assert scene.state.mats[0].is_tied and 0 in scene.presenter.commentary.threats
    assert "One die to go" not in hand.words()


def test_a_mouse_and_a_gamepad_race_and_the_aid_turns_a_dropped_die(hand):
    scene = racing(
        hand, glyphs="╭╮╯╰", notes={"controls 0": "mouse", "controls 1": "pad0"}, level=Help.LEARNER
    )
    assert "Plug in gamepad 1" in hand.words()
    surface = scene.presenter.picture.places(scene.state).mats[0].surface
    for button in ("down", "x", "right", "x", "x", "x"):
        hand.app.keyboard.pad(0, button, True)
        hand.app.keyboard.pad(0, button, False)
    assert scene.state.mats[1].board(scene.presenter.race.now).is_complete
    hand.drag(surface.at(1, 2, 0.5), surface.at(0, 2, 0.5))
    hand.click_at(surface.at(2, 2, 0.5), "right")
    hand.click_at(surface.at(2, 2, 0.5))
    hand.click_at(surface.at(2, 2, 0.5))
    hand.drag(surface.at(0, 2, 0.5), surface.at(1, 2, 0.5))
    hand.click("Done!")
    assert scene.state.scores == (5, 4)


def test_keys_are_rebound_with_a_check_for_clashes(hand):
    hand.router.to_menu()
    for name in ("Settings", "Keys and gamepads", "Races", "races 0 turn"):
        hand.click(name)
    hand.key("o")
    assert "O is already “Turn” in the right keys" in hand.words()
    hand.key("lshift")
    assert "cannot be used" in hand.words()
    hand.key("z")
    scene = racing(hand)
    hand.key("e", "z")
    assert [(event.seat, event.move.verb) for event in scene.match.log[1:]] == [(0, "turn")]


def test_two_racers_cannot_share_keys(hand):
    hand.router.set_up("fast")
    hand.click("controls")
    hand.click("device 0")
    hand.click("Start")
    assert "cannot share the right keys" in hand.words()


def test_hints_are_for_racing_alone_and_mark_the_game(hand):
    together = racing(hand)
    hand.key("tab")
    alone = racing(hand, ("human", "easy"))
    hand.key("tab")
    assert "Hint: " in hand.words()
    assert (together.match.hinted, alone.match.hinted) == (set(), {0})


def test_hard_beats_easy():
    assert GAMES["fast"].simulate(["easy", "hard"], 5, 1).wins == [0, 5]


def test_a_slow_frame_does_not_turn_a_tap_into_a_repeat(hand):
    scene = racing(hand)
    hand.app.keyboard.press("d")
    hand.app.advance(0.6, input_waiting=True)
    hand.app.keyboard.release("d")
    hand.wait(0.3)
    assert scene.presenter.race.racers[0].cursor == (2, 1)


def test_no_key_sticks_behind_the_rules_page(hand):
    scene = racing(hand)
    hand.app.keyboard.press("d")
    hand.key("f1")
    hand.app.keyboard.release("d")
    hand.key("escape")
    hand.wait(0.3)
    assert scene.presenter.race.racers[0].cursor == (2, 1)


def test_a_new_game_keeps_each_racers_controls(hand):
    scene = racing(hand, notes={"controls 0": "mouse"})
    for name in ("Pause", "New game", "New game"):
        hand.click(name)
    assert hand.scene is not scene
    assert hand.scene.presenter.devices == {0: "mouse", 1: "keys1"}


def test_a_simulation_runs_the_very_race_that_the_table_does(hand):
    simulated = GAMES["fast-too"].new_match(["hard", "medium", "hard"], 3)
    GAMES["fast-too"].play_out(simulated, 150)
    scene = begin(hand, "fast-too", ["hard", "medium", "hard"], seed=3)
    hand.until(lambda: len(scene.match.log) >= len(simulated.log), seconds=600, step=0.37)
    assert sum(simulated.state.scores) > 0
    assert scene.match.log[: len(simulated.log)] == simulated.log


def test_a_rival_that_raises_is_logged_and_reported_and_races_on(hand, home, monkeypatch):
    improved = rivals.improved
    monkeypatch.setattr(
        rivals,
        "improved",
        lambda plan, mat, now, effort, luck: 1 / 0 if effort else improved(plan, mat, now, 0, luck),
    )
    scene = racing(hand, ("human", "hard"))
    hand.until(lambda: "Hard computer could not think, and plays at random" in hand.words())
    hand.until(lambda: any(event.seat == 1 for event in scene.match.log))
    (log,) = (home / "logs").iterdir()
    assert "ZeroDivisionError" in log.read_text(encoding="utf-8")
