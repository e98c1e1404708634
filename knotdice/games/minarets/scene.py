"""Playing Minarets."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from knotdice.core.words import listed
from knotdice.engine.moves import Move, NextRound, Reroll
from knotdice.games.minarets.ending import MinaretsEnding
from knotdice.games.minarets.picture import (
    FOUNDATION_COLOUR,
    LETTERS,
    CloseUp,
    MinaretsPicture,
    Overview,
    View,
    pool_id,
)
from knotdice.games.minarets.rules import (
    ROUNDS,
    AddToBuilding,
    BuildingScore,
    Minarets,
    MinaretsState,
    score_buildings,
)
from knotdice.stage.layout import Colour, Layout
from knotdice.stage.space import Ray
from knotdice.table import slots
from knotdice.table.presenter import SceneParts
from knotdice.table.table import Table
from knotdice.table.tools.placing import Placement, Placements, Placing, Spot
from knotdice.table.tools.tool import Tool
from knotdice.table.turns import TurnPresenter
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Action
from knotdice.ui.key_bar import Slot
from knotdice.ui.painter import Column, Painter


def _signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


class _ScoreRow(NamedTuple):
    label: str
    values: Sequence[str]  # One for each building.
    style: theme.Style = theme.SMALL
    icon: tuple[str, Colour] | None = None  # As it is marked on the table.


def _score_rows(scores: Sequence[BuildingScore]) -> list[_ScoreRow]:
    return [
        _ScoreRow("Building", LETTERS[: len(scores)], theme.SMALL_BOLD),
        _ScoreRow(
            "Foundations",
            [_signed(len(each.foundations)) for each in scores],
            icon=("square", FOUNDATION_COLOUR),
        ),
        _ScoreRow(
            "Minarets", [_signed(each.minaret_points) for each in scores], icon=("up", theme.DEEP_GOLD)
        ),
        _ScoreRow(
            "Unfinished", [_signed(-len(each.unfinished)) for each in scores], icon=("cross", theme.RED)
        ),
        _ScoreRow("Tallest", [_signed(each.tallest_bonus) for each in scores]),
        _ScoreRow("Widest", [_signed(each.widest_bonus) for each in scores]),
        _ScoreRow("Total", [str(each.points).replace("-", "−") for each in scores], theme.SMALL_BOLD),
    ]


class _BuildingPlacements(Placements):
    def move_for(self, placement: Placement) -> Move:
        return AddToBuilding(placement.die, *placement.spot, placement.glyph)

    def of_move(self, move: Move) -> Placement | None:
        if isinstance(move, AddToBuilding):
            return Placement(move.die, Spot(move.building, move.cell), move.glyph)
        return None


class MinaretsPresenter(TurnPresenter[MinaretsState]):
    game: Minarets
    ending = MinaretsEnding
    play_slots = (Slot("space", "Reroll", "Next round"), *slots.PLACING)
    extra_slots = (slots.WORKBENCH, Slot("b", "All buildings"), Slot("e", "One by one"))

    def __init__(self, table: Table[MinaretsState]) -> None:
        super().__init__(table)
        self.view: View = Overview.MOVER
        self.placing = Placing(
            table,
            lambda: self.picture.boards(self.state),
            lambda: self.game.available(self.state),
            self.remind,
            self._on_click,
            _BuildingPlacements(),
        )

    @property
    def picture(self) -> MinaretsPicture:
        return MinaretsPicture(self.table.match, self.view)

    @property
    def tools(self) -> Sequence[Tool]:
        return (self.placing,)

    def reset(self) -> None:
        self.view = Overview.MOVER
        super().reset()

    def decorate(self, layout: Layout) -> None:
        if self.placing.picked and (owner := self.state.owner(self.placing.picked.number)) is not None:
            layout.change_tag(pool_id(owner), text=f"{self.table.name(owner)} moves next")

    def instruction(self) -> str:
        state = self.state
        if state.round_over:
            outcome = self.game.round_outcome(state)
            winners = listed(map(self.table.name, outcome.winners))
            return f"Round {state.round} goes to {winners}. {self.game.explain(state, outcome)}"
        if not self.placing.fits:
            return "No die that you may take has a place, so pick one and reroll it until it has."
        if self.placing.picked is None:
            own = state.owner(self.placing.holdable()[0].number) == state.turn
            return (
                "The other pools are empty, so take from your own."
                if own
                else "Take a die from another player's pool."
            )
        owner = state.owner(self.placing.picked.number)
        assert owner is not None
        follows = "You move again." if owner == state.turn else f"{self.table.name(owner)} moves next."
        return f"{self.placing.instruction('Take another.')} {follows}"

    def play_actions(self) -> list[Action]:
        if self.state.round_over:
            return [self.table.action("space", "Next round", NextRound(), True)]
        die = self.placing.picked or self.placing.holdable()[0]
        return [self.table.offer("space", "Reroll", Reroll(die.number), True), *self.placing.actions()]

    def view_actions(self) -> list[Action]:
        view = self.view
        if view is Overview.MOVER:
            actions = [Action(("b",), "All buildings", partial(self._look, Overview.ALL))]
        else:
            actions = [Action(("b",), "Back", partial(self._look, Overview.MOVER))]
        actions.append(Action(("e",), "One by one", self._look_at_the_next))
        if isinstance(view, CloseUp) and (building := self.state.buildings[view.building]).placed:
            actions.append(self.workbench_action(building, upright=True))
        return actions

    def paint_game(self, ui: Painter, column: Column) -> None:
        state = self.state
        for seat, (lower, _) in enumerate(self.game.standings(state)):
            won = f", won {state.rounds_won[seat]}" if ROUNDS.name in self.game.options else ""
            pair = ", ".join(sorted(LETTERS[each] for each in self.game.buildings_of(seat)))
            self.paint_seat(ui, column, seat, f"{lower} ({pair}){won}".replace("-", "−"), state.pools[seat])
        widgets.divider(ui, column)
        for label, values, style, icon in _score_rows(score_buildings(state.buildings)):
            row = column.take(20)
            if icon:
                ui.icon(icon[0], row._replace(y=row.y + 4, width=12, height=12), icon[1])
            ui.text(label, row._replace(x=row.x + 15), style, theme.SOFT_INK)
            step = (row.width - 98) / len(values)
            for at, value in enumerate(values):
                ui.text(value, row._replace(x=row.x + 98 + at * step, width=step), style, align=1)
        column.y += 6
        rule = "You score the lower of your two buildings. The other breaks a tie."
        ui.paragraph(rule, column, theme.SMALL, theme.SOFT_INK)

    def _look(self, view: View) -> None:
        self.view = view

    def _look_at_the_next(self) -> None:
        following = self.view.building + 1 if isinstance(self.view, CloseUp) else 0
        self.view = CloseUp(following) if following < self.game.players else Overview.MOVER

    def _on_click(self, ray: Ray, die: int | None) -> bool:
        if die is None or self.state.owner(die) is None:
            return False
        self.table.attempt(Reroll(die))  # Never legal here, so the rules say why the die cannot be taken.
        return True


PARTS = SceneParts(MinaretsPicture, MinaretsPresenter)
