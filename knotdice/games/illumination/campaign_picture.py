"""The table of the Book and the Abbey, with its scoreboard and its finished pages."""

from dataclasses import dataclass, replace
from typing import ClassVar

from knotdice.core.board import Extent, design_score
from knotdice.core.messages import Text, all_of
from knotdice.engine.moves import Move
from knotdice.engine.pieces import Page
from knotdice.games.illumination.campaign import Campaign, Close, finished_pages, kept_and_lost, total_score
from knotdice.games.illumination.picture import IlluminationPicture, IlluminationPlan
from knotdice.games.illumination.rules import IlluminationState
from knotdice.stage.layout import CLEAR, DieView, Layout, LitPiece, Tag
from knotdice.table.furniture import (
    DULL,
    SCOREBOARD_DEPTH,
    TrackToken,
    scoreboard,
)
from knotdice.table.picture import copy_number
from knotdice.table.surface import Surface
from knotdice.ui import theme

_LAST_LOOK = 1.2  # Seconds for the last page, before the whole work takes its place.


def finished_dice(page: Page, surface: Surface, copy: int = 0) -> tuple[list[DieView], list[LitPiece]]:
    """What scored is lit, and what did not is dull."""
    kept = kept_and_lost(page)[0]
    numbers = {cell: copy_number(number, copy) for cell, number in page.numbers.items()}
    dice = [
        DieView(
            numbers[cell], surface.at(*cell), die.orientation, surface.yaw, CLEAR if die in kept else DULL
        )
        for cell, die in page.placed
    ]
    return dice, surface.celebration(numbers, page.board)


@dataclass(frozen=True)
class CampaignPicture(IlluminationPicture):
    """The picture that the Book and the Abbey share."""

    box_size = (3, 3)
    track_from_box: ClassVar[tuple[float, float]] = (0.4, 0.6)  # To the right, and the gap behind it.
    leaf: int | None = None  # The finished page on show in place of the present one.
    shows_score: bool = True

    @property
    def game(self) -> Campaign:
        assert isinstance(self.match.game, Campaign)
        return self.match.game

    @property
    def title(self) -> Text:
        return self.match.writing.title or self.game.words.untitled

    @property
    def makers(self) -> Text:
        return all_of(player.name for player in self.match.players)

    def is_finished(self, state: IlluminationState) -> bool:
        """The game is over, and has left something to show."""
        return bool(self.game.outcome(state) and finished_pages(state))

    def beats(self, before: IlluminationState, seat: int, move: Move) -> list[Layout]:
        state = self.match.state
        if isinstance(move, Close) or not self.is_finished(state):
            return []
        return [replace(IlluminationPicture.layout(self, state), hold=_LAST_LOOK)]

    def lay_finished(self, layout: Layout, page: Page, copy: int = 0) -> None:
        surface = self.surface
        dice, lights = finished_dice(page, surface, copy)
        layout.dice += (
            dice if copy else [die._replace(rolls=self.match.times_rolled[die.number]) for die in dice]
        )
        layout.lights += lights
        for design in page.board.complete_designs:
            extent = Extent.of(design)
            at = surface.at((extent.left + extent.right) / 2, (extent.top + extent.bottom) / 2 - 0.2, 0.5)
            layout.tags.append(Tag(f"{len(design)} − {extent.longest} = {design_score(design)}", at))

    def lay_page(self, layout: Layout, state: IlluminationState) -> Page:
        if self.leaf is not None:
            page = finished_pages(state)[self.leaf]
            self.lay_finished(layout, page, self.leaf + 1)
            return page
        if state.unplayed:
            return super().lay_page(layout, state)
        self.lay_finished(layout, state.page)
        return state.page

    def lay_extras(self, layout: Layout, state: IlluminationState, plan: IlluminationPlan) -> None:
        if not self.shows_score:
            return
        pages, score = len(finished_pages(state)), total_score(state)
        tokens = [
            TrackToken("score", theme.SEATS[0].paint, score),
            TrackToken("pages", theme.SEATS[1].paint, pages),
        ]
        across, back = self.track_from_box
        behind = plan.box.z - plan.box.depth / 2 - SCOREBOARD_DEPTH / 2 - back
        scoreboard(layout, plan.box.x + across, behind, tokens, "")
