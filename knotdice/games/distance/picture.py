"""Distance on the table."""

import math
from dataclasses import dataclass

from knotdice.core.board import Board, Extent
from knotdice.core.messages import Text, msg
from knotdice.engine.moves import Move, NextRound
from knotdice.games.distance.journeys import landing
from knotdice.games.distance.prospects import COUNTER, mark_route
from knotdice.games.distance.rules import Distance, DistanceState, Travel
from knotdice.stage.finishes import Finish
from knotdice.stage.layout import Layout, Shot, TokenView
from knotdice.stage.space import Point
from knotdice.table.arrangement import BAG, BOX, Arrangement, Thing, arrange
from knotdice.table.furniture import Tray, corners_of, ground_under, lay_bag, lay_box, outer_edge
from knotdice.table.picture import Footprint, Picture
from knotdice.table.surface import FLAT, Surface, with_its_ends, working_area

_PITCH = math.radians(72)
_HAND = Thing.tray("hand", 1)
_ARRANGEMENTS = (Arrangement([[BAG, _HAND, BOX]]), Arrangement(front=[[BAG, _HAND, BOX]]))
_CHILD_STRETCH = 3.2  # Nearly as tall as a die, so that none hides behind one.
_COUNTER_CORNERS = ((-1, -1), (1, 1), (-1, 1), (1, -1))  # By seat.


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

    def pieces_in_words(self, state: DistanceState) -> list[Text]:
        return [
            msg(
                "The children of {name}: {one}; and {other}.",
                name=self.name(seat),
                one=self.place_in_words(one),
                other=self.place_in_words(other),
            )
            for seat, (one, other) in enumerate(state.children)
        ]

    def footprint(self, before: DistanceState, move: Move, after: DistanceState) -> Footprint | None:
        return (
            Footprint(FLAT, move.cell) if isinstance(move, Travel) else super().footprint(before, move, after)
        )

    def foreshadow(self, layout: Layout, before: DistanceState, seat: int, move: Move) -> None:
        if isinstance(move, Travel):
            mark_route(layout, before, move, self.game.travels(before)[move], self.look(seat))

    def layout(self, state: DistanceState) -> Layout:
        layout = Layout(self.on_board(FLAT, state.page.placed))
        least = Extent(-2, -2, 4, 2) if self.game.players == 2 else Extent(-3, -3, 3, 3)
        area = working_area((with_its_ends(cell, die.top) for cell, die in state.page.placed), least)
        layout.grounds.append(chart := ground_under(area, Finish.CHART, 0.05, 0.0))
        places = arrange(outer_edge(chart), _ARRANGEMENTS, self.aspect, _PITCH)
        hand = Tray.within(_HAND.id, places[_HAND.id])
        must_roll = not (state.held or state.must_travel or state.over)
        # All share the tray, so it has a name only while it holds somebody's die.
        hand.lay(layout, self.name(state.turn) if state.held else "", state.turn, state.held is not None)
        layout.dice += self.on_tray(hand, [state.held] if state.held else [])
        subject = corners_of(outer_edge(chart)) + hand.corners()
        subject += lay_bag(layout, places[BAG.id], self.unseen(state.pool), must_roll)
        subject += lay_box(layout, places[BOX.id], self.unseen(state.box))
        for seat in range(self.game.players):
            self._lay_children(layout, state, seat)
            is_still = self.has_landed or not self._last_route(state, seat, self._last_to_move(seat))
            if is_still and self.keeps_books:
                self._count_chain(layout, state, seat)
        layout.shot = Shot(tuple(subject), 0.0, _PITCH, focus=chart.at)
        return layout

    def _lay_children(self, layout: Layout, state: DistanceState, seat: int) -> None:
        """Two in one space stand side by side."""
        pair = state.children[seat]
        for child, (x, y) in enumerate(pair):
            aside, size = (0.46 * child - 0.23, 0.62) if pair[0] == pair[1] else (0, 0.8)
            token = TokenView(f"child {seat} {child}", (x + aside, 0.0, y), self.look(seat).paint, size=size)
            layout.tokens.append(
                token._replace(route=self._last_route(state, seat, child), stretch=_CHILD_STRETCH / size)
            )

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

    def _count_chain(self, layout: Layout, state: DistanceState, seat: int) -> None:
        """The score, counted off on its dice. Each seat has a corner, where no path leaves."""
        across, down = _COUNTER_CORNERS[seat]
        for number, (x, y) in enumerate(state.chain(seat), 1):
            counter, *digits = FLAT.numbered(
                x + 0.35 * across, y + 0.35 * down, 0.27, self.look(seat).paint, number
            )
            marks = (counter._replace(corner=0.04, thickness=0.015), *digits)
            layout.marks += (
                mark._replace(id=f"{COUNTER} {seat} {x} {y} {at}") for at, mark in enumerate(marks)
            )
