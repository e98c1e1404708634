"""Spinning and tipping the dice of a mend, with a look at what a tip would bring up."""

from collections.abc import Callable
from functools import partial

from knotdice.core.board import STEPS
from knotdice.core.build import Position
from knotdice.core.cube import shown
from knotdice.core.faces import SIDES, Glyph, Side
from knotdice.core.messages import msg, msg_in
from knotdice.engine.moves import Move
from knotdice.puzzles.hint import HintStep
from knotdice.puzzles.kinds.mend.rules import SpinDie, TipDie
from knotdice.puzzles.play import keys, marks
from knotdice.puzzles.play.spinning import SpinTool
from knotdice.puzzles.rules import PuzzleState
from knotdice.stage.layout import Layout
from knotdice.stage.space import Ray
from knotdice.table.surface import FLAT
from knotdice.table.tool_table import ToolTable
from knotdice.table.tools.pushing import entry_arrow
from knotdice.ui import theme
from knotdice.ui.controls import Action

SPIN, SPIN_BACK = msg_in("a die in a mend", "Spin"), msg_in("a die", "Spin back")
TIP, NEXT_TIP = msg_in("a die", "Tip"), msg("Next tip")
TIP_KEYS = dict(zip(SIDES, "wdsa", strict=True))
_TIPS = (
    ("up", msg("Tip up")),
    ("right", msg("Tip right")),
    ("down", msg("Tip down")),
    ("left", msg("Tip left")),
)
# In faces: an arrow's place, the bounds within which it is pointed at, and a drag that tips.
_ARROW, _FROM_THE_MIDDLE, _TO_EITHER_SIDE, _TIPPING_DRAG = 0.37, 0.24, 0.22, 0.3


def tip_button(side: Side) -> str:
    """The id of its face in the side panel."""
    return f"tip {side.name}"


