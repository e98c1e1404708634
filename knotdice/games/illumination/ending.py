"""The end of a Book or an Abbey."""

from knotdice.core.messages import Text, msg, msg_n, sentences
from knotdice.games.illumination.campaign import Campaign, finished_pages
from knotdice.games.illumination.rules import IlluminationState
from knotdice.table.endings.ending import Ending, ScoreLine


class CampaignEnding(Ending[IlluminationState]):
    """The ending of a Book or an Abbey, counted page by page."""

    @property
    def game(self) -> Campaign:
        assert isinstance(self.match.game, Campaign)
        return self.match.game

    def headline(self) -> Text:
        if not self.outcome.winners:
            return self.game.words.nothing_made
        return self.match.writing.title or self.game.words.made

    def reasons(self, seat: int) -> list[ScoreLine]:
        label = self.game.words.page_with_knots
        return [
            ScoreLine(label(number, len(page.board.complete_designs)), page.board.score)
            for number, page in enumerate(finished_pages(self.state), 1)
        ]

    def setback(self, seat: int) -> Text:
        if ends := len(self.state.page.board.open_ends):
            fault = msg_n(
                "The dice ran out with {count} end open.", "The dice ran out with {count} ends open.", ends
            )
        else:
            fault = msg("Every die was discarded.")
        return sentences(fault, msg("Only a closed knot carries its dice on, and a small one is enough."))
