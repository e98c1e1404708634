"""What lies round the play, and the panels over it."""

import math

from hypothesis import given, settings
from hypothesis import strategies as st

from knotdice.games.registry import GAMES
from knotdice.games.showcase import half_played
from knotdice.stage.frame import die_pose
from knotdice.stage.layout import DieView
from knotdice.table.furniture import Tray
from tests.stage.clearance import assert_clear


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.floats(1.0, 1.6), st.floats(-3, 3), st.lists(st.integers(1, 9999), min_size=6, max_size=6))
def test_loose_dice_touch_neither_each_other_nor_the_rim(spacing, yaw, seeds):
    tray = Tray("tray", 1, 2, 3, 2, spacing, yaw)
    places = [tray.loosely(index, seed) for index, seed in enumerate(seeds)]
    assert_clear([die_pose(DieView(0, at, 0, turn)) for at, turn in places])
    for index, (at, turn) in enumerate(places):
        half_width = (abs(math.cos(turn - yaw)) + abs(math.sin(turn - yaw))) / 2
        assert half_width + math.dist(at, tray.place(index)) / math.sqrt(2) <= spacing / 2 + 1e-9


def test_the_dice_in_a_hand_lie_askew_and_those_in_the_knot_do_not(hand):
    match = half_played(GAMES["kells"], 2, 1)
    hand.router.play(match)
    yaws = {die.number: die.yaw for die in hand.stage.final.dice}
    assert len({yaws[die.number] for held in match.state.hands for die in held}) > 3
    assert {yaws[die.number] for die in match.state.page.dice} == {0}


def test_the_banner_is_only_as_wide_as_its_words(hand):
    hand.router.play(GAMES["kells"].new_match(["human"] * 2, 1))
    hand.settle()
    assert "Roll a die from the pool." in hand.words()
    (banner,) = (rect for rect in hand.screen.controls.solid if rect[:2] == (10, 10))
    assert 300 < banner.width < 400


def test_labels_follow_a_turning_camera_as_if_all_were_painted_afresh(hand):
    hand.router.play(half_played(GAMES["kells"], 2, 1))
    hand.settle()
    director = hand.app.director
    hand.key("o")
    hand.wait(0.1)
    director.repaint()
    before = list(director.paint().tags)
    hand.wait(0.5)
    followed = director.paint()
    director.repaint()
    afresh = director.paint()
    assert followed is not afresh and followed.tags != before
    assert (followed.tags, followed.quads, followed.words) == (afresh.tags, afresh.quads, afresh.words)


def test_the_snakes_and_their_trails_stay_on_the_map():
    for players in (2, 4):
        match = half_played(GAMES["snakes"], players, 1)
        layout = GAMES["snakes"].parts().picture(match).layout(match.state)
        (sheet,) = (ground for ground in layout.grounds if ground.id == "ground")
        assert any(snake.trail for snake in match.state.snakes)
        for x, _, z in (mark.at for mark in layout.marks if mark.at[1] < 0.01):
            assert abs(x - sheet.at[0]) < sheet.width / 2 and abs(z - sheet.at[2]) < sheet.height / 2
