"""A board's place in the world, flat on the table or standing on it, and the marks that go on one."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import product

from knotdice.core.board import STEPS, Board, Cell, Edge, Extent, beside
from knotdice.core.cube import FRONT, TOP, View, showing
from knotdice.core.faces import OPEN_SIDES, SIDES, Glyph
from knotdice.core.strands import Piece, Strand, loops, strand_through
from knotdice.stage.curves import centre_line, piece_at
from knotdice.stage.layout import (
    CLEAR,
    TOKEN_HEIGHT,
    Colour,
    DieView,
    Layout,
    LitPiece,
    Mark,
    Shape,
    Shot,
    faded,
)
from knotdice.stage.space import UP, Array, Point, Ray, shifted, yawed
from knotdice.ui import theme

FLAT_PITCH, UPRIGHT_PITCH = math.radians(62), math.radians(21)
_OPENING: Colour = (0.62, 0.38, 0.03, 0.58)
_SKIN = 0.512  # Marks lie just above the faces.


@dataclass(frozen=True)
class Surface:
    """A grid of cells in the world, flat or upright."""

    origin: Point = (0.0, 0.0, 0.0)
    yaw: float = 0.0
    upright: bool = False

    @property
    def view(self) -> View:
        return FRONT if self.upright else TOP

    @property
    def normal(self) -> Point:
        return yawed((0, 0, 1), self.yaw) if self.upright else UP

    def at(self, x: float, y: float, out: float = 0.0) -> Point:
        """A cell's centre, or a point that is some way out of the board from it."""
        local = (x, 0.5 - y, out) if self.upright else (x, 0.5 + out, y)
        return shifted(self.origin, *(yawed(local, self.yaw) if self.yaw else local))

    def corners(self, extent: Extent) -> list[Point]:
        xs, ys = (extent.left - 0.5, extent.right + 0.5), (extent.top - 0.5, extent.bottom + 0.5)
        return [self.at(*corner) for corner in product(xs, ys, (-0.5, 0.5))]

    def locate(self, world: Array) -> tuple[float, float]:
        x, up, z = yawed(shifted((world[0], world[1], world[2]), *(-each for each in self.origin)), -self.yaw)
        return (x, 0.5 - up if self.upright else z)

    def under(self, ray: Ray) -> tuple[float, float] | None:
        """Where a ray meets the plane of the faces."""
        from_behind = self.upright and float(ray.direction @ self.normal) > 0
        world = ray.meets_plane(self.at(0, 0, -0.5 if from_behind else 0.5), self.normal)
        return None if world is None else self.locate(world)

    def cell_under(self, ray: Ray) -> Cell | None:
        spot = self.under(ray)
        return None if spot is None else (round(spot[0]), round(spot[1]))

    def strand_under(self, board: Board, ray: Ray) -> Strand | None:
        spot, cell = self.under(ray), self.cell_under(ray)
        if spot is None or cell is None or cell not in board:
            return None
        return strand_through(board, cell, piece_at(board[cell], spot[0] - cell[0], cell[1] - spot[1]))

    def along(self, board: Board, piece: Piece) -> list[Point]:
        """Points on the faces that follow one piece, in the way that it is travelled."""
        line = centre_line(board[piece.cell], piece.over_side)[:: 6 if piece.clockwise else -6]
        return [self.at(piece.cell[0] + u, piece.cell[1] - v, 0.5) for u, v in line.tolist()]

    def figure(
        self, x: float, y: float, width: float, height: float, fill: Colour, line: Colour = CLEAR
    ) -> Mark:
        return Mark(self.at(x, y, _SKIN), width, height, fill, line, yaw=self.yaw, upright=self.upright)

    def lowered(self, mark: Mark) -> Mark:
        """Level with a token on the table. At the height of the dice it would seem to miss it."""
        return mark._replace(at=shifted(mark.at, y=TOKEN_HEIGHT - 1))

    def lit(self, cell: Cell) -> Mark:
        """A legal place on a die. Its edge is thin and pale, since a gold frame is the aim."""
        return self.figure(*cell, 0.84, 0.84, faded(theme.GOLD, 0.42), theme.PAPER)._replace(thickness=0.022)

    def opening(self, cell: Cell) -> Mark:
        """An empty cell that a die may go in. It is dark within, to show on a light ground too."""
        return self.lit(cell)._replace(fill=_OPENING)

    def fresh_start(self, cell: Cell) -> Mark:
        """An empty cell where a die would join nothing. It is small and round, and touches no neighbour."""
        return self.opening(cell)._replace(width=0.46, height=0.46, corner=0.23)

    def outline(self, cell: Cell, colour: Colour = theme.GOLD) -> Mark:
        return self.figure(*cell, 1.06, 1.06, CLEAR, colour)._replace(thickness=0.065)

    def badge(self, x: float, y: float, size: float, colour: Colour, shape: Shape = Shape.BOX) -> Mark:
        """A small solid mark, edged so that it shows on any ground. A box is round."""
        mark = self.figure(x, y, size, size, colour, theme.keyline(colour))
        return mark._replace(shape=shape, thickness=0.025, corner=size)

    def numbered(self, x: float, y: float, size: float, colour: Colour, number: int) -> list[Mark]:
        """A round badge with a number on it."""
        digits, ink = str(number), theme.keyline(colour)
        height = size * (0.76 if len(digits) == 1 else 0.6)
        places = (x + (at - (len(digits) - 1) / 2) * height * 0.58 for at in range(len(digits)))
        figures = (
            self.figure(at, y, height, height, ink)._replace(corner=0, shape=Shape.DIGIT, digit=int(digit))
            for at, digit in zip(places, digits, strict=True)
        )
        return [self.badge(x, y, size, colour), *figures]

    def latest(self, cell: Cell, colour: Colour) -> Mark:
        """The last move: a corner of its die is turned down."""
        return self.badge(cell[0] + 0.31, cell[1] - 0.31, 0.38, colour, Shape.CORNER)

    def stand_in(self, cell: Cell, colour: Colour) -> Mark:
        """Where a token would be."""
        return self.badge(*cell, 0.5, faded(colour, 0.7))

    def star(self, cell: Cell) -> Mark:
        """The move that a hint or a lesson asks for."""
        return self.badge(cell[0] - 0.38, cell[1] - 0.38, 0.5, theme.PAPER, Shape.STAR)

    def step(self, start: Cell, end: Cell, colour: Colour) -> Mark:
        """A token's way, from one cell to the next. It is only for a flat board."""
        (x0, y0), (x1, y1) = start, end
        arrow = self.badge((x0 + x1) / 2, (y0 + y1) / 2, 0.32, colour, Shape.ARROW)
        return arrow._replace(height=0.42, yaw=math.atan2(x0 - x1, y0 - y1))

    def bar(self, edge: Edge, colour: Colour, length: float = 0.92) -> Mark:
        (x, y), (across, down) = edge[0], STEPS[edge[1]]
        size = (0.15, length) if across else (length, 0.15)
        return self.figure(x + across / 2, y + down / 2, *size, colour, faded(theme.NIGHT, 0.6))._replace(
            thickness=0.02
        )

    def bead(self, edge: Edge, colour: Colour = theme.GOLD) -> Mark:
        (x, y), (across, down) = edge[0], STEPS[edge[1]]
        mark = self.figure(x + across * 0.6, y + down * 0.6, 0.19, 0.19, colour, theme.keyline(colour))
        return mark._replace(thickness=0.025)

    def cross(self, edge: Edge, colour: Colour = theme.BRIGHT_RED) -> Mark:
        (x, y), (across, down) = edge[0], STEPS[edge[1]]
        mark = self.figure(x + across / 2, y + down / 2, 0.36, 0.36, colour, theme.NIGHT)
        return mark._replace(shape=Shape.CROSS, thickness=0.015)

    def lights(
        self, numbers: Mapping[Cell, int], pieces: Iterable[Piece], colour: Colour, running: bool = False
    ) -> list[LitPiece]:
        pieces = list(pieces)
        length = len(pieces) if running else 0
        return [
            LitPiece(
                numbers[piece.cell], piece.over_side, colour, position, length, piece.clockwise, self.view
            )
            for position, piece in enumerate(pieces)
        ]

    def celebration(self, numbers: Mapping[Cell, int], board: Board) -> list[LitPiece]:
        """Light that runs round every loop of the complete designs, and stays."""
        complete = frozenset().union(*board.complete_designs)
        closed = (loop for loop in loops(board) if loop.pieces[0].cell in complete)
        return [
            light
            for loop in closed
            for light in self.lights(numbers, loop.pieces, faded(theme.GOLD, 0.82), True)
        ]


