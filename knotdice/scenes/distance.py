"""Distance on the table."""

import math
from collections.abc import Sequence
from itertools import pairwise

from knotdice.core.board import Board, Cell, Extent
from knotdice.core.cube import Die
from knotdice.core.words import counted
from knotdice.render.layout import CLEAR, TOKEN_HEIGHT, Layout, Shot, TokenView, faded
from knotdice.render.space import Point, Ray
from knotdice.rules.distance import GAMES, Distance, Roads, Travel
from knotdice.rules.journeys import Route, chain_between, landing
from knotdice.rules.moves import Draw, Move, NextRound, Pass
from knotdice.scenes.desk import HEAP_SPACING, numbers_of
from knotdice.scenes.furniture import DULL, QUIET, Tray, tray_length
from knotdice.scenes.placing import PlacingScene
from knotdice.scenes.surface import Surface, working_area
from knotdice.scenes.targets import Targets
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Action
from knotdice.ui.painter import Column, Painter

_SURFACE = Surface()


class DistanceScene(PlacingScene[Roads]):
    game: Distance

    def boards(self) -> dict[int, tuple[Surface, Board]]:
        return {0: (_SURFACE, self.state.page.board)}

    def holdable(self) -> Sequence[Die]:
        return [self.state.held] if self.state.held else []

    def reset(self) -> None:
        super().reset()
        state = self.state
        self.routes = self.game.travels(state) if state.must_travel else {}
        ends: dict[Cell, list[Travel]] = {}
        together = len(set(state.children[state.turn])) == 1
        for travel in self.routes:
            if not together or travel.child == 1:  # Of two in one space, the upper one goes.
                ends.setdefault(travel.cell, []).append(travel)
        self.targets = Targets(self, ends)
        self.child = 0

    @property
    def travel(self) -> Travel | None:
        return self._preferred(self.targets.chosen) if self.targets.chosen else None

    def _preferred(self, travels: list[Travel]) -> Travel:
        return next((each for each in travels if each.child == self.child), travels[0])

    def _trays(self, state: Roads) -> tuple[Extent, Tray, Tray, Tray]:
        least = Extent(-2, -2, 5, 2) if self.game.players == 2 else Extent(-3, -3, 3, 3)
        area = working_area([cell for cell, _ in state.page.placed], least)
        x, z = area.left - 0.7 - tray_length(3, HEAP_SPACING) / 2, (area.top + area.bottom) / 2
        pool = Tray("pool", x, z - 1.7, 3, 3, HEAP_SPACING)
        return (
            area,
            pool,
            Tray("hand", x + 0.9, z + 2.2, 1),
            Tray("box", x - 1.1, z + 2.6, 1, 2, HEAP_SPACING),
        )

    def table(self, state: Roads) -> Layout:
        layout = Layout(self.on_board(_SURFACE, state.page.placed))
        area, pool, hand, box = self._trays(state)
        pool.lay(layout, f"Pool: {len(state.pool)}", lit=not (state.held or state.must_travel or state.over))
        hand.lay(layout, "" if state.over else self.name(state.turn), state.turn, state.held is not None)
        box.lay(layout, f"Box: {len(state.box)}")
        layout.dice += self.on_tray(pool, state.pool, QUIET) + self.on_tray(box, state.box, DULL)
        layout.dice += self.on_tray(hand, [state.held] if state.held else [])
        for seat, pair in enumerate(state.children):
            look = theme.SEATS[seat]
            for child, (x, y) in enumerate(pair):
                route = self._last_route(state, seat, child)
                on_top = pair[0] == pair[1] and child == self._last_to_move(seat)
                layout.tokens.append(
                    TokenView(f"child {seat} {child}", (x, on_top * TOKEN_HEIGHT, y), look.paint, route=route)
                )
            if not (self.awaits_stage and self._last_route(state, seat, self._last_to_move(seat))):
                self._draw_chain(layout, state, seat)
        subject = (*_SURFACE.corners(area), *pool.corners(2), *hand.corners(), *box.corners())
        layout.shot = Shot(subject, 0.0, math.radians(72))
        return layout

    def _last_to_move(self, seat: int) -> int:
        moves = (
            event.move
            for event in reversed(self.match.log)
            if event.seat == seat or isinstance(event.move, NextRound)
        )
        last = next((move for move in moves if isinstance(move, Travel | NextRound)), None)
        return last.child if isinstance(last, Travel) else 1

    def _last_route(self, state: Roads, seat: int, child: int) -> tuple[Point, ...]:
        """The very strands that this child has just followed, and the spaces that it bounced out of."""
        event = self.match.log[-1] if self.match.log else None
        if not event or event.seat != seat or not isinstance(event.move, Travel) or event.move.child != child:
            return ()
        before = self.match.previous_state
        points = [_SURFACE.at(*before.children[seat][child], 0.5)]
        for leg in self.game.travels(before)[event.move]:
            points += [at for piece in leg for at in _SURFACE.along(state.page.board, piece)]
            points.append(_SURFACE.at(*landing(leg), 0.5))
        return tuple(points)

    def _draw_chain(self, layout: Layout, state: Roads, seat: int) -> None:
        """The score, as a line through the dice that are counted, with a bead on each."""
        (first, second), chain, glow = state.children[seat], state.chain(seat), theme.SEATS[seat].glow
        nudge = (seat - (self.game.players - 1) / 2) * (0.24 if self.game.players == 2 else 0.17)
        for (x0, y0), (x1, y1) in pairwise((first, *chain, second) if chain else ()):
            size = (abs(x1 - x0) + 0.06, abs(y1 - y0) + 0.06)
            layout.marks.append(
                _SURFACE.figure((x0 + x1) / 2 + nudge, (y0 + y1) / 2 + nudge, *size, faded(glow, 0.8))
            )
        for x, y in chain:
            layout.marks.append(
                _SURFACE.figure(x + nudge, y + nudge, 0.24, 0.24, glow, theme.NIGHT)._replace(thickness=0.02)
            )

    def decorate(self, layout: Layout) -> None:
        super().decorate(layout)
        if not self.targets or self.awaits_stage:
            return
        state, glow = self.state, theme.SEATS[self.seat].glow
        layout.marks += [_SURFACE.lit(cell, glow)._replace(corner=1) for cell in self.targets.choices]
        layout.marks.append(_SURFACE.outline(state.page.placed[-1][0]))
        if travel := self.travel:
            route = self.routes[travel]
            layout.lights += _SURFACE.lights(
                numbers_of(state.page), [piece for leg in route for piece in leg], glow
            )
            for cell in (state.children[self.seat][travel.child], *map(landing, route)):
                layout.marks.append(
                    _SURFACE.figure(*cell, 1, 1, CLEAR, theme.WHITE)._replace(corner=1, thickness=0.07)
                )

    def show_move(self, move: Move) -> None:
        super().show_move(move)
        if isinstance(move, Travel):
            self.child = move.child
            self.targets.point(move.cell)

    def _describe(self, travel: Travel, route: Route) -> str:
        state = self.state
        score = len(chain_between(state.page.board, travel.cell, state.children[self.seat][1 - travel.child]))
        bounces = f", with {counted(len(route) - 1, 'bounce')}," if len(route) > 1 else ""
        return f"This journey{bounces} would leave your children {score} apart."

    def instruction(self) -> str:
        state = self.state
        if state.over:
            return f"{state.over} Game one ends {' to '.join(map(str, state.scores))}."
        if state.must_travel:
            travel = self.travel
            return (
                self._describe(travel, self.routes[travel])
                if travel
                else "Send a child to one of the lit spaces."
            )
        if state.held is None:
            return "Roll a die from the pool."
        if self.awaits_stage:
            return "Rolling…"
        if not self.fits:
            return f"You must pass: neither child could cross this {state.held.face_name}, wherever it went."
        return self.placing_instruction("")

    def play_actions(self) -> list[Action]:
        state = self.state
        if state.over:
            return [self.action("space", "Second game", NextRound(), True)]
        if state.must_travel:
            both = len(self.targets.chosen or ()) > 1
            return [
                *self.targets.actions(
                    "Where", "Travel", lambda travels: self.attempt(self._preferred(travels))
                ),
                Action(("r", "tab"), "Other child", self.turn, in_bar=both),
            ]
        if state.held is None:
            return [self.action("space", "Roll", Draw(), True)]
        return [self.offer("space", "Pass", Pass(), True), *self.placing_actions()]

    def turn(self) -> None:
        if self.state.must_travel:
            self.child = 1 - self.child
        else:
            super().turn()

    def on_point(self, ray: Ray) -> None:
        super().on_point(ray)
        if self.live and (cell := _SURFACE.cell_under(ray)) in self.targets.choices:
            self.targets.point(cell)
            self.refusal = None

    def on_table_click(self, ray: Ray, die: int | None) -> bool:
        state, cell = self.state, _SURFACE.cell_under(ray)
        if state.must_travel and cell:
            self.attempt(self._preferred(self.targets.choices.get(cell, [Travel(0, cell)])))
        elif self._trays(state)[1].holds(ray) or any(each.number == die for each in state.pool):
            self.attempt(Draw())
        else:
            return False
        return True

    def paint_game(self, ui: Painter, column: Column) -> None:
        state = self.state
        for seat, score in enumerate(state.scores):
            self.paint_seat(
                ui,
                column,
                seat,
                f"{state.earlier[0][seat]} + {score} = {state.totals[seat]}" if state.earlier else score,
            )
        widgets.divider(ui, column)
        widgets.figure(ui, column, "Game", f"{len(state.earlier) + 1} of {GAMES}")
        widgets.figure(ui, column, "Dice in the pool", len(state.pool))
        column.y += 6
        rule = "You score the shortest chain of dice between your two children. It is drawn in your colour."
        ui.paragraph(rule, column, theme.SMALL, theme.SOFT_INK)
