"""Setting the dice of a hand into the gaps."""

from collections.abc import Callable
from functools import partial

from knotdice.core.board import beside
from knotdice.core.build import Position
from knotdice.core.cube import TOP, Die, showing
from knotdice.core.faces import FACE_OF, OPEN_SIDES, SIDES, TURNS, Face, Glyph, Side, turns_of
from knotdice.core.messages import msg_in
from knotdice.core.solid import OuterFace
from knotdice.puzzles.hint import HintStep
from knotdice.puzzles.kinds.fill.picture import FIRST_SAMPLE, HandTray
from knotdice.puzzles.kinds.fill.rules import ReturnDie
from knotdice.puzzles.moves import SetDie
from knotdice.puzzles.play import keys
from knotdice.puzzles.play.spinning import SpinTool
from knotdice.puzzles.rules import PuzzleState
from knotdice.solver.flat import kind_of
from knotdice.stage.layout import DieView, Layout
from knotdice.stage.space import Ray, point
from knotdice.table import panels
from knotdice.table.furniture import halo
from knotdice.table.surface import FLAT
from knotdice.table.tool_table import ToolTable
from knotdice.ui.controls import Action

PLACE, TAKE_BACK = msg_in("a die", "Place"), msg_in("a die", "Take back")
_CARRIED_AT = 1.7


