"""Setting the dice of a hand into the gaps."""

import math
from dataclasses import replace
from functools import cached_property, partial

from knotdice.core.board import beside
from knotdice.core.build import Position
from knotdice.core.cube import Die, showing
from knotdice.core.faces import FACE_OF, OPEN_SIDES, SIDES, TURNS, Face, Glyph, Side, turns_of
from knotdice.puzzles.hints.hint import Pointing
from knotdice.puzzles.moves import Put, Take
from knotdice.puzzles.play import picture
from knotdice.puzzles.play.tool import ANTICLOCKWISE, CLOCKWISE
from knotdice.puzzles.play.turning import Turning
from knotdice.puzzles.rules import PuzzleState
from knotdice.solver.flat import kind_of
from knotdice.stage.layout import DieView, Layout
from knotdice.stage.space import Ray, point
from knotdice.table import panels
from knotdice.table.furniture import Tray, halo
from knotdice.table.surface import FLAT
from knotdice.ui.controls import Action
from knotdice.ui.key_bar import KeySlot

_FIRST_SAMPLE = 1000  # The number of the first of the six dice that stand for an endless hand.
_CARRIED_AT = 1.7


class Filling(Turning):
    slots = (
        KeySlot("arrows", "Cursor"),
        KeySlot("enter", "Place"),
        KeySlot("tab", "Next face"),
        KeySlot("r", "Turn"),
        KeySlot("d", "Take back"),
        KeySlot("space", "Pin", "Unpin"),
    )
    _chosen = -1  # The number of a die in the tray.
    _held: Die | None = None
    _is_dragging = False

    @cached_property
    def _homes(self) -> dict[int, Die]:
        """Each die has its own place in the tray, in this order."""
        if self.puzzle.takes_any_face:
            dice = [
                Die(number, showing(turns[0])) for number, turns in enumerate(TURNS.values(), _FIRST_SAMPLE)
            ]
        else:
            dice = sorted(PuzzleState.start(self.puzzle).loose, key=lambda die: kind_of(die.top))
        return {die.number: die for die in dice}

    @cached_property
    def _tray(self) -> Tray:
        extent, count = self.puzzle.extent, max(1, len(self._homes))
        columns = math.ceil(count / max(3, int((extent.height + 0.6) / 1.2)))
        tray = Tray("hand", 0, 0, columns, math.ceil(count / columns), 1.2)
        return replace(
            tray, x=picture.page_edge(self.state) + tray.width / 2, z=(extent.top + extent.bottom) / 2
        )

    @property
    def _in_the_tray(self) -> list[Die]:
        loose = {die.number for die in self.state.loose}
        return [die for die in self._homes.values() if die.number in loose or self.puzzle.takes_any_face]

    @property
    def _selected(self) -> Die | None:
        """When the chosen die has gone, another like it takes its place."""
        dice, chosen = self._in_the_tray, self._homes.get(self._chosen)
        alike = [die for die in dice if chosen and FACE_OF[die.top] is FACE_OF[chosen.top]]
        return chosen if chosen in dice else next(iter(alike or dice), None)

    def layout(self, pointing: Pointing | None) -> Layout:
        state, tray, selected = self.state, self._tray, self._selected
        if state.is_solved:
            return picture.flat_layout(state)
        layout = picture.flat_layout(state, tray.corners())
        tray.lay(layout, "Any faces" if self.puzzle.takes_any_face else "")
        places = dict(zip(self._homes, map(tray.place, range(len(self._homes))), strict=True))
        layout.dice += [DieView(die.number, places[die.number], die.orientation) for die in self._in_the_tray]
        if selected and not self._is_dragging:
            layout.marks += halo(places[selected.number])
            if self.cursor and self.cursor not in state.dice and not pointing:
                glyph = self._fitted(self.cursor, selected.top)
                layout.ghosts.append(DieView(0, FLAT.at(*self.cursor.column), showing(glyph), opacity=0.55))
        return self.decorated(layout, pointing)

    def actions(self) -> list[Action]:
        has_die = self.cursor in self.state.dice
        return [
            Action("place", ("enter",), "Turn" if has_die else "Place", self._place_or_turn),
            Action("next face", ("tab",), "Next face", partial(self._next_face, 1)),
            Action("previous face", ("shift+tab",), "Previous face", partial(self._next_face, -1), False),
            Action("turn", CLOCKWISE, "Turn", partial(self.turn, 1), has_die),
            Action("turn back", ANTICLOCKWISE, "Turn back", partial(self.turn, -1), False),
            Action("take back", ("d", "delete"), "Take back", self._take_back, has_die),
            *self.cursor_actions(),
            *panels.face_keys(self._set_face),
        ]

    def _fitted(self, at: Position, glyph: Glyph) -> Glyph:
        """The turn with the fewest clashes, so that most dice need no turning."""
        state, cell = self.state, at.column

        def misfit(glyph: Glyph, side: Side) -> int:
            near = Position(*beside(cell, side))
            if (side in OPEN_SIDES[glyph]) == state.board.is_open(near.column, side.opposite):
                return 0
            # What is sure outweighs all that is not.
            return len(SIDES) if near not in self.puzzle.holes or near in state.pins else near in state.dice

        return min(turns_of(glyph), key=lambda each: sum(misfit(each, side) for side in SIDES))

    def _put(self, at: Position, die: Die) -> None:
        glyph = self._fitted(at, die.top)
        if die.number >= _FIRST_SAMPLE:
            die = self.state.dice.get(at) or self.state.loose[0]
        self.make(Put(at, die.showing(glyph)))

    def _place_or_turn(self) -> None:
        if self.cursor and self.cursor not in self.state.dice and self._selected:
            self._put(self.cursor, self._selected)
        else:
            self.turn(1)

    def _take_back(self) -> None:
        if self.cursor:
            self.make(Take(self.cursor))

    def _set_face(self, face: Face) -> None:
        """Either corner will do for the other."""
        kind, here = kind_of(TURNS[face][0]), self.cursor and self.state.dice.get(self.cursor)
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
        here = (
            self.state.dice.get(self.cursor) if self.cursor and self.cursor not in self.puzzle.fixed else None
        )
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
        return next((die for die in self._in_the_tray if die.number == self.world.die_under(ray)), None)

    def on_press(self, ray: Ray) -> bool:
        self._held = None
        if at := self.place_under(ray):
            self.cursor = at
            if at in self.state.dice and not self.state.is_sure(at):
                self._held = self.state.dice[at]
            else:
                self._place_or_turn()
        elif die := self._tray_die_under(ray):
            self._held, self._chosen, self.cursor = die, die.number, None
        return at is not None or self._held is not None

    def on_tap(self, ray: Ray) -> None:
        if self._held and self.state.place_of(self._held.number):
            self.turn(1)

    def on_drag(self, ray: Ray) -> None:
        if self._held and (spot := ray.meets_plane((0, _CARRIED_AT, 0))) is not None:
            self._is_dragging, self.cursor = True, self.place_under(ray)
            self.world.stage.carry(self._held.number, point(spot))

    def on_drop(self, ray: Ray | None) -> None:
        die, self._held, self._is_dragging = self._held, None, False
        if not die or not ray:
            return
        source, at = self.state.place_of(die.number), self.place_under(ray)
        if at and at == source:
            self.turn(1)  # A hurried click.
        elif at:
            self._put(at, die)
        elif source:
            self.make(Take(source))

    def on_click(self, ray: Ray, button: str) -> None:
        if button == "right" and (at := self.place_under(ray)) and at not in self.state.dice:
            self.cursor = at
            self._next_face(1)
        elif not self._is_dragging:
            super().on_click(ray, button)
