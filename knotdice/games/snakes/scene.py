"""Playing Snakes."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from knotdice.bots.luck import played
from knotdice.core.board import Board, Cell
from knotdice.core.cube import Die
from knotdice.core.messages import Message, Text, msg, msg_in, msg_n, sentences
from knotdice.core.nouns import dice, percent
from knotdice.engine.moves import Move, Pass, Roll
from knotdice.games.snakes.choosing import Choosing
from knotdice.games.snakes.ending import SnakesEnding
from knotdice.games.snakes.growing import ROW_HEIGHT, Growing
from knotdice.games.snakes.narrator import SnakesNarrator
from knotdice.games.snakes.nouns import rows
from knotdice.games.snakes.picture import SnakesPicture
from knotdice.games.snakes.rules import (
    PLACING,
    ROUNDS,
    Bite,
    Done,
    RollAgain,
    Snake,
    Snakes,
    SnakesState,
    Status,
)
from knotdice.stage.layout import Layout
from knotdice.stage.space import Ray
from knotdice.table import slots
from knotdice.table.panels import Prompt
from knotdice.table.presenter import Query, SceneParts
from knotdice.table.surface import FLAT
from knotdice.table.table import Table
from knotdice.table.tools.placing import Placements, Placing, roll_if_only_move
from knotdice.table.tools.tool import Tool
from knotdice.table.turns import TurnPresenter
from knotdice.ui import theme, widgets
from knotdice.ui.bindings.in_force import key_of
from knotdice.ui.controls import Action
from knotdice.ui.key_bar import KeySlot
from knotdice.ui.painter import Column, Painter

_DOING = {
    Status.MUST_PLACE: msg_in("a snake's player ...", "placing"),
    Status.MAY_PLACE: msg_in("a snake's player ...", "placing"),
    Status.CHOOSING: msg_in("a snake's player ...", "done"),
    Status.WILL_PASS: msg_in("a snake's player ...", "has chosen"),
    Status.WILL_ROLL: msg_in("a snake's player ...", "has chosen"),
    Status.PASSED: msg_in("a snake's player ...", "passed"),
    Status.BITTEN: msg_in("a snake's player ...", "bitten"),
    Status.CAPPED: msg_in("a snake's player ...", "capped"),
}


class _FrontPlacements(Placements):
    """The ways to add a die to the front of a snake."""

    def __init__(self, snake: Callable[[], Snake]) -> None:
        self._snake = snake

    def spaces(self, index: int, board: Board, upright: bool) -> list[Cell]:
        return list(filter(None, [self._snake().ahead]))


class SnakesPresenter(TurnPresenter[SnakesState]):
    """The presenter of Snakes."""

    game: Snakes
    ending = SnakesEnding
    narrator = SnakesNarrator
    play_slots = (
        slots.rolling(msg("Be bitten")),
        slots.PLACE.or_else(KeySlot("pass", "left", msg("Pass"))),
        slots.TURN.or_else(KeySlot("roll again", "right", msg("Roll again"))),
        slots.NEXT_DIE,
    )

    def __init__(self, table: Table[SnakesState]) -> None:
        super().__init__(table)
        self.placing = Placing(
            table,
            lambda: {0: (FLAT, self.snake.board)},
            self._holdable,
            self.remind,
            self._on_click,
            _FrontPlacements(lambda: self.snake),
        )
        self.growing = Growing(table, self.game, self, self.placing)
        self._followed: int | None = None  # Of the people who are placing, the one who last had the mouse.
        self._selected_for: object = None
        self.choosing = Choosing(table, table.shell, lambda seat: table.host.takes_input(seat), table.play)

    @property
    def picture(self) -> SnakesPicture:
        table, seats, placers = self.table, range(self.game.players), self.growing.placers
        # People who place at once each have their own level.
        levels = [table.host.help_for(seat) if seat in placers else table.help for seat in seats]
        reddened = tuple(seat for seat in seats if levels[seat].keeps_books)
        movers = tuple(filter(self.is_moving, seats))
        return SnakesPicture(table.match, movers, reddened, keeps_books=table.help.keeps_books)

    @property
    def tools(self) -> Sequence[Tool]:
        return (self.choosing, self.growing, self.placing)

    @property
    def seat(self) -> int:
        """Whom the table follows. The shared roll waits for a person, who never waits for the computer."""
        host = self.table.host
        if host.mover is not None and host.mover in self.game.active(self.state):
            return host.mover
        followed = self._followed if self.state.seats(*PLACING) else None
        return min(
            self.game.active(self.state),
            key=lambda seat: (not host.takes_input(seat), seat != followed, seat),
            default=0,
        )

    @property
    def movers(self) -> Sequence[int]:
        return self.state.seats(*PLACING) or super().movers

    @property
    def snake(self) -> Snake:
        return self.state.snakes[self.seat]

    def is_moving(self, seat: int) -> bool:
        is_placing = seat in self.state.seats(*PLACING) and self.table.host.is_real_game
        return is_placing or seat in self.choosing.awaited or super().is_moving(seat)

    def follow(self, seat: int) -> None:
        """Give this person the picked die, the banner and the keys that everyone shares."""
        if seat != self.seat:
            self._followed, self.table.refusal = seat, None
            self.reset()

    def attempt_for(self, seat: int, move: Move) -> None:
        """It leaves another person's picked die alone, unless there is something to say or to ask."""
        game, state = self.game, self.state
        if seat == self.seat or (
            game.refusal(state, seat, move) or game.is_cap(move) or game.traps(state.snakes[seat], seat, move)
        ):
            self.follow(seat)
            self.table.attempt(move)
        else:
            self.table.play(seat, move)

    def reset(self) -> None:
        """A picked die stays picked while the other snakes grow."""
        selected_for = (self.seat, self.snake, self.table.host.help_for(self.seat))
        if selected_for != self._selected_for or self.snake.status not in PLACING:
            super().reset()
        self._selected_for = selected_for
        if not self.state.seats(*PLACING):
            self._followed = None

    def prompt(self) -> Prompt:
        """A hint or a refusal is still for the one whom the arrow keys would choose for."""
        usual, table = super().prompt(), self.table
        if table.refusal or table.suggested or self.moves.pointed is not None:
            return usual
        if len(self.choosing.awaited) > 1:
            return usual._replace(title=msg("Pass or roll?"), seat=None)
        if len(self.growing.people) > 1 and self.state.seats(Status.READY) and table.live:
            return usual._replace(title=msg("All together"), seat=None)
        return usual._replace(title=msg("Grow your snakes"), seat=None) if self._is_for_all else usual

    @property
    def _is_for_all(self) -> bool:
        """Several people are placing, and none has a die picked."""
        return len(self.growing.placers) > 1 and self.placing.picked is None

    def forced_move(self, state: SnakesState, seat: int) -> Move | None:
        return Bite() if self.game.moves(state, seat) == [Bite()] else super().forced_move(state, seat)

    def reading_time(self, forced: Move) -> float:
        return 1 if isinstance(forced, Bite) else 0

    def beats(self, before: SnakesState, seat: int, move: Move) -> list[Layout]:
        if isinstance(move, Bite):
            self.table.shell.sound("refuse")
        return super().beats(before, seat, move)

    def merit(self, move: Move) -> float:
        """The rows that its next die would gain."""
        grown = played(self.game, self.state, self.seat, move).snakes[self.seat]
        if self.game.traps(self.snake, self.seat, move):
            return -2
        return grown.ahead[0] - grown.body[-1][0][0] if grown.ahead else 0

    def query(self, move: Move) -> Query | None:
        rounds_left = ROUNDS - self.state.round
        if self.game.is_cap(move) and rounds_left and self.table.help.keeps_books:
            text = msg_n(
                "It would sit out the last {count} round.",
                "It would sit out the last {count} rounds.",
                rounds_left,
            )
            return Query(msg("Cap your snake?"), text, msg("Think again"), msg("Cap it"))
        return super().query(move)

    def warning(self, move: Move) -> Query | None:
        if self.game.traps(self.snake, self.seat, move):
            text = msg(
                "No face would fit in front of it. It could grow again only if a bite took this die off."
            )
            return Query(msg("Trap your snake?"), text, msg("Think again"), msg("Place it anyway"))
        return None

    def instruction(self) -> Text:
        state, snake = self.state, self.snake
        if snake.status is Status.CHOOSING:
            if len(self.choosing.awaited) > 1:
                return sentences(
                    msg("All choose at once, on your own keys. Or call out together, then click."),
                    msg(
                        "{left} and {right} choose for {name}.",
                        name=self.table.name(self.seat),
                        left=key_of("left"),
                        right=key_of("right"),
                    ),
                )
            return sentences(msg("Pass, or roll again?"), self._stakes())
        if snake.status not in PLACING:
            return msg(
                "Round {number} of {total}. Everyone rolls together.", number=state.round, total=ROUNDS
            )
        if self.table.is_rolling:
            return msg("Rolling…")
        if self._is_for_all:
            return msg("All place at once. Click an arrow by your snake, or press a key under your name.")
        if not self.table.why_not(Bite()):
            return self._bite_instruction()
        if self.placing.previewed and self.game.is_cap(self.placing.previewed):
            return msg("An end-cap stops your snake for the rest of the game.")
        if self.placing.picked:
            return self.placing.instruction(msg("Pick another."))
        return (
            msg("Add a chain or corner to your snake: click an arrow, or press its key.")
            if snake.status is Status.MUST_PLACE
            else msg("Add another die, or be done.")
        )

    def play_actions(self) -> list[Action]:
        status = self.snake.status
        if status is Status.CHOOSING:
            is_alone = len(self.choosing.awaited) < 2
            return [
                self.table.action("pass", "left", msg("Pass"), Pass(), is_alone),
                self.table.action("roll again", "right", msg("Roll again"), RollAgain(), is_alone),
            ]
        if status not in PLACING:
            return [self.table.action("roll", "space", msg("Roll"), Roll(), True)]
        stop = (
            self.table.action("be bitten", "space", msg("Be bitten"), Bite())
            if not self.table.why_not(Bite())
            else self.table.offer("done", "space", msg("Done"), Done())
        )
        # With several placing, the bar could not say whose it is.
        return [*self.placing.actions(), replace(stop, in_bar=False) if self._is_for_all else stop]

    def paint_game(self, ui: Painter, column: Column) -> None:
        state = self.table.shown_state
        for seat, snake in enumerate(state.snakes):
            self.paint_seat(ui, column, seat, rows(snake.distance))
            if seat in self.growing.placers:
                self.growing.paint(ui, column.take(ROW_HEIGHT, 4), seat)
            elif seat in self.choosing.involved:
                self.choosing.paint(ui, column.take(28, 2), seat)
                ui.text(self._odds(seat), column.take(18, 6), theme.SMALL, theme.SOFT_INK, 0.5)
            elif snake.status in _DOING:
                ui.text(_DOING[snake.status], column.take(18, 3).inset(29, 0), theme.SMALL, theme.SOFT_INK)
        widgets.divider(ui, column)
        widgets.figure(
            ui,
            column,
            msg("Round"),
            msg("{number} of {total}", number=min(state.round, ROUNDS), total=ROUNDS),
        )
        if self.table.help.keeps_books and any(snake.at_risk for snake in state.snakes):
            rule = msg("A bite takes the reddened dice, in front of your token.")
        else:
            rule = msg("A bite takes the dice in front of your token.")
        ui.paragraph(rule, column, theme.SMALL, theme.SOFT_INK)

    def _on_click(self, ray: Ray, die: int | None) -> bool:
        """One that misses an arrow is told of the arrows, and not to pick a die."""
        if self.snake.status in PLACING and self.placing.picked is None:
            self.remind()
            return True
        return roll_if_only_move(self.table, ray, die)

    def _holdable(self) -> Sequence[Die]:
        return self.snake.hand if self.snake.status in PLACING else ()

    def _bite_instruction(self) -> Message:
        at_risk = self.snake.at_risk
        if self.placing.fits and at_risk:
            return msg(
                "Only an end-cap fits. Cap the snake and stop for good, or take a bite that takes {dice}.",
                dice=dice(at_risk),
            )
        if self.placing.fits:
            return msg(
                "Only an end-cap fits. Cap the snake and stop for good, or take a bite that ends your round."
            )
        if at_risk:
            return msg("Nothing fits. The bite takes {dice}.", dice=dice(at_risk))
        return msg("Nothing fits. The bite ends your round.")

    def _odds(self, seat: int) -> Text:
        """All choose at once, so each has their own level."""
        snake, level = self.state.snakes[seat], self.table.host.help_for(seat)
        chance, at_risk = self.game.bite_chance(snake, seat), dice(snake.going_on().at_risk)
        if level.advises:
            return msg("{chance} chance to lose {dice}", chance=percent(chance), dice=at_risk)
        return msg("A bite would take {dice}.", dice=at_risk) if level.keeps_books else ""

    def _stakes(self) -> Text:
        if not self.table.help.advises:
            return self._odds(self.seat)
        going_on = self.snake.going_on()
        return msg(
            "With {hand}, the chance of a bite is {chance}. It would take {dice}.",
            hand=dice(len(going_on.hand)),
            chance=percent(self.game.bite_chance(self.snake, self.seat)),
            dice=dice(going_on.at_risk),
        )


PARTS = SceneParts(SnakesPicture, SnakesPresenter)