class FillTool(SpinTool):
    """A cursor on a fill, and the die of the tray that it would set down."""

    def __init__(self, table: ToolTable[PuzzleState], hint_step: Callable[[], HintStep | None]) -> None:
        super().__init__(table)
        self._hint_step, self._puzzle = hint_step, table.state.puzzle
        self._tray = HandTray(self._puzzle)
        self._chosen = -1  # The number of a die in the tray.
        self._held: Die | None = None
        self._is_dragging = False

    @property
    def _in_the_tray(self) -> list[Die]:
        return self._tray.holding(self.table.state)

    @property
    def _selected(self) -> Die | None:
        """When the chosen die has gone, another like it takes its place."""
        dice, chosen = self._in_the_tray, self._tray.dice.get(self._chosen)
        alike = [die for die in dice if chosen and FACE_OF[die.top] is FACE_OF[chosen.top]]
        return chosen if chosen in dice else next(iter(alike or dice), None)

    def decorate(self, layout: Layout) -> None:
        if (selected := self._selected) and not self._is_dragging:
            layout.marks.append(halo(self._tray.places[selected.number])[1])
            if self.cursor and self.cursor not in self.table.state.dice and not self._hint_step():
                glyph = self._fitted(self.cursor, selected.top)
                layout.ghosts.append(DieView(0, FLAT.at(*self.cursor.column), showing(glyph), opacity=0.55))
        super().decorate(layout)

    def actions(self) -> list[Action]:
        has_die = self.cursor in self.table.state.dice
        return [
            Action("place", ("enter",), keys.TURN if has_die else PLACE, self._place_or_turn),
            Action("next face", ("tab",), keys.NEXT_FACE, partial(self._next_face, 1)),
            Action("previous face", ("shift+tab",), keys.PREVIOUS_FACE, partial(self._next_face, -1), False),
            Action("turn", keys.CLOCKWISE_KEYS, keys.TURN, partial(self.turn, 1), has_die),
            Action("turn back", keys.ANTICLOCKWISE_KEYS, keys.TURN_BACK, partial(self.turn, -1), False),
            Action("take back", ("d", "delete"), TAKE_BACK, self._take_back, has_die),
            *self.cursor_actions(),
            *panels.face_keys(self._set_face),
        ]

    def _fitted(self, at: Position, glyph: Glyph) -> Glyph:
        """The turn with the fewest clashes with dice and pencil marks, so that most need no turning."""
        state, cell = self.table.state, at.column

        def misfit(glyph: Glyph, side: Side) -> int:
            near = Position(*beside(cell, side))
            if (mark := state.mark_at((OuterFace(at, TOP), side))) is not None and not state.is_sure(near):
                return len(SIDES) * (mark != (side in OPEN_SIDES[glyph]))
            if (side in OPEN_SIDES[glyph]) == state.board.is_open(near.column, side.opposite):
                return 0
            # What is sure outweighs all that is not.
            return len(SIDES) if near not in self._puzzle.gaps or near in state.pins else near in state.dice

        return min(turns_of(glyph), key=lambda each: sum(misfit(each, side) for side in SIDES))

    def _put(self, at: Position, die: Die) -> None:
        glyph = self._fitted(at, die.top)
        if die.number >= FIRST_SAMPLE:
            die = self.table.state.dice.get(at) or self.table.state.loose[0]
        self.table.attempt(SetDie.of(at, die.showing(glyph)))

    def _place_or_turn(self) -> None:
        if self.cursor and self.cursor not in self.table.state.dice and self._selected:
            self._put(self.cursor, self._selected)
        else:
            self.turn(1)

    def _take_back(self) -> None:
        if self.cursor:
            self.table.attempt(ReturnDie(self.cursor))

    def _set_face(self, face: Face) -> None:
        """Either corner will do for the other."""
        kind, here = kind_of(TURNS[face][0]), self.cursor and self.table.state.dice.get(self.cursor)
        dice = [die for die in self._in_the_tray if kind_of(die.top) == kind]
        die = min(dice, key=lambda die: FACE_OF[die.top] is not face, default=None)
        if here and kind_of(here.top) == kind and (not die or FACE_OF[here.top] is FACE_OF[die.top]):
            self.turn(1)
        elif die:
            self._chosen = die.number
            if self.cursor:
                self._put(self.cursor, die)

    def _next_face(self, way: int) -> None:
        """Over a die it goes through the other faces in the tray, and then takes the die back."""
        at = self.cursor
        here = self.table.state.dice.get(at) if at and at not in self._puzzle.fixed else None
        order = list(Face)[::way]
        dice = sorted(self._in_the_tray, key=lambda die: order.index(FACE_OF[die.top]))
        if not (now := here or self._selected):
            return
        later = [die for die in dice if order.index(FACE_OF[die.top]) > order.index(FACE_OF[now.top])]
        self._chosen = next((die.number for die in later + dice), now.number)
        if here and self.cursor:
            if later:
                self._put(self.cursor, later[0])
            else:
                self._take_back()

    def _tray_die_under(self, ray: Ray) -> Die | None:
        return next((die for die in self._in_the_tray if die.number == self.table.world.die_under(ray)), None)

    def on_press(self, ray: Ray) -> bool:
        self._held = None
        if at := self.place_under(ray):
            self.cursor = at
            if at in self.table.state.dice and not self.table.state.is_sure(at):
                self._held = self.table.state.dice[at]
            else:
                self._place_or_turn()
        elif die := self._tray_die_under(ray):
            self._held, self._chosen, self.cursor = die, die.number, None
        return at is not None or self._held is not None

    def on_tap(self, ray: Ray) -> None:
        if self._held and self.table.state.place_of(self._held.number):
            self.turn(1)

    def on_drag(self, ray: Ray) -> None:
        if self._held and (spot := ray.meets_plane((0, _CARRIED_AT, 0))) is not None:
            self._is_dragging, self.cursor = True, self.place_under(ray)
            self.table.world.stage.carry(self._held.number, point(spot))

    def on_drop(self, ray: Ray | None) -> None:
        die, self._held, self._is_dragging = self._held, None, False
        if not die or not ray:
            return
        source, at = self.table.state.place_of(die.number), self.place_under(ray)
        if at and at == source:
            self.turn(1)  # A hurried click.
        elif at:
            self._put(at, die)
        elif source:
            self.table.attempt(ReturnDie(source))

    def on_click(self, ray: Ray, button: str) -> bool:
        if button == "right" and (at := self.place_under(ray)) and at not in self.table.state.dice:
            self.cursor = at
            self._next_face(1)
        elif not self._is_dragging:
            super().on_click(ray, button)
        return True
