"""Where a race's panels go. The mats get all the rest of the window."""

from collections.abc import Mapping
from dataclasses import dataclass

from knotdice.games.races.view.cards import RacerCard
from knotdice.games.races.view.places import grid_of
from knotdice.stage.space import Rect
from knotdice.ui.painter import split

EDGE, _GAP = 6, 4


@dataclass(frozen=True)
class RacePanels:
    """The places of the cards, and the room that they leave."""

    room: Rect  # For the cards and the mats.
    cards: Mapping[int, RacerCard]

    @property
    def viewport(self) -> Rect:
        above, below = [0.0, *(height + _GAP for height in self._heights)][-2:]
        room = self.room
        return Rect(room.x, room.y + above, room.width, room.height - above - below).inset(8, 2)

    def card_places(self) -> dict[int, Rect]:
        """Under the mats, and over those of a top row."""
        grid, heights, room = grid_of(list(self.cards)), self._heights, self.room
        tops = [room.y, room.bottom - heights[-1]][-len(grid) :]
        return {
            seat: rect
            for row, top, height in zip(grid, tops, heights, strict=True)
            for seat, rect in zip(
                row, split(room._replace(y=top, height=height), *[1] * len(row)), strict=True
            )
            if seat is not None
        }

    @property
    def _heights(self) -> list[float]:
        grid = grid_of(list(self.cards))
        return [max(self.cards[seat].height for seat in row if seat is not None) for row in grid]
