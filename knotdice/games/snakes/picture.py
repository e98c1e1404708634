"""Snakes on the table. The camera and the hands keep up with the snakes."""

import math
from dataclasses import dataclass
from itertools import combinations

from knotdice.core.board import Board, Edge, Extent, beside
from knotdice.core.faces import SIDES
from knotdice.core.messages import Text, msg
from knotdice.core.spoken import token_at
from knotdice.engine.moves import Move, Pass
from knotdice.games.snakes.rules import CHOSEN, HAND, START_LINE, Snakes, SnakesState, Status
from knotdice.stage.finishes import Finish
from knotdice.stage.layout import CLEAR, Layout, Mark, Shot, Tag, TokenView, faded
from knotdice.stage.space import Point, shifted
from knotdice.table.furniture import HAND_SPACING, ON_TABLE, Tray, ground_under, numeral
from knotdice.table.picture import Picture
from knotdice.table.surface import FLAT, FLAT_PITCH, Surface
from knotdice.ui import theme

_LANES_PITCH = math.radians(50)  # Lower than usual, so that all the lanes fit.
_LEAST_COURSE = 7
_MILES = 0.8  # From the last row to the numbers, which are in front so that no die can hide them.
_AT_RISK = (1.0, 0.35, 0.22, 0.62)


