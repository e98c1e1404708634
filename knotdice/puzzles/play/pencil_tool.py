"""The pencil: marking sides open or closed, with the pointer or the keys."""

from collections.abc import Callable, Mapping
from functools import partial

from knotdice.core.faces import SIDES
from knotdice.core.messages import msg, msg_in
from knotdice.core.solid import OuterFace, Rim
from knotdice.engine.moves import Move
from knotdice.puzzles.moves import PinDie
from knotdice.puzzles.pencil import MarkSide
from knotdice.puzzles.play import keys
from knotdice.puzzles.rules import PuzzleState
from knotdice.stage.space import Ray
from knotdice.table.solids import Aim
from knotdice.table.tool_table import ToolTable
from knotdice.table.tools.tool import Tool
from knotdice.ui.controls import ARROWS, Action, neighbour
from knotdice.ui.input.journey import Journey
from knotdice.ui.key_bar import KeySlot

_OPEN, _CLOSED = msg_in("with the pencil", "Mark open"), msg_in("with the pencil", "Mark closed")
_RUB_OUT = msg("Rub out")
SLOTS = (KeySlot("mark open", "enter", _OPEN, _RUB_OUT), KeySlot("mark closed", "tab", _CLOSED, _RUB_OUT))


class PencilTool(Tool):
    """A cursor on one side of a face. The kind's own tool follows it, so that its keys still work."""

    table: ToolTable[PuzzleState]

    def __init__(
        self,
        table: ToolTable[PuzzleState],
        other: Tool,
        aim: Callable[[Ray], Aim | None],
        cells: Callable[[], Mapping[OuterFace, tuple[float, float]]],
        put_down: Callable[[], None],
    ) -> None:
        """`cells` gives where each face is, for the arrow keys."""
        super().__init__(table)
        self.cursor: Rim | None = None
        self._other, self._aim, self._cells, self._put_down = other, aim, cells, put_down
        self._is_passed_on = False  # The last press was the other tool's.
        self._journey = Journey[Rim](table.clock)

    @property
    def selection(self) -> object:
        return self.cursor

    def reset(self) -> None:
        self._journey.end()
        self._other.reset()

    def show_move(self, move: Move) -> None:
        self._other.show_move(move)

    def actions(self) -> list[Action]:
        now = self.table.state.mark_at(self.cursor) if self.cursor else None
        return [
            Action("mark open", ("enter",), _RUB_OUT if now else _OPEN, partial(self._mark, True)),
            Action(
                "mark closed", ("tab",), _RUB_OUT if now is False else _CLOSED, partial(self._mark, False)
            ),
            *keys.arrow_actions(self._step),
        ]

    def _step(self, key: str) -> None:
        """An arrow goes to that side of the face, and then on to the next face."""
        cells, side = self._cells(), SIDES[list(ARROWS).index(key)]
        if not self.cursor:
            face = min(cells, key=lambda each: cells[each][::-1])
        else:
            face = neighbour(cells, self.cursor[0], key) if self.cursor[1] is side else self.cursor[0]
        self.cursor = (face, side)
        self._other.show_move(PinDie(face.position))

    def _mark(self, is_open: bool) -> None:
        """The same mark again rubs it out."""
        if not self.cursor:
            self._step("right")
        else:
            is_there = self.table.state.mark_at(self.cursor) is is_open
            self.table.attempt(MarkSide.of(self.cursor, None if is_there else is_open))

    def _take_aim(self, ray: Ray) -> bool:
        self._other.on_point(ray)
        aim = self._aim(ray)
        self.cursor = self._journey.cross(self.cursor, aim and aim.nearest_rim)
        return aim is not None

    def on_point(self, ray: Ray) -> None:
        self._take_aim(ray)

    def on_point_away(self) -> None:
        self._other.on_point_away()
        self.cursor = self._journey.arrive(self.cursor)

    def on_press(self, ray: Ray) -> bool:
        """To pick a die up from a tray is to put the pencil down."""
        self._is_passed_on = False
        if self._take_aim(ray):
            self._mark(True)
            return True
        if self.table.world.die_under(ray) is not None and self._other.on_press(ray):
            self._is_passed_on = True
            self._put_down()
        return self._is_passed_on

    def on_drag(self, ray: Ray) -> None:
        if self._is_passed_on:
            self._other.on_drag(ray)

    def on_drop(self, ray: Ray | None) -> None:
        if self._is_passed_on:
            self._other.on_drop(ray)

    def on_click(self, ray: Ray, button: str) -> bool:
        """Any other than the right button is to pin a die."""
        if not self._take_aim(ray):
            return False
        if button != "right":
            return self._other.on_click(ray, button)
        self._mark(False)
        return True

    def on_wheel(self, ray: Ray, steps: float) -> bool:
        return self._other.on_wheel(ray, steps)
