"""The table of the three Kells games: the page in the middle, the pool, the box, and the hands in front."""

import math
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

from knotdice.bots.luck import played
from knotdice.core.board import Board, Cell, Extent
from knotdice.core.cube import SET_SIZE
from knotdice.core.messages import Message, msg
from knotdice.core.strands import loops
from knotdice.engine.moves import Move, Place
from knotdice.engine.pieces import Page
from knotdice.games.illumination.rules import Illumination, IlluminationState
from knotdice.stage.finishes import Finish
from knotdice.stage.layout import Ground, Layout, Shot, faded
from knotdice.stage.space import Point, shifted
from knotdice.table.furniture import (
    DULL,
    HEAP_SPACING,
    QUIET,
    Tray,
    ground_under,
    tray_length,
)
from knotdice.table.picture import Picture
from knotdice.table.strand_marks import light_ahead
from knotdice.table.surface import FLAT, FLAT_PITCH, UPRIGHT_PITCH, Surface, working_area
from knotdice.ui import theme

_BESIDE_THE_PAGE = 1.3
_LONG_PAGE = (7, 9)  # In rows, for up to two players and for more.
_HEAP_IN_VIEW = 1.5


def pool_label(dice: int) -> Message:
    return msg("Pool: {number}", number=dice)


def box_label(dice: int) -> Message:
    return msg("Box: {number}", number=dice)


def _label_at(heap: Tray, area: Extent) -> Point:
    """Under the end that is nearest to the play."""
    inwards = max(0.0, (heap.width - _HEAP_IN_VIEW) / 2) * (1 if heap.x < area.left else -1)
    return (heap.x + inwards, 0.0, heap.z + heap.depth / 2 - 0.16)


def _in_part(heap: Tray, area: Extent) -> list[Point]:
    return [shifted(_label_at(heap, area), way * _HEAP_IN_VIEW / 2, 0, 0.45) for way in (-1, 1)]


class IlluminationPlan(NamedTuple):
    """The places of the page and the trays."""

    area: Extent
    pool: Tray
    box: Tray
    hands: list[Tray]


