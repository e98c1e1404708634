"""A Learner's controls at the table, and what a race shows."""

from functools import partial
from itertools import combinations

import pytest

from knotdice.core.cube import showing
from knotdice.engine.help import Help
from knotdice.games.card import Moment
from knotdice.games.races import controls
from knotdice.games.races.race import RacePhase
from knotdice.games.races.racer import Press
from knotdice.games.races.schemes import ControlMode
from knotdice.games.races.view.keys.legend import KeyUse, Legend
from knotdice.games.races.view.places import TRAY_RIM, MatPlaces
from knotdice.games.registry import GAMES
from knotdice.games.showcase import played
from knotdice.store.settings_format import Settings
from knotdice.ui import theme
from knotdice.ui.tags import outlines
from tests import people
from tests.helpers import ScriptedMatch, win_round
from tests.people import add_notes, experts, notes_of
from tests.stage.clearance import watch

SQUARE = "╭╮╰╯"
begin = partial(people.begin, level=Help.LEARNER)


def racing(hand, glyphs, kinds=("human", "human"), game_id="fast", notes=()):
    def source(counter, limit):
        return showing(glyphs[counter % len(glyphs)])

    scene = begin(hand, game_id, kinds, source=source, notes=notes)
    for seat in scene.presenter.race.awaited:
        scene.presenter.input.press(seat, Press.CALL)
    hand.until(lambda: scene.presenter.race.phase is RacePhase.RACING)
    hand.wait(0.6)
    return scene


def test_a_win_is_shouted_and_the_next_round_waits_for_everyone(hand):
    scene = racing(hand, SQUARE)
    hand.wait(1.5)
    assert "Round 1" in hand.words() and "0 : 0 2" in hand.words()
    hand.key(*"ffff", "f", ";")
    hand.wait(20)
    assert "2.1 s Knot Done!" in hand.words()
    assert (scene.presenter.race.phase, scene.presenter.race.ready) == (RacePhase.WAITING, set())
    hand.key("f", "f")
    assert "Waiting for Player 2." in hand.words()
    hand.key(";")
    hand.until(lambda: scene.state.running)
    assert [len(mat.tray) for mat in scene.state.mats] == [5, 4]


def test_a_rival_who_needs_one_die_sets_off_a_rising_warning(hand):
    racing(hand, SQUARE)
    heard = []
    hand.shell.speaker = lambda name, volume: heard.append(volume) if name == "warning" else None
    hand.key(";", ";")
    assert "One die to go" not in hand.words()
    hand.key(";")
    hand.wait(2.5)
    assert "One die to go for Player 2!" in hand.words()
    hand.key("k")
    hand.wait(5)
    assert len(heard) == 3 and heard == sorted(set(heard))


def test_a_beginner_is_told_the_way_out(hand):
    racing(hand, "┼╭╭╭")
    assert "Not this die. Choose another (D)" in hand.words()
    racing(hand, "┼")
    assert "No die helps. Roll (R)" in hand.words()
    hand.key("f")
    assert "This cannot close. Undo (S)" in hand.words()


@pytest.mark.parametrize(
    ("glyphs", "fault"),
    [
        ("╭╮╰╵", "a path ran into a closed side"),
        ("┼", "a path was left open"),
        ("╷╷╵╵", "that was 2 knots, not one"),
    ],
)
def test_a_false_call_is_explained_and_marked_for_a_moment(hand, glyphs, fault):
    scene = racing(hand, glyphs, notes=experts(0, 1))
    presenter = scene.presenter
    presenter.input.press(0, Press.CALL)
    assert f"A false call: {fault}." in hand.words() and presenter.picture.false_callers == [0]
    assert str(scene.sentence_for(scene.match, 1)) == f"Player 1 called, but {fault}."
    hand.wait(3.2)
    assert "alse call" not in hand.words() and not presenter.picture.false_callers


def test_a_held_down_takes_back_only_one_die(hand):
    scene = racing(hand, SQUARE)
    hand.key(*"fff")
    hand.app.keyboard.press("s")
    hand.wait(1)
    assert len(scene.state.mats[0].spots) == 2


