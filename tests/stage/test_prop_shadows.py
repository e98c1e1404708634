import numpy as np

from knotdice.games.abbey.materials import Ashlar
from knotdice.stage.prop_shadows import shadow_of
from knotdice.stage.props import Prop, PropLayer


def test_a_wall_shades_the_side_away_from_the_lamp_and_its_own_foot():
    corners = [(0, 0, -4), (0, 0, 4), (0, 6, 4), (0, 0, -4), (0, 6, 4), (0, 6, -4)]
    shadow = shadow_of([Prop(Ashlar(), np.array([(*at, 1, 0, 0, 0, 0, 1) for at in corners]))])
    picture, spots = np.asarray(shadow.art.paint()), shadow.vertices[:, (0, 2)]

    def light(x, z):
        across, down = ((x, z) - spots.min(axis=0)) / np.ptp(spots, axis=0) * picture.shape[::-1]
        return picture[int(down), int(across)] / 255

    assert shadow.layer is PropLayer.SHADOW
    assert light(0.3, 0) < light(2, 0) < 0.55 < light(-0.3, 0) < 0.95 < light(-1.1, 0)
    # Nothing shows where the picture stops.
    assert min(picture[[0, -1]].min(), picture[:, [0, -1]].min()) >= 253
