"""The table of the three Kells games: the page in the middle, the pool, the box, and the hands in front."""

from collections.abc import Sequence
from typing import NamedTuple

from knotdice.core.board import Board, Cell, Extent
from knotdice.core.cube import SET_SIZE, Die
from knotdice.core.faces import Glyph
from knotdice.core.words import counted
from knotdice.render.layout import Layout, Shot
from knotdice.render.space import Point, Ray
from knotdice.rules.illumination import Desk, Discard, Illumination
from knotdice.rules.moves import Draw, Move, Reroll
from knotdice.rules.pieces import Page, find_die
from knotdice.scenes.furniture import DULL, QUIET, Tray, tray_length
from knotdice.scenes.placing import PlacingScene
from knotdice.scenes.surface import FLAT_PITCH, UPRIGHT_PITCH, Surface, working_area
from knotdice.ui import widgets
from knotdice.ui.controls import Action
from knotdice.ui.painter import Column, Painter

HEAP_SPACING = 1.08


class Plan(NamedTuple):
    area: Extent
    pool: Tray
    box: Tray
    hands: list[Tray]


def numbers_of(page: Page) -> dict[Cell, int]:
    return {cell: die.number for cell, die in page.placed}


class DeskScene(PlacingScene[Desk]):
    game: Illumination
    surface = Surface()
    box_size = (1, 3)

    def boards(self) -> dict[int, tuple[Surface, Board]]:
        return {0: (self.surface, self.state.page.board)}

    def holdable(self) -> Sequence[Die]:
        return () if self.state.must_draw else self.state.hands[self.state.turn]

    def glyphs(self, die: Die) -> Sequence[Glyph]:
        return self.game.glyphs(die)

    def set_down(self, die: Die, glyph: Glyph, surface: Surface) -> Die:
        return self.game.set_down(die, glyph)

    def plan(self, page: Page) -> Plan:
        upright = self.surface.upright
        area = working_area(
            [cell for cell, _ in page.placed], Extent(-2, -3, 2, 0) if upright else Extent(-3, -2, 3, 2)
        )
        front = 3.2 if upright else area.bottom + 0.55
        columns = 3 if self.game.dice_count == SET_SIZE else 4

        def heap(name: str, edge: float, way: int, size: tuple[int, int]) -> Tray:
            width, depth = (tray_length(each, HEAP_SPACING) for each in size)
            return Tray(name, edge + way * (0.75 + width / 2), front - 0.55 - depth / 2, *size, HEAP_SPACING)

        players, places = self.game.players, self.game.hand_size + 1
        step, middle = tray_length(places, 1.4) + 0.3, (area.left + area.right) / 2
        hands = [
            Tray(
                f"hand {seat}",
                middle + (seat - (players - 1) / 2) * step,
                front + (2.9 if upright else 1.3),
                places,
            )
            for seat in range(players)
        ]
        return Plan(
            area, heap("pool", area.left, -1, (columns, 3)), heap("box", area.right, 1, self.box_size), hands
        )

    def lay_page(self, layout: Layout, state: Desk) -> Page:
        """Put the page on show on the table, and say which it is."""
        page = state.page
        layout.dice += self.on_board(self.surface, page.placed)
        layout.marks += map(self.surface.bead, page.board.open_ends)
        layout.lights += self.surface.celebration(numbers_of(page), page.board)
        return page

    def lay_extras(self, layout: Layout, state: Desk, plan: Plan) -> list[Point]:
        return []

    def table(self, state: Desk) -> Layout:
        layout = Layout()
        plan = self.plan(self.lay_page(layout, state))
        going = self.game.outcome(state) is None and state.unplayed > 0
        plan.pool.lay(layout, f"Pool: {len(state.pool)}", lit=going and state.must_draw)
        plan.box.lay(layout, f"Box: {len(state.box)}")
        layout.dice += self.on_tray(plan.pool, state.pool, QUIET) + self.on_tray(plan.box, state.box, DULL)
        for seat, (tray, hand) in enumerate(zip(plan.hands, state.hands, strict=True)):
            tray.lay(layout, self.name(seat), seat, going and seat == state.turn)
            layout.dice += self.on_tray(tray, hand)
        subject = [*self.surface.corners(plan.area), *plan.pool.corners(2), *plan.box.corners()]
        subject += [corner for tray in plan.hands for corner in tray.corners()] + self.lay_extras(
            layout, state, plan
        )
        layout.shot = Shot(tuple(subject), 0.0, UPRIGHT_PITCH if self.surface.upright else FLAT_PITCH)
        return layout

    def opening(self) -> Layout:
        layout, pool = self.table(self.state), self.plan(self.state.page).pool
        layout.dice = [die._replace(at=pool.place(die.number), rolls=0) for die in layout.dice]
        return layout

    def instruction(self) -> str:
        state = self.state
        if state.must_draw:
            return "Roll a die from the pool."
        if self.awaits_stage and state.has_rolled:
            return "Rolling…"
        reroll = "" if state.has_rolled else "The pool is empty, so you may reroll one die first."
        if self.spot:
            ends = len(state.page.board.with_die(self.spot.cell, self.glyph).open_ends)
            return f"{self.placing_instruction('')} It leaves {counted(ends, 'open end')}."
        if self.picked:
            return f"{self.placing_instruction('Pick another, or discard it.')} {reroll}"
        if not self.fits:
            return f"None of your dice fits. Pick one to discard. {reroll}"
        return f"Pick one of your dice to place. {reroll}"

    def play_actions(self) -> list[Action]:
        if self.picked is None or self.state.pool:
            roll = self.offer("space", "Roll", Draw(), primary=True)
        else:
            roll = self.offer("space", "Reroll this die", Reroll(self.picked.number))
        discard = [self.offer("d", "Discard", Discard(self.picked.number))] if self.picked else []
        return [roll, *self.placing_actions(), *discard]

    def on_table_click(self, ray: Ray, die: int | None) -> bool:
        state, plan = self.state, self.plan(self.state.page)
        move: Move | None = None
        if die is not None and any(find_die(hand, die) for hand in state.hands):
            move = Discard(die)  # Never legal here, so the rules say why the die cannot be picked.
        elif plan.pool.holds(ray) or (die is not None and find_die(state.pool, die)):
            move = Reroll(self.picked.number) if self.picked and not state.pool else Draw()
        elif self.picked and plan.box.holds(ray):
            move = Discard(self.picked.number)
        if move:
            self.attempt(move)
        return move is not None

    def paint_game(self, ui: Painter, column: Column) -> None:
        state = self.state
        if state.unplayed:
            # Four sides to each die make a long list, so there the mover comes first.
            for seat in self.game.seats_from(state.turn if self.surface.upright else 0):
                self.paint_seat(ui, column, seat, dice=state.hands[seat])
            widgets.divider(ui, column)
        widgets.figure(ui, column, "Dice in the pool", len(state.pool))
        widgets.figure(ui, column, "Open ends", len(state.page.board.open_ends))
