"""The table of the three Kells games: the page in the middle, the pool, the box, and the hands in front."""

from typing import ClassVar, NamedTuple

from knotdice.core.board import Board, Extent
from knotdice.core.cube import SET_SIZE
from knotdice.engine.pieces import Page
from knotdice.games.illumination.rules import Illumination, IlluminationState
from knotdice.stage.finishes import Finish
from knotdice.stage.layout import Ground, Layout, Shot
from knotdice.table.furniture import (
    DULL,
    HEAP_SPACING,
    QUIET,
    Tray,
    ground_under,
    tray_length,
)
from knotdice.table.picture import Picture
from knotdice.table.surface import FLAT, FLAT_PITCH, UPRIGHT_PITCH, Surface, working_area


class TablePlan(NamedTuple):
    area: Extent
    pool: Tray
    box: Tray
    hands: list[Tray]


class IlluminationPicture(Picture[IlluminationState]):
    surface: ClassVar[Surface] = FLAT
    box_size: ClassVar[tuple[int, int]] = (1, 3)

    @property
    def game(self) -> Illumination:
        assert isinstance(self.match.game, Illumination)
        return self.match.game

    def boards(self, state: IlluminationState) -> dict[int, tuple[Surface, Board]]:
        return {0: (self.surface, state.page.board)}

    def plan(self, page: Page) -> TablePlan:
        upright = self.surface.upright
        area = working_area(
            [cell for cell, _ in page.placed], Extent(-2, -3, 2, 0) if upright else Extent(-3, -2, 3, 2)
        )
        front = 3.2 if upright else area.bottom + 0.55
        columns = 3 if self.game.dice_count == SET_SIZE else 4

        def heap(name: str, edge: float, way: int, size: tuple[int, int], finish: Finish) -> Tray:
            width, depth = (tray_length(each, HEAP_SPACING) for each in size)
            x, z = edge + way * (1.2 + width / 2), front - 0.55 - depth / 2
            return Tray(name, x, z, *size, HEAP_SPACING, finish=finish)

        players, places = self.game.players, self.game.hand_size + 1
        spacing = 1.4 if players <= 2 else 1.14
        step, middle = tray_length(places, spacing) + 0.12, (area.left + area.right) / 2
        hands = [
            Tray(
                f"hand {seat}",
                middle + (seat - (players - 1) / 2) * step,
                front + (1.9 if upright else 1.4),
                places,
                spacing=spacing,
                is_shallow=upright,
            )
            for seat in range(players)
        ]
        pool = heap("pool", area.left, -1, (columns, 3), Finish.TRAY)
        return TablePlan(area, pool, heap("box", area.right, 1, self.box_size, Finish.BOX), hands)

    def grounds(self, area: Extent) -> list[Ground]:
        return [ground_under(area, Finish.LEAF, -0.2, -0.3)]

    def lay_page(self, layout: Layout, state: IlluminationState) -> Page:
        """Put the page on show on the table, and say which it is."""
        page = state.page
        layout.dice += self.on_board(self.surface, page.placed)
        layout.marks += map(self.surface.bead, page.board.open_ends)
        layout.lights += self.surface.celebration(page.numbers, page.board)
        return page

    def lay_extras(self, layout: Layout, state: IlluminationState, plan: TablePlan) -> None:
        """Anything else that lies on the table."""

    def layout(self, state: IlluminationState) -> Layout:
        layout = Layout()
        plan = self.plan(self.lay_page(layout, state))
        layout.grounds += self.grounds(plan.area)
        going = self.game.outcome(state) is None and state.unplayed > 0
        plan.pool.lay(layout, f"Pool: {len(state.pool)}", lit=going and state.must_draw)
        plan.box.lay(layout, f"Box: {len(state.box)}")
        layout.dice += self.on_tray(plan.pool, state.pool, QUIET) + self.on_tray(plan.box, state.box, DULL)
        for seat, (tray, hand) in enumerate(zip(plan.hands, state.hands, strict=True)):
            tray.lay(layout, self.name(seat), seat, going and seat == state.turn)
            layout.dice += self.on_tray(tray, hand)
        subject = [*self.surface.corners(plan.area), *plan.pool.in_part(), *plan.box.in_part()]
        subject += [corner for tray in plan.hands for corner in tray.corners()]
        self.lay_extras(layout, state, plan)
        layout.shot = Shot(tuple(subject), 0.0, UPRIGHT_PITCH if self.surface.upright else FLAT_PITCH)
        return layout

    def opening(self) -> Layout:
        layout, pool = self.layout(self.match.state), self.plan(self.match.state.page).pool
        layout.dice = [die._replace(at=pool.place(die.number), rolls=0) for die in layout.dice]
        return layout
