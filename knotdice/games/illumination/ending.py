"""The end of a Book or an Abbey."""

from knotdice.core.messages import Text
from knotdice.core.words import counted
from knotdice.games.illumination.campaign import Campaign, finished_pages
from knotdice.games.illumination.rules import IlluminationState
from knotdice.table.endings.ending import Ending, ScoreLine


class CampaignEnding(Ending[IlluminationState]):
    @property
    def game(self) -> Campaign:
        assert isinstance(self.match.game, Campaign)
        return self.match.game

    def title(self) -> Text:
        return "Finished" if self.outcome.winners else super().title()

    def headline(self) -> str:
        if not self.outcome.winners:
            return f"No {self.game.part} was finished"
        return self.match.writing.title or f"The {self.game.whole} is made"

    def account(self) -> Text:
        is_plain = self.outcome.winners and not self.match.writing.title
        return self.match.ending if is_plain else super().account()

    def reasons(self, seat: int) -> list[ScoreLine]:
        part = self.game.part.capitalize()
        return [
            ScoreLine(
                f"{part} {number}: {counted(len(page.board.complete_designs), 'knot')}",
                page.board.score,
            )
            for number, page in enumerate(finished_pages(self.state), 1)
        ]

    def setback(self, seat: int) -> str:
        ends = len(self.state.page.board.open_ends)
        fault = f"The dice ran out with {counted(ends, 'end')} open" if ends else "Every die was discarded"
        return f"{fault}. Only a closed knot carries its dice on, and a small one is enough."
