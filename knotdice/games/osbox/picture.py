"""Osbox on the table."""

from dataclasses import dataclass, replace

from knotdice.core.faces import Glyph
from knotdice.core.nouns import points
from knotdice.engine.moves import Move
from knotdice.engine.pushing import Push
from knotdice.games.duels.picture import DuelPicture
from knotdice.games.osbox.rules import ANY_SIDE, Osbox, OsboxState, cells_of
from knotdice.stage.layout import Colour, Layout, Tag
from knotdice.stage.space import Rect
from knotdice.table.arrangement import BAG
from knotdice.table.furniture import TrackToken, Tray, corners_of, lay_bag, scoreboard
from knotdice.table.strand_marks import light_ahead
from knotdice.table.surface import FLAT
from knotdice.ui import theme

FIRST_GLYPH = "╭"
_BAG = Rect(-3.85, -0.9, BAG.length, BAG.breadth)
_HAND = Tray("hand", -3.0, 3.0, 1, spacing=1.3)
_TRACK = (5.8, 1.0)


@dataclass(frozen=True)
class OsboxPicture(DuelPicture[OsboxState]):
    """The picture of the grid, the pool and the scoreboard."""

    glyph: Glyph = FIRST_GLYPH  # What the die in hand shows.

    @property
    def game(self) -> Osbox:
        assert isinstance(self.match.game, Osbox)
        return self.match.game

    def layout(self, state: OsboxState) -> Layout:
        layout = Layout()
        self.lay_grid(layout, state, marked_sides=not self.game.has(ANY_SIDE))
        _HAND.lay(layout, "" if state.ended else self.name(state.turn), state.turn, not state.ended)
        subject = _HAND.corners() + lay_bag(layout, _BAG, self.unseen(state.pool[:-1]))
        layout.dice += self.on_tray(_HAND, [state.pool[-1].showing(self.glyph)])
        tokens = [
            TrackToken(f"score {seat}", self.look(seat).paint, score)
            for seat, score in enumerate(state.scores)
        ]
        track = scoreboard(layout, *_TRACK, tokens, rows=10)
        for seat, score in enumerate(state.scores):
            at = (track.centre[0] + 0.76 * seat - 0.38, 0.0, track.bottom + 0.1)
            layout.tags.append(Tag(str(score), at, seat, id=f"score {seat}"))
        layout.shot = self.shot(
            layout, [*subject, *corners_of(track.inset(-0.15, 0)), (_TRACK[0], 0.0, track.bottom + 0.6)]
        )
        return layout

    def draw_gain(self, layout: Layout, before: OsboxState, move: Move, colour: Colour) -> None:
        if not isinstance(move, Push) or not (knots := self.game.knots_closed_by(before, move)):
            return
        grid, _ = before.grid.pushed(move, self.game.die_to_push(before))
        light_ahead(layout, grid.placed, (piece for knot in knots for piece in knot.pieces), colour)

    def beats(self, before: OsboxState, seat: int, move: Move) -> list[Layout]:
        """A knot lights once the row has stopped, and stays a while before its dice leave."""
        layouts = super().beats(before, seat, move)
        if not isinstance(move, Push) or not (knots := self.game.knots_closed_by(before, move)):
            return layouts
        slid, numbers = layouts[-1], before.grid.pushed(move, self.game.die_to_push(before))[0].numbers
        x, y = (sum(axis) / len(axis) for axis in zip(*cells_of(knots), strict=True))
        tag = Tag(points(self.game.points_for(knots)), FLAT.at(x, y - 0.15, 0.5), seat, True)
        lights = [each for knot in knots for each in FLAT.lights(numbers, knot.pieces, theme.GOLD, True)]
        lit = replace(slid, lights=lights, tags=[*slid.tags, tag], hold=2.6, sound="chime")
        return [*layouts[:-1], replace(slid, hold=0.05), lit]
