"""Snakes on the table. The camera, the hands and the round tokens all keep up with the snakes."""

from collections.abc import Sequence
from functools import partial

from knotdice.core.board import Board, Extent
from knotdice.core.cube import Die
from knotdice.core.faces import OPEN_SIDES
from knotdice.core.words import counted, dice
from knotdice.render.layout import Layout, Mark, Shot, Tag, TokenView, faded
from knotdice.render.space import Point, shifted
from knotdice.rules.moves import Move, Pass, Place, Roll
from knotdice.rules.snakes import (
    CHOSEN,
    HAND,
    PLACING,
    ROUNDS,
    START_LINE,
    Bite,
    Done,
    Field,
    RollAgain,
    Snake,
    Snakes,
    Status,
)
from knotdice.scenes.dialogs import confirm
from knotdice.scenes.furniture import DULL, ON_TABLE, Tray, numeral
from knotdice.scenes.placing import PlacingScene
from knotdice.scenes.surface import FLAT_PITCH, Surface
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Action
from knotdice.ui.painter import Column, Painter

_SURFACE = Surface()
_AT_RISK = (1.0, 0.35, 0.22, 0.62)
_DOING = {
    Status.MUST_PLACE: "placing",
    Status.MAY_PLACE: "placing",
    Status.CHOOSING: "to choose",
    Status.WILL_PASS: "has chosen",
    Status.WILL_ROLL: "has chosen",
    Status.PASSED: "passed",
    Status.BITTEN: "bitten",
    Status.CAPPED: "capped",
}


