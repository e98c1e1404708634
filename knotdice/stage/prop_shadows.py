"""The shadow of props that never move. It is painted once, so it can be as soft as it likes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from knotdice.stage.props import Art, Prop
from knotdice.stage.space import TO_LAMP, Array

_PIXELS, _MARGIN = 10, 1.2  # To a die, and dice round the edge for the blur to fade in.
# The light that is left, and over how many dice it fades: in what the lamp throws, and at the foot of a wall.
_THROWN, _CONTACT = (0.5, 0.22), (0.3, 0.4)
_FOOT_WIDTH = 0.2


@dataclass(frozen=True)
class _Shadow(Art):
    """The picture of the shadow that some triangles throw on the table."""

    is_shadow = True

    size: tuple[int, int]
    corners: bytes  # Of the triangles, in pixels, from the top left of the picture.

    def paint(self) -> Image.Image:
        corners = np.frombuffer(self.corners).reshape(-1, 3, 3)
        thrown, contact = (Image.new("L", self.size, 255) for _ in range(2))
        for triangle in _flattened(corners):
            ImageDraw.Draw(thrown).polygon(triangle.ravel().tolist(), round(255 * _THROWN[0]))
        for triangle in corners:
            foot = triangle[triangle[:, 1] <= 0, ::2].ravel().tolist()
            if len(foot) > 2:
                ImageDraw.Draw(contact).line(foot, round(255 * _CONTACT[0]), round(2 * _FOOT_WIDTH * _PIXELS))
        return ImageChops.multiply(
            thrown.filter(ImageFilter.GaussianBlur(_THROWN[1] * _PIXELS)),
            contact.filter(ImageFilter.GaussianBlur(_CONTACT[1] * _PIXELS)),
        )


def _flattened(points: Array) -> Array:
    """Where the lamp throws them, as x and z."""
    return np.asarray((points - points[..., 1:2] * TO_LAMP / TO_LAMP[1])[..., ::2])


def shadow_of(props: Sequence[Prop]) -> Prop:
    points = np.vstack([prop.vertices[:, :3] for prop in props]).astype(float)
    spots = np.vstack([_flattened(points), points[:, ::2]])
    (west, north), (east, south) = spots.min(axis=0) - _MARGIN, spots.max(axis=0) + _MARGIN
    size = (round((east - west) * _PIXELS), round((south - north) * _PIXELS))
    art = _Shadow(size, ((points - (west, 0, north)) * _PIXELS).tobytes())
    corners = ((0, 0), (0, 1), (1, 1), (0, 0), (1, 1), (1, 0))
    return Prop(
        art, np.array([((west, east)[u], 0, (north, south)[v], 0, 1, 0, u, v, 1) for u, v in corners])
    )
