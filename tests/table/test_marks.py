"""The marks are one set: each can be seen, and told from every other, whatever colours an eye lacks."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from marks_key import KEY, key_layout

from knotdice.games.distance.picture import DistancePicture
from knotdice.games.registry import GAMES
from knotdice.ui import theme

# Machado, Oliveira and Fernandes, 2009, at full severity. They apply to linear light.
EYES = {
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
SIZE = (72, 72)  # A die is then 45 pixels wide, as in the smallest window.
PLAIN_TO_SEE = 0.2


def seen(colours, eye):
    return np.clip(np.asarray(colours)[..., :3] ** 2.2 @ np.transpose(EYES[eye]), 0, 1) ** (1 / 2.2)


@pytest.mark.slow
@pytest.mark.parametrize("colour", theme.LOOKS)
def test_each_mark_shows_and_has_a_shape_of_its_own(hand, colour):
    def picture(name, is_marked):
        layout = key_layout([name], theme.LOOKS[colour].paint, is_marked)
        return np.asarray(hand.shell.picture(layout, SIZE).convert("RGB")) / 255

    pairs = {name: (picture(name, True), picture(name, False)) for name in KEY}
    for eye in EYES:
        shapes = {
            name: np.abs(seen(marked, eye) - seen(bare, eye)).max(axis=-1) > PLAIN_TO_SEE
            for name, (marked, bare) in pairs.items()
        }
        assert not [name for name, shape in shapes.items() if shape.sum() < 30], eye
        for (name, one), (other_name, other) in combinations(shapes.items(), 2):
            assert (one & other).sum() < 0.65 * (one | other).sum(), (eye, name, other_name)


@pytest.mark.parametrize("eye", EYES)
def test_the_players_colours_stay_apart(eye):
    for one, other in combinations(theme.SEATS, 2):
        assert np.abs(seen(one.paint, eye) - seen(other.paint, eye)).max() > PLAIN_TO_SEE, (
            one.emblem,
            other.emblem,
        )


@pytest.mark.slow
@pytest.mark.parametrize("colour", theme.LOOKS)
def test_a_journey_in_distance_stands_out_from_the_other_strands_in_every_colour(hand, colour):
    match = GAMES["distance"].new_match(["easy"] * 2, 1)
    GAMES["distance"].play_out(match, 3)
    match.players = (match.players[0]._replace(colour=colour), match.players[1])
    before = match.until(2)
    picture = DistancePicture(before)
    marked = picture.layout(before.state)
    picture.foreshadow(marked, before.state, 0, match.log[2].move)
    assert {light.colour for light in marked.lights} == {theme.LOOKS[colour].glow}
    lit, bare = (
        np.asarray(hand.shell.picture(layout, (480, 320)).convert("RGB")) / 255
        for layout in (marked, replace(marked, lights=[]))
    )
    strand = np.abs(lit - bare).max(axis=-1) > PLAIN_TO_SEE
    for eye in EYES:
        plain = np.abs(seen(lit, eye) - seen(bare, eye)).max(axis=-1) > PLAIN_TO_SEE
        assert plain.sum() > max(100, 0.6 * strand.sum()), eye
