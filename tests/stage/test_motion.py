"""Dice never pass through the table or one another, and land on what was rolled."""

import math
from itertools import combinations, product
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
from knotdice.stage.planner import plan
from knotdice.stage.space import Rect, resting_height
from knotdice.stage.stage import Stage
from tests.golden.playthrough import recorded

QUICK = settings(max_examples=40, derandomize=True, deadline=None, database=None)
# Points all through a die, a little inside its bevel.
INSIDE = np.array(list(product((-0.42, -0.21, 0, 0.21, 0.42), repeat=3)))


def assert_clear(poses):
    for pose in poses:
        assert pose.at[1] - resting_height(pose.rotation) > -0.02
    for one, other in combinations(poses, 2):
        if math.dist(one.at, other.at) < 1.75:
            points = (one.at + INSIDE @ one.rotation.T - other.at) @ other.rotation
            assert np.abs(points).max(axis=1).min() > 0.42


@QUICK
@given(st.sampled_from(ORIENTATIONS), st.sampled_from(ORIENTATIONS), st.integers(-12, 12), st.integers(0, 99))
def test_a_throw_tumbles_bounces_and_lands_flat_within_a_second(before, after, distance, seed):
    start, end = die_pose(DieView(0, (distance, 0.5, -3), before)), die_pose(DieView(0, (0, 0.5, 0), after))
    track = plan({0: start}, {0: end}, {0}, Random(seed))[0]
    assert track.seconds < 1
    assert track.pose(0).matches(start)
    assert track.pose(track.seconds).matches(end)
    gaps = track.positions[:, 1] - resting_height(track.rotations)
    assert gaps.min() > -1e-6
    assert ((gaps[1:-1] > gaps[:-2]) & (gaps[1:-1] >= gaps[2:]) & (gaps[1:-1] > 0.03)).sum() >= 3
    assert np.abs(np.diff(track.rotations, axis=0)).max() < 0.5


# A race cannot wait for a clear path. A work of several pages is followed past the end of its first.
@pytest.mark.parametrize("game_id", [game_id for game_id, spec in GAMES.items() if not spec.info.timed])
def test_no_die_passes_through_another_in_real_play(hand, game_id):
    whole = recorded(game_id)
    whole = whole.until(38 if GAMES[game_id].keepsake else 14)
    hand.router.watch(whole)
    scene, stage, frames = hand.scene, hand.stage, 0
    for position in range(len(whole.log) + 1):
        scene.host.seek(position)
        hand.app.director.refresh()
        while stage.busy:
            stage.advance(0.03)
            frames += 1
            assert_clear([stage.pose(die.number) for die in stage.layout.dice])
    assert frames > 50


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
