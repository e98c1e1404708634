"""Turning a die, picking an edge of a square of dice, and pushing it in."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from knotdice.core.board import Cell
from knotdice.core.cube import Die
from knotdice.core.faces import FACE_OF, SIDES, TURNS, Face, Glyph, Side, turned, turns_of
from knotdice.core.messages import msg, msg_in
from knotdice.core.spoken import Aiming
from knotdice.engine.moves import Move
from knotdice.engine.pushing import Grid, Push, lane, outside
from knotdice.stage.layout import Colour, DieView, Layout, Mark, Shape, faded
from knotdice.stage.space import Ray
from knotdice.table.surface import FLAT
from knotdice.table.tool_table import ToolTable
from knotdice.table.tools.targets import Targets
from knotdice.table.tools.tool import Tool
from knotdice.ui import theme
from knotdice.ui.controls import Action


class PushOffer(NamedTuple):
    """The pushes that are offered to the mover. There are no entries when it is not time to push."""

    grid: Grid
    die: Die | None
    glyphs: Sequence[Glyph]
    entries: Sequence[tuple[Side, int]]


def space_id(cell: Cell) -> str:
    """For the arrow on a space beside the square, which a previewed die takes the place of."""
    return f"space at {cell}"


def entry_arrow(cell: Cell, side: Side, colour: Colour, size: float) -> Mark:
    """It points the way that a die goes when it is pushed in from that side."""
    mark = FLAT.figure(*cell, size * 0.9, size, colour, theme.keyline(colour))
    yaw = -side.opposite * math.pi / 2
    return mark._replace(shape=Shape.ARROW, thickness=0.022, yaw=yaw, id=space_id(cell))


class Pushing(Tool):
    """The tool for pushing a die into a square of dice."""

    def __init__(self, table: ToolTable[Any], offer: Callable[[], PushOffer], glyph: Glyph = "") -> None:
        """`glyph` is the first choice, where any face may be pushed."""
        super().__init__(table)
        self.glyph = glyph
        self._find_offer = offer

    def reset(self) -> None:
        self.offer = _, die, glyphs, entries = self._find_offer()
        self.entries = Targets(
            self.table, {self.outside(*entry): entry for entry in entries}, self._ready_the_turn
        )
        self._is_turned = False  # By the player, whose turn then stands from edge to edge.
        # Where there is a choice of faces, the last choice stands.
        if die and glyphs and set(glyphs) <= set(turns_of(die.top)):
            self.glyph = die.top

    @property
    def aimed(self) -> Push | None:
        return Push(*self.entries.chosen, self.glyph) if self.entries.chosen else None

    @property
    def previewed(self) -> Push | None:
        """The aimed push, if what it would do may be shown. It is then at an edge that is open."""
        return self.aimed if self.table.help.keeps_books else None

    @property
    def selection(self) -> object:
        return self.aimed

    @property
    def aiming(self) -> Aiming | None:
        return Aiming("", self.glyph, self.entries.cell) if self.entries else None

    def outside(self, side: Side, line: int) -> Cell:
        return outside(self.offer.grid.size, side, line)

    def choose(self, glyph: Glyph) -> None:
        self.glyph, self.table.refusal, self._is_turned = glyph, None, True

    def choose_face(self, face: Face) -> None:
        """Where any face may be pushed. Choosing the same one again turns it."""
        if FACE_OF[self.glyph] is face:
            self.turn()
        else:
            self.glyph, self.table.refusal, self._is_turned = TURNS[face][0], None, False
            self._ready_the_turn()

    def turn(self) -> None:
        self.choose(turned(self.glyph))

    def actions(self) -> list[Action]:
        if not self.entries:
            return []
        turn = Action(
            "turn", ("r",), msg_in("a die", "Turn"), self.turn, in_bar=turned(self.glyph) != self.glyph
        )
        return [*self.entries.actions(msg("Edge"), msg("Push"), self._push_at), turn]

    def decorate(self, layout: Layout) -> None:
        die, chosen = self.offer.die, self.entries.chosen
        if not self.entries or die is None or not self.table.shows_moves:
            return
        paint, glow, _ = self.table.look(self.table.seat)
        layout.change_dice([die.number], orientation=die.showing(self.glyph).orientation)
        others = (entry for entry in self.entries.choices.values() if entry != chosen)
        layout.marks += [self._arrow(*entry, paint, 0.56) for entry in others]
        if push := self.previewed:
            layout.marks.append(self._arrow(push.side, push.line, paint, 0.86))
            self._preview(layout, push, die, glow)
        elif cell := self.entries.cell:
            layout.ghosts.append(_ghost(die.showing(self.glyph), cell)._replace(tint=faded(glow, 0.14)))
            layout.marks.append(FLAT.outline(cell))

    def show_move(self, move: Move) -> None:
        self.entries.cell = None
        if isinstance(move, Push):
            self.glyph, self._is_turned = move.glyph, True
            self.entries.point(self.outside(move.side, move.line))

    def guide(self, layout: Layout, move: Move) -> None:
        if isinstance(move, Push):
            layout.marks.append(FLAT.star(self.outside(move.side, move.line)))

    def on_point(self, ray: Ray) -> None:
        if self.table.live:
            last = self.entries.cell
            self.entries.point(FLAT.cell_under(ray))
            if self.entries.cell not in (last, None):
                self.table.refusal = None

    def on_aim(self, ray: Ray) -> bool:
        """A tap on the die turns it, and leaves it aimed."""
        die = self.offer.die
        return not (die and self.table.world.die_under(ray) == die.number) and super().on_aim(ray)

    def on_click(self, ray: Ray, button: str) -> bool:
        if not self.entries or not self.table.live:
            return False
        # Every edge is tried, legal or not, so that the rules can say why not.
        edges = {self.outside(side, at): (side, at) for side in SIDES for at in range(self.offer.grid.size)}
        cell, die = FLAT.cell_under(ray), self.offer.die
        if button == "left" and cell and cell in edges:
            self._push_at(edges[cell])
        elif button == "right" or (
            button == "left" and die and self.table.world.die_under(ray) == die.number
        ):
            self.turn()
        else:
            return False
        return True

    def _ready_the_turn(self) -> None:
        if (entry := self.entries.chosen) and not self._is_turned:
            pushes = (Push(*entry, glyph) for glyph in turns_of(self.glyph))
            turns = {push.glyph: push for push in pushes if not self.table.why_not(push)}
            self.glyph = self.table.ready_turn(turns, self.glyph)

    def _push_at(self, entry: tuple[Side, int]) -> None:
        self.table.attempt(Push(*entry, self.glyph))

    def _arrow(self, side: Side, line: int, colour: Colour, size: float) -> Mark:
        return entry_arrow(self.outside(side, line), side, colour, size)

    def _preview(self, layout: Layout, push: Push, die: Die, glow: Colour) -> None:
        """Show the row as the push would leave it, with the die that would fall out beyond its end."""
        before = self.offer.grid
        after, fallen = before.pushed(push, die)
        moved = {cell: each for cell, each in after.placed.items() if before.placed.get(cell) != each}
        layout.change_dice({before.placed[cell].number for cell in moved if cell in before.placed}, opacity=0)
        layout.ghosts += [_ghost(each, cell)._replace(tint=faded(glow, 0.14)) for cell, each in moved.items()]
        layout.marks.append(FLAT.outline(lane(before.size, push.side, push.line)[0]))
        if fallen:
            exit_cell = self.outside(push.side.opposite, push.line)
            layout.remove_marks([space_id(exit_cell)])
            layout.ghosts.append(_ghost(fallen, exit_cell)._replace(opacity=0.5))


def _ghost(die: Die, cell: Cell) -> DieView:
    return DieView(die.number, FLAT.at(*cell), die.orientation)
