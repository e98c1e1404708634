"""Kells: The Abbey on the table: an upright wall, and at the end all the walls together."""

import math
from collections.abc import Sequence
from functools import partial

from knotdice.core.board import Extent
from knotdice.core.cube import Die
from knotdice.core.faces import Glyph
from knotdice.render.layout import Layout, Mark, Shot, faded
from knotdice.render.space import Point, Rect, yawed
from knotdice.rules.book import finished_pages
from knotdice.rules.illumination import Desk
from knotdice.rules.pieces import Page
from knotdice.scenes import panels
from knotdice.scenes.book import BookScene
from knotdice.scenes.desk import Plan
from knotdice.scenes.furniture import LEATHER, ON_TABLE
from knotdice.scenes.panels import HeldFace
from knotdice.scenes.surface import Surface
from knotdice.ui import theme
from knotdice.ui.painter import Column, Painter


class AbbeyScene(BookScene):
    surface = Surface(upright=True)

    def table(self, state: Desk) -> Layout:
        walls = finished_pages(state)
        return (
            self._abbey(walls)
            if walls and self.leaf is None and self.game.outcome(state)
            else super().table(state)
        )

    def lay_extras(self, layout: Layout, state: Desk, plan: Plan) -> list[Point]:
        footing = ((plan.area.left + plan.area.right) / 2, ON_TABLE, 0.0)
        layout.marks.append(Mark(footing, plan.area.width + 0.2, 1.3, LEATHER, name="footing"))
        return super().lay_extras(layout, state, plan)

    def decorate(self, layout: Layout) -> None:
        """The die in hand spins to show the side that its ghost shows."""
        super().decorate(layout)
        if self.picked and not self.awaits_stage:
            spun = self.picked.spun_to(self.glyph)
            layout.dice = [
                die._replace(orientation=spun.orientation) if die.number == spun.number else die
                for die in layout.dice
            ]

    def paint_game(self, ui: Painter, column: Column) -> None:
        if self.state.unplayed:
            ui.paragraph("The four sides of each die in hand:", column, theme.SMALL, theme.SOFT_INK, 2)
        super().paint_game(ui, column)

    def paint_seat(
        self, ui: Painter, column: Column, seat: int, value: object = "", dice: Sequence[Die] = ()
    ) -> None:
        panels.seat_row(ui, column, seat, self.name(seat), self.is_moving(seat))
        size, step = (34, 39) if self.is_moving(seat) else (22, 24)
        places = (
            [column.take(step, 1) for _ in dice]
            if self.is_moving(seat)
            else [column.take(step, 1)] * len(dice)
        )
        for index, (die, row) in enumerate(zip(dice, places, strict=True)):
            left = row.x + 34 if self.is_moving(seat) else row.x + 6 + index * (4 * step + 14)
            if self.is_moving(seat):
                ui.text(str(index + 1), row._replace(width=26), theme.BOLD, theme.SOFT_INK, 0.5)
            for side, glyph in enumerate(self.glyphs(die)):
                panels.face_button(
                    ui, Rect(left + side * step, row.y + 2, size, size), self._side_face(die, glyph)
                )
        column.y += 3

    def _side_face(self, die: Die, glyph: Glyph) -> HeldFace:
        held = self.held_face(die)
        if held.choose is None:
            return held._replace(glyph=held.glyph and glyph)
        usable = any(glyph in turns for turns in self.fits.get(die.number, {}).values())
        choose = partial(self._choose_side, die, glyph)
        return HeldFace(glyph, choose, held.chosen and glyph == self.glyph, usable, f"{held.name} {glyph}")

    def _choose_side(self, die: Die, glyph: Glyph) -> None:
        self.pick(die)
        spots = [spot for spot, turns in self.spots.items() if glyph in turns]
        self.glyph, self.spot = glyph, self.spot if self.spot in spots else next(iter(spots), None)

    def _abbey(self, walls: tuple[Page, ...]) -> Layout:
        """The walls stand round a floor, each facing outwards."""
        extents = [Extent.of(wall.board) for wall in walls]
        sides = max(4, len(walls))
        radius = max(extent.width for extent in extents) / 2 / math.tan(math.pi / sides) + 0.55
        layout, subject = Layout(), []
        for number, (wall, extent) in enumerate(zip(walls, extents, strict=True)):
            yaw = math.tau * number / sides
            surface = Surface(yawed((-(extent.left + extent.right) / 2, 0, radius), yaw), yaw, upright=True)
            self.lay_finished(layout, wall, surface, number + 1, scores=False)
            subject += [
                yawed(corner, math.tau * turn / 8) for corner in surface.corners(extent) for turn in range(8)
            ]
        width = 2 * radius + 2
        floor = Mark((0, ON_TABLE, 0), width, width, faded(theme.VELLUM, 0.3), theme.DEEP_GOLD)
        layout.marks.append(floor._replace(corner=0.3 if sides == 4 else width))
        layout.shot = Shot(tuple(subject), math.radians(32), math.radians(24))
        return layout
