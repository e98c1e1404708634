"""The table of the Book and the Abbey, with their finished pages."""

from dataclasses import dataclass, replace

from knotdice.core.board import Extent, design_score
from knotdice.core.messages import Text, all_of
from knotdice.engine.moves import Move, NextRound
from knotdice.engine.pieces import Page
from knotdice.games.illumination.campaign import Campaign, Close, finished_pages, kept_and_lost
from knotdice.games.illumination.picture import IlluminationPicture
from knotdice.games.illumination.rules import IlluminationState
from knotdice.stage.layout import CLEAR, DieView, Layout, LitPiece, Tag
from knotdice.table.furniture import (
    DULL,
)
from knotdice.table.picture import copy_number
from knotdice.table.surface import Surface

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

    leaf: int | None = None  # The finished page on show in place of the present one.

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
        if isinstance(move, NextRound):
            return [self.cleared(before)]
        if isinstance(move, Close) or not self.is_finished(state):
            return []
        return [replace(IlluminationPicture.layout(self, state), hold=_LAST_LOOK)]

    def cleared(self, ended: IlluminationState) -> Layout:
        """A page that is over, with the dice that go on back in the bag, and the rest in the box."""
        kept, lost = kept_and_lost(ended.page)
        layout = IlluminationPicture.layout(self, replace(ended, pool=kept, box=ended.box + lost))
        gone = {die.number for die in (*kept, *lost[:-1])}
        layout.dice = list({die.number: die for die in layout.dice if die.number not in gone}.values())
        layout.marks, layout.lights, layout.tags = [], [], [tag for tag in layout.tags if tag.id]
        return layout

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