def test_the_mouse_and_a_gamepad_have_the_same_comforts(hand):
    scene = racing(hand, SQUARE, notes={"controls 0": "mouse", "controls 1": "pad0"})
    for button in ("a", "right", "up", "a", "down", "y"):
        hand.app.keyboard.pad(0, button, True)
        hand.app.keyboard.pad(0, button, False)
    assert [event.move.verb for event in scene.match.log[1:]] == ["place", "place", "take-back", "roll"]

    def top_of(what):
        hand.settle()
        place = scene.presenter.picture.places(scene.state).mats[0]
        x, _, z = place.slot(what) if isinstance(what, int) else place.surface.at(*what)
        return (x, 1.0, z)

    hand.drag(top_of(2), top_of((0, 0)))
    hand.click_at(top_of(3))
    hand.click_at(top_of((1, 0)), "right")
    hand.click_pixel(*hand.pixel_of(top_of((1, 0))), times=2)
    assert [(spot.slot, spot.die.top) for spot in scene.state.mats[0].spots[:2]] == [(2, "╭"), (3, "╯")]
    assert len(scene.state.mats[0].spots) == 2
    hand.wait(0.5)
    hand.click_at(top_of((1, 0)))
    for cell in ((1, 0), (0, 1), (1, 1)):
        hand.wait(0.5)
        hand.click_at(top_of(cell))
    assert scene.state.scores == (5, 4)


@pytest.mark.parametrize(("game_id", "racers"), [("fast", 2), ("fast-too", 3)])
def test_a_spare_gamepad_takes_the_place_of_a_racer_s_keys_until_they_are_pressed(hand, game_id, racers):
    def tap(pad, button):
        hand.app.keyboard.pad(pad, button, True)
        hand.app.keyboard.pad(pad, button, False)

    presenter = begin(hand, game_id, ["human"] * racers).presenter
    hand.shell.pads = {0, 1}
    on_keys = dict(presenter.devices)
    first, second = presenter.race.awaited
    hand.app.director.refresh()
    assert "To use a gamepad, press A on it" in hand.words()
    tap(1, "a")
    assert presenter.devices[first] == "pad1" and "Gamepad 2" in hand.words()
    tap(0, "a")
    assert presenter.devices == {first: "pad1", second: "pad0"}
    hand.key("f", ";")
    assert presenter.devices == on_keys
    tap(0, "a")
    tap(0, controls.PAD_BUTTONS[Press.CALL])
    assert presenter.race.ready == {first}
    presenter.input.press(second, Press.CALL)
    tap(1, "a")
    assert presenter.race.phase is RacePhase.COUNTDOWN and "pad1" not in presenter.devices.values()


def first_cell(scene, seat):
    x, _, z = scene.presenter.picture.places(scene.presenter._match.state).mats[seat].surface.at(0, 0)
    return (x, 0.0, z)


def test_a_click_on_a_mat_before_a_round_borrows_the_mouse_until_that_racers_next_key(hand):
    scene = begin(hand, "fast")
    hand.settle()
    hand.wait(1)
    assert "To use the mouse, click this mat" in hand.words()
    hand.click_at(first_cell(scene, 1))
    assert "To use the mouse" not in hand.words()
    practice = scene.presenter.race.practice
    assert "Click a die" in hand.words() and not practice.state.mats[1].spots
    hand.settle()
    hand.click_at(first_cell(scene, 1))
    assert [len(mat.spots) for mat in practice.state.mats] == [0, 1]
    hand.click("Ready")
    hand.key("f")
    assert scene.presenter.race.ready == {1} and "Click a die" in hand.words()
    hand.key("l")
    assert "Click a die" not in hand.words()


@pytest.mark.parametrize(("rival", "placed"), [("human", 0), ("gentle", 1)])
def test_in_mid_race_only_someone_who_is_alone_can_borrow_the_mouse(hand, rival, placed):
    scene = racing(hand, SQUARE, ("human", rival))
    for _ in range(2):
        hand.until(lambda: not hand.camera.moving)
        hand.click_at(first_cell(scene, 0))
    assert len(scene.state.mats[0].spots) == placed


def test_closing_a_knot_in_the_warm_up_says_ready_and_scores_nothing(hand):
    scene = begin(hand, "fast")
    race = scene.presenter.race
    race.practice.source = lambda counter, limit: showing("╭")
    for keys in ("r", "ffff"):
        hand.wait(0.6)
        hand.key(*keys)
    assert (race.ready, race.practice.state.scores, scene.match.log) == ({0}, (4, 4), [])


