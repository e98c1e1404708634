"""Playing Minarets."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from knotdice.core.board import Board, Cell
from knotdice.core.messages import Message, Text, all_of, in_a_row, msg, msg_in, msg_of, sentences
from knotdice.core.words import minus
from knotdice.engine.moves import Move, NextRound, Reroll
from knotdice.games.minarets.ending import MinaretsEnding
from knotdice.games.minarets.forecast import Forecast, signed
from knotdice.games.minarets.narrator import MinaretsNarrator
from knotdice.games.minarets.picture import (
    FOUNDATION_COLOUR,
    LETTERS,
    CloseUp,
    MinaretsPicture,
    Overview,
    View,
    mark_score,
    pool_id,
    site_id,
)
from knotdice.games.minarets.rules import (
    ROUNDS,
    AddToBuilding,
    BuildingScore,
    Minarets,
    MinaretsState,
)
from knotdice.stage.layout import Colour, Layout, faded
from knotdice.stage.space import Ray, Rect
from knotdice.table import slots
from knotdice.table.presenter import SceneParts
from knotdice.table.table import Table
from knotdice.table.tool_table import ToolTable
from knotdice.table.tools.placing import Placement, Placements, Placing, Spot
from knotdice.table.tools.tool import Tool
from knotdice.table.turns import TurnPresenter
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Action
from knotdice.ui.key_bar import KeySlot
from knotdice.ui.painter import Column, Painter, split


class _ScoreRow(NamedTuple):
    """One row of the panel's table of buildings."""

    label: Message
    points: Callable[[BuildingScore], int]
    icon: tuple[str, Colour] | None = None  # As it is marked on the table.


_TOTAL = _ScoreRow(msg("Total"), lambda score: score.points)
_SCORE_ROWS = (
    _ScoreRow(msg("Foundations"), lambda score: len(score.foundations), ("square", FOUNDATION_COLOUR)),
    _ScoreRow(
        msg_in("parts of a building", "Minarets"), lambda score: score.minaret_points, ("up", theme.DEEP_GOLD)
    ),
    _ScoreRow(msg_in("paths", "Unfinished"), lambda score: -len(score.unfinished), ("cross", theme.RED)),
    _ScoreRow(msg("Tallest"), lambda score: score.tallest_bonus),
    _ScoreRow(msg("Widest"), lambda score: score.widest_bonus),
    _TOTAL,
)
_LABEL_WIDTH = 94


def _paint_value(ui: Painter, cell: Rect, text: str, change: int, style: theme.Style) -> None:
    """One that the aimed die changes has an arrow as well as a colour. It follows the figure,
    since "down 8" would be read as the change, and not as what is left."""
    if not change:
        ui.text(text, cell, style, align=1)
        return
    colour = theme.GREEN if change > 0 else theme.RED
    left = cell.right - ui.measure(text, theme.SMALL_BOLD) - 10
    ui.box(Rect(left - 2, cell.y + 1, cell.right - left + 4, cell.height - 2), faded(colour, 0.16), 4)
    ui.icon("up" if change > 0 else "down", Rect(cell.right - 9, cell.centre[1] - 5, 10, 10), colour)
    ui.text(text, cell._replace(width=cell.width - 10), theme.SMALL_BOLD, colour, 1)


class _BuildingPlacements(Placements):
    """The ways to add a die to either of the mover's buildings."""

    held_upright = True

    def __init__(self, game: Minarets, table: ToolTable[MinaretsState]) -> None:
        self._game, self._table = game, table

    def spaces(self, index: int, board: Board, upright: bool) -> Iterable[Cell]:
        is_own = index in self._game.buildings_of(self._table.seat)
        return super().spaces(index, board, upright) if is_own else ()

    def move_for(self, placement: Placement) -> Move:
        return AddToBuilding(placement.die, *placement.spot, placement.glyph)

    def of_move(self, move: Move) -> Placement | None:
        if isinstance(move, AddToBuilding):
            return Placement(move.die, Spot(move.building, move.cell), move.glyph)
        return None


