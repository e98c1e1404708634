"""Minarets on the table: pools in front of the seats, and buildings between them that face the centre."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from knotdice.core.board import Board, Extent
from knotdice.core.cube import Die
from knotdice.core.faces import Glyph
from knotdice.core.words import counted, listed
from knotdice.render.layout import Layout, Mark, Shape, Shot, Tag, faded
from knotdice.render.space import Point, Ray, shifted, yawed
from knotdice.rules.minarets import ROUNDS, Build, City, Minarets, Survey, survey_all
from knotdice.rules.moves import Move, NextRound, Reroll
from knotdice.rules.placement import GROUND
from knotdice.scenes.furniture import LEATHER, ON_TABLE, Tray
from knotdice.scenes.placing import PlacingScene, Spot
from knotdice.scenes.surface import Surface, working_area
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Action
from knotdice.ui.painter import Column, Painter

_LETTERS = "ABCD"
# Views. The others are one building each. The mover's gives way to the skyline at the end of a round, but not
# while the last die is being placed.
_MOVER, _ALL, _PLACING, _SKYLINE = -1, -2, -3, -4
_COPY = 100  # The skyline's dice are copies, with numbers of their own.
_MOST_OBLIQUE = math.radians(26)
_FOUNDATION, _MINARET = (0.4, 0.72, 1.0, 1.0), theme.GOLD


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def _label(building: int, survey: Survey) -> str:
    return f"Building {_LETTERS[building]}: {counted(survey.points, 'point')}".replace("-", "−")


class MinaretsScene(PlacingScene[City]):
    game: Minarets
    view = _MOVER

    def boards(self) -> dict[int, tuple[Surface, Board]]:
        state = self.state
        return {
            at: (self._site(state, at)[0], state.buildings[at].board)
            for at in self.game.buildings_of(state.turn)
        }

    def holdable(self) -> Sequence[Die]:
        return self.game.available(self.state)

    def placement(self, die: Die, spot: Spot, glyph: Glyph) -> Move:
        return Build(die.number, spot.board, spot.cell, glyph)

    def _bearing(self, place: float) -> float:
        """The yaw that faces the centre from this place round the table. Seats are at whole places."""
        return -math.tau * place / self.game.players

    def _area(self, state: City, building: int) -> Extent:
        return working_area([cell for cell, _ in state.buildings[building].placed], Extent(-2, -2, 2, 0))

    def _shown(self, state: City) -> tuple[int, tuple[int, ...]]:
        """The view, and the buildings that it is of."""
        view = {_MOVER: _SKYLINE if state.round_over else _MOVER, _PLACING: _MOVER}.get(self.view, self.view)
        views = {_MOVER: self.game.buildings_of(state.turn), _ALL: tuple(range(self.game.players))}
        return view, views.get(view, (view,))

    def _site(self, state: City, building: int) -> tuple[Surface, Extent]:
        """Buildings move out from the centre as they widen, so that no pool hides them.

        No one camera can see two of them face on, so the mover's two swivel part of the way towards it.
        """
        players, pool = self.game.players, self._pool(0)
        widest = max(self._area(state, each).width for each in range(players))
        past_own_pool = (pool.width / 2 + widest / 2 * math.cos(_MOST_OBLIQUE)) / math.sin(math.pi / players)
        radius = max(math.hypot(pool.x, pool.z) + pool.depth / 2 + 1.3, past_own_pool)
        area, bearing = self._area(state, building), self._bearing(building + 0.5)
        (view, shown), yaw = self._shown(state), bearing
        if view == _MOVER and building in shown:
            yaw += (math.pi / players - _MOST_OBLIQUE) * (1 if building == shown[0] else -1)
        middle = yawed((0, 0, -radius), bearing)
        return Surface(
            shifted(middle, *yawed((-(area.left + area.right) / 2, 0, 0), yaw)), yaw, upright=True
        ), area

    def _pool(self, seat: int) -> Tray:
        size, yaw = self.game.pool_size, self._bearing(seat)
        columns = 2 if size == 4 else 3
        rows = size // columns
        x, _, z = yawed(
            (0, 0, -(0.67 * rows + (0.3 + (0.4 if self.game.players == 3 else 0.67) * columns))), yaw
        )
        return Tray(f"pool {seat}", x, z, columns, rows, 1.3, yaw)

    def table(self, state: City) -> Layout:
        layout, (view, shown) = Layout(), self._shown(state)
        if view == _SKYLINE:
            return self._skyline(state)
        subject: list[Point] = []
        for seat, pool in enumerate(state.pools):
            tray = self._pool(seat)
            label_at = shifted(
                (tray.x, 0, tray.z), *yawed((0, 0, tray.depth / 2 + 0.5), self._camera_yaw(state, view))
            )
            tray.lay(
                layout,
                self.name(seat) if view < 0 else "",
                seat,
                seat == state.turn and not state.round_over,
                label_at,
            )
            layout.dice += self.on_tray(tray, pool)
            subject += [*tray.corners()[:-1], shifted(label_at, y=-0.6)] if view < 0 else []
        for number, (building, survey) in enumerate(
            zip(state.buildings, survey_all(state.buildings), strict=True)
        ):
            surface, area = self._site(state, number)
            middle = (area.left + area.right) / 2
            footing = Mark(
                shifted(surface.at(middle, 0), y=ON_TABLE - 0.5), area.width, 1.3, LEATHER, yaw=surface.yaw
            )
            dice = self.on_board(surface, building.placed)
            if number in shown:
                layout.dice += dice
                layout.marks.append(footing)
                self._mark(layout, surface, survey)
                label = _label(number, survey)
                layout.tags.append(
                    Tag(
                        label,
                        surface.at(middle, -survey.height - (2.4 if view == _ALL else 1.25)),
                        name=f"site {number}",
                    )
                )
                subject += surface.corners(area._replace(top=min(area.top, -survey.height - 1)))
            else:
                # It would stand between the camera and the play.
                layout.dice += [die._replace(opacity=0) for die in dice]
        pitch = {_MOVER: 31, _ALL: 52}.get(view, 24)
        layout.shot = Shot(
            tuple(subject), self._camera_yaw(state, view), math.radians(pitch), math.radians(24)
        )
        return layout

    def _camera_yaw(self, state: City, view: int) -> float:
        return self._bearing({_MOVER: state.turn, _ALL: 0}.get(view, view + 0.5))

    def _skyline(self, state: City) -> Layout:
        """All the buildings in a row, face on, each above the names of its two builders."""
        layout, subject, left = Layout(), [], 0.0
        for number, (building, survey) in enumerate(
            zip(state.buildings, survey_all(state.buildings), strict=True)
        ):
            extent = Extent.of(building.board or [(0, 0)])
            width = max(extent.width, 3)
            middle = (extent.left + extent.right) / 2
            surface = Surface((left + width / 2 - middle, 0, 0), upright=True)
            layout.dice += [
                die._replace(number=die.number + _COPY) for die in self.on_board(surface, building.placed)
            ]
            self._mark(layout, surface, survey)
            layout.tags.append(Tag(_label(number, survey), surface.at(middle, -survey.height - 1.1)))
            for seat in (number, (number + 1) % self.game.players):
                layout.tags.append(Tag(self.name(seat), (left + width / 2, 0, 1.2), seat))
            subject += [
                (left, 0, 3),
                (left + width, survey.height + 1.8, 0.5),
                (left, 0, -0.5),
                (left + width, 0, 3),
            ]
            left += width + 1
        layout.shot = Shot(tuple(subject), 0.0, math.radians(16))
        return layout

    def _mark(self, layout: Layout, surface: Surface, survey: Survey) -> None:
        for x, y in survey.foundations:
            layout.marks.append(
                surface.figure(x, y + 0.42, 0.9, 0.15, _FOUNDATION, theme.NIGHT)._replace(thickness=0.015)
            )
        for x, y in (cell for cell in survey.minarets if cell[1] < GROUND):
            spire = surface.figure(x, y - 0.72, 0.36, 0.42, _MINARET, faded(theme.NIGHT, 0.7))
            layout.marks.append(spire._replace(shape=Shape.ARROW, thickness=0.02))
        layout.marks += map(surface.cross, survey.unfinished)

    def decorate(self, layout: Layout) -> None:
        super().decorate(layout)
        owner = self.state.owner(self.picked.number) if self.picked else None
        name = f"pool {owner}"
        layout.tags = [
            tag._replace(text=f"{tag.text} moves next") if tag.name == name else tag for tag in layout.tags
        ]

    def instruction(self) -> str:
        state = self.state
        if state.round_over:
            outcome = self.game.round_outcome(state)
            return f"Round {state.round} goes to {listed(map(self.name, outcome.winners))}. {outcome.reason}"
        if not self.fits:
            return "No die that you may take has a place, so pick one and reroll it until it has."
        if self.picked is None:
            own = state.owner(self.holdable()[0].number) == state.turn
            return (
                "The other pools are empty, so take from your own."
                if own
                else "Take a die from another player's pool."
            )
        owner = state.owner(self.picked.number)
        assert owner is not None
        follows = "You move again." if owner == state.turn else f"{self.name(owner)} moves next."
        return f"{self.placing_instruction('Take another.')} {follows}"

    def play_actions(self) -> list[Action]:
        if self.state.round_over:
            return [self.action("space", "Next round", NextRound(), True)]
        die = self.picked or self.holdable()[0]
        return [self.offer("space", "Reroll", Reroll(die.number), True), *self.placing_actions()]

    def view_actions(self) -> list[Action]:
        following = (
            self.view + 1 if 0 <= self.view + 1 < self.game.players else _MOVER if self.view >= 0 else 0
        )
        back = self.view != _MOVER
        actions = [
            Action(
                ("b",),
                "Back" if back else "All buildings",
                partial(self._look, _MOVER if back else _ALL),
            ),
            Action(("e",), "One by one", partial(self._look, following)),
        ]
        if self.view >= 0 and self.state.buildings[self.view].placed:
            actions.append(self.workbench_action(self.state.buildings[self.view], upright=True))
        return actions

    def _look(self, view: int) -> None:
        self.view = view

    def reset(self) -> None:
        self.view = _MOVER
        super().reset()

    def beats(self, before: City, seat: int, move: Move) -> list[Layout]:
        """The die is set down before the camera swings to the next player."""
        if not isinstance(move, Build):
            return []
        self.view = _PLACING
        placed = self.table(replace(self.state, turn=seat))
        self.view = _MOVER
        return [replace(placed, hold=0.35)]

    def on_table_click(self, ray: Ray, die: int | None) -> bool:
        if die is None or self.state.owner(die) is None:
            return False
        self.attempt(Reroll(die))  # Never legal here, so the rules say why the die cannot be taken.
        return True

    def paint_game(self, ui: Painter, column: Column) -> None:
        state, players = self.state, self.game.players
        surveys, standings = survey_all(state.buildings), self.game.standings(state)
        for seat in range(players):
            won = f", won {state.rounds_won[seat]}" if ROUNDS.name in self.game.options else ""
            pair = ", ".join(sorted(_LETTERS[each] for each in self.game.buildings_of(seat)))
            self.paint_seat(
                ui, column, seat, f"{standings[seat][0]} ({pair}){won}".replace("-", "−"), state.pools[seat]
            )
        widgets.divider(ui, column)
        rows: list[tuple[str, Sequence[object]]] = [
            ("Building", _LETTERS[:players]),
            ("Foundations", [signed(len(each.foundations)) for each in surveys]),
            ("Minarets", [signed(each.minaret_points) for each in surveys]),
            ("Unfinished", [signed(-len(each.unfinished)) for each in surveys]),
            ("Tallest", [signed(each.tallest_bonus) for each in surveys]),
            ("Widest", [signed(each.widest_bonus) for each in surveys]),
            ("Total", [str(each.points).replace("-", "−") for each in surveys]),
        ]
        keys = {
            "Foundations": ("square", _FOUNDATION),
            "Minarets": ("up", theme.DEEP_GOLD),
            "Unfinished": ("cross", theme.RED),
        }
        for label, values in rows:
            row, style = column.take(20), theme.SMALL_BOLD if label in ("Building", "Total") else theme.SMALL
            if label in keys:
                ui.icon(keys[label][0], row._replace(y=row.y + 4, width=12, height=12), keys[label][1])
            ui.text(label, row._replace(x=row.x + 15), style, theme.SOFT_INK)
            step = (row.width - 98) / players
            for at, value in enumerate(values):
                ui.text(str(value), row._replace(x=row.x + 98 + at * step, width=step), style, align=1)
        column.y += 6
        ui.paragraph(
            "You score the lower of your two buildings. The other breaks a tie.",
            column,
            theme.SMALL,
            theme.SOFT_INK,
        )
