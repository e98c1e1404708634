"""Knot the Whole Story on the table."""

from dataclasses import dataclass

from knotdice.core.board import Board, Extent
from knotdice.core.messages import msg
from knotdice.games.story.rules import StoryState, recalled
from knotdice.stage.finishes import Finish
from knotdice.stage.layout import Ground, Layout, Shot, Tag
from knotdice.stage.space import shifted
from knotdice.table.furniture import UNDER_TRAYS, Tray, ground_under, tray_length
from knotdice.table.picture import Picture
from knotdice.table.surface import FLAT, FLAT_PITCH, Surface, working_area
from knotdice.ui import theme

OLDER_COLOUR = theme.SEATS[1].glow
_SPACING, _PAST_THE_ROLLER, _ABOVE_THE_SCROLL = 1.16, 1.3, 2.2


def _scroll(area: Extent) -> list[Ground]:
    """It unrolls as the tale grows."""
    sheet = ground_under(area, Finish.SCROLL, 0.1, -0.1)
    ends = {way: shifted(sheet.at, way * (sheet.width / 2 + 0.35), -UNDER_TRAYS) for way in (-1, 1)}
    return [
        sheet,
        *(Ground(f"roller {way}", Finish.ROLLER, at, 0.0, sheet.height + 0.2) for way, at in ends.items()),
    ]


@dataclass(frozen=True)
class StoryPicture(Picture[StoryState]):
    """The scroll, with the hands on either side."""

    part: int | None = None  # It is marked, with the older parts that it recalls.
    teller: int | None = None  # Whose hand is lit, in place of the mover's.

    def boards(self, state: StoryState) -> dict[int, tuple[Surface, Board]]:
        return {0: (FLAT, state.page.board)}

    def layout(self, state: StoryState) -> Layout:
        board, players = state.page.board, self.match.game.players
        mover = min(self.match.game.active(state), default=None) if self.teller is None else self.teller
        layout = Layout(self.on_board(FLAT, state.page.placed))
        layout.marks += map(FLAT.bead, board.open_ends if self.keeps_books else ())
        layout.lights += FLAT.celebration(state.page.numbers, board)
        area = working_area([cell for cell, _ in state.page.placed], Extent(-2, -2, 4, 2))
        middle, rows = (area.top + area.bottom) / 2 + 0.1, {2: 4, 3: 3, 4: 2}[players]
        subject = FLAT.corners(area)
        layout.grounds += _scroll(area)
        # Once the hands are small, the trays are too, and the camera can come closer.
        columns = 1 if max(map(len, state.hands)) <= rows else 2
        aside = _PAST_THE_ROLLER + tray_length(columns, _SPACING) / 2
        for seat, hand in enumerate(state.hands):
            on_right, place = seat in (1, 2), 0 if players == 2 else (-1, -1, 1, 1)[seat]
            x = area.right + aside if on_right else area.left - aside
            tray = Tray(f"hand {seat}", x, middle + place * (0.6 * rows + 0.6), columns, rows, _SPACING)
            tray.lay(layout, self.name(seat), seat, seat == mover)
            layout.dice += self.on_tray(tray, hand)
            subject += tray.corners()
        if state.closing:
            tray = Tray("closing", area.right - 0.5, area.top - _ABOVE_THE_SCROLL, 1)
            tray.lay(layout, msg("The end"), lit=state.in_epilogue)
            layout.dice += self.on_tray(tray, [state.closing])
            subject += tray.corners()
        if part := self.part:
            for each, colour in (
                (part, theme.GOLD),
                *((older, OLDER_COLOUR) for older in recalled(state, part)),
            ):
                cell = state.page.placed[each][0]
                layout.marks.append(FLAT.outline(cell, colour))
                layout.tags.append(
                    Tag(str(each), FLAT.at(cell[0] + 0.5, cell[1] + 0.3, 0.5), strong=each == part)
                )
        layout.shot = Shot(tuple(subject), 0.0, FLAT_PITCH)
        return layout
