"""The best knot on a finished game's table, and a picture of one in the dice's own faces."""

from typing import Any, Protocol

from knotdice.core.board import Board, Extent
from knotdice.core.faces import Glyph
from knotdice.engine.match import Match
from knotdice.games.card import Genre
from knotdice.games.registry import spec_of
from knotdice.stage.space import Rect

_LEAST_DICE, _LARGEST_FACE = 4, 64


class DrawsFaces(Protocol):
    """Something that can draw a die's face."""

    def face(self, glyph: Glyph, rect: Rect) -> None: ...


def merit(knot: Board) -> int:
    """Its dice, which count double if it is complete."""
    return len(knot) * (1 + knot.is_complete)


def best_knot(match: Match[Any]) -> Board | None:
    """At the end of any round. A duel's dice join by chance, so there only a complete design is a knot."""
    game, picture = match.game, spec_of(match).parts().picture(match)
    states = (*(each.state for each in match.log if game.is_between_rounds(each.state)), match.state)
    knots = (
        Board({cell: board[cell] for cell in design})
        for state in states
        for _, board in picture.boards(state).values()
        for design in (board.complete_designs if spec_of(match).card.genre is Genre.DUEL else board.designs)
    )
    return max((knot for knot in knots if len(knot) >= _LEAST_DICE), key=merit, default=None)


def paint_knot(ui: DrawsFaces, knot: Board, room: Rect) -> None:
    extent, (left, top) = Extent.of(knot), map(min, zip(*knot, strict=True))
    side = max(2, int(min(room.width / extent.width, room.height / extent.height, _LARGEST_FACE)))
    x, y = round(room.centre[0] - side * extent.width / 2), round(room.centre[1] - side * extent.height / 2)
    for (column, row), glyph in knot.items():
        ui.face(glyph, Rect(x + (column - left) * side, y + (row - top) * side, side, side))
