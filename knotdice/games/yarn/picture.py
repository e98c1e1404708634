"""A Celtic Yarn on the table."""

from knotdice.core.board import STEPS, beside
from knotdice.core.strands import Strand
from knotdice.engine.moves import Move
from knotdice.engine.pushing import Push
from knotdice.games.duels.picture import DuelPicture
from knotdice.games.yarn.rules import YarnState, winning_strand
from knotdice.stage.finishes import Finish
from knotdice.stage.layout import Colour, Layout
from knotdice.table.furniture import HAND_SPACING, Tray
from knotdice.table.strand_marks import light_ahead
from knotdice.table.surface import FLAT
from knotdice.ui import theme

_HANDS = (Tray("hand 0", -2.95, 2.3, 1, spacing=1.3), Tray("hand 1", 4.95, 2.3, 1, spacing=1.3))
_LOOSE = Tray("loose", -4.05, -0.9, 3, 3, HAND_SPACING)


class YarnPicture(DuelPicture[YarnState]):
    """The picture of the tangle and the two hands."""

    finish = Finish.WEAVE

    def layout(self, state: YarnState) -> Layout:
        layout, others = Layout(), []
        self.lay_grid(layout, state)
        for seat, (tray, die) in enumerate(zip(_HANDS, state.hands, strict=True)):
            tray.lay(layout, self.name(seat), seat, seat == state.turn and not state.ended)
            layout.dice += self.on_tray(tray, [die] if die else [])
            others += tray.corners()
        if state.loose:
            _LOOSE.lay(layout)
            layout.dice += self.on_tray(_LOOSE, state.loose)
            others += _LOOSE.corners()
        if strand := winning_strand(state.grid.board):
            outcome = self.game.outcome(state)
            glow = self.look(outcome.winners[0]).glow if outcome and outcome.winners else theme.GOLD
            layout.lights += FLAT.lights(state.grid.numbers, strand.pieces, glow, running=True)
            _draw_out(layout, strand, glow)
        layout.shot = self.shot(layout, others)
        return layout

    def draw_gain(self, layout: Layout, before: YarnState, move: Move, colour: Colour) -> None:
        if isinstance(move, Push) and (die := self.game.die_to_push(before)):
            grid, _ = before.grid.pushed(move, die)
            if strand := winning_strand(grid.board):
                light_ahead(layout, grid.placed, strand.pieces, colour)
                layout.marks += [FLAT.bead((end.cell, end.side), colour) for end in strand.ends]


def _draw_out(layout: Layout, strand: Strand, glow: Colour) -> None:
    """The yarn is drawn out beyond the tangle."""
    for end in strand.ends:
        (x, y), (across, _) = beside(end.cell, end.side), STEPS[end.side]
        size = (1.0, 0.19) if across else (0.19, 1.0)
        layout.marks.append(FLAT.figure(x, y, *size, glow, theme.keyline(glow))._replace(thickness=0.03))
