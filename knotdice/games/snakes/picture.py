"""Snakes on the table. The camera, the hands and the round tokens all keep up with the snakes."""

from dataclasses import dataclass

from knotdice.core.board import Extent
from knotdice.engine.moves import Move, Pass
from knotdice.games.snakes.rules import CHOSEN, HAND, ROUNDS, START_LINE, Snakes, SnakesState, Status
from knotdice.stage.finishes import Finish
from knotdice.stage.layout import Layout, Mark, Shot, Tag, TokenView, faded
from knotdice.stage.space import Point, shifted
from knotdice.table.furniture import DULL, ON_TABLE, Tray, ground_under, numeral, tray_length
from knotdice.table.picture import Picture
from knotdice.table.surface import FLAT, FLAT_PITCH
from knotdice.ui import theme

_HAND_SPACING = 1.16
_AT_RISK = (1.0, 0.35, 0.22, 0.62)
_DUEL_ROUND_COLOURS = (2, 3, 2, 3, 0, 1)  # As seats. With two players, a token leaves after each round.


@dataclass(frozen=True)
class SnakesPicture(Picture[SnakesState]):
    mover: int | None = None  # Whose hand is lit, in place of the first who may act.

    @property
    def game(self) -> Snakes:
        assert isinstance(self.match.game, Snakes)
        return self.match.game

    def layout(self, state: SnakesState) -> Layout:
        layout, area = Layout(), self._area(state)
        mover = min(self.game.active(state), default=None) if self.mover is None else self.mover
        self._lay_course(layout, area)
        subject = FLAT.corners(area._replace(top=area.top - 1)) + self._lay_rounds(layout, state, area)
        for seat, snake in enumerate(state.snakes):
            tray, look = self._tray(area, seat), theme.SEATS[seat]
            tray.lay(layout, self.name(seat), seat, seat == mover)
            layout.dice += self.on_tray(tray, snake.hand)
            is_on_the_right = self.game.players == 2 and seat == 1
            beside = shifted(tray.place(HAND - 1), 1.5) if is_on_the_right else shifted(tray.place(0), -1.5)
            layout.dice += [
                self.die_view(die, shifted(beside, y=at), tint=DULL) for at, die in enumerate(snake.spare)
            ]
            layout.dice += self.on_board(FLAT, snake.body[: snake.safe])
            layout.dice += self.on_board(FLAT, snake.body[snake.safe :], _AT_RISK)
            (x0, y0), (x1, y1) = (cell for cell, _ in snake.body[snake.safe - 2 : snake.safe])
            at = FLAT.at((x0 + x1) / 2, (y0 + y1) / 2, 0.5)
            layout.tokens.append(TokenView(f"seat {seat}", at, look.paint, hops=True))
            layout.marks += [
                Mark((x, ON_TABLE, y), 0.5, 0.5, faded(look.glow, 0.4), corner=0.25) for x, y in snake.trail
            ]
            subject += [*tray.corners(), *([beside] if snake.spare else [])]
        layout.shot = Shot(tuple(subject), 0.0, FLAT_PITCH)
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
                Tag("Passes" if passes else "Rolls again", FLAT.at(x + 1.7, y - 0.2, 0.5), each, True)
            )
        layout.hold = 1.4
        return [layout]

    def _area(self, state: SnakesState) -> Extent:
        """It moves on three rows at a time, so that the camera is not for ever creeping."""
        cells = [cell for snake in state.snakes for cell in (*snake.board, snake.ahead) if cell]
        left, top, right, bottom = Extent.of(cells)
        left -= left % 3
        last_row = self.game.home_row(self.game.players - 1)
        return Extent(left, min(top, -1), max(left + 7, right + 2 - right % 3), max(bottom, last_row + 1))

    def _tray(self, area: Extent, seat: int) -> Tray:
        if self.game.players == 2:
            x = (area.left + area.right) / 2 + (seat - 0.5) * (tray_length(HAND, _HAND_SPACING) + 0.2)
            return Tray(f"hand {seat}", x, area.bottom + 1.7, HAND, spacing=_HAND_SPACING)
        return Tray(
            f"hand {seat}", area.left - 4.3, self.game.home_row(seat) - 0.2, HAND, spacing=_HAND_SPACING
        )

    def _lay_course(self, layout: Layout, area: Extent) -> None:
        """The lanes and a count of the rows."""
        players, ink = self.game.players, faded(theme.INK, 0.8)
        layout.grounds.append(
            ground_under(area._replace(top=area.top - 1, right=area.right + 4), Finish.MAP, 0.1, -0.2)
        )
        middle, down = (area.left + area.right) / 2, (area.top + area.bottom) / 2
        edges = [0.5] if players == 2 else [3 * lane - 1.5 for lane in range(players + 1)]
        layout.marks += [Mark((middle + 2, ON_TABLE, z), area.width + 4, 0.035, ink) for z in edges]
        layout.marks.append(
            Mark((START_LINE + 0.5, ON_TABLE, down), 0.07, area.height, faded(theme.RED, 0.8))
        )
        for x in range(max(area.left, START_LINE + 1), area.right + 1):
            layout.marks += numeral(str(x - START_LINE), (x, ON_TABLE, area.top - 0.95), 0.52, ink)

    def _lay_rounds(self, layout: Layout, state: SnakesState, area: Extent) -> list[Point]:
        """The tokens that count the rounds. Gives the point to keep in view."""
        done = state.round - 1
        if self.game.players == 2:
            home = (area.left - 2.0, 0.0, -1.7)
            for at, seat in enumerate(_DUEL_ROUND_COLOURS[: ROUNDS - done]):
                place = shifted(home, z=0.85 * at)
                layout.tokens.append(TokenView(f"round {at}", place, theme.SEATS[seat].paint, hops=True))
        else:
            # Only three tokens are spare, so each is turned face up after a round, and then taken away.
            home = (area.left - 6.0, 0.0, -2.4)
            for at in range(min(ROUNDS // 2, ROUNDS - done)):
                place = shifted(home, x=0.9 * at)
                layout.tokens.append(
                    TokenView(f"round {at}", place, theme.SEATS[at].paint, at < done, hops=True)
                )
        return [shifted(home, -0.6, 0, -0.6)]