FLAT = Surface()  # A board that lies round the middle of the table.


def design_layout(board: Board, upright: bool = False, lit: bool = False) -> Layout:
    """A design alone on the table. An upright one stands on its last row."""
    extent = Extent.of(board)
    surface = Surface((0, extent.bottom if upright else 0, 0), upright=upright)
    numbers = {cell: number for number, cell in enumerate(board)}
    return Layout(
        [
            DieView(numbers[cell], surface.at(*cell), showing(glyph, surface.view))
            for cell, glyph in board.items()
        ],
        lights=surface.celebration(numbers, board) if lit else [],
        shot=Shot(tuple(surface.corners(extent)), 0.0, math.radians(14 if upright else 76)),
    )


def around(cell: Cell) -> list[Cell]:
    return [beside(cell, side) for side in SIDES]


def with_its_ends(cell: Cell, glyph: Glyph) -> list[Cell]:
    """And those that its paths lead to."""
    return [cell, *(beside(cell, side) for side in OPEN_SIDES[glyph])]


def working_area(needs: Iterable[Iterable[Cell]], least: Extent) -> Extent:
    """Room for the cells that each move in turn has needed. It changes as seldom as it can."""

    def covering(low: int, high: int, needed_low: int, needed_high: int) -> tuple[int, int]:
        length = max(high - low, needed_high - needed_low)
        low = max(min(low, needed_low), needed_high - length)
        return low, low + length

    area, corners = least, list[Cell]()
    for cells in needs:
        needed = Extent.of([*corners, *cells])
        corners = [needed[:2], needed[2:]]
        left, right = covering(area.left, area.right, needed.left, needed.right)
        # A wall has no row below the ground.
        top, bottom = covering(area.top, area.bottom, needed.top, needed.bottom if least.bottom else 0)
        area = Extent(left, top, right, bottom)
    return area
