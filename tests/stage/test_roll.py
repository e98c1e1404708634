"""A roll is thrown, tumbles, comes to rest on what the rules drew, and only then is tidied."""

from random import Random

import numpy as np
import pytest

from knotdice.core.cube import ORIENTATIONS
from knotdice.stage.finishes import Finish
from knotdice.stage.frame import die_pose
from knotdice.stage.layout import DieView, Ground, Layout
from knotdice.stage.space import UP, resting_height, rotation, yawed
from knotdice.stage.stage import Stage
from knotdice.stage.throwing.bodies import Body
from knotdice.stage.throwing.tumble import GRAVITY, Tumble
from tests.stage.clearance import INSIDE, watch

FRAME = 1 / 60


def handful(columns, rows, yaw=0.0, spacing=1.4):
    places = [(x * spacing, 0.5, z * spacing) for z in range(rows) for x in range(columns)]
    return [DieView(number, yawed(at, yaw), number, yaw) for number, at in enumerate(places)]


def rolling(dice, thrown, seed, calm=False, **table):
    """A stage on which these dice have just been rolled, and the sounds that it goes on to make."""
    stage, sounds, luck = Stage(), [], Random(seed)
    stage.calm, stage.on_sound = calm, lambda name, volume: sounds.append((name, volume))
    stage._rng.seed(seed)
    stage.cut(Layout(dice, **table))
    rolled = [
        die._replace(orientation=luck.choice(ORIENTATIONS), rolls=1) if die.number in thrown else die
        for die in dice
    ]
    stage.show(Layout(rolled, **table))
    return stage, sounds


def arrays(frames):
    """Positions and rotations, by frame and then by die."""
    return (np.array([[pose[part] for pose in poses] for poses in frames]) for part in (0, 1))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("columns", "rows", "yaw"), [(1, 1, 0), (2, 1, 0), (5, 1, 0), (2, 2, 2.1), (2, 4, 0)]
)
def test_dice_rest_where_they_fall_showing_what_was_drawn_and_are_then_tidied(columns, rows, yaw, seed):
    dice = handful(columns, rows, yaw)
    stage, sounds = rolling(dice, range(len(dice)), seed)
    places, rotations = arrays(watch(stage, FRAME))
    ends, faces = (each[0] for each in arrays([[die_pose(die) for die in stage.layout.dice]]))
    assert np.allclose(places[-1], ends) and np.allclose(rotations[-1], faces)
    assert np.abs(np.diff(places, axis=0)).max() < 0.75
    setting_off = int((places[:, :, 1] > 0.5).any(axis=1).argmax())
    assert 0.8 < (len(places) - setting_off) * FRAME < 1.45
    assert (places[:, :, 1] - resting_height(rotations) > 0.3).all(axis=1).any()
    still = np.abs(np.diff(rotations, axis=0)).max(axis=(1, 2, 3)) < 1e-9
    rest = setting_off + 20 + int(still[setting_off + 20 :].argmax())
    assert still[rest : rest + 3].all()
    assert np.allclose(rotations[rest, :, 1], faces[:, 1])
    assert not np.allclose(places[rest], ends, atol=0.02)
    knocks = [volume for name, volume in sounds if name == "knock"]
    assert len(knocks) >= 2 * len(dice)
    assert 0 < 2 * min(knocks) < max(knocks) <= 1


@pytest.mark.parametrize("yaw", [0, 2.1])
def test_a_die_thrown_into_a_tray_shoves_those_in_it_but_never_tips_them_or_leaves(yaw):
    tray = Ground("hand", Finish.TRAY, yawed((1.4, 0, 0), yaw), 4.3, 1.6, yaw)
    shoved = 0.0
    for seed in range(4):
        stage, _ = rolling(handful(3, 1, yaw), {2}, seed, grounds=[tray])
        places, rotations = arrays(watch(stage, FRAME))
        assert np.allclose(rotations[:, :2, 1], rotations[-1, :2, 1])
        assert np.allclose(places[-1], [die.at for die in stage.layout.dice])
        low = (places[places[..., 1] < 0.6] - tray.at) @ rotation(UP, yaw)
        assert (np.abs(low[:, ::2]) + 0.4 < (tray.width / 2, tray.height / 2)).all()
        shoved = max(shoved, np.abs(places[:, :2] - places[-1, :2]).max())
    assert shoved > 0.1


def test_a_handful_knocks_against_itself_and_the_rim():
    stage, sounds = rolling(handful(2, 4), range(8), 0)
    watch(stage, 0.1)
    assert {name for name, _ in sounds} == {"knock", "clack", "rim"}


@pytest.mark.parametrize("seed", range(6))
def test_a_tumble_gains_no_energy_and_stays_inside_its_rim(seed):
    luck = Random(seed)

    def triple(size):
        return tuple(luck.uniform(-size, size) for _ in range(3))

    def energy():
        speeds = np.array([(b.vx, b.vy, b.vz, b.wx, b.wy, b.wz) for b in bodies]) ** 2
        return speeds[:, :3].sum() / 2 + speeds[:, 3:].sum() / 12 + GRAVITY * sum(b.y for b in bodies)

    bodies = [Body((x, 2, 0), (1, *triple(1)), triple(5), triple(15)) for x in (-1.8, 0, 1.8)]
    tumble, given = Tumble(bodies, 6, 3, 0.3), energy()
    while tumble.step():
        assert energy() < given
        assert tumble.seconds < 1.5
    places, rotations = tumble.paths()
    points = places[:, :, None] + INSIDE @ rotations.swapaxes(2, 3)
    assert (np.abs(points[points[..., 1] < 0.3][:, ::2]) < (3, 1.5)).all()
    assert [body.y for body in bodies] == [0.5] * 3


@pytest.mark.parametrize("seed", range(3))
def test_a_die_in_a_knot_is_flipped_without_touching_its_neighbours(seed):
    stage, sounds = rolling(handful(3, 3, spacing=1), {4}, seed)
    places, rotations = arrays(watch(stage, FRAME))
    assert np.ptp(np.delete(places, 4, axis=1), axis=0).max() == 0
    assert places[:, 4, 1].max() > 2
    assert np.allclose(rotations[-1, 4], die_pose(stage.layout.dice[4]).rotation)
    assert {name for name, _ in sounds} == {"knock"}


def test_a_large_throw_is_planned_over_several_frames_and_gives_nothing_away_meanwhile():
    dice = handful(2, 4)
    stage, _ = rolling(dice, range(8), 0)
    stage.advance(FRAME / 2)
    assert stage.busy
    assert all(stage.pose(die.number).matches(die_pose(die)) and stage.is_rolling(die.number) for die in dice)
    stage.cut(Layout(dice))
    stage.advance(FRAME)
    assert not stage.busy


def test_one_die_is_on_its_way_in_the_second_frame():
    stage, _ = rolling(handful(1, 1), {0}, 0)
    stage.advance(FRAME)
    stage.advance(FRAME)
    assert stage.pose(0).at[1] > 0.5


def test_with_reduced_motion_a_die_shows_its_new_face_without_being_thrown():
    stage, sounds = rolling(handful(5, 1), range(5), 0, calm=True)
    assert not stage.busy
    assert all(stage.pose(die.number).matches(die_pose(die)) for die in stage.layout.dice)
    assert sounds == []
