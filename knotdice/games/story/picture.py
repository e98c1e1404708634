"""Knot the Whole Story on the table."""

from dataclasses import dataclass

from knotdice.core.board import Board, Extent
from knotdice.core.messages import msg
from knotdice.games.story.rules import StoryState, recalled
from knotdice.stage.finishes import Finish
from knotdice.stage.layout import Ground, Layout, Shot, Tag
from knotdice.stage.space import Point, shifted
from knotdice.table.furniture import UNDER_TRAYS, Tray, ground_under, tray_length
from knotdice.table.picture import Picture
from knotdice.table.surface import FLAT, FLAT_PITCH, Surface, working_area
from knotdice.ui import theme

OLDER_COLOUR = theme.SEATS[1].glow
_SPACING, _PAST_THE_ROLLER, _PAST_A_NAME = 1.16, 1.3, 1.7
_LEAST_WRITING = 2  # In rows of dice.


def _knot_area(state: StoryState) -> Extent:
    """A long knot leaves the window width to spare, which goes to make the tale's lines longer."""
    area = working_area([cell for cell, _ in state.page.placed], Extent(-2, -2, 4, 2))
    spare = max(0, _with_writing(area).height + 1 - area.width) // 2
    return area._replace(left=area.left - spare, right=area.right + spare)


def _with_writing(area: Extent) -> Extent:
    """The part for words grows with the knot, so that it keeps its height in the window."""
    return area._replace(bottom=area.bottom + max(_LEAST_WRITING, round(area.height * 0.3)))


def writing_corners(state: StoryState) -> list[Point]:
    """Of all the scroll in front of the knot and its next die."""
    area = _knot_area(state)
    rows = (Extent.of(state.page.board).bottom + 1.45, _with_writing(area).bottom + 0.25)
    return [(x, 0.0, z) for x in (area.left - 0.15, area.right + 0.15) for z in rows]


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
    has_writing: bool = False  # The scroll has room for the tale.

    def boards(self, state: StoryState) -> dict[int, tuple[Surface, Board]]:
        return {0: (FLAT, state.page.board)}

    def layout(self, state: StoryState) -> Layout:
        board, players = state.page.board, self.match.game.players
        mover = min(self.match.game.active(state), default=None) if self.teller is None else self.teller
        layout = Layout(self.on_board(FLAT, state.page.placed))
        layout.marks += map(FLAT.bead, board.open_ends if self.keeps_books else ())
        layout.lights += FLAT.celebration(state.page.numbers, board)
        area = _knot_area(state)
        sheet, rows = _with_writing(area) if self.has_writing else area, {2: 4, 3: 3, 4: 2}[players]
        # The closing die lies at the front on the left, where three players have no tray.
        middle = (area.top + (sheet if players == 3 else area).bottom) / 2 + 0.1
        subject = [*FLAT.corners(area), (area.left, 0.0, sheet.bottom + 0.6)]
        layout.grounds += _scroll(sheet)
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
            past_the_hands = max(z for x, _, z in subject if x < area.left - 1) + _PAST_A_NAME
            tray = Tray("closing", area.left - aside, max(past_the_hands, sheet.bottom - 0.2), 1, 1, _SPACING)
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
