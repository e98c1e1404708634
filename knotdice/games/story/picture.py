"""Knot the Whole Story on the table."""

import math
from dataclasses import dataclass
from functools import lru_cache

from knotdice.core.board import Board, Cell, Extent, beside
from knotdice.core.cube import Die
from knotdice.core.messages import msg
from knotdice.games.story.rules import StoryState, recalled
from knotdice.stage.finishes import MAKES, Finish
from knotdice.stage.layout import Ground, Layout, Shot, Tag
from knotdice.stage.space import Point, shifted
from knotdice.table.arrangement import Thing, arrange, usual_arrangements
from knotdice.table.furniture import UNDER_TRAYS, Tray, corners_of, ground_under, outer_edge
from knotdice.table.picture import Picture
from knotdice.table.surface import FLAT, FLAT_PITCH, Surface, with_its_ends, working_area
from knotdice.ui import theme

OLDER_COLOUR = theme.SEATS[1].glow
_CLOSING = Thing.tray("closing", 1)
_LEAST_WRITING, _MOST_EXTRA = 2, 2  # In rows of dice.
_BESIDE, _ABOVE = 6.6, 1.4  # About what rollers and trays add to the width, and borders to the height.


@lru_cache(maxsize=4)
def _working_area(placed: tuple[tuple[Cell, Die], ...]) -> Extent:
    return working_area((with_its_ends(cell, die.top) for cell, die in placed), Extent(-1, -1, 4, 2))


def _knot_area(state: StoryState) -> Extent:
    """A long knot leaves the window width to spare, which goes to make the tale's lines longer."""
    area = _working_area(state.page.placed)
    spare = max(0, _with_writing(area).height - area.width) // 2
    return area._replace(left=area.left - spare, right=area.right + spare)


def _with_writing(area: Extent) -> Extent:
    """The part for words grows with the knot, so that it keeps its height in the window."""
    return area._replace(bottom=area.bottom + max(_LEAST_WRITING, round(area.height * 0.3)))


def _scroll(area: Extent) -> list[Ground]:
    """It unrolls as the tale grows."""
    sheet = ground_under(area, Finish.SCROLL, 0.0, -0.1)
    ends = {way: shifted(sheet.at, way * (sheet.width / 2 + 0.35), -UNDER_TRAYS) for way in (-1, 1)}
    return [
        sheet,
        *(Ground(f"roller {way}", Finish.ROLLER, at, 0.0, sheet.height + 0.1) for way, at in ends.items()),
    ]


@dataclass(frozen=True)
class StoryPicture(Picture[StoryState]):
    """The scroll, with the hands on either side."""

    part: int | None = None  # It is marked, with the older parts that it recalls.
    teller: int | None = None  # Whose hand is lit, in place of the mover's.
    has_writing: bool = False  # The scroll has room for the tale.

    def boards(self, state: StoryState) -> dict[int, tuple[Surface, Board]]:
        return {0: (FLAT, state.page.board)}

    def _sheet(self, state: StoryState) -> Extent:
        """With its part for words, which takes any height that the window has to spare."""
        area = _with_writing(_knot_area(state))
        rows = int(((area.width + _BESIDE) / self.aspect - _ABOVE) / math.sin(FLAT_PITCH))
        return area._replace(bottom=area.bottom + min(max(rows - area.height, 0), _MOST_EXTRA))

    def writing_corners(self, state: StoryState) -> list[Point]:
        """Of all the scroll in front of the knot and its next die."""
        sheet, board = self._sheet(state), state.page.board
        lowest = max(y for _, y in (*board, *(beside(*end) for end in board.open_ends)))
        rows = (lowest + 0.6, sheet.bottom + 0.2)
        return [(x, 0.0, z) for x in (sheet.left - 0.15, sheet.right + 0.15) for z in rows]

    def layout(self, state: StoryState) -> Layout:
        board, players = state.page.board, self.match.game.players
        mover = min(self.match.game.active(state), default=None) if self.teller is None else self.teller
        layout = Layout(self.on_board(FLAT, state.page.placed))
        layout.marks += map(FLAT.bead, board.open_ends if self.keeps_books else ())
        layout.lights += FLAT.celebration(state.page.numbers, board)
        area = _knot_area(state)
        layout.grounds += _scroll(self._sheet(state) if self.has_writing else area)
        _, first, last = map(outer_edge, layout.grounds)
        scroll = first._replace(width=last.right - first.x)
        # Once the hands are small, the trays are too, and the camera can come closer.
        length, most = {2: 4, 3: 3, 4: 2}[players], max(map(len, state.hands))
        hands = [Thing.tray(f"hand {seat}", length, 1 + (most > length)) for seat in range(players)]
        closing = (
            [_CLOSING] if state.closing and state.in_epilogue else []
        )  # Until then its face is of no use.
        places = arrange(scroll, usual_arrangements(hands, closing), self.aspect, FLAT_PITCH)
        subject = corners_of(scroll, MAKES[Finish.ROLLER].rise)
        for seat, hand in enumerate(state.hands if any(state.hands) or mover is not None else ()):
            tray = Tray.within(hands[seat].id, places[hands[seat].id])
            tray.lay(layout, self.name(seat), seat, seat == mover)
            layout.dice += self.on_tray(tray, hand)
            subject += tray.corners()
        if state.closing and closing:
            tray = Tray.within(_CLOSING.id, places[_CLOSING.id])
            tray.lay(layout, msg("The end"), lit=True)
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
        layout.shot = Shot(tuple(subject), 0.0, FLAT_PITCH, math.radians(14))
        return layout
