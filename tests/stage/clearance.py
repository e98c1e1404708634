"""A check on the stage's dice that shares nothing with the planner's own."""

from itertools import product

import numpy as np

from knotdice.stage.space import resting_height

# Points all through a die, a little inside its bevel.
INSIDE = np.array(list(product((-0.42, -0.21, 0, 0.21, 0.42), repeat=3)))


def assert_clear(poses):
    places, rotations = (np.array(each) for each in zip(*poses, strict=True))
    assert (places[:, 1] - resting_height(rotations)).min() > -0.02
    one, other = np.triu(np.linalg.norm(places[:, None] - places, axis=2) < 1.75, 1).nonzero()
    points = (places[one] - places[other])[:, None] + INSIDE @ rotations[one].swapaxes(1, 2)
    assert (np.abs(points @ rotations[other]).max(axis=2) > 0.42).all()


def watch(stage, step):
    """Play the stage out, checking every frame. Gives the dice's poses in each."""
    frames = []
    while stage.busy:
        stage.advance(step)
        frames.append([stage.pose(die.number) for die in stage.layout.dice])
        assert_clear(frames[-1])
    return frames
