"""The table of the three duels: a square of dice on a ground, and the stages of a push."""

import math
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import ClassVar

from knotdice.bots.luck import played
from knotdice.core.board import Board, Cell, Extent
from knotdice.core.cube import Die
from knotdice.core.faces import SIDES, Side
from knotdice.core.messages import Text, msg
from knotdice.core.spoken import directions, in_a_grid
from knotdice.engine.moves import Move
from knotdice.engine.pushing import Push, outside
from knotdice.games.duels.rules import Duel, S
from knotdice.games.duels.threat_marks import THREAT, mark_threatening_push
from knotdice.games.duels.threats import Threat
from knotdice.stage.finishes import Finish
from knotdice.stage.layout import CLEAR, TOKEN_RADIUS, Colour, Layout, Mark, Shot, TokenView, faded
from knotdice.stage.space import Point
from knotdice.table.furniture import ON_TABLE, corners_of, ground_under, outer_edge
from knotdice.table.picture import Footprint, Picture
from knotdice.table.surface import FLAT, Surface
from knotdice.table.tools.pushing import space_id
from knotdice.ui import theme

_WAITING = 0.85  # The opacity of a player's ghost at an edge.

_SIDE_TOKEN = 0.7


class DuelPicture(Picture[S]):
    """The picture of a square of dice that are pushed in from its edges."""

    finish: ClassVar[Finish] = Finish.INLAY
    grows_at_its_ends = False

    @property
    def game(self) -> Duel[S]:
        assert isinstance(self.match.game, Duel)
        return self.match.game

    def boards(self, state: S) -> dict[int, tuple[Surface, Board]]:
        return {0: (FLAT, state.grid.board)}

    def place_in_words(self, cell: Cell) -> Text:
        size = self.match.state.grid.size
        return in_a_grid(cell, size, size)

    def pieces_in_words(self, state: S) -> list[Text]:
        return [
            msg(
                "The sides of {name}: {sides}.", name=self.name(seat), sides=directions(self.game.sides(seat))
            )
            for seat in (0, 1)
        ]

    def footprint(self, before: S, move: Move, after: S) -> Footprint | None:
        if isinstance(move, Push) and (die := self.game.die_to_push(before)):
            return Footprint(FLAT, outside(before.grid.size, move.side, move.line), die.showing(move.glyph))
        return super().footprint(before, move, after)

    def foreshadow(self, layout: Layout, before: S, seat: int, move: Move) -> None:
        """The face of a die that waits at an edge must be read, so it takes the place of the arrow there."""
        size = before.grid.size
        edges = {
            FLAT.at(*cell): cell
            for side in SIDES
            for line in range(size)
            for cell in [outside(size, side, line)]
        }
        layout.remove_marks({space_id(edges[ghost.at]) for ghost in layout.ghosts if ghost.at in edges})
        layout.ghosts = [
            ghost._replace(opacity=_WAITING) if ghost.at in edges and ghost.tint != CLEAR else ghost
            for ghost in layout.ghosts
        ]
        self.draw_gain(layout, before, move, self.look(seat).glow)

    @abstractmethod
    def draw_gain(self, layout: Layout, before: S, move: Move, colour: Colour) -> None:
        """The strand, the loop or the catch that a move would make, if any."""

    def draw_threat(self, layout: Layout, state: S, threat: Threat) -> None:
        """The rival's die at its edge, and what it would gain there. The threat starts from this state."""
        self.draw_gain(layout, self.draw_pushes(layout, state, threat), threat.line[-1].move, THREAT)

    def draw_pushes(self, layout: Layout, state: S, threat: Threat) -> S:
        """Gives the state that the threat's last move is made in."""
        for ply in threat.line:
            before = replace(state, turn=ply.seat)
            state = played(self.game, before, ply.seat, ply.move, ply.supposed or 0)
            if (
                isinstance(ply.move, Push)
                and (place := self.footprint(before, ply.move, state))
                and place.die
            ):
                mark_threatening_push(layout, place.die, place.cell, ply.move.side, threat.faces)
        return before

    def after_sliding(self, layout: Layout, before: S, push: Push) -> None:
        """Finish the layout in which the row has just slid."""

    def lay_grid(self, layout: Layout, state: S, marked_sides: bool = True) -> None:
        """The dice, their ground, and the tokens that mark whose sides are whose."""
        size = state.grid.size
        middle = (size - 1) / 2
        layout.grounds.append(ground := ground_under(Extent(-1, -1, size, size), self.finish, 0, -0.06))
        layout.marks += [
            Mark((x, ON_TABLE, y), 0.94, 0.94, faded(theme.NIGHT, 0.3), faded(theme.VELLUM, 0.3), 0.02)
            for x, y in state.grid.cells
            if (x, y) not in state.grid.placed
        ]
        layout.dice += self.on_board(FLAT, state.grid.placed.items())
        rim = outer_edge(ground).inset(_SIDE_TOKEN * TOKEN_RADIUS)
        ends = {
            Side.N: (middle, rim.y),
            Side.S: (middle, rim.bottom),
            Side.W: (rim.x, middle),
            Side.E: (rim.right, middle),
        }
        for seat in (0, 1) if marked_sides else ():
            for side in self.game.sides(seat):
                at = (ends[side][0], ground.rim, ends[side][1])
                layout.tokens.append(TokenView(f"side {side}", at, self.look(seat).paint, size=_SIDE_TOKEN))

    def shot(self, layout: Layout, others: Sequence[Point]) -> Shot:
        """Of a layout whose grid has been laid."""
        ground = layout.grounds[0]
        subject = (*corners_of(outer_edge(ground), 0.35), *others)
        return Shot(subject, 0.0, math.radians(68), math.radians(14), focus=ground.at)

    def beats(self, before: S, seat: int, move: Move) -> list[Layout]:
        """The die comes to the edge, and then the row slides."""
        die, size = self.game.die_to_push(before), before.grid.size
        if not isinstance(move, Push) or die is None:
            return []
        grid, fallen = before.grid.pushed(move, die)
        waiting = {outside(size, move.side, move.line): die.showing(move.glyph)}
        slid = grid.placed | ({outside(size, move.side.opposite, move.line): fallen} if fallen else {})
        at_the_edge, pushed_in = self._with_dice_at(before, waiting), self._with_dice_at(before, slid)
        self.after_sliding(pushed_in, before, move)
        return [at_the_edge, pushed_in]

    def _with_dice_at(self, state: S, placed: Mapping[Cell, Die]) -> Layout:
        layout = self.layout(state)
        views = {view.number: view for view in self.on_board(FLAT, placed.items())}
        layout.dice = [views.get(view.number, view) for view in layout.dice]
        return layout