@dataclass(frozen=True)
class SnakesPicture(Picture[SnakesState]):
    """The picture of the course, the snakes and their trays."""

    movers: tuple[int, ...] | None = None  # Whose hands are lit, in place of the first who may act.
    reddened: tuple[int, ...] | None = None  # Whose dice at risk are marked, in place of all or nobody's.

    @property
    def game(self) -> Snakes:
        assert isinstance(self.match.game, Snakes)
        return self.match.game

    @property
    def _is_duel(self) -> bool:
        return self.game.players == 2

    def boards(self, state: SnakesState) -> dict[int, tuple[Surface, Board]]:
        return {seat: (FLAT, snake.board) for seat, snake in enumerate(state.snakes)}

    def board_name(self, board: int) -> Text:
        return self.name(board)

    def pieces_in_words(self, state: SnakesState) -> list[Text]:
        return [
            token_at(self.name(seat), self.place_in_words(snake.body[snake.safe - 1][0]))
            for seat, snake in enumerate(state.snakes)
        ]

    def layout(self, state: SnakesState) -> Layout:
        layout, area = Layout(), self._area(state)
        movers = sorted(self.game.active(state))[:1] if self.movers is None else self.movers
        self._lay_course(layout, area)
        subject = self._course_in_view(state, area)
        for seat, snake in enumerate(state.snakes):
            tray, look = self._tray(area, seat), self.look(seat)
            self._lay_tray(layout, tray, seat, seat in movers)
            layout.dice += self.on_tray(tray, snake.hand)
            layout.dice += self.on_board(FLAT, snake.body[: snake.safe])
            is_red = self.keeps_books if self.reddened is None else seat in self.reddened
            layout.dice += self.on_board(FLAT, snake.body[snake.safe :], _AT_RISK if is_red else CLEAR)
            (x0, y0), (x1, y1) = (cell for cell, _ in snake.body[snake.safe - 2 : snake.safe])
            at = FLAT.at((x0 + x1) / 2, (y0 + y1) / 2, 0.5)
            layout.tokens.append(TokenView(f"seat {seat}", at, look.paint, hops=True))
            layout.marks += [
                Mark((x, ON_TABLE, y), 0.34, 0.34, faded(look.paint, 0.5), corner=0.05)
                for x, y in snake.trail
                if x >= area.left
            ]
            subject += tray.corners(0.7)
            if snake.ahead:  # Its arrows must not be under a panel.
                subject += (FLAT.at(snake.ahead[0], snake.ahead[1] + down, 0.5) for down in (-1.1, 1.1))
        layout.marks += (FLAT.bar(seam, theme.VELLUM, 1.0) for seam in _seams_between(state))
        layout.shot = Shot(
            tuple(subject), 0.0, FLAT_PITCH if self._is_duel else _LANES_PITCH, math.radians(8)
        )
        return layout

    def beats(self, before: SnakesState, seat: int, move: Move) -> list[Layout]:
        """Secret choices are shown together, before they take effect."""
        if (
            not self.game.is_secret(move)
            or before.seats(Status.CHOOSING) != [seat]
            or not before.seats(*CHOSEN)
        ):
            return []
        layout = self.layout(before)
        for each in (*before.seats(*CHOSEN), seat):
            snake = before.snakes[each]
            passes = isinstance(move, Pass) if each == seat else snake.status is Status.WILL_PASS
            x, y = snake.body[-1][0]
            layout.tags.append(
                Tag(
                    msg("Passes") if passes else msg("Rolls again"),
                    FLAT.at(x + 1.7, y - 0.2, 0.5),
                    each,
                    True,
                )
            )
        layout.hold = 1.4
        return [layout]

    def _area(self, state: SnakesState) -> Extent:
        left, top, right, bottom = _occupied(state)
        first_row, last_row = (
            (-2, 3) if self._is_duel else (-1, self.game.home_row(self.game.players - 1) + 1)
        )
        return Extent(left, min(top, first_row), max(left + _LEAST_COURSE - 1, right), max(bottom, last_row))

    def _course_in_view(self, state: SnakesState, area: Extent) -> list[Point]:
        """The farthest row is left out until a snake goes there."""
        top = min(-1 if self._is_duel else 0, _occupied(state).top)
        next_row = 1 + max(x for snake in state.snakes for x, _ in snake.board)
        return [
            *FLAT.corners(area._replace(top=top)),
            (max(area.right, next_row), 0.0, area.bottom + _MILES + 0.2),
        ]

    def _tray(self, area: Extent, seat: int) -> Tray:
        """The trays lie on the part of the map that has been left behind."""
        z = 3.0 * seat - 0.9 if self._is_duel else self.game.home_row(seat)
        return Tray(f"hand {seat}", area.left - 2.55, z, 3, 2, HAND_SPACING)

    def _lay_tray(self, layout: Layout, tray: Tray, seat: int, is_lit: bool) -> None:
        """No name fits between the trays, so each has an emblem in its spare place."""
        tray.lay(layout, "", seat, is_lit)
        layout.tags.append(Tag("", shifted(tray.place(HAND), y=-0.4), seat, is_lit, tray.id))

    def _lay_course(self, layout: Layout, area: Extent) -> None:
        """The map, with the lanes and a count of the rows."""
        first, last, ink = area.left, area.right + 6, faded(theme.INK, 0.8)
        sheet = area._replace(left=-7, top=area.top - 1, right=last, bottom=area.bottom + 1)
        layout.grounds.append(ground_under(sheet, Finish.MAP, 0.1, -0.25))
        edges = [0.5] if self._is_duel else [3 * lane - 1.5 for lane in range(1, self.game.players)]
        middle, down = (first + last) / 2, (area.top + area.bottom) / 2
        layout.marks += [
            Mark((middle, ON_TABLE, z), last - first + 1, 0.035, ink) for z in (*edges, area.bottom + 0.5)
        ]
        if first <= START_LINE + 1:
            red = faded(theme.RED, 0.8)
            layout.marks.append(Mark((START_LINE + 0.5, ON_TABLE, down), 0.07, area.height, red))
        for x in range(max(first, START_LINE + 1), last):
            layout.marks += numeral(str(x - START_LINE), (x, ON_TABLE, area.bottom + _MILES), 0.52, ink)


def _seams_between(state: SnakesState) -> list[Edge]:
    """Where two snakes touch, and would look like one slab."""
    return [
        (cell, side)
        for first, second in combinations(state.snakes, 2)
        for cell in first.board
        for side in SIDES
        if beside(cell, side) in second.board
    ]


def _occupied(state: SnakesState) -> Extent:
    return Extent.of([cell for snake in state.snakes for cell in (*snake.board, snake.ahead) if cell])
