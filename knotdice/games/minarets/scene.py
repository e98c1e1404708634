"""Playing Minarets."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

from knotdice.core.board import Board, Cell
from knotdice.core.messages import Message, Text, all_of, figures, msg, msg_of, sentences
from knotdice.core.nouns import points
from knotdice.engine.moves import Move, NextRound, Reroll
from knotdice.games.minarets.builders import building_name, short_name
from knotdice.games.minarets.ending import MinaretsEnding
from knotdice.games.minarets.forecast import Forecast, signed
from knotdice.games.minarets.narrator import MinaretsNarrator
from knotdice.games.minarets.picture import (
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
    Minarets,
    MinaretsState,
)
from knotdice.games.minarets.score_table import paint_buildings
from knotdice.stage.layout import Layout
from knotdice.stage.space import Ray
from knotdice.table import slots
from knotdice.table.presenter import SceneParts
from knotdice.table.table import Table
from knotdice.table.tool_table import ToolTable
from knotdice.table.tools.placing import Placement, Placements, Placing, Spot
from knotdice.table.tools.tool import Tool
from knotdice.table.turns import TurnPresenter
from knotdice.ui import theme, widgets
from knotdice.ui.bindings.in_force import key_of
from knotdice.ui.controls import Action
from knotdice.ui.key_bar import KeySlot
from knotdice.ui.painter import Column, Painter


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
    play_slots = (
        slots.rolling(msg("Next round")).or_else(slots.NEXT_DIE),
        slots.PLACE.or_else(slots.WORKBENCH),
        slots.TURN.or_else(KeySlot("next building", "e", msg("One by one"))),
        KeySlot.shared("b", msg("Skyline")),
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
                pool_id(owner),
                text=msg_of(short_name(self.table.match, owner), "{name} moves next", "{name} move next"),
            )
        now, after = self._scores()
        for number, (was, will) in enumerate(zip(now.buildings, after.buildings, strict=True)):
            if will != was:
                mark_score(layout, self.picture.sites(self.state)[number].surface, will, number)
            if change := will.points - was.points:
                text = msg("{points} ({change})", points=figures(will.points), change=signed(change))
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
            if self.view is not Overview.TABLE:
                return msg("Press {key} to take a die.", key=key_of("tab"))
            if state.owner(self.placing.holdable()[0].number) == state.turn:
                return msg("The other pools are empty, so take from your own.")
            return msg("Take a die from a glowing pool.")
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
            *map(self._in_sight, self.placing.actions()),
        ]

    def _in_sight(self, action: Action) -> Action:
        """A close-up would hide what it does, and so gives way to the whole table."""
        if not (isinstance(self.view, CloseUp) and (run := action.run)):
            return action

        def run_in_sight() -> None:
            self._look(Overview.TABLE)
            run()

        return replace(action, run=run_in_sight)

    def view_actions(self) -> list[Action]:
        view = self.view
        if view is Overview.TABLE:
            # Once the game is over there are no pools to leave out, and only the card changes.
            label = msg("Scores") if self.table.match.outcome else msg("Skyline")
            actions = [Action("skyline", ("b",), label, partial(self._look, Overview.SKYLINE))]
        else:
            actions = [Action("whole table", ("b",), msg("Back"), partial(self._look, Overview.TABLE))]
        is_offered = view is not Overview.TABLE or bool(self.table.match.outcome)
        actions.append(Action("next building", ("e",), msg("One by one"), self._look_at_the_next, is_offered))
        if isinstance(view, CloseUp) and (building := self.state.buildings[view.building]).placed:
            actions.append(self.workbench_action(building, upright=True))
        return actions

    def paint_game(self, ui: Painter, column: Column) -> None:
        now, after = self._scores()
        for seat, (was, will) in enumerate(zip(now.seats, after.seats, strict=True)):
            self.paint_seat(ui, column, seat, self._seat_score(seat, was, will))
        widgets.divider(ui, column)
        paint_buildings(ui, column, now.buildings, after.buildings)
        if not self.table.is_sketch:  # Its list of moves needs the room.
            column.y += 6
            rule = msg("You score the lower of your two buildings. The other breaks a tie.")
            ui.paragraph(rule, column, theme.SMALL, theme.SOFT_INK)

    def result_details(self, ui: Painter) -> Callable[[Column], None] | None:
        """Every building's score is for those who look closer."""
        if self.view is Overview.TABLE:
            return None
        scores = Forecast.of(self.game, self.state).buildings
        return lambda column: paint_buildings(ui, column, scores, scores)

    def for_export(self, layout: Layout) -> tuple[Layout, Text, Text]:
        """A close-up's is of that building alone."""
        if not isinstance(self.view, CloseUp):
            return super().for_export(layout)
        number = self.view.building
        own = {die.number for _, die in self.state.buildings[number].placed}
        score = points(Forecast.of(self.game, self.state).buildings[number].points)
        dice = [die for die in layout.dice if die.number in own]
        lights = [light for light in layout.lights if light.die in own]
        caption = msg("A building in {game}, worth {points}.", game=self.game.info.name, points=score)
        return replace(layout, dice=dice, lights=lights), building_name(self.table.match, number), caption

    def _scores(self) -> tuple[Forecast, Forecast]:
        """As they stand, and with the die that is aimed. It is only arithmetic, and so is no hint."""
        aimed = self.placing.previewed if self.table.shows_moves and not self.table.refusal else None
        state = self.table.shown_state
        return Forecast.of(self.game, state), Forecast.of(self.game, state, aimed)

    def _seat_score(self, seat: int, was: int, will: int) -> Text:
        if was != will:
            return msg("{score}, was {before}", score=figures(will), before=figures(was))
        if not self.game.has(ROUNDS):
            return figures(was)
        return msg("{score}, won {rounds}", score=figures(was), rounds=self.state.rounds_won[seat])

    def _effect(self) -> Message | None:
        if self.placing.spot is None:
            return None
        was, will = (scores.seats[self.seat] for scores in self._scores())
        if was == will:
            return msg("Your score stays at {score}.", score=figures(was))
        return msg("Your score goes from {before} to {after}.", before=figures(was), after=figures(will))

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
