"""Distance on the table."""

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from knotdice.core.board import Board, Cell, Extent
from knotdice.core.messages import msg
from knotdice.engine.moves import Move, NextRound
from knotdice.games.distance.journeys import landing
from knotdice.games.distance.prospects import mark_route, route_colour
from knotdice.games.distance.rules import Distance, DistanceState, Travel
from knotdice.stage.finishes import Finish
from knotdice.stage.layout import TOKEN_HEIGHT, Layout, Shot, TokenView, faded
from knotdice.stage.space import Point
from knotdice.table.furniture import DULL, HEAP_SPACING, QUIET, Tray, ground_under, tray_length
from knotdice.table.picture import Footprint, Picture
from knotdice.table.surface import FLAT, Surface, working_area
from knotdice.ui import theme


class DistancePlan(NamedTuple):
    """The places of the playing area and the three trays."""

    area: Extent
    pool: Tray
    hand: Tray
    box: Tray


@dataclass(frozen=True)
class DistancePicture(Picture[DistanceState]):
    """The picture of the dice, the children, and the chains that they score."""

    has_landed: bool = True  # The last journey has been shown, so its score may be drawn.

    @property
    def game(self) -> Distance:
        assert isinstance(self.match.game, Distance)
        return self.match.game

    def boards(self, state: DistanceState) -> dict[int, tuple[Surface, Board]]:
        return {0: (FLAT, state.page.board)}

    def footprint(self, before: DistanceState, move: Move, after: DistanceState) -> Footprint | None:
        return (
            Footprint(FLAT, move.cell) if isinstance(move, Travel) else super().footprint(before, move, after)
        )

    def foreshadow(self, layout: Layout, before: DistanceState, seat: int, move: Move) -> None:
        if isinstance(move, Travel):
            colour = route_colour(self.match.players)
            mark_route(layout, before, move, self.game.travels(before)[move], colour)

    def plan(self, state: DistanceState) -> DistancePlan:
        least = Extent(-2, -2, 5, 2) if self.game.players == 2 else Extent(-3, -3, 3, 3)
        area = working_area([cell for cell, _ in state.page.placed], least)
        x, z = area.left - 1.0 - tray_length(3, HEAP_SPACING) / 2, (area.top + area.bottom) / 2
        pool = Tray("pool", x, z - 1.7, 3, 3, HEAP_SPACING)
        return DistancePlan(
            area,
            pool,
            Tray("hand", x + 0.9, z + 2.2, 1),
            Tray("box", x - 1.1, z + 2.6, 1, 2, HEAP_SPACING, finish=Finish.BOX),
        )

    def layout(self, state: DistanceState) -> Layout:
        layout = Layout(self.on_board(FLAT, state.page.placed))
        area, pool, hand, box = self.plan(state)
        layout.grounds.append(ground_under(area, Finish.CHART, 0.05, -0.1))
        pool.lay(
            layout,
            msg("Pool: {count}", count=len(state.pool)),
            lit=not (state.held or state.must_travel or state.over),
        )
        hand.lay(layout, "" if state.over else self.name(state.turn), state.turn, state.held is not None)
        box.lay(layout, msg("Box: {count}", count=len(state.box)))
        layout.dice += self.on_tray(pool, state.pool, QUIET) + self.on_tray(box, state.box, DULL)
        layout.dice += self.on_tray(hand, [state.held] if state.held else [])
        for seat, pair in enumerate(state.children):
            look = self.look(seat)
            for child, (x, y) in enumerate(pair):
                route = self._last_route(state, seat, child)
                on_top = pair[0] == pair[1] and child == self._last_to_move(seat)
                layout.tokens.append(
                    TokenView(f"child {seat} {child}", (x, on_top * TOKEN_HEIGHT, y), look.paint, route=route)
                )
            is_still = self.has_landed or not self._last_route(state, seat, self._last_to_move(seat))
            if is_still and self.keeps_books:
                self._draw_chain(layout, state, seat)
        subject = (*FLAT.corners(area), *pool.in_part(), *hand.corners(), *box.in_part())
        layout.shot = Shot(subject, 0.0, math.radians(72))
        return layout

    def _last_to_move(self, seat: int) -> int:
        moves = (
            event.move
            for event in reversed(self.match.log)
            if event.seat == seat or isinstance(event.move, NextRound)
        )
        last = next((move for move in moves if isinstance(move, Travel | NextRound)), None)
        return last.child if isinstance(last, Travel) else 1

    def _last_route(self, state: DistanceState, seat: int, child: int) -> tuple[Point, ...]:
        """The very strands that this child has just followed, and the spaces that it bounced out of."""
        event = self.match.log[-1] if self.match.log else None
        if not event or event.seat != seat or not isinstance(event.move, Travel) or event.move.child != child:
            return ()
        before = self.match.previous_state
        points = [FLAT.at(*before.children[seat][child], 0.5)]
        for leg in self.game.travels(before)[event.move]:
            points += [at for piece in leg for at in FLAT.along(state.page.board, piece)]
            points.append(FLAT.at(*landing(leg), 0.5))
        return tuple(points)

    def _draw_chain(self, layout: Layout, state: DistanceState, seat: int) -> None:
        """The score, as a line through the dice that are counted, with a bead on each."""
        (first, second), chain, glow = state.children[seat], state.chain(seat), self.look(seat).glow
        nudge = (seat - (self.game.players - 1) / 2) * (0.24 if self.game.players == 2 else 0.17)
        line = (_short_of(first, chain[0]), *chain, _short_of(second, chain[-1])) if chain else ()
        for (x0, y0), (x1, y1) in pairwise(line):
            size = (abs(x1 - x0) + 0.06, abs(y1 - y0) + 0.06)
            layout.marks.append(
                FLAT.figure((x0 + x1) / 2 + nudge, (y0 + y1) / 2 + nudge, *size, faded(glow, 0.8))
            )
        for x, y in chain:
            layout.marks.append(
                FLAT.figure(x + nudge, y + nudge, 0.24, 0.24, glow, theme.NIGHT)._replace(thickness=0.02)
            )


def _short_of(child: Cell, die: Cell) -> tuple[float, float]:
    """The line floats level with the tops of the dice, so past their edge it would cross the child."""
    return (die[0] + (child[0] - die[0]) * 0.6, die[1] + (child[1] - die[1]) * 0.6)
