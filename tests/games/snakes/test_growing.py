"""Snakes: all place at once, with one key or one click a die."""

import pytest

from knotdice.core.cube import showing
from knotdice.engine.help import Help
from knotdice.engine.moves import Place
from knotdice.engine.record import write_record
from knotdice.games.registry import GAMES, read_match
from knotdice.games.snakes.keys import KEYS, PAIRS
from knotdice.games.snakes.rules import PLACING, Status
from knotdice.stage.layout import Shape
from knotdice.table.surface import FLAT
from tests.people import MousePerson, begin


def rolled(hand, kinds=("human", "human"), faces="││╰╰╵", level=Help.STANDARD):
    hand.shell.change_settings(reduced_motion=True)
    scene = begin(
        hand, "snakes", list(kinds), source=lambda n, _: showing(faces[n % len(faces)]), level=level
    )
    hand.key("space")
    hand.until(lambda: not scene.awaits_stage)
    return scene


def placed(scene):
    return [(event.seat, event.move.glyph) for event in scene.match.log if isinstance(event.move, Place)]


def arrows(hand, seat):
    marks = hand.stage.final.marks
    return [mark for mark in marks if mark.shape is Shape.ARROW and mark.fill == hand.scene.look(seat).paint]


def test_each_has_keys_of_their_own_and_the_record_replays_in_that_order(hand):
    scene = rolled(hand, ["human"] * 4)
    hand.key(KEYS[3][1], KEYS[1][0], KEYS[0][2], KEYS[3][1], KEYS[3][1], KEYS[1][4])
    assert placed(scene) == [(3, "─"), (1, "╯"), (0, "╮"), (3, "─")]
    assert scene.state.seats(Status.CHOOSING) == [1]
    assert read_match(write_record(scene.match)).state == scene.state


def test_no_key_that_places_or_stops_makes_the_secret_choice():
    keys = [*"".join(KEYS), *(key for pair in PAIRS for key in pair)]
    assert len(set(keys)) == len(keys)


def test_one_click_on_an_arrow_places_a_die_for_the_second_player(hand):
    scene = rolled(hand)
    assert [len(arrows(hand, seat)) for seat in (0, 1)] == [2, 2]
    hand.click_at(max(arrows(hand, 1), key=lambda mark: mark.at[0]).at)
    assert placed(scene) == [(1, "─")]


def test_anyone_s_die_can_be_picked_and_stays_picked_while_another_places(hand):
    scene = rolled(hand)
    die = scene.state.snakes[1].hand[2]
    MousePerson(hand).pick(die.number)
    hand.key(KEYS[0][1], "enter")
    assert placed(scene) == [(0, "─"), (1, "╮")]


def test_each_is_shown_the_ways_that_their_own_level_allows(hand):
    scene = rolled(hand)
    scene.change_help({1: Help.BOX})
    hand.key(KEYS[0][2], KEYS[1][0])
    assert [len(arrows(hand, seat)) for seat in (0, 1)] == [2, 3]
    assert not placed(scene)
    assert "other snake's half" in hand.words()


def test_a_cap_is_asked_about_and_goes_on_the_snake_of_whoever_pressed(hand):
    scene = rolled(hand)
    hand.key(KEYS[1][1], KEYS[1][3])
    hand.click("yes")
    assert scene.state.seats(Status.CAPPED) == [1]


@pytest.mark.parametrize("kinds", [("medium", "human"), ("human", "medium")])
def test_the_computer_and_a_person_do_not_wait_for_each_other(hand, kinds):
    scene, person = rolled(hand, kinds), kinds.index("human")
    hand.key(KEYS[0][1])
    hand.until(lambda: scene.state.seats(*PLACING) == [person])
    assert placed(scene)[0] == (person, "─") and len(placed(scene)) > 1
    assert not hand.shell.notices.on_show


@pytest.mark.slow
def test_a_hint_holds_the_computer_back_and_is_for_whoever_asked(hand):
    scene = rolled(hand, ("human", "human", "medium"))
    hand.key("q")
    hand.wait(3)
    assert "Hint:" in hand.words() and not placed(scene)
    hand.point_at(arrows(hand, 1)[0].at)
    hand.key("q", "enter")
    assert [seat for seat, _ in placed(scene)] == [1]


def test_a_bite_does_not_wait_for_the_first_player(hand):
    scene = rolled(hand, faces="│││││┼┼┼┼┼")
    hand.until(lambda: scene.state.seats(Status.BITTEN) == [1], seconds=3)
    assert scene.state.seats(*PLACING) == [0]


@pytest.mark.slow
def test_a_gamepad_each_places_for_its_own_snake(hand):
    hand.shell.pads = {0, 1}
    scene = rolled(hand)
    for button in ("up", "rightshoulder", "down"):
        hand.app.keyboard.pad(1, button, True)
    assert (placed(scene), scene.state.seats(*PLACING)) == ([(1, "─"), (1, "╮")], [0])


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 4])
def test_no_panel_covers_an_arrow_in_the_smallest_window(launch, players):
    hand, whole = launch((850, 480)), GAMES["snakes"].new_match(["random"] * players, 3)
    GAMES["snakes"].play_out(whole)
    people, seen = [player._replace(kind="human") for player in whole.players], 0
    for at in range(1, len(whole.log), 2):
        hand.router.play(whole.until(at).with_new_dice(1, people))
        hand.settle()
        hand.controls()
        for mark in (mark for seat in range(players) for mark in arrows(hand, seat)):
            seen += 1
            assert not hand.scene.controls.covers(*hand.camera.project(mark.at)), at
    assert seen


def test_where_only_an_end_cap_fits_its_space_is_lit_and_a_click_places_it(hand):
    scene = rolled(hand, faces="┼┼┼┼╵", level=Help.BOX)
    lit = FLAT.opening(scene.state.snakes[1].ahead)
    assert lit in hand.stage.final.marks and not arrows(hand, 1)
    hand.click_at(lit.at)
    assert placed(scene) == [(1, "╴")]
