"""A stack unfolded on a sheet beside it. The sheet stays face on, however the camera goes round."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from knotdice.core.board import STEPS, Extent
from knotdice.core.build import Position
from knotdice.core.cube import BOTTOM, FRONT, TOP
from knotdice.core.messages import msg
from knotdice.core.net import INSIDE, SIDE_NAMES, is_block, six_sides, unfolded
from knotdice.core.solid import OuterFace, Rim, Solid, SolidPiece
from knotdice.stage.layout import Colour
from knotdice.stage.space import Rect
from knotdice.table.solids import Aim
from knotdice.ui import theme
from knotdice.ui.painter import Column, Painter

_MARGIN, _HEAD, _LABEL = 16, 30, 19
_SMALLEST, _LARGEST = 5, 64
_ASIDE = 0.34  # Of a face.
_BETWEEN_DICE: Colour = (0.01, 0.08, 0.05, 1.0)
_RULE: Colour = (0.0, 0.02, 0.01, 0.6)


class NetSheet:
    """A stack's net, at the left of a room. It takes no input: a scene asks what is under the pointer."""

    def __init__(self, positions: Collection[Position], room: Rect) -> None:
        self._faces = unfolded(positions)
        self._cells = {face: cell for cell, face in self._faces.items()}
        self._inside = self._cells.keys() - six_sides(positions).values()
        self._title = msg("Unfolded") if is_block(positions) else msg("From six sides")
        extent = Extent.of(self._faces)
        spare = _HEAD + _LABEL + 2 * _MARGIN
        self._side = min(
            (room.width - 2 * _MARGIN) / extent.width, (room.height - spare) / extent.height, _LARGEST
        )
        self._across = extent.width
        width, height = max(190, self._side * extent.width + 2 * _MARGIN), self._side * extent.height + spare
        if self._side < _SMALLEST:
            self._faces, self._cells, width, height = {}, {}, 190, 110
        self.rect = Rect(room.x, round(room.centre[1] - height / 2), round(width), round(height))
        self._tile = self._side

    def aim(self, x: float, y: float) -> Aim | None:
        left, top = self._corner
        across, down = (x - left) / self._tile, (y - top) / self._tile
        face = self._faces.get((int(across // 1), int(down // 1)))
        return face and Aim(face, across % 1 - 0.5, 0.5 - down % 1)

    def place(self, face: OuterFace) -> Rect | None:
        if face not in self._cells:
            return None
        (x, y), (left, top) = self._cells[face], self._corner
        return Rect(left + x * self._tile, top + y * self._tile, self._tile, self._tile)

    def paint(
        self,
        ui: Painter,
        solid: Solid,
        lit: Iterable[tuple[Sequence[SolidPiece], Colour]],
        outlined: Mapping[OuterFace, Colour],
        shaded: Mapping[OuterFace, Colour] | None = None,
        taken: Collection[Rim] = (),
    ) -> None:
        """A cross stands aside from the middle of a side that is taken."""
        ui.panel(self.rect)
        ui.controls.solid.pop()  # The pointer reaches the scene through it.
        column = Column(self.rect.inset(_MARGIN, 10))
        ui.text(self._title, column.take(_HEAD), theme.SUBHEAD, theme.GREEN, 0.5)
        if not self._faces:
            ui.paragraph(msg("The dice are too spread out to show here."), column, theme.SMALL, align=0.5)
            return
        self._tile = max(2, int(self._side * ui.scale)) / ui.scale  # Whole pixels, so that strands meet.
        places = {face: place for face in self._cells if (place := self.place(face))}
        for place in places.values():
            ui.box(place, _BETWEEN_DICE, 0)
        for face, place in places.items():
            ui.face(solid.glyphs[face], place)
            if shaded and face in shaded:
                ui.box(place, shaded[face], 2)
            if not solid.is_wrapped:  # Ruled as a flat puzzle is, until it is one knot.
                ui.box(place, _RULE, 0, 1)
        for pieces, colour in lit:
            for piece in pieces:
                if piece.cell in places:
                    ui.piece(solid.glyphs[piece.cell], piece.over_side, places[piece.cell], colour)
        for face, colour in outlined.items():
            if face in places:
                ui.box(places[face].inset(-1), theme.NIGHT, 4, 4)
                ui.box(places[face], colour, 3, 2)
        self._paint_clashes(ui, solid, places, taken)
        self._paint_names(ui, places)

    @property
    def _corner(self) -> tuple[float, float]:
        return (self.rect.centre[0] - self._across * self._tile / 2, self.rect.y + _MARGIN + _HEAD)

    def _paint_clashes(
        self, ui: Painter, solid: Solid, places: Mapping[OuterFace, Rect], taken: Collection[Rim]
    ) -> None:
        """Sides that meet in the stack may lie apart here, and then each has a cross."""
        spots = set()
        for face, side in (rim for seam in solid.clashes for rim in seam):
            if face in places:
                (x, y), (across, down) = places[face].centre, STEPS[side]
                aside = _ASIDE * self._tile * ((face, side) in taken)
                x, y = x - abs(down) * aside, y + abs(across) * aside
                spots.add((round(x + across * self._tile / 2, 1), round(y + down * self._tile / 2, 1)))
        size = max(7.0, self._tile * 0.36)
        for x, y in sorted(spots):
            rect = Rect(x - size / 2, y - size / 2, size, size)
            ui.icon("cross", rect.inset(-1), theme.NIGHT)
            ui.icon("cross", rect, theme.BRIGHT_RED)

    def _paint_names(self, ui: Painter, places: Mapping[OuterFace, Rect]) -> None:
        """Each is under its part, but for the top, which has the front there."""
        if inside := [places[face] for face in self._inside]:
            left, top = min(each.x for each in inside), min(each.y for each in inside)
            room = Rect(left, top - _LABEL, self.rect.right - left - 8, _LABEL)
            ui.text(INSIDE, room, theme.SMALL, theme.SOFT_INK)
            places = {face: place for face, place in places.items() if face not in self._inside}
        for view, name in SIDE_NAMES.items():
            own = [place for face, place in places.items() if face.view == view]
            left, right = min(each.x for each in own), max(each.right for each in own)
            width = ui.measure(name, theme.SMALL) + 2
            if view == TOP:
                spot = Rect(right + 5, min(each.y for each in own), width, _LABEL)
            elif width <= right - left + 4 or view == BOTTOM:
                floor = max(place.bottom for face, place in places.items() if face.view in (view, FRONT))
                spot = Rect((left + right - width) / 2, floor + 2, width, _LABEL)
            else:
                continue
            ui.text(name, spot, theme.SMALL, theme.SOFT_INK)
