"""The table of the three Kells games: the page in the middle, and round it the bag, the box and the hands."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from knotdice.bots.luck import played
from knotdice.core.board import Board, Cell, Extent
from knotdice.core.strands import loops
from knotdice.engine.moves import Move, Place
from knotdice.engine.pieces import Page
from knotdice.games.illumination.rules import Illumination, IlluminationState
from knotdice.stage.finishes import Finish
from knotdice.stage.layout import Ground, Layout, Shot, faded
from knotdice.stage.space import Point, Rect, shifted
from knotdice.table.arrangement import BAG, BOX, Arrangement, Thing, arrange, usual_arrangements
from knotdice.table.furniture import Tray, corners_of, ground_under, lay_bag, lay_box, outer_edge
from knotdice.table.picture import Picture
from knotdice.table.strand_marks import light_ahead
from knotdice.table.surface import FLAT, FLAT_PITCH, Surface, around, working_area
from knotdice.ui import theme

_LONG, _LONG_PITCH = 9, math.radians(54)  # A page of more rows is seen from lower down, to fit.
_LONG_BEHIND = 0.4  # From there, a die in the farthest row is seen against so much more of the page.


def hand_id(seat: int) -> str:
    return f"hand {seat}"


@dataclass(frozen=True)
class IlluminationPicture(Picture[IlluminationState]):
    """The picture that all three games share."""

    surface: ClassVar[Surface] = FLAT
    least_area: ClassVar[Extent] = Extent(-2, -2, 3, 2)
    usual_area: ClassVar[Extent] = Extent(-3, -3, 3, 3)  # In the middle of a game.
    lens: ClassVar[float] = math.radians(14)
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

    def area(self, page: Page) -> Extent:
        """Nothing is placed against a planned die, so it needs no room round it."""
        needs = [*(around(cell) for cell, _ in page.placed), *([cell] for cell in self.planned)]
        return working_area(needs, self.least_area)

    def grounds(self, area: Extent) -> list[Ground]:
        """The one that is played on comes first. Its border lies under the last ring of empty cells."""
        leaf, more = ground_under(area, Finish.LEAF, -0.68, -0.74), _LONG_BEHIND * (area.height > _LONG)
        return [leaf._replace(at=shifted(leaf.at, z=-more / 2), height=leaf.height + more)]

    def pitch(self, area: Extent) -> float:
        return _LONG_PITCH if area.height > _LONG else FLAT_PITCH

    def board_edge(self, area: Extent) -> Rect:
        return outer_edge(self.grounds(area)[0])

    def in_view(self, area: Extent) -> list[Point]:
        return corners_of(self.board_edge(area))

    def arrangements(self, hands: Sequence[Thing]) -> list[Arrangement]:
        return usual_arrangements(hands, (BAG, BOX))

    def places(self, state: IlluminationState, area: Extent) -> dict[str, Rect]:
        """Of the bag, the box and the hands."""
        hands = [Thing.tray(hand_id(seat), self.game.hand_size + 1) for seat in range(self.game.players)]
        board, usual = self.board_edge(area), self.board_edge(self.usual_area)
        return arrange(board, self.arrangements(hands), self.aspect, self.pitch(area), usual)

    def tray(self, seat: int, room: Rect) -> Tray:
        return Tray.within(hand_id(seat), room)

    def lay_page(self, layout: Layout, state: IlluminationState) -> Page:
        """Put the page on show on the table, and say which it is."""
        page = state.page
        layout.dice += self.on_board(self.surface, page.placed)
        layout.marks += map(self.surface.bead, page.board.open_ends if self.keeps_books else ())
        layout.lights += self.surface.celebration(page.numbers, page.board)
        return page

    def layout(self, state: IlluminationState) -> Layout:
        layout = Layout()
        area = self.area(self.lay_page(layout, state))
        layout.grounds += self.grounds(area)
        subject, outcome = self.in_view(area), self.game.outcome(state)
        if not (outcome and outcome.winners):  # A knot that wins has the table to itself.
            subject += self._lay_the_rest(layout, state, area, going=outcome is None and state.unplayed > 0)
        middle = self.surface.at((area.left + area.right) / 2, (area.top + area.bottom) / 2)
        layout.shot = Shot(tuple(subject), 0.0, self.pitch(area), self.lens, focus=middle)
        return layout

    def _lay_the_rest(
        self, layout: Layout, state: IlluminationState, area: Extent, going: bool
    ) -> list[Point]:
        """Gives the points to keep in view."""
        places = self.places(state, area)
        subject = lay_bag(layout, places[BAG.id], self.unseen(state.pool), going and state.must_draw)
        subject += lay_box(layout, places[BOX.id], self.unseen(state.box)) if BOX.id in places else []
        for seat, hand in enumerate(state.hands):
            tray = self.tray(seat, places[hand_id(seat)])
            tray.lay(layout, self.name(seat), seat, going and seat == state.turn)
            layout.dice += self.on_tray(tray, hand)
            subject += tray.corners()
        return subject

    def opening(self) -> Layout:
        layout = self.layout(self.match.state)
        assert layout.bag is not None
        undrawn = (*layout.bag.dice, *(die._replace(rolls=0) for die in layout.dice))
        layout.dice, layout.bag = [], layout.bag._replace(dice=undrawn)
        return layout
