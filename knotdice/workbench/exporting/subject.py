"""What there is to export: a build and the faces that make its knot, and for a game, its table too."""

from collections.abc import Iterator
from typing import NamedTuple

from knotdice.core.build import LARGEST_SUPPLY, Build, Position, supply_for
from knotdice.core.cube import VIEWS
from knotdice.core.knot_faces import Layer, design_in
from knotdice.core.messages import Text
from knotdice.core.solid import Solid
from knotdice.stage.layout import Layout
from knotdice.stage.space import yawed


class ExportSubject(NamedTuple):
    """Something to export. Without faces, it can only be pictured or planned."""

    build: Build
    faces: Layer | Solid | None
    title: Text = ""
    view: tuple[float, float] | None = None  # The camera's yaw and pitch.
    is_over: bool = False
    table: Layout | None = None  # A finished game's, which is pictured in place of the build.
    caption: Text = ""  # Under the title of that picture.

    @classmethod
    def of(cls, build: Build, title: Text = "") -> "ExportSubject":
        """The design that it is, lying or standing, or else its outside."""
        return cls(build, design_in(build) or Solid.of(build), title)

    @classmethod
    def on_table(cls, layout: Layout, title: Text) -> "ExportSubject":
        """Of all the dice on a table, the group with the largest knot."""
        subjects = (cls.of(group, title) for group in _groups(layout))
        best = max(subjects, key=_knot_size, default=cls(Build(), None, title))
        return best if _knot_size(best)[0] else best._replace(faces=None)


def _knot_size(subject: ExportSubject) -> tuple[int, int]:
    """How many dice are joined in it, and then how many there are."""
    faces, count = subject.faces, subject.build.dice
    if isinstance(faces, Layer):
        return (max(map(len, faces.board.designs)) if count > 1 else 0, count)
    return (count if faces and faces.is_wrapped and count > 1 else 0, count)


def _groups(layout: Layout) -> Iterator[Build]:
    """Dice that lie face to face, square to each other."""
    grids: dict[object, dict[Position, int]] = {}
    for die in layout.dice[:LARGEST_SUPPLY]:
        x, y, z = (round(100 * each) for each in yawed(die.at, -die.yaw))
        grid = grids.setdefault((round(die.yaw, 3), x % 100, y % 100, z % 100), {})
        grid[Position(x // 100, z // 100, y // 100)] = die.orientation
    for grid in grids.values():
        while grid:
            group = [grid.popitem()]
            for at, _ in group:
                group += [(near, grid.pop(near)) for view in VIEWS if (near := at.moved(view.normal)) in grid]
            floor = min(at.level for at, _ in group)
            dice = sorted((at.moved((0, -floor, 0)), orientation) for at, orientation in group)
            yield Build.of(dice, supply_for(len(dice)), is_glued=True)