def test_each_pair_has_a_warm_up(hand):
    scene = racing(hand, "┼┤╭┴╯┬├╰╮", ["human"] * 3, "fast-too")
    hand.key(*"f" * 9)
    hand.until(lambda: scene.presenter.race.practice)
    moves = len(scene.match.log)
    hand.wait(0.6)
    hand.key("f", ";")
    assert "Player 2 (9 dice) races Player 3 (9 dice). Nothing counts yet." in hand.words()
    assert [len(mat.spots) for mat in scene.presenter.race.practice.state.mats] == [0, 1, 1]
    assert (len(scene.match.log), scene.state.scores) == (moves, (1, 0, 0))


def test_the_pause_menu_changes_one_racers_controls(hand):
    scene = begin(hand, "fast")
    for name in ("Pause", "Simple or Expert", "Player 2: Simple", "Done"):
        hand.click(name)
    assert [mat.has_tray for mat in scene.presenter.race.practice.state.mats] == [True, False]


def test_keys_that_were_bound_before_there_were_simple_controls_work_with_both(hand):
    sets = ["w d s a z e q c x 2", *controls.DEFAULT_KEYS[1:]]
    hand.shell.change_settings(race_keys=sets)
    scene = racing(hand, SQUARE)
    hand.key("z", "c")
    assert [event.move.verb for event in scene.match.log[1:]] == ["place", "roll"]
    scene = racing(hand, SQUARE, notes=experts(0))
    hand.key("x")
    assert scene.state.scores == (5, 4)


@pytest.mark.parametrize("use", KeyUse)
@pytest.mark.parametrize("device", [*controls.KEY_DEVICES, "pad0"])
def test_no_two_keys_of_a_legend_overlap(use, device):
    keys = controls.bindings(device, Settings())
    legend = Legend.of(use, keys, keys)
    for each in (legend, legend.folded(3), legend.folded(2)):
        for one, other in combinations(each.caps, 2):
            assert max(abs(one.x - other.x), abs(one.y - other.y)) > 0.99


@pytest.mark.parametrize(("notes", "tallest"), [({}, 84), (experts(*range(5)), 119)])
def test_six_cards_fit_the_smallest_window(launch, notes, tallest):
    hand = launch((960, 600))
    scene = begin(hand, "fast", ["human"] * 5 + ["hard"], notes=notes)
    assert "…" not in hand.words()
    cards = [scene.presenter.card(*each) for each in enumerate(scene.presenter.race.practice.state.mats)]
    assert max(card.height for card in cards) == tallest


def test_only_someone_who_races_alone_has_the_arrows_too(hand):
    for rival, slots in (("gentle", [1]), ("human", [])):
        scene = racing(hand, SQUARE, ("human", rival))
        hand.key("right", "up", "enter", "enter", "down")
        assert [spot.slot for spot in scene.state.mats[0].spots] == slots


def test_hands_that_race_on_after_the_end_leave_the_camera_alone(hand):
    match = win_round(ScriptedMatch("fast", 2), *[1] * 8)
    match.setups = (ControlMode.LEARNER.setup, *match.setups[1:])
    hand.router.play(match)
    scene = hand.scene
    scene.match.source = lambda counter, limit: showing("╭")
    hand.key("f", ";")
    hand.until(lambda: scene.state.running)
    hand.wait(0.6)
    hand.key(*"ffff")
    hand.until(lambda: scene.ceremony)

    def tilt():
        hand.wait(1)
        return round(hand.camera.pitch, 2)

    before = tilt()
    for key in "fkfi":
        hand.key(key)
        assert tilt() == before
    hand.wait(2)
    hand.key("f")
    assert tilt() != before


def test_a_legend_has_the_shape_of_the_keys():
    keys = controls.bindings("keys0", Settings())
    places = {cap.label: (cap.x, cap.y) for cap in Legend.of(KeyUse.EXPERT, keys, keys).caps}
    assert [places[key] for key in "4qwerasdf"] == [
        (2.5, 0),
        *((x, 1) for x in range(4)),
        *((x + 0.25, 2) for x in range(4)),
    ]