@dataclass(frozen=True)
class IlluminationPicture(Picture[IlluminationState]):
    """The picture that all three games share."""

    surface: ClassVar[Surface] = FLAT
    box_size: ClassVar[tuple[int, int]] = (1, 3)
    least_area: ClassVar[Extent] = Extent(-3, -2, 3, 2)
    lens: ClassVar[float] = math.radians(18)
    planned: tuple[Cell, ...] = field(default=(), kw_only=True)  # The page has room for these too.

    @property
    def game(self) -> Illumination:
        assert isinstance(self.match.game, Illumination)
        return self.match.game

    def boards(self, state: IlluminationState) -> dict[int, tuple[Surface, Board]]:
        return {0: (self.surface, state.page.board)}

    def foreshadow(self, layout: Layout, before: IlluminationState, seat: int, move: Move) -> None:
        """The loops of a knot that the move closes."""
        if not isinstance(move, Place):
            return
        page = played(self.game, before, seat, move).page
        closed = next((each for each in page.board.complete_designs if move.cell in each), frozenset())
        pieces = (piece for loop in loops(page.board) if loop.cells <= closed for piece in loop.pieces)
        light_ahead(layout, dict(page.placed), pieces, faded(theme.GOLD, 0.55), self.surface)

    def plan(self, page: Page) -> IlluminationPlan:
        area = working_area([*(cell for cell, _ in page.placed), *self.planned], self.least_area)
        if self._has_hands_beside(area):
            hands = self._hands_beside(area)
            right = hands[0].x + hands[0].width / 2 - _BESIDE_THE_PAGE + 0.2
        else:
            hands, right = self._hands_in_front(area), area.right
        return IlluminationPlan(area, *self.heaps(area, right), hands)

    def heaps(self, area: Extent, right: float) -> tuple[Tray, Tray]:
        """The pool and the box. The table is taken up as far as `right`."""
        front = self.front(area) - 0.55
        return self.heap("pool", area.left, -1, front), self.heap("box", right, 1, front)

    def heap(self, name: str, edge: float, way: int, front: float) -> Tray:
        is_pool = name == "pool"
        size = (3 if self.game.dice_count == SET_SIZE else 4, 3) if is_pool else self.box_size
        width, depth = (tray_length(each, HEAP_SPACING) for each in size)
        x, z = edge + way * (_BESIDE_THE_PAGE + width / 2), front - depth / 2
        return Tray(name, x, z, *size, HEAP_SPACING, finish=Finish.TRAY if is_pool else Finish.BOX)

    def front(self, area: Extent) -> float:
        """Where the ground that is kept for the play ends."""
        return area.bottom + 0.55

    def _has_hands_beside(self, area: Extent) -> bool:
        """A page that has grown long needs the window's height, and can spare some of its width."""
        return not self.surface.upright and area.height >= max(_LONG_PAGE[self.game.players > 2], area.width)

    def _hand(self, seat: int, x: float, z: float) -> Tray:
        spacing = 1.4 if self.game.players <= 2 else 1.14
        places = self.game.hand_size + 1
        return Tray(f"hand {seat}", x, z, places, spacing=spacing, is_shallow=self.surface.upright)

    def _hands_in_front(self, area: Extent) -> list[Tray]:
        players, middle = self.game.players, (area.left + area.right) / 2
        step, z = self._hand(0, 0, 0).width + 0.06, self.front(area) + 1.4
        return [self._hand(seat, middle + (seat - (players - 1) / 2) * step, z) for seat in range(players)]

    def _hands_beside(self, area: Extent) -> list[Tray]:
        players, middle, size = self.game.players, (area.top + area.bottom) / 2 - 0.4, self._hand(0, 0, 0)
        x, step = area.right + _BESIDE_THE_PAGE + size.width / 2, size.depth + 0.75
        return [self._hand(seat, x, middle + (seat - (players - 1) / 2) * step) for seat in range(players)]

    def shot(self, plan: IlluminationPlan) -> Shot:
        """The faces that count, and the hands. Of the pool and the box, only enough to click on."""
        area, surface = plan.area, self.surface
        xs, ys = (area.left - 0.5, area.right + 0.5), (area.top - 0.3, area.bottom + 0.3)
        subject = [surface.at(x, y, 0.5) for x in xs for y in ys]
        subject += [*_in_part(plan.pool, area), *_in_part(plan.box, area)]
        subject += [corner for tray in plan.hands for corner in tray.corners()]
        return Shot(tuple(subject), 0.0, UPRIGHT_PITCH if surface.upright else FLAT_PITCH, self.lens)

    def grounds(self, area: Extent) -> list[Ground]:
        return [ground_under(area, Finish.LEAF, -0.2, -0.3)]

    def lay_page(self, layout: Layout, state: IlluminationState) -> Page:
        """Put the page on show on the table, and say which it is."""
        page = state.page
        layout.dice += self.on_board(self.surface, page.placed)
        layout.marks += map(self.surface.bead, page.board.open_ends if self.keeps_books else ())
        layout.lights += self.surface.celebration(page.numbers, page.board)
        return page

    def lay_extras(self, layout: Layout, state: IlluminationState, plan: IlluminationPlan) -> None:
        """Anything else that lies on the table."""

    def layout(self, state: IlluminationState) -> Layout:
        layout = Layout()
        plan = self.plan(self.lay_page(layout, state))
        layout.grounds += self.grounds(plan.area)
        going = self.game.outcome(state) is None and state.unplayed > 0
        plan.pool.lay(
            layout,
            pool_label(len(state.pool)),
            lit=going and state.must_draw,
            label_at=_label_at(plan.pool, plan.area),
        )
        plan.box.lay(layout, box_label(len(state.box)), label_at=_label_at(plan.box, plan.area))
        layout.dice += self.on_tray(plan.pool, state.pool, QUIET) + self.on_tray(plan.box, state.box, DULL)
        for seat, (tray, hand) in enumerate(zip(plan.hands, state.hands, strict=True)):
            tray.lay(layout, self.name(seat), seat, going and seat == state.turn)
            layout.dice += self.on_tray(tray, hand)
        self.lay_extras(layout, state, plan)
        layout.shot = self.shot(plan)
        return layout

    def opening(self) -> Layout:
        layout, pool = self.layout(self.match.state), self.plan(self.match.state.page).pool
        layout.dice = [die._replace(at=pool.place(die.number), yaw=pool.yaw, rolls=0) for die in layout.dice]
        return layout