class SnakesScene(PlacingScene[Field]):
    game: Snakes

    @property
    def seat(self) -> int:
        """The shared roll waits for a person's press, if a person is still crawling."""
        active = sorted(self.game.active(self.state))
        if not self.state.seats(*PLACING, Status.CHOOSING):
            active.sort(key=lambda seat: not self.host.takes_input(seat))
        return active[0] if active else 0

    @property
    def snake(self) -> Snake:
        return self.state.snakes[self.seat]

    def boards(self) -> dict[int, tuple[Surface, Board]]:
        return {0: (_SURFACE, self.snake.board)}

    def holdable(self) -> Sequence[Die]:
        return self.snake.hand if self.snake.status in PLACING else ()

    def forced_move(self) -> Move | None:
        return Bite() if self.game.moves(self.state, self.seat) == [Bite()] else None

    def _area(self, state: Field) -> Extent:
        """It moves on three rows at a time, so that the camera is not for ever creeping."""
        cells = [cell for snake in state.snakes for cell in (*snake.board, snake.ahead) if cell]
        left, top, right, bottom = Extent.of(cells)
        left -= left % 3
        last_row = self.game.home_row(self.game.players - 1)
        return Extent(left, min(top, -1), max(left + 7, right + 2 - right % 3), max(bottom, last_row + 1))

    def _tray(self, area: Extent, seat: int) -> Tray:
        if self.game.players == 2:
            z = area.bottom + 1.8 if seat else area.top - 3.1
            return Tray(f"hand {seat}", (area.left + area.right) / 2, z, HAND, spacing=1.5)
        return Tray(f"hand {seat}", area.left - 4.9, self.game.home_row(seat) - 0.2, HAND, spacing=1.5)

    def table(self, state: Field) -> Layout:
        layout, area = Layout(), self._area(state)
        subject = _SURFACE.corners(area._replace(top=area.top - 1)) + self._lay_course(layout, state, area)
        for seat, snake in enumerate(state.snakes):
            tray, look = self._tray(area, seat), theme.SEATS[seat]
            tray.lay(layout, self.name(seat), seat, self.is_moving(seat))
            layout.dice += self.on_tray(tray, snake.hand)
            layout.dice += [
                self.die_view(die, shifted(tray.place(0), -1.7, at), tint=DULL)
                for at, die in enumerate(snake.spare)
            ]
            layout.dice += self.on_board(_SURFACE, snake.body[: snake.safe])
            layout.dice += self.on_board(_SURFACE, snake.body[snake.safe :], _AT_RISK)
            (x0, y0), (x1, y1) = (cell for cell, _ in snake.body[snake.safe - 2 : snake.safe])
            at = _SURFACE.at((x0 + x1) / 2, (y0 + y1) / 2, 0.5)
            layout.tokens.append(TokenView(f"seat {seat}", at, look.paint, hops=True))
            layout.marks += [
                Mark((x, ON_TABLE, y), 0.5, 0.5, faded(look.glow, 0.4), corner=0.25) for x, y in snake.trail
            ]
            subject += [*tray.corners(), shifted(tray.place(0), -2.3 if snake.spare else 0, 1)]
        layout.shot = Shot(tuple(subject), 0.0, FLAT_PITCH)
        return layout

    def _lay_course(self, layout: Layout, state: Field, area: Extent) -> list[Point]:
        """The lanes, a count of the rows, and the tokens for the rounds."""
        players, chalk = self.game.players, faded(theme.VELLUM, 0.75)
        middle, down = (area.left + area.right) / 2, (area.top + area.bottom) / 2
        edges = [0.5] if players == 2 else [3 * lane - 1.5 for lane in range(players + 1)]
        layout.marks += [Mark((middle + 2, ON_TABLE, z), area.width + 5, 0.05, chalk) for z in edges]
        layout.marks.append(
            Mark((START_LINE + 0.5, ON_TABLE, down), 0.07, area.height, faded(theme.GOLD, 0.7))
        )
        for x in range(max(area.left, START_LINE + 1), area.right + 1):
            layout.marks += numeral(str(x - START_LINE), (x, ON_TABLE, area.top - 0.95), 0.52, chalk)
        done = state.round - 1
        count = ROUNDS - done if players == 2 else min(ROUNDS // 2, ROUNDS - done)
        home = (area.left - 2.0, 0.0, -1.7) if players == 2 else (area.left - 6.0, 0.0, -2.4)
        for at in range(count):
            place = shifted(home, z=0.85 * at) if players == 2 else shifted(home, x=0.9 * at)
            paint = theme.SEATS[(2, 3, 2, 3, 0, 1)[at] if players == 2 else at].paint
            layout.tokens.append(TokenView(f"round {at}", place, paint, players == 2 or at < done, hops=True))
        return [shifted(home, -0.6, 0, -0.6)]

    def beats(self, before: Field, seat: int, move: Move) -> list[Layout]:
        """Secret choices are shown together, before they take effect."""
        if isinstance(move, Bite):
            self.app.sound("refuse")
        if (
            not self.game.is_secret(move)
            or before.seats(Status.CHOOSING) != [seat]
            or not before.seats(*CHOSEN)
        ):
            return []
        layout = self.table(before)
        for each in (*before.seats(*CHOSEN), seat):
            snake = before.snakes[each]
            passes = isinstance(move, Pass) if each == seat else snake.status is Status.WILL_PASS
            x, y = snake.body[-1][0]
            layout.tags.append(
                Tag("Passes" if passes else "Rolls again", _SURFACE.at(x + 1.7, y - 0.2, 0.5), each, True)
            )
        layout.hold = 1.4
        return [layout]

    def _stakes(self) -> str:
        snake = self.snake
        going_on = snake.going_on()
        chance = self.game.bite_chance(snake, self.seat)
        at_risk = dice(len(going_on.body) - going_on.safe)
        return (
            f"With {dice(len(going_on.hand))}, the chance of a bite is {chance:.0%}. It would take {at_risk}."
        )

    def instruction(self) -> str:
        state, snake = self.state, self.snake
        if snake.status is Status.CHOOSING:
            secret = " Others, look away." if len(state.seats(Status.CHOOSING, *CHOSEN)) > 1 else ""
            return f"Pass, or roll again? {self._stakes()}{secret}"
        if snake.status not in PLACING:
            return f"Round {state.round} of {ROUNDS}. Everyone rolls together."
        if self.awaits_stage and snake.status is Status.MUST_PLACE:
            return "Rolling…"
        if self.allows(Bite()):
            at_risk = len(snake.body) - snake.safe
            loss = f"takes {dice(at_risk)}" if at_risk else "ends your round"
            if self.fits:
                return f"Only an end-cap fits. Cap the snake and stop for good, or take a bite that {loss}."
            return f"Nothing fits. The bite {loss}."
        if self.picked and self.aimed and len(OPEN_SIDES[self.glyph]) == 1:
            return "An end-cap stops your snake for the rest of the game."
        if self.picked:
            return self.placing_instruction("Pick another.")
        return (
            "Add a chain or corner to your snake."
            if snake.status is Status.MUST_PLACE
            else "Add another die, or be done."
        )

    def attempt(self, move: Move) -> None:
        caps = isinstance(move, Place) and len(OPEN_SIDES[move.glyph]) == 1
        if caps and self.live and self.allows(move) and self.state.round < ROUNDS:
            text = f"It would sit out the last {counted(ROUNDS - self.state.round, 'round')}."
            confirm(
                self.app, "Cap your snake?", text, "Think again", "Cap it", partial(super().attempt, move)
            )()
        else:
            super().attempt(move)

    def play_actions(self) -> list[Action]:
        status = self.snake.status
        if status is Status.CHOOSING:
            return [
                self.action("left", "Pass", Pass(), True),
                self.action("right", "Roll again", RollAgain(), True),
            ]
        if status not in PLACING:
            return [self.action("space", "Roll", Roll(), True)]
        stop = (
            self.action("space", "Be bitten", Bite())
            if self.allows(Bite())
            else self.offer("space", "Done", Done())
        )
        return [*self.placing_actions(), stop]

    def paint_game(self, ui: Painter, column: Column) -> None:
        state = self.state
        for seat, snake in enumerate(state.snakes):
            hand = snake.hand if snake.status in PLACING else ()
            self.paint_seat(ui, column, seat, counted(snake.distance, "row").replace("-", "−"), hand)
            if snake.status in _DOING and not hand:
                ui.text(_DOING[snake.status], column.take(18, 3).inset(29, 0), theme.SMALL, theme.SOFT_INK)
        widgets.divider(ui, column)
        widgets.figure(ui, column, "Round", f"{min(state.round, ROUNDS)} of {ROUNDS}")
        ui.paragraph(
            "A bite takes the reddened dice, in front of your token.", column, theme.SMALL, theme.SOFT_INK
        )
