"""Turning and pinning the dice of a flat puzzle."""

from functools import partial

from knotdice.core.build import Position
from knotdice.core.cube import TOP, Die, spun
from knotdice.core.solid import OuterFace
from knotdice.puzzles.hints.hint import Pointing
from knotdice.puzzles.moves import Pin, Put
from knotdice.puzzles.play import picture
from knotdice.puzzles.play.tool import ANTICLOCKWISE, CLOCKWISE, PIN, PuzzleTool, arrow_keys
from knotdice.stage.layout import Layout
from knotdice.stage.space import Ray
from knotdice.table.surface import FLAT
from knotdice.ui import theme
from knotdice.ui.controls import Action, neighbour
from knotdice.ui.key_bar import KeySlot


class Turning(PuzzleTool):
    slots: tuple[KeySlot, ...] = (
        KeySlot("arrows", "Cursor"),
        KeySlot("r", "Turn"),
        KeySlot("e", "Turn back"),
        KeySlot("space", "Pin", "Unpin"),
    )
    cursor: Position | None = None

    def layout(self, pointing: Pointing | None) -> Layout:
        return self.decorated(picture.flat_layout(self.state), pointing)

    def decorated(self, layout: Layout, pointing: Pointing | None) -> Layout:
        if self.cursor and not self.state.is_solved:
            layout.marks += picture.outline_marks({OuterFace(self.cursor, TOP): theme.GOLD})
        if pointing:
            layout.marks += picture.hint_marks(self.state, pointing)
        return layout

    def actions(self) -> list[Action]:
        # A gamepad's shoulders are Tab and Shift+Tab.
        return [
            Action("turn", (*CLOCKWISE, "tab"), "Turn", partial(self.turn, 1)),
            Action("turn back", (*ANTICLOCKWISE, "shift+tab"), "Turn back", partial(self.turn, -1)),
            *self.cursor_actions(),
        ]

    def cursor_actions(self) -> list[Action]:
        pin = Action("pin", PIN, "Unpin" if self.cursor in self.state.pins else "Pin", self.pin)
        return [pin, *arrow_keys("Cursor", self.step)]

    def go_to(self, at: Position) -> None:
        self.cursor = at

    def step(self, key: str) -> None:
        free = [at for at in self.puzzle.places if at not in self.puzzle.fixed] or self.puzzle.places
        places = {at: self.world.as_seen(at.column) for at in (*free, self.cursor or free[0])}
        self.cursor = neighbour(places, self.cursor, key) if self.cursor else free[0]

    def turn(self, quarters: int) -> None:
        if not self.cursor:
            self.step("")
        elif die := self.state.dice.get(self.cursor):
            self.make(Put(self.cursor, Die(die.number, spun(die.orientation, quarters))))

    def pin(self) -> None:
        if self.cursor:
            self.make(Pin(self.cursor))

    def place_under(self, ray: Ray) -> Position | None:
        cell = FLAT.cell_under(ray)
        return Position(*cell) if cell and Position(*cell) in self.puzzle.views else None

    def on_point(self, ray: Ray) -> None:
        # On the way to a button, the cursor stays for the button to act on.
        self.cursor = self.place_under(ray) or self.cursor

    def on_press(self, ray: Ray) -> bool:
        """It turns at once, so that a hurried click is never taken for a drag."""
        if at := self.place_under(ray):
            self.cursor = at
            self.turn(1)
        return at is not None

    def on_click(self, ray: Ray, button: str) -> None:
        if at := self.place_under(ray):
            self.cursor = at
            if button == "right":
                self.turn(-1)
            else:
                self.pin()
