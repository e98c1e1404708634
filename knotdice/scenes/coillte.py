"""Tri na Coillte on the table."""

from dataclasses import replace

from knotdice.core.board import Cell
from knotdice.core.cube import Die
from knotdice.core.words import counted
from knotdice.render.layout import TOKEN_HEIGHT, Layout, Shape, TokenView, faded
from knotdice.render.space import Point, Ray, shifted
from knotdice.rules.coillte import SIZE, Chase, Corner, Forest, Phase, Step, carried, routes
from knotdice.rules.moves import Move, Roll
from knotdice.rules.pushing import Grid, Push, lane
from knotdice.scenes.furniture import Tray
from knotdice.scenes.pushing import SURFACE, PushingScene
from knotdice.scenes.targets import Targets
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Action
from knotdice.ui.painter import Column, Painter

_TREE_CELL, _CHASE_CELL = (-3, 2), (6, 2)
_TREE, _CHASE = Tray("tree", *_TREE_CELL, 1, spacing=1.5), Tray("chase", *_CHASE_CELL, 1, spacing=1.5)


def _top(cell: Cell) -> Point:
    return SURFACE.at(*cell, 0.5)


class CoillteScene(PushingScene[Forest]):
    def die_to_push(self, state: Forest) -> Die:
        return state.tree

    def opening(self) -> None:
        return None

    def reset(self) -> None:
        super().reset()
        cells = {self._cell_of(move): move for move in self.game.moves(self.state, self.seat)}
        self.targets = Targets(self, {cell: move for cell, move in cells.items() if cell is not None})

    def _cell_of(self, move: Move) -> Cell | None:
        if isinstance(move, Chase):
            return _TREE_CELL if move.die == self.state.tree.number else _CHASE_CELL
        return move.cell if isinstance(move, Corner | Step) else None

    def _route(self, state: Forest, cell: Cell) -> tuple[Cell, ...]:
        return routes(state.grid.board, state.tokens[state.turn], state.steps)[cell]

    def table(self, state: Forest) -> Layout:
        layout = Layout()
        self.lay_grid(layout, state, marked_sides=False)
        named = state.phase not in (Phase.CORNER, Phase.FIRST_ROLL, Phase.NAME_CHASE)
        pushing = bool(self.game.glyphs(state)) and not state.ended
        tree = "Rolled: push it" if state.phase is Phase.PUSH else "Tree"
        _TREE.lay(layout, tree if named else "", lit=pushing)
        _CHASE.lay(layout, f"Chase: {counted(state.steps, 'step')}" if named else "")
        layout.dice += self.on_tray(_TREE, [state.tree]) + self.on_tray(_CHASE, [state.chase])
        layout.tokens.append(TokenView("chase", (_CHASE.x, 0, _CHASE.z - 1.75), theme.SEATS[2].paint))
        last = self.match.log[-1] if self.match.log and state is self.state else None
        for seat in (0, 1):
            at = _top(state.tokens[seat]) if state.tokens else (_TREE.x + seat - 0.5, 0.0, -0.3)
            route: tuple[Point, ...] = ()
            if last and last.seat == seat and isinstance(last.move, Step):
                route = tuple(map(_top, self._route(self.match.previous_state, last.move.cell)[:-1]))
                at = shifted(at, y=TOKEN_HEIGHT) if state.tokens[0] == state.tokens[1] else at
            layout.tokens.append(
                TokenView(f"seat {seat}", at, theme.SEATS[seat].paint, route=route, hops=True)
            )
        if state.tokens and state.tokens[0] == state.tokens[1] and not self.awaits_stage:
            for ring, size in enumerate((1.1, 1.7, 2.3)):
                mark = SURFACE.figure(
                    *state.tokens[0], size, size, faded(theme.GOLD, 0.12), faded(theme.GOLD, 1 - ring / 3)
                )
                layout.marks.append(mark._replace(corner=size, thickness=0.07))
        layout.shot = self.shot(state, [*_TREE.corners(), *_CHASE.corners()], margin=1)
        return layout

    def after_sliding(self, layout: Layout, before: Forest, push: Push) -> None:
        last_cell = lane(SIZE, push.side, push.line)[-1]
        for seat, cell in enumerate(before.tokens):
            ridden = self.outside(push.side.opposite, push.line) if cell == last_cell else carried(cell, push)
            layout.tokens[seat + 1] = layout.tokens[seat + 1]._replace(at=_top(ridden), hops=False)

    def beats(self, before: Forest, seat: int, move: Move) -> list[Layout]:
        """A token that was pushed out leaps back to the die that went in, before its die is taken away."""
        layouts = super().beats(before, seat, move)
        if isinstance(move, Push) and lane(SIZE, move.side, move.line)[-1] in before.tokens:
            layouts.append(replace(layouts[-1], tokens=self.table(self.state).tokens))
        return layouts

    def preview(self, layout: Layout, push: Push, die: Die) -> Grid:
        grid = super().preview(layout, push, die)
        state = self.state
        for seat, cell in enumerate(state.tokens):
            if carried(cell, push) != cell:
                look = theme.SEATS[seat]
                mark = SURFACE.figure(*carried(cell, push), 0.7, 0.7, faded(look.paint, 0.5), look.glow)
                layout.marks.append(mark._replace(corner=1))
        start = carried(state.tokens[state.turn], push)
        in_reach = routes(grid.board, start, state.steps).keys() - {start}
        layout.marks += [SURFACE.lit(cell, theme.SEATS[state.turn].glow, 0.2) for cell in sorted(in_reach)]
        return grid

    def decorate(self, layout: Layout) -> None:
        super().decorate(layout)
        if self.awaits_stage:
            return
        state, glow = self.state, theme.SEATS[self.seat].glow
        if self.entries and state.barred:
            barred = SURFACE.figure(*self.outside(*state.barred), 0.5, 0.5, theme.BRIGHT_RED, theme.NIGHT)
            layout.marks.append(barred._replace(shape=Shape.CROSS, thickness=0.02))
        layout.marks += [SURFACE.lit(cell, glow, 0.16) for cell in self.targets.choices]
        if cell := self.targets.cell:
            layout.marks.append(SURFACE.outline(cell, theme.WHITE))
            for x, y in self._route(state, cell) if state.phase is Phase.STEP else ():
                layout.marks.append(
                    SURFACE.figure(x, y, 0.3, 0.3, glow, theme.NIGHT)._replace(corner=1, thickness=0.02)
                )

    def show_move(self, move: Move) -> None:
        super().show_move(move)
        self.targets.point(self._cell_of(move))

    def instruction(self) -> str:
        state = self.state
        steps = counted(state.steps, "step")
        return {
            Phase.CORNER: "Choose a corner for your token. Your opponent starts opposite, and moves first.",
            Phase.FIRST_ROLL: "Roll the two extra dice.",
            Phase.NAME_CHASE: "Choose which die is the chase. The other is your opponent's first tree.",
            Phase.CHOOSE: self.pushing_instruction(
                f"Push the tree in, for {steps}. Or roll the chase and push that."
            ),
            Phase.PUSH: self.pushing_instruction(f"Push the rolled die in. The new chase gives you {steps}."),
            Phase.STEP: f"Move your token up to {steps} along the paths, or stay.",
        }[state.phase]

    def play_actions(self) -> list[Action]:
        state = self.state
        if state.phase is Phase.STEP:
            own = self.action("space", "Stay here", Step(state.tokens[state.turn]))
        else:
            own = self.offer("space", "Roll the chase" if self.entries else "Roll", Roll(), not self.entries)
        verb = "Move" if state.phase is Phase.STEP else "Choose"
        return [
            own,
            *(self.targets.actions("Where", verb, self.attempt) if self.targets else ()),
            *super().play_actions(),
        ]

    def on_point(self, ray: Ray) -> None:
        super().on_point(ray)
        if self.live:
            self.targets.point(SURFACE.cell_under(ray))

    def on_table_click(self, ray: Ray, die: int | None) -> bool:
        state, cell = self.state, SURFACE.cell_under(ray)
        if cell and cell in self.targets.choices:
            self.attempt(self.targets.choices[cell])
        elif die == state.chase.number or (die == state.tree.number and state.phase is Phase.FIRST_ROLL):
            self.attempt(Roll())
        elif cell and self.targets and state.grid.holds(cell):
            self.attempt(Step(cell))
        return True

    def paint_game(self, ui: Painter, column: Column) -> None:
        for seat in (0, 1):
            self.paint_seat(ui, column, seat)
        widgets.divider(ui, column)
        ui.paragraph("Land on the other token to win.", column, theme.SMALL_BOLD)
        ui.paragraph("Steps that the chase gives:", column, theme.SMALL, theme.SOFT_INK, 4)
        for steps, glyphs in enumerate(("╷", "│╭┌", "┬", "┼")):
            row = column.take(28, 4)
            for at, glyph in enumerate(glyphs):
                ui.face(glyph, row._replace(x=row.x + at * 31, width=28))
            ui.text(counted(steps, "step"), row, theme.BODY, align=1)
