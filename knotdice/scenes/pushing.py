"""The gesture that the three duels share: turn a die, pick an edge, and push."""

import math
from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from knotdice.core.board import Board, Cell, Extent, beside
from knotdice.core.cube import Die
from knotdice.core.faces import SIDES, Glyph, Side, turned
from knotdice.core.strands import Strand, strands
from knotdice.match.match import HUMAN
from knotdice.render.layout import Colour, Layout, Mark, Shape, Shot, TokenView, faded
from knotdice.render.space import Point, Ray, shifted
from knotdice.rules.moves import Move
from knotdice.rules.pushing import AgreeDraw, Duel, DuelState, Grid, Push, Resign, lane
from knotdice.scenes.dialogs import Choice, confirm
from knotdice.scenes.furniture import LEATHER, ON_TABLE
from knotdice.scenes.placing import PlacingScene
from knotdice.scenes.surface import Surface
from knotdice.scenes.targets import Targets
from knotdice.ui import theme
from knotdice.ui.controls import Action

S = TypeVar("S", bound=DuelState)
SURFACE = Surface()
_TRACE: Colour = (1.0, 0.98, 0.85, 0.92)


def numbers_in(grid: Grid) -> dict[Cell, int]:
    return {cell: die.number for cell, die in grid.placed.items()}


