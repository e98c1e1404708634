"""Turning and pinning the dice of a flat puzzle."""

from dataclasses import replace
from functools import partial

from knotdice.core.build import Position
from knotdice.core.cube import TOP, spun
from knotdice.core.messages import msg, msg_in
from knotdice.core.solid import OuterFace
from knotdice.core.spoken import Aiming
from knotdice.engine.moves import Move
from knotdice.puzzles.moves import PinDie, SetDie
from knotdice.puzzles.play import keys, marks
from knotdice.puzzles.rules import PuzzleState
from knotdice.stage.layout import Layout
from knotdice.stage.space import Ray
from knotdice.table.surface import FLAT
from knotdice.table.tool_table import ToolTable
from knotdice.table.tools.tool import Tool
from knotdice.ui import theme
from knotdice.ui.controls import Action, neighbour
from knotdice.ui.input.journey import Journey


class SpinTool(Tool):
    """A cursor on a flat puzzle, which turns and pins the die under it."""

    table: ToolTable[PuzzleState]

    def __init__(self, table: ToolTable[PuzzleState]) -> None:
        super().__init__(table)
        self.cursor: Position | None = None
        self._journey = Journey[Position](table.clock)

    @property
    def selection(self) -> object:
        return self.cursor

    @property
    def aiming(self) -> Aiming | None:
        if not (at := self.cursor):
            return None
        state = self.table.state
        die = state.dice.get(at)
        is_held = at in state.pins or at in state.puzzle.fixed
        what = msg("no die") if die is None else msg_in("a die", "pinned") if is_held else ""
        return Aiming(what, die.top if die else "", at.column)

    def reset(self) -> None:
        self._journey.end()

    def decorate(self, layout: Layout) -> None:
        if self.cursor:
            layout.marks += marks.outlines({OuterFace(self.cursor, TOP): theme.GOLD})

    def show_move(self, move: Move) -> None:
        if isinstance(move, SetDie | PinDie):
            self.cursor = move.at

    def actions(self) -> list[Action]:
        # A gamepad's shoulders are Tab and Shift+Tab.
        return [
            Action("turn", (*keys.CLOCKWISE_KEYS, "tab"), keys.TURN, partial(self.turn, 1)),
            Action(
                "turn back", (*keys.ANTICLOCKWISE_KEYS, "shift+tab"), keys.TURN_BACK, partial(self.turn, -1)
            ),
            *self.cursor_actions(),
        ]

    def cursor_actions(self) -> list[Action]:
        state = self.table.state
        pin = keys.pin_action(self.cursor in state.pins, self.pin)
        return [replace(pin, in_bar=self.cursor in state.dice), *keys.arrow_actions(self.step)]

    def step(self, key: str) -> None:
        puzzle = self.table.state.puzzle
        free = [at for at in puzzle.places if at not in puzzle.fixed] or puzzle.places
        places = {at: self.table.world.as_seen(at.column) for at in (*free, self.cursor or free[0])}
        self.cursor = neighbour(places, self.cursor, key) if self.cursor else free[0]

    def turn(self, quarters: int) -> None:
        if not self.cursor:
            self.step("")
        elif die := self.table.state.dice.get(self.cursor):
            self.table.attempt(SetDie(self.cursor, die.number, spun(die.orientation, quarters)))

    def pin(self) -> None:
        if self.cursor:
            self.table.attempt(PinDie(self.cursor))

    def place_under(self, ray: Ray) -> Position | None:
        cell = FLAT.cell_under(ray)
        return Position(*cell) if cell and Position(*cell) in self.table.state.puzzle.views else None

    def on_point(self, ray: Ray) -> None:
        self.cursor = self._journey.cross(self.cursor, self.place_under(ray))

    def on_point_away(self) -> None:
        self.cursor = self._journey.arrive(self.cursor)

    def on_press(self, ray: Ray) -> bool:
        """It turns at once, so that a hurried click is never taken for a drag."""
        if at := self.place_under(ray):
            self.cursor = at
            self.turn(1)
        return at is not None

    def on_click(self, ray: Ray, button: str) -> bool:
        """The left button comes here only with Shift held."""
        if at := self.place_under(ray):
            self.cursor = at
            if button == "right":
                self.turn(-1)
            else:
                self.pin()
        return at is not None