class MinaretsPresenter(TurnPresenter[MinaretsState]):
    """The presenter of Minarets."""

    game: Minarets
    ending = MinaretsEnding
    narrator = MinaretsNarrator
    play_slots = (KeySlot.shared("space", msg("Reroll"), msg("Next round")), *slots.PLACING)
    extra_slots = (
        slots.WORKBENCH,
        KeySlot.shared("b", msg("Skyline")),
        KeySlot("next building", "e", msg("One by one")),
    )

    def __init__(self, table: Table[MinaretsState]) -> None:
        super().__init__(table)
        self.view: View = Overview.TABLE
        self.placing = Placing(
            table,
            lambda: self.picture.boards(self.state),
            lambda: self.game.available(self.state),
            self.remind,
            self._on_click,
            _BuildingPlacements(self.game, table),
        )

    @property
    def picture(self) -> MinaretsPicture:
        return MinaretsPicture(self.table.match, self.view, keeps_books=self.table.help.keeps_books)

    @property
    def tools(self) -> Sequence[Tool]:
        return (self.placing,)

    def reset(self) -> None:
        self.view = Overview.TABLE
        super().reset()

    def merit(self, move: Move) -> float:
        """A die's turn changes no building but its own."""
        return sum(building.points for building in Forecast.of(self.game, self.state, move).buildings)

    def decorate(self, layout: Layout) -> None:
        if not self.table.help.keeps_books:
            return
        if (owner := self._next_mover) is not None:
            layout.change_tag(
                pool_id(owner), text=msg_of(self.table.name(owner), "{name} moves next", "{name} move next")
            )
        now, after = self._scores()
        for number, (was, will) in enumerate(zip(now.buildings, after.buildings, strict=True)):
            if will != was:
                mark_score(layout, self.picture.sites(self.state)[number].surface, will, number)
            if change := will.points - was.points:
                text = msg(
                    "Building {letter}: {score} ({change})",
                    letter=LETTERS[number],
                    score=minus(will.points),
                    change=signed(change),
                )
                layout.change_tag(site_id(number), text=text, strong=True)

    def instruction(self) -> Text:
        state = self.state
        if state.round_over:
            outcome = self.game.round_outcome(state)
            winners = all_of(map(self.table.name, outcome.winners))
            result = msg("Round {number} goes to {names}.", number=state.round, names=winners)
            return sentences(result, self.game.explain(state, outcome))
        if not self.placing.fits:
            return msg("No die that you may take has a place, so pick one and reroll it until it has.")
        if self.placing.picked is None:
            if state.owner(self.placing.holdable()[0].number) == state.turn:
                return msg("The other pools are empty, so take from your own.")
            return msg("Take a die from another player's pool.")
        if not self.table.help.keeps_books:
            return self.placing.instruction()
        if (owner := self._next_mover) is None:
            follows = msg("It is the last die.")
        elif owner == state.turn:
            follows = msg("You move again.")
        else:
            follows = msg_of(self.table.name(owner), "{name} moves next.", "{name} move next.")
        return sentences(self.placing.instruction(msg("Take another.")), self._effect(), follows)

    @property
    def _next_mover(self) -> int | None:
        """Whoever the picked die is taken from, unless it ends the round."""
        picked, left = self.placing.picked, sum(map(len, self.state.pools))
        return self.state.owner(picked.number) if picked and left > 1 else None

    def play_actions(self) -> list[Action]:
        if self.state.round_over:
            return [self.table.action("next round", "space", msg("Next round"), NextRound(), True)]
        die = self.placing.picked or self.placing.holdable()[0]
        return [
            self.table.offer("reroll", "space", msg("Reroll"), Reroll(die.number), True),
            *self.placing.actions(),
        ]

    def view_actions(self) -> list[Action]:
        view = self.view
        if view is Overview.TABLE:
            actions = [Action("skyline", ("b",), msg("Skyline"), partial(self._look, Overview.SKYLINE))]
        else:
            actions = [Action("whole table", ("b",), msg("Back"), partial(self._look, Overview.TABLE))]
        actions.append(Action("next building", ("e",), msg("One by one"), self._look_at_the_next))
        if isinstance(view, CloseUp) and (building := self.state.buildings[view.building]).placed:
            actions.append(self.workbench_action(building, upright=True))
        return actions

    def paint_game(self, ui: Painter, column: Column) -> None:
        now, after = self._scores()
        for seat, (was, will) in enumerate(zip(now.seats, after.seats, strict=True)):
            self.paint_seat(ui, column, seat, self._seat_score(seat, was, will))
        widgets.divider(ui, column)

        def cells(label: Message, style: theme.Style, icon: tuple[str, Colour] | None = None) -> list[Rect]:
            row = column.take(20)
            if icon:
                ui.icon(icon[0], row._replace(y=row.y + 4, width=12, height=12), icon[1])
            ui.text(label, row._replace(x=row.x + 15, width=_LABEL_WIDTH - 9), style, theme.SOFT_INK)
            room = row._replace(x=row.x + _LABEL_WIDTH, width=row.width - _LABEL_WIDTH)
            return split(room, *[1] * self.game.players, gap=0)

        for letter, cell in zip(LETTERS, cells(msg("Building"), theme.SMALL_BOLD), strict=False):
            ui.text(letter, cell, theme.SMALL_BOLD, align=1)
        for line in _SCORE_ROWS:
            style, written = (theme.SMALL_BOLD, minus) if line is _TOTAL else (theme.SMALL, signed)
            for number, cell in enumerate(cells(line.label, style, line.icon)):
                was, will = line.points(now.buildings[number]), line.points(after.buildings[number])
                _paint_value(ui, cell, written(will), will - was, style)
        column.y += 6
        rule = msg("You score the lower of your two buildings. The other breaks a tie.")
        ui.paragraph(rule, column, theme.SMALL, theme.SOFT_INK)

    def _scores(self) -> tuple[Forecast, Forecast]:
        """As they stand, and with the die that is aimed. It is only arithmetic, and so is no hint."""
        aimed = self.placing.previewed if self.table.shows_moves and not self.table.refusal else None
        state = self.table.shown_state
        return Forecast.of(self.game, state), Forecast.of(self.game, state, aimed)

    def _seat_score(self, seat: int, was: int, will: int) -> Message:
        if was != will:
            return msg("{score}, was {before}", score=minus(will), before=minus(was))
        letters = in_a_row(sorted(LETTERS[each] for each in self.game.buildings_of(seat)))
        if not self.game.has(ROUNDS):
            return msg("{score} ({buildings})", score=minus(was), buildings=letters)
        won = self.state.rounds_won[seat]
        return msg("{score} ({buildings}), won {rounds}", score=minus(was), buildings=letters, rounds=won)

    def _effect(self) -> Message | None:
        if self.placing.spot is None:
            return None
        was, will = (scores.seats[self.seat] for scores in self._scores())
        if was == will:
            return msg("Your score stays at {score}.", score=minus(was))
        return msg("Your score goes from {before} to {after}.", before=minus(was), after=minus(will))

    def _look(self, view: View) -> None:
        self.view = view

    def _look_at_the_next(self) -> None:
        following = self.view.building + 1 if isinstance(self.view, CloseUp) else 0
        self.view = CloseUp(following) if following < self.game.players else Overview.TABLE

    def _on_click(self, ray: Ray, die: int | None) -> bool:
        if die is None or self.state.owner(die) is None:
            return False
        self.table.attempt(Reroll(die))  # Never legal here, so the rules say why the die cannot be taken.
        return True


PARTS = SceneParts(MinaretsPicture, MinaretsPresenter)
