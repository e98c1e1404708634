"""Dice never pass through the table or one another, and land on what was rolled."""

import math
from collections import Counter
from itertools import product
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knotdice.core.cube import ORIENTATIONS
from knotdice.games.registry import GAMES
from knotdice.stage.camera import Camera
from knotdice.stage.frame import die_pose
from knotdice.stage.layout import DieView, Layout, Shot
from knotdice.stage.space import Rect
from knotdice.stage.stage import Stage
from tests.golden.playthrough import recorded
from tests.stage.clearance import watch

QUICK = settings(max_examples=40, derandomize=True, deadline=None, database=None)


# A race cannot wait for a clear path. A work of several pages is followed past the end of its first.
@pytest.mark.parametrize("game_id", [game_id for game_id, spec in GAMES.items() if not spec.info.timed])
@pytest.mark.slow
def test_no_die_passes_through_another_in_real_play(hand, game_id):
    whole = recorded(game_id)
    whole = whole.until(38 if GAMES[game_id].library_entry else 14)
    hand.router.watch(whole)
    scene, stage, frames = hand.scene, hand.stage, 0
    for position in range(len(whole.log) + 1):
        scene.host.seek(position)
        hand.app.director.refresh()
        frames += len(watch(stage, 0.03))
    assert frames > 50
    # Whatever is rolled has a tray with room to tumble in.
    assert ("rim" in hand.sounds) == ("knock" in hand.sounds)


@pytest.mark.parametrize(("game_id", "seed"), [("book", 2), ("abbey", 2), ("abbey", 4)])
def test_dice_are_gathered_for_the_next_round_though_the_box_moves_to_where_they_lie(hand, game_id, seed):
    match = GAMES[game_id].new_match(["easy"] * 2, seed)
    GAMES[game_id].play_out(match, 37)
    hand.router.watch(match)
    before = [event.move.verb for event in match.log].index("next-round")
    hand.scene.host.seek(before)
    hand.stage.cut(hand.scene.layout())
    hand.scene.host.seek(before + 1)
    hand.app.director.refresh()
    assert len(watch(hand.stage, 0.02)) > 50


@pytest.mark.parametrize("seed", range(8))
def test_any_heap_of_dice_can_be_restacked_where_it_stands(seed):
    luck = Random(seed)

    def heap():
        heights, dice = Counter(), []
        for number in luck.sample(range(9), 9):
            x, z = luck.randrange(3), luck.randrange(2)
            dice.append(DieView(number, (x, heights[x, z] + 0.5, z), luck.choice(ORIENTATIONS)))
            heights[x, z] += 1
        return Layout(dice)

    stage = Stage()
    stage.cut(heap())
    stage.show(heap())
    assert 10 < len(watch(stage, 0.02)) < 250


def test_hurrying_shortens_an_animation_and_changes_nothing_else():
    def frames(hurry):
        stage, count = Stage(), 0
        stage.cut(Layout([DieView(0, (0, 0.5, 0), 0)]))
        stage.show(Layout([DieView(0, (5, 0.5, 0), 7, rolls=1)]))
        assert stage.is_rolling(0)
        if hurry:
            stage.hurry()
        while stage.busy:
            stage.advance(1 / 60)
            count += 1
        assert stage.pose(0).matches(die_pose(DieView(0, (5, 0.5, 0), 7)))
        assert not stage.is_rolling(0)
        return count

    assert frames(hurry=True) * 4 < frames(hurry=False)


def framed(subject, yaw=0.0, pitch=1.0):
    camera = Camera()
    camera.follow(Shot(tuple(subject), yaw, pitch))
    camera.resize((1000, 700), Rect(40, 80, 700, 500))
    return camera


@QUICK
@given(
    st.lists(st.tuples(st.floats(-20, 20), st.floats(0, 9), st.floats(-20, 20)), min_size=1, max_size=6),
    st.floats(-3, 3),
    st.floats(0.3, 1.56),
)
def test_the_camera_frames_its_subject_clear_of_the_panels_and_picks_it_by_ray(subject, yaw, pitch):
    camera = framed(subject, yaw, pitch)
    for point, (x, y) in zip(subject, camera.project(subject), strict=True):
        assert Rect(40, 80, 700, 500).inset(-1).holds(x, y)
        ray = camera.ray(x, y)
        assert np.linalg.norm(np.cross(point - ray.origin, ray.direction)) < 1e-6


@QUICK
@given(st.lists(st.tuples(st.sampled_from("opz"), st.floats(-1, 1), st.floats(-1, 1)), max_size=25))
def test_the_camera_never_goes_under_the_table_or_into_a_die(gestures):
    dice = np.array(list(product(range(-3, 4), (0.5, 1.5, 2.5), range(-3, 4))))
    camera = framed(map(tuple, dice))
    camera.avoid(dice)
    for gesture, a, b in [*gestures, *[("z", -1, 0)] * 3]:
        {
            "o": camera.orbit,
            "p": lambda a, b: camera.pan(a * 900, b * 900),
            "z": lambda a, _: camera.zoom(4**a),
        }[gesture](a, b)
        for _ in range(3):
            camera.advance(0.08)
            assert camera.eye[1] > 0.3
            assert np.abs(dice - camera.eye).max(axis=1).min() > 0.6


def test_zooming_keeps_the_point_under_the_pointer():
    camera, spot = framed([(-5, 0, -5), (5, 0, 5)]), (3, 0, 2)
    before = camera.project(spot)
    camera.zoom(0.5, spot)
    camera.arrive()
    assert camera.project(spot) == pytest.approx(before)
    assert math.dist(camera.project((0, 0, 0)), before) > 200
