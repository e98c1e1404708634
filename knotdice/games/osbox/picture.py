"""Osbox on the table."""

from dataclasses import dataclass

from knotdice.core.faces import Glyph
from knotdice.core.words import counted
from knotdice.engine.pushing import Push
from knotdice.games.duels.picture import DuelPicture
from knotdice.games.osbox.rules import ANY_SIDE, Osbox, OsboxState, cells_of
from knotdice.stage.layout import Layout, Tag
from knotdice.table.furniture import (
    QUIET,
    TrackToken,
    Tray,
    scoreboard,
)
from knotdice.table.surface import FLAT
from knotdice.ui import theme

FIRST_GLYPH = "╭"
_POOL = Tray("pool", -4.9, -0.4, 2, 3, 1.08)
_HAND = Tray("hand", -4.0, 3.9, 1, spacing=1.6)
_SCORE_TOKENS = (("white", theme.SEATS[2].paint), ("black", theme.SEATS[3].paint))


@dataclass(frozen=True)
class OsboxPicture(DuelPicture[OsboxState]):
    glyph: Glyph = FIRST_GLYPH  # What the die in hand shows.

    @property
    def game(self) -> Osbox:
        assert isinstance(self.match.game, Osbox)
        return self.match.game

    def layout(self, state: OsboxState) -> Layout:
        layout = Layout()
        self.lay_grid(layout, state, marked_sides=ANY_SIDE.name not in self.game.options)
        _POOL.lay(layout)
        _HAND.lay(layout, "" if state.ended else self.name(state.turn), state.turn, not state.ended)
        layout.dice += self.on_tray(_POOL, state.pool[:-1], QUIET)
        layout.dice += self.on_tray(_HAND, [state.pool[-1].showing(self.glyph)])
        tokens = [TrackToken(*token, score) for token, score in zip(_SCORE_TOKENS, state.scores, strict=True)]
        corners = scoreboard(layout, 7.0, 1.3, tokens, "", columns=2, rows=10)
        layout.shot = self.shot(state, [*corners, *_HAND.corners()])
        return layout

    def after_sliding(self, layout: Layout, before: OsboxState, push: Push) -> None:
        grid, _ = before.grid.pushed(push, self.game.die_to_push(before))
        if knots := self.game.knots_closed_by(before, push):
            for knot in knots:
                layout.lights += FLAT.lights(grid.numbers, knot.pieces, theme.GOLD, running=True)
            x, y = (sum(axis) / len(axis) for axis in zip(*cells_of(knots), strict=True))
            layout.tags.append(
                Tag(
                    counted(self.game.points_for(knots), "point"),
                    FLAT.at(x, y - 0.15, 0.5),
                    before.turn,
                    True,
                )
            )
            layout.hold = 2.6