class MendTool(SpinTool):
    """A cursor on a mend, and the tip that is being looked at."""

    def __init__(self, table: ToolTable[PuzzleState], hint_step: Callable[[], HintStep | None]) -> None:
        super().__init__(table)
        self.aimed: Side | None = None
        self._hint_step = hint_step
        self._made: TipDie | None = None  # By a click on the arrow that the pointer is still on.
        self._is_pointed = False  # That tip was aimed by the pointer, and not by a key.
        self._grip: tuple[float, float] | None = None  # Where a press began.
        self._has_strayed = False  # It has been dragged far enough to tip.

    @property
    def free_die(self) -> Position | None:
        return None if self.cursor in self.table.state.puzzle.fixed else self.cursor

    @property
    def selection(self) -> object:
        return self.cursor and (self.cursor, self.aimed)

    @property
    def previewed(self) -> Side | None:
        """The tip whose face is shown over the die. None just after a click, whose work it would hide."""
        return None if self._made and self._is_pointed else self.aimed

    def brought_up(self, at: Position, *sides: Side) -> Glyph:
        """By tips over these sides, one after another."""
        orientation = self.table.state.orientations[at]
        for side in sides:
            orientation = TipDie(at, side).of(orientation)
        return shown(orientation)

    def reset(self) -> None:
        super().reset()
        self.aimed = None

    def show_move(self, move: Move) -> None:
        super().show_move(move)
        if isinstance(move, SpinDie | TipDie):
            self.cursor, self.aimed = move.at, None

    def decorate(self, layout: Layout) -> None:
        super().decorate(layout)
        step = self._hint_step()
        hinted = step.move if step and isinstance(step.move, TipDie) else None
        tips = (
            [TipDie(at, side) for side in SIDES]
            if (at := self.free_die) and not (step and step.sides)
            else []
        )
        for tip in [hinted] if hinted else tips:
            is_lit = tip.side is self.aimed or tip == hinted
            colour = marks.FOCUS if hinted else theme.GOLD if is_lit else theme.VELLUM
            (across, down), (x, z) = STEPS[tip.side], tip.at.column
            arrow = entry_arrow((x, z), tip.side.opposite, colour, 0.3 if is_lit else 0.2)
            out = _ARROW * (not hinted)
            layout.marks.append(arrow._replace(at=FLAT.at(x + across * out, z + down * out, 0.52), id=""))

    def actions(self) -> list[Action]:
        tips = (
            Action(f"tip {way}", (TIP_KEYS[side],), label, partial(self.tip, side), False)
            for side, (way, label) in zip(SIDES, _TIPS, strict=True)
        )
        return [
            Action("turn", ("r",), SPIN, partial(self.turn, 1)),
            Action("turn back", keys.ANTICLOCKWISE_KEYS, SPIN_BACK, partial(self.turn, -1)),
            Action("next tip", ("tab",), NEXT_TIP, partial(self._look, 1)),
            Action("previous tip", ("shift+tab",), msg("Previous tip"), partial(self._look, -1), False),
            Action("tip", ("enter",), SPIN if self.aimed is None else TIP, self._go, self.aimed is not None),
            *tips,
            *keys.arrow_actions(self.step),
        ]

    def step(self, key: str) -> None:
        super().step(key)
        self.aimed = None

    def turn(self, quarters: int) -> None:
        if self.cursor:
            self.table.attempt(SpinDie(self.cursor, quarters))
        else:
            self.step("")

    def tip(self, side: Side) -> None:
        if self.cursor:
            self.table.attempt(TipDie(self.cursor, side))
        else:
            self.step("")

    def _look(self, way: int) -> None:
        if not self.cursor:
            self.step("")
        looks, self._is_pointed = (None, *SIDES), False
        self.aimed = looks[(looks.index(self.aimed) + way) % len(looks)]

    def _go(self) -> None:
        if self.aimed is None:
            self.turn(1)
        else:
            self.tip(self.aimed)

    def on_hover(self, control_id: str) -> None:
        side = next((side for side in SIDES if tip_button(side) == control_id), None)
        if side is not None or self._is_pointed:
            self.aimed, self._is_pointed = side, True

    def on_point(self, ray: Ray) -> None:
        super().on_point(ray)
        self.aimed, self._is_pointed = None, True
        if (at := self.place_under(ray)) and (spot := FLAT.under(ray)):
            offset = (spot[0] - at.x, spot[1] - at.z)
            if min(map(abs, offset)) < _TO_EITHER_SIDE:
                self.aimed = _way_of(*offset, _FROM_THE_MIDDLE)
        if self._made and (self._made.at, self._made.side) != (self.cursor, self.aimed):
            self._made = None

    def on_aim(self, ray: Ray) -> bool:
        """The tip then stays aimed, as by a key, wherever the next tap goes."""
        has_aimed, self._is_pointed = super().on_aim(ray), False
        return has_aimed

    def on_press(self, ray: Ray) -> bool:
        self.on_point(ray)
        self._grip, self._has_strayed = FLAT.under(ray), False
        return self.place_under(ray) is not None

    def on_tap(self, ray: Ray) -> None:
        self._made = TipDie(self.cursor, self.aimed) if self.cursor and self.aimed is not None else None
        self._go()
        self.on_point(ray)

    def on_drag(self, ray: Ray) -> None:
        """It only looks. The tip is made when the die is let go."""
        self._made = None
        if self._grip and (spot := FLAT.under(ray)):
            way = _way_of(spot[0] - self._grip[0], spot[1] - self._grip[1], _TIPPING_DRAG)
            self._has_strayed |= way is not None
            self.aimed = way if self._has_strayed else self.aimed

    def on_drop(self, ray: Ray | None) -> None:
        """A drag that has come back is called off. One that never left is a hurried click."""
        if ray and not (self._has_strayed and self.aimed is None):
            self._go()

    def on_click(self, ray: Ray, button: str) -> bool:
        if is_on_a_die := button == "right" and self.place_under(ray) is not None:
            self.on_point(ray)
            self.turn(-1)
        return is_on_a_die


def _way_of(east: float, south: float, least: float) -> Side | None:
    if max(abs(east), abs(south)) < least:
        return None
    return max(SIDES, key=lambda side: STEPS[side][0] * east + STEPS[side][1] * south)