class PushingScene(PlacingScene[S]):
    game: Duel[S]
    glyph_to_push: Glyph = ""

    def die_to_push(self, state: S) -> Die | None:
        raise NotImplementedError

    def after_sliding(self, layout: Layout, before: S, push: Push) -> None:
        """Finish the layout in which the row has just slid."""

    def describe(self, strand: Strand) -> str:
        ending = "a closed loop" if strand.is_loop else "an open strand"
        return f"This is {ending} over {len(strand.cells)} {'dice' if len(strand.cells) > 1 else 'die'}."

    def traceable(self) -> list[Strand]:
        """The strands that a key steps through."""
        return sorted(strands(self.state.grid.board), key=lambda strand: -len(strand.pieces))

    def boards(self) -> dict[int, tuple[Surface, Board]]:
        return {0: (SURFACE, self.state.grid.board)}

    def holdable(self) -> Sequence[Die]:
        return ()

    def reset(self) -> None:
        super().reset()
        glyphs = () if self.match.outcome else self.game.glyphs(self.state)
        entries = self.game.entries(self.state) if glyphs else []
        self.entries = Targets(self, {self.outside(*entry): entry for entry in entries})
        self.traced: Strand | None = None
        die = self.die_to_push(self.state)
        if glyphs and die and (self.glyph_to_push not in glyphs or len(glyphs) <= len(SIDES)):
            self.glyph_to_push = die.top

    def outside(self, side: Side, line: int) -> Cell:
        return beside(lane(self.state.grid.size, side, line)[0], side)

    def push_at(self, entry: tuple[Side, int]) -> None:
        self.attempt(Push(*entry, self.glyph_to_push))

    def turn(self) -> None:
        if self.entries:
            self.glyph_to_push, self.refusal = turned(self.glyph_to_push), None
        else:
            super().turn()

    def lay_grid(self, layout: Layout, state: S, marked_sides: bool = True) -> None:
        """The dice, their mat, and the tokens that mark whose sides are whose."""
        size = state.grid.size
        middle = (size - 1) / 2
        # Empty spaces are level with the faces, as the arrows are, so the mat reaches back behind them.
        mat = Mark(
            (middle, ON_TABLE, middle - 0.2), size + 0.3, size + 0.7, LEATHER, faded(theme.GOLD, 0.5), 0.03
        )
        layout.marks.append(mat)
        empty = (cell for cell in state.grid.cells if cell not in state.grid.placed)
        layout.marks += [
            SURFACE.lit(cell, faded(theme.VELLUM, 0.4), 0.07)._replace(thickness=0.02) for cell in empty
        ]
        layout.dice += self.on_board(SURFACE, state.grid.placed.items())
        for seat in (0, 1) if marked_sides else ():
            for side in self.game.sides(seat):
                across, down = beside((0, 0), side)
                reach = middle + {Side.N: 2.4, Side.S: 1.6}.get(side, 2.05)
                at = (middle + across * reach, 0.0, middle + down * reach)
                layout.tokens.append(TokenView(f"side {side}", at, theme.SEATS[seat].paint))

    def shot(self, state: S, others: Sequence[Point], margin: int = 2) -> Shot:
        far = state.grid.size - 1 + margin
        corners = [
            shifted(at, y=-0.3) for at in SURFACE.corners(Extent(-margin, -margin, far, state.grid.size))
        ]
        return Shot((*corners, *others), 0.0, math.radians(68))

    def arrow(self, side: Side, line: int, colour: Colour, size: float = 0.62) -> Mark:
        mark = SURFACE.figure(*self.outside(side, line), size * 0.9, size, colour, faded(theme.NIGHT, 0.75))
        return mark._replace(shape=Shape.ARROW, thickness=0.022, yaw=-side.opposite * math.pi / 2)

    def layout(self) -> Layout:
        layout = super().layout()
        if self.traced and self.entries.cell is None:
            layout.lights += SURFACE.lights(numbers_in(self.state.grid), self.traced.pieces, _TRACE)
        return layout

    def decorate(self, layout: Layout) -> None:
        super().decorate(layout)
        die, glow = self.die_to_push(self.state), theme.SEATS[self.seat].glow
        if not self.entries or die is None or self.awaits_stage:
            return
        held = die.showing(self.glyph_to_push)
        layout.dice = [
            each._replace(orientation=held.orientation) if each.number == die.number else each
            for each in layout.dice
        ]
        chosen = self.entries.chosen
        layout.marks += [
            self.arrow(*each, faded(glow, 0.8)) for each in self.entries.choices.values() if each != chosen
        ]
        if chosen:
            layout.marks.append(self.arrow(*chosen, glow, 0.9))
            self.preview(layout, Push(*chosen, self.glyph_to_push), die)

    def preview(self, layout: Layout, push: Push, die: Die) -> Grid:
        """Show the row as the push would leave it, with the die that would fall out beyond its end."""
        before = self.state.grid
        after, fallen = before.pushed(push, die)
        moved = {cell: each for cell, each in after.placed.items() if before.placed.get(cell) != each}
        hidden = {before.placed[cell].number for cell in moved if cell in before.placed}
        layout.dice = [each._replace(opacity=0) if each.number in hidden else each for each in layout.dice]
        glow = theme.SEATS[self.seat].glow
        layout.ghosts += self.on_board(SURFACE, moved.items(), faded(glow, 0.14))
        taken = {SURFACE.lit(cell).at for cell in moved}
        layout.marks = [mark for mark in layout.marks if mark.at not in taken]
        layout.marks.append(SURFACE.outline(lane(before.size, push.side, push.line)[0], glow))
        if fallen:
            exit_cell = self.outside(push.side.opposite, push.line)
            layout.marks = [mark for mark in layout.marks if mark.at != SURFACE.outline(exit_cell).at]
            layout.ghosts.append(self.die_view(fallen, SURFACE.at(*exit_cell))._replace(opacity=0.5))
        return after

    def beats(self, before: S, seat: int, move: Move) -> list[Layout]:
        die = self.die_to_push(before)
        if not isinstance(move, Push) or die is None:
            return []
        grid, fallen = before.grid.pushed(move, die)
        waiting = {self.outside(move.side, move.line): die.showing(move.glyph)}
        slid = grid.placed | ({self.outside(move.side.opposite, move.line): fallen} if fallen else {})
        layouts = [self.table(before), self.table(before)]
        for layout, placed in zip(layouts, (waiting, slid), strict=True):
            views = {view.number: view for view in self.on_board(SURFACE, placed.items())}
            layout.dice = [views.get(view.number, view) for view in layout.dice]
        self.after_sliding(layouts[1], before, move)
        return layouts

    def show_move(self, move: Move) -> None:
        super().show_move(move)
        self.entries.cell = None
        if isinstance(move, Push):
            self.glyph_to_push = move.glyph
            self.entries.point(self.outside(move.side, move.line))

    def guide(self, layout: Layout, move: Move) -> None:
        super().guide(layout, move)
        if isinstance(move, Push):
            layout.marks.append(SURFACE.outline(self.outside(move.side, move.line), theme.WHITE))

    def pushing_instruction(self, usual: str) -> str:
        if self.entries.cell is not None:
            return "This is how the push would leave the dice. Turn yours if you like, then push."
        return self.describe(self.traced) if self.traced else usual

    def play_actions(self) -> list[Action]:
        ending = [
            Action((key,), label, run, False)
            for key, (label, run) in zip(("f5", "f6"), self._endings(), strict=True)
        ]
        if not self.entries:
            return [*self.placing_actions(), *ending]
        turn = Action(("r",), "Turn", self.turn, in_bar=turned(self.glyph_to_push) != self.glyph_to_push)
        return [*self.entries.actions("Edge", "Push", self.push_at), turn, *ending]

    def view_actions(self) -> list[Action]:
        return [Action(("s",), "Trace", self._trace_next, in_bar=bool(self.state.grid.placed))]

    def pause_choices(self) -> list[Choice]:
        return [*(self._endings() if self.live else ()), *super().pause_choices()]

    def _endings(self) -> list[Choice]:
        other = self.match.players[1 - self.seat]
        asks = f"Does {other.name} agree to a draw?" if other.kind == HUMAN else "The computer will agree."
        resign = partial(self.attempt, Resign())
        return [
            (
                "Offer a draw",
                confirm(
                    self.app, "A draw?", asks, "Play on", "Agree a draw", partial(self.attempt, AgreeDraw())
                ),
            ),
            ("Resign", confirm(self.app, "Resign?", f"{other.name} would win.", "Play on", "Resign", resign)),
        ]

    def _trace_next(self) -> None:
        """Each strand in turn, and then none."""
        order = [None, *self.traceable()]
        self.traced = (
            order[(order.index(self.traced) + 1) % len(order)]
            if self.traced in order
            else order[1 % len(order)]
        )
        self.entries.cell = self.refusal = None

    def on_point(self, ray: Ray) -> None:
        super().on_point(ray)
        self.traced = SURFACE.strand_under(self.state.grid.board, ray)
        if self.live:
            last = self.entries.cell
            self.entries.point(SURFACE.cell_under(ray))
            if self.entries.cell not in (last, None):
                self.refusal = None

    def on_click(self, ray: Ray, button: str) -> None:
        if not self.entries or button != "left":
            super().on_click(ray, button)
            return
        size, cell = self.state.grid.size, SURFACE.cell_under(ray)
        hit, die = self.app.stage.pick(ray), self.die_to_push(self.state)
        if entry := next(
            ((side, at) for side in SIDES for at in range(size) if self.outside(side, at) == cell), None
        ):
            self.push_at(entry)
        elif hit and die and hit.die.number == die.number and self.live:
            self.turn()
        else:
            self.on_table_click(ray, hit.die.number if hit else None)