def test_the_cursor_covers_no_mark(hand):
    racing(hand, "┼╵┼┼", notes=experts(0, 1))
    marks = [mark for mark in hand.stage.layout.marks if mark.at[1] > 1]
    cursor = [mark for mark in marks if mark.fill == theme.NIGHT]
    signs = [
        mark for mark in marks if mark.fill in (theme.GOLD, theme.BRIGHT_RED) and mark.width == mark.height
    ]
    assert cursor and signs
    for arm in cursor:
        for sign in signs:
            across, down = (abs(arm.at[axis] - sign.at[axis]) * 2 for axis in (0, 2))
            assert across >= arm.width + sign.width or down >= arm.height + sign.height


@pytest.mark.parametrize("way", ["d", "ds", "dd"])
def test_dice_that_swap_do_not_pass_through_each_other(hand, way):
    scene = racing(hand, "┼", ["human"] * 3, "fast-too", experts(0, 1))
    hand.key("f", *way)
    hand.settle()
    hand.key("f")
    assert scene.match.log[-1].move.verb == "slide"
    assert len(watch(hand.stage, 1 / 120)) > 10


@pytest.mark.parametrize(
    ("game_id", "players", "moves", "least"),
    [("fast", 2, 80, 80), ("fast", 6, 500, 54), ("fast-too", 4, 100, 70)],
)
def test_dice_are_large_and_clear_of_the_panels_in_the_middle_of_a_game(
    launch, game_id, players, moves, least
):
    hand = launch((1280, 720))
    hand.router.play(played(GAMES[game_id], Moment(players, 1, moves)))
    for seat in hand.scene.presenter.race.awaited:
        hand.scene.presenter.input.press(seat, Press.CALL)
    hand.until(lambda: hand.scene.presenter.race.phase is RacePhase.RACING)
    hand.settle()
    hand.words()
    dice = [die for die in hand.stage.final.dice if die.tint[3] != 0.4]
    widths = [hand.pixel_of((x + 1, y, z))[0] - hand.pixel_of((x, y, z))[0] for _, (x, y, z), *_ in dice]
    assert min(widths) >= least
    for left, top, right, bottom in outlines(dice, hand.camera):
        assert not hand.scene.controls.covers((left + right) / 2, top)
        assert not hand.scene.controls.covers((left + right) / 2, bottom - 8)


def test_the_end_has_every_time_and_a_run_of_wins_brings_the_offer_of_an_extra_die(hand):
    def finish(notes):
        match = win_round(ScriptedMatch("fast", 2), *[1] * 6, 0, 0, 0)
        add_notes(match, notes)
        hand.router.play(match)
        hand.until(lambda: hand.scene.ceremony)
        words = hand.words()
        hand.key("n")
        return words

    words = finish({})
    assert words.endswith(
        "Best knot Player 2 9 dice 0.90 s " + " ".join(f"{at} 0.9 s" for at in range(1, 10))
    )
    assert not hand.shell.dialogs and not hand.scene.match.game.options
    finish(notes_of(hand.scene.match))
    assert "Player 2 has won 2 games in a row" in hand.words()
    hand.key("enter")
    assert [mat.count for mat in hand.scene.state.mats] == [4, 5]


def test_a_hint_shows_the_knot_that_it_has_in_mind(hand):
    scene = racing(hand, "╭╮╰┼", ("human", "gentle"))
    hand.key("tab")
    assert "Try this knot" in hand.words()
    assert scene.presenter.commentary.advice.knot.is_complete


def test_the_last_knot_is_lit_at_the_end_only_if_the_winner_tied_it(hand):
    seen = set()
    for seed in range(3, 8):
        match = GAMES["fast"].new_match(["hard", "hard"], seed)
        GAMES["fast"].play_out(match, None)
        hand.router.play(match)
        hand.settle()
        seen.add(is_winners := match.state.last_call.seat in match.outcome.winners)
        assert bool(hand.scene.layout().lights) == is_winners
    assert seen == {True, False}


@pytest.mark.slow
@pytest.mark.parametrize("racers", [2, 4, 6])
def test_no_die_of_a_knot_stands_on_the_rim_of_its_tray(racers):
    match = GAMES["fast"].new_match(["hard"] * racers, 2)
    GAMES["fast"].play_out(match)
    for event in match.log[::5]:
        mats = dict(enumerate(event.state.mats))
        for seat, place in MatPlaces.of(mats, 1.5).mats.items():
            fronts = [place.surface.at(*cell)[2] + 0.5 for cell in mats[seat].knot]
            assert not place.tray or max(fronts, default=0) <= place.tray.y - TRAY_RIM + 1e-6
