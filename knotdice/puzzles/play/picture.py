"""A puzzle's state as a layout."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import ClassVar

from knotdice.core.board import Cell, Edge, Extent
from knotdice.core.build import Position
from knotdice.core.messages import Text
from knotdice.core.spoken import board_in_words, in_a_grid
from knotdice.core.strands import loops
from knotdice.puzzles.play import marks
from knotdice.puzzles.rules import PuzzleState
from knotdice.stage.colours import coloured_loops
from knotdice.stage.finishes import Finish
from knotdice.stage.layout import CLEAR, Colour, DieView, Layout, Mark, Shot, faded
from knotdice.stage.space import Point
from knotdice.table.furniture import corners_of, ground_under, outer_edge
from knotdice.table.picture import Picture
from knotdice.table.surface import FLAT
from knotdice.ui import theme

_PITCH = math.radians(72)  # Steeper than a game's, since every face has to be read.
_SHORTER = 0.15  # Less margin above and below, since the window's height is what limits a die's size.
_ADRIFT: Colour = (0.9, 0.2, 0.1, 0.3)


class PuzzlePicture(Picture[PuzzleState]):
    """A flat puzzle on its page."""

    border: ClassVar[int] = 0  # Cells of the page that are left clear all round the dice.
    margin: ClassVar[float] = 0.2  # Of the page, to either side of those.
    by_hand: ClassVar[bool] = True  # As in `Layout`.

    def opening(self) -> None:
        """Nothing is rolled."""

    def place_in_words(self, cell: Cell) -> Text:
        area = self.match.state.puzzle.extent
        return in_a_grid((cell[0] - area.left, cell[1] - area.top), area.width, area.height)

    def pieces_in_words(self, state: PuzzleState) -> list[Text]:
        """Of a solid, only the top."""
        return board_in_words(state.board, self.place_in_words, has_ends=False)

    def layout(self, state: PuzzleState) -> Layout:
        return self.page(state)

    def page(self, state: PuzzleState, beside_it: Iterable[Point] = ()) -> Layout:
        """The camera also takes in the points beside it."""
        puzzle, board = state.puzzle, state.board
        left, top, right, bottom = puzzle.extent
        area = Extent(left - self.border, top - self.border, right + self.border, bottom + self.border)
        page = ground_under(area, Finish.PAGE, self.margin, self.margin - _SHORTER)
        layout = Layout(
            [
                DieView(die.number, FLAT.at(*at.column), die.orientation, tint=marks.tint(state, at))
                for at, die in state.dice.items()
            ],
            grounds=[page],
            by_hand=self.by_hand,
        )
        layout.shot = Shot((*corners_of(outer_edge(page)), *beside_it), 0.0, _PITCH)
        numbers = {at.column: die.number for at, die in state.dice.items()}
        if state.is_solved or puzzle.loops is not None:
            for loop, colour in coloured_loops(loops(board)):
                layout.lights += FLAT.lights(numbers, loop.pieces, faded(colour, 0.84), state.is_solved)
        # Where one die ends and the next begins is ruled in, until they are one knot.
        layout.marks += [_ruled(at, at in state.dice) for at in puzzle.places if not state.is_solved]
        layout.marks += [marks.small(FLAT.cross(edge)) for edge in self.crossed_ends(state)]
        if not state.gaps and not state.loose_ends:
            adrift = set(board) - max(board.designs, key=len)
            layout.change_dice({numbers[cell] for cell in adrift}, tint=_ADRIFT)
        layout.marks += marks.pins(state)
        return layout

    def crossed_ends(self, state: PuzzleState) -> list[Edge]:
        return state.loose_ends


@lru_cache(maxsize=512)
def _ruled(at: Position, has_die: bool) -> Mark:
    if has_die:
        rule = FLAT.figure(*at.column, 1, 1, CLEAR, faded(theme.NIGHT, 0.6))
        return rule._replace(thickness=0.02, corner=0.06)
    return FLAT.opening(at.column)._replace(line=theme.DEEP_GOLD, thickness=0.03)
