"""Dice never pass through the table or one another, and land on what was rolled."""

import math
from itertools import combinations, product
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knotdice.bots.simulate import play_out
from knotdice.core.cube import ORIENTATIONS
from knotdice.match.match import Match, Player
from knotdice.render.camera import Camera
from knotdice.render.frame import die_pose
from knotdice.render.layout import DieView, Layout, Shot
from knotdice.render.planner import plan
from knotdice.render.space import Rect, resting_height
from knotdice.render.stage import Stage
from knotdice.rules.registry import GAMES
from knotdice.scenes.catalogue import CATALOGUE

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


@pytest.mark.parametrize(
    ("game_id", "players", "moves"),
    [("kells", 4, 14), ("book", 1, 37), ("abbey", 2, 37), ("yarn", 2, 6), ("osbox", 2, 8), ("coillte", 2, 10),
     ("snakes", 2, 16), ("story", 2, 8), ("distance", 2, 9), ("minarets", 3, 10)],
)  # fmt: skip
def test_no_die_passes_through_another_in_real_play(hand, game_id, players, moves):
    whole = Match(GAMES[game_id](players), [Player.unnamed("easy", seat) for seat in range(players)], 2)
    play_out(whole, moves)
    scene, stage = CATALOGUE[game_id].scene(hand.app, whole.until(0)), hand.app.stage
    hand.app.go(scene)
    frames = 0
    for position in range(len(whole.log) + 1):
        if position:
            scene.match = whole.until(position)
            scene.changed(onwards=True)
            hand.app.refresh()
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
