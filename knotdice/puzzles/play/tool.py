"""What the puzzle scene asks of the tool that handles its kind of puzzle."""

from collections.abc import Callable
from functools import partial

from knotdice.core.build import Position
from knotdice.puzzles.attempt import Attempt
from knotdice.puzzles.hints.hint import Pointing
from knotdice.puzzles.moves import Move
from knotdice.puzzles.rules import PuzzleState
from knotdice.stage.layout import Layout
from knotdice.stage.space import Ray, Rect
from knotdice.stage.world import World
from knotdice.ui.controls import ARROWS, Action
from knotdice.ui.key_bar import KeySlot
from knotdice.ui.painter import Painter

CLOCKWISE, ANTICLOCKWISE = ("r", "enter"), ("e", "shift+r")
PIN = ("space", "p")


class PuzzleTool:
    """It owns the cursor. The scene gives it input only while the puzzle is unsolved."""

    slots: tuple[KeySlot, ...]

    def __init__(self, attempt: Attempt, world: World, make: Callable[[Move], None]) -> None:
        """`make` makes a move, or shows why not."""
        self.attempt, self.puzzle, self.world, self.make = attempt, attempt.puzzle, world, make

    @property
    def state(self) -> PuzzleState:
        return self.attempt.state

    def layout(self, pointing: Pointing | None) -> Layout:
        raise NotImplementedError

    def actions(self) -> list[Action]:
        return []

    def views(self) -> list[Action]:
        """Ways to look at the puzzle, which still work once it is solved."""
        return []

    def viewport(self, room: Rect) -> Rect:
        return room

    def paint(self, ui: Painter, room: Rect, pointing: Pointing | None) -> None:
        """Anything of its own that lies over the table."""

    def go_to(self, at: Position) -> None:
        """Put the cursor where a hint points."""

    def on_point(self, ray: Ray) -> None:
        pass

    def on_press(self, ray: Ray) -> bool:
        return False

    def on_tap(self, ray: Ray) -> None:
        pass

    def on_drag(self, ray: Ray) -> None:
        pass

    def on_drop(self, ray: Ray | None) -> None:
        pass

    def on_click(self, ray: Ray, button: str) -> None:
        """What `on_press` would have taken comes here with the left button only if Shift was held."""

    def on_wheel(self, ray: Ray, steps: float) -> bool:
        return False


def arrow_keys(label: str, step: Callable[[str], object]) -> list[Action]:
    return [
        Action("aim", ("arrows",), label),
        *(
            Action(f"aim {key}", (key,), f"{label} {key}", partial(step, key), False, repeats=True)
            for key in ARROWS
        ),
    ]
