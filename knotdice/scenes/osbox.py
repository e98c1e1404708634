"""Osbox on the table."""

from functools import partial

from knotdice.core.cube import Die
from knotdice.core.faces import FACE_OF, TURNS, Face, Glyph, turned
from knotdice.core.words import counted
from knotdice.render.layout import Layout, Tag
from knotdice.rules.osbox import ANY_SIDE, Box, Osbox, cells_of, scoring_knots
from knotdice.rules.pushing import Push
from knotdice.scenes import panels
from knotdice.scenes.furniture import QUIET, Tally, Tray, scoreboard
from knotdice.scenes.pushing import SURFACE, PushingScene, numbers_in
from knotdice.ui import theme, widgets
from knotdice.ui.controls import Action
from knotdice.ui.painter import Column, Painter

_POOL = Tray("pool", -4.0, -0.2, 2, 3, 1.08)
_HAND = Tray("hand", -3.6, 3.9, 1, spacing=1.6)
_SCORE_TOKENS = (("white", theme.SEATS[2].paint), ("black", theme.SEATS[3].paint))


class OsboxScene(PushingScene[Box]):
    game: Osbox
    warns_of_loss = True
    glyph_to_push = "╭"

    def die_to_push(self, state: Box) -> Die:
        return state.pool[-1]

    def table(self, state: Box) -> Layout:
        layout = Layout()
        self.lay_grid(layout, state, marked_sides=ANY_SIDE.name not in self.game.options)
        _POOL.lay(layout)
        _HAND.lay(layout, "" if state.ended else self.name(state.turn), state.turn, not state.ended)
        layout.dice += self.on_tray(_POOL, state.pool[:-1], QUIET)
        layout.dice += self.on_tray(_HAND, [state.pool[-1].showing(self.glyph_to_push)])
        tallies = [Tally(*token, score) for token, score in zip(_SCORE_TOKENS, state.scores, strict=True)]
        corners = scoreboard(layout, 6.9, 1.3, tallies, "", columns=2, rows=10)
        layout.shot = self.shot(state, [*corners, *_POOL.corners(3), *_HAND.corners()])
        return layout

    def after_sliding(self, layout: Layout, before: Box, push: Push) -> None:
        grid, _ = before.grid.pushed(push, self.die_to_push(before))
        if knots := scoring_knots(grid.board):
            for knot in knots:
                layout.lights += SURFACE.lights(numbers_in(grid), knot.pieces, theme.GOLD, running=True)
            x, y = (sum(axis) / len(axis) for axis in zip(*cells_of(knots), strict=True))
            layout.tags.append(
                Tag(
                    counted(self.game.points_for(knots), "point"),
                    SURFACE.at(x, y - 0.15, 0.5),
                    before.turn,
                    True,
                )
            )
            layout.hold = 2.6
            self.app.sound("chime")

    def instruction(self) -> str:
        if entry := self.entries.chosen:
            grid, _ = self.state.grid.pushed(Push(*entry, self.glyph_to_push), self.die_to_push(self.state))
            if knots := scoring_knots(grid.board):
                return f"This push closes a knot, for {counted(self.game.points_for(knots), 'point')}."
        return self.pushing_instruction("Choose any face, then push it in at one of the arrows.")

    def _choose(self, glyph: Glyph) -> None:
        self.glyph_to_push, self.refusal = glyph, None

    def _choose_face(self, face: Face) -> None:
        """Choosing the same face again turns it."""
        self._choose(turned(self.glyph_to_push) if FACE_OF[self.glyph_to_push] is face else TURNS[face][0])

    def play_actions(self) -> list[Action]:
        faces = list(Face)
        at = faces.index(FACE_OF[self.glyph_to_push])
        return [
            *super().play_actions(),
            Action(("tab",), "Next face", partial(self._choose_face, faces[(at + 1) % len(faces)])),
            Action(("shift+tab",), "Previous face", partial(self._choose_face, faces[at - 1]), False),
            *panels.face_keys(self._choose_face),
        ]

    def paint_game(self, ui: Painter, column: Column) -> None:
        for seat, score in enumerate(self.state.scores):
            self.paint_seat(ui, column, seat, score)
        widgets.divider(ui, column)
        if not self.match.outcome:
            panels.face_picker(ui, column, self.glyph_to_push, self._choose if self.live else None)
        rule = "A loop scores if it spans two rows and two columns. A full grid ends the game."
        tokens = "On the track, white scores for yellow, and black for blue."
        ui.paragraph(f"{rule} {tokens}", column, theme.SMALL, theme.SOFT_INK)
