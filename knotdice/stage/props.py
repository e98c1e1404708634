"""Things on the table that have a shape and a picture of their own, such as a leaf of a book."""

import math
from abc import ABC, abstractmethod
from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import count
from typing import ClassVar
from weakref import WeakValueDictionary

import numpy as np
from PIL import Image

from knotdice.stage.space import Array

PROP_COLUMNS = 5
VERTEX_COLUMNS = 9  # A position, a normal, a place in the picture from its top left, and a shade.
_EXACT_IN_A_ROW = 2**24


@dataclass(frozen=True)
class Art(ABC):
    """A picture that is painted when it is first seen. Equal arts are one picture."""

    tiles: ClassVar[bool] = False  # It repeats beyond its edges.
    is_shadow: ClassVar[bool] = False  # It is the light that is left to whatever it lies on.

    @abstractmethod
    def paint(self) -> Image.Image: ...


class PropLayer(IntEnum):
    """The pass in which a prop is drawn."""

    STANDING = 0
    LYING = 1  # Under the dice. It takes their shadows, as a ground does.
    SHADOW = 2


class Prop:
    """A mesh of triangles with a picture on it.

    A frame is only numbers, so its row names the prop by one, for as long as anything holds it.
    """

    _living: ClassVar[WeakValueDictionary[int, "Prop"]] = WeakValueDictionary()
    _numbers: ClassVar["count[int]"] = count()

    def __init__(self, art: Art, vertices: Array) -> None:
        """Three vertices to a triangle, anticlockwise as it is seen."""
        self.art, self.vertices = art, np.asarray(vertices, "f4").reshape(-1, VERTEX_COLUMNS)
        low, high = self.vertices[:, :3].min(axis=0), self.vertices[:, :3].max(axis=0)
        number = next(self._numbers) % _EXACT_IN_A_ROW
        self._living[number] = self
        self.layer = (
            PropLayer.SHADOW if art.is_shadow else PropLayer.LYING if high[1] <= 0 else PropLayer.STANDING
        )
        self.row = array("f", [*(low + high) / 2, math.dist(low, high) / 2, number]).tobytes()

    @classmethod
    def of_row(cls, row: Sequence[float]) -> "Prop":
        return cls._living[int(row[4])]
