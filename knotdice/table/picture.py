"""A game's state as a layout. It needs only the match, so thumbnails and previews use it too."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Generic, NamedTuple

from knotdice.core.board import Board, Cell
from knotdice.core.cube import ORIENTATIONS, Die, shown
from knotdice.core.faces import FACE_OF
from knotdice.core.messages import Text
from knotdice.core.nouns import a_face
from knotdice.core.spoken import from_the_centre
from knotdice.engine.game import State
from knotdice.engine.match import Match
from knotdice.engine.moves import Move, Place
from knotdice.engine.pieces import find_die
from knotdice.stage.layout import CLEAR, Colour, DieView, Layout
from knotdice.stage.space import Point
from knotdice.table.furniture import Tray
from knotdice.table.surface import Surface
from knotdice.ui.theme import SeatLook, looks_of

_USUAL_ASPECT = 1.68
_COPY_STEP = 100  # More than any game has dice.


def copy_number(die: int, copy: int = 1) -> int:
    """A copy of a die has a number of its own, so that it appears in place and does not fly there."""
    return die + copy * _COPY_STEP


class Footprint(NamedTuple):
    """Where on the table a move is made."""

    surface: Surface
    cell: Cell
    die: Die | None = None  # The one that it sets down there, as it then lies.


@dataclass(frozen=True)
class Picture(ABC, Generic[State]):
    """A game's layouts. A subclass may add fields, with defaults, for ways of looking at the game."""

    is_steady: ClassVar[bool] = True  # Equal pictures give equal layouts, until the match changes.

    grows_at_its_ends: ClassVar[bool] = True  # Dice are set down where open ends lead.

    match: Match[State]
    keeps_books: bool = field(default=True, kw_only=True)  # It marks open ends, and what makes up a score.
    aspect: float = field(default=_USUAL_ASPECT, kw_only=True)  # The width of its room to the height.

    @abstractmethod
    def layout(self, state: State) -> Layout:
        """The table in a state of this match, which need not be its latest."""

    def of(self, match: Match[State]) -> "Picture[State]":
        """Another moment of the same game, looked at in the plain way."""
        return type(self)(match, keeps_books=self.keeps_books, aspect=self.aspect)

    def boards(self, state: State) -> dict[int, tuple[Surface, Board]]:
        """Where the dice that are in play lie together."""
        return {}

    def opening(self) -> Layout | None:
        """The table just before the dice of the set-up are rolled."""
        layout = self.layout(self.match.state)
        layout.dice = [
            die._replace(rolls=0, orientation=die.number % len(ORIENTATIONS)) if die.rolls else die
            for die in layout.dice
        ]
        return layout

    def beats(self, before: State, seat: int, move: Move) -> list[Layout]:
        """Layouts to pass through on the way from the state before the latest move."""
        return []

    def landing(self) -> Layout | None:
        """The table as the latest roll lands, if the dice are then turned over."""
        return None

    def footprint(self, before: State, move: Move, after: State) -> Footprint | None:
        """Of a move that has yet to be made, on the table as it is now. None if it has no one place."""
        if not isinstance(move, Place):
            return None
        surface, _ = self.boards(self.match.state)[0]
        return Footprint(surface, move.cell, find_die(self.match.game.dice(after), move.die))

    def foreshadow(self, layout: Layout, before: State, seat: int, move: Move) -> None:
        """Draw what the last move of a line of play would gain, such as the strand that wins."""

    def place_in_words(self, cell: Cell) -> Text:
        return from_the_centre(cell)

    def board_name(self, board: int) -> Text:
        """For the voice, where there are several."""
        return ""

    def held_in_words(self, die: DieView) -> Text:
        """A die in a tray."""
        return a_face(FACE_OF[shown(die.orientation)])

    def pieces_in_words(self, state: State) -> list[Text]:
        """For the voice: whatever is in play besides the boards and the trays, such as tokens."""
        return []

    def name(self, seat: int) -> str:
        return self.match.players[seat].name

    def look(self, seat: int) -> SeatLook:
        return looks_of(self.match.players)[seat]

    def die_view(self, die: Die, at: Point, yaw: float = 0.0, tint: Colour = CLEAR) -> DieView:
        return DieView(die.number, at, die.orientation, yaw, tint, 1.0, self.match.times_rolled[die.number])

    def unseen(self, dice: Iterable[Die]) -> list[DieView]:
        """For the bag or the box."""
        return [self.die_view(die, (0.0, 0.0, 0.0)) for die in dice]

    def on_board(
        self, surface: Surface, placed: Iterable[tuple[Cell, Die]], tint: Colour = CLEAR
    ) -> list[DieView]:
        return [self.die_view(die, surface.at(*cell), surface.yaw, tint) for cell, die in placed]

    def on_tray(self, tray: Tray, dice: Sequence[Die], tint: Colour = CLEAR) -> list[DieView]:
        seeds = [1 + die.number + _COPY_STEP * self.match.times_rolled[die.number] for die in dice]
        return [
            self.die_view(die, *tray.loosely(index, seeds[index]), tint) for index, die in enumerate(dice)
        ]
