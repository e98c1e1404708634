"""The end of a story. Nobody loses one."""

from collections import Counter

from knotdice.core.messages import Message, Text, msg, msg_n
from knotdice.games.story.rules import StoryState
from knotdice.stage.layout import Layout
from knotdice.table.endings.ending import Ending, ScoreLine, lit_knotwork
from knotdice.ui import theme


class StoryEnding(Ending[StoryState]):
    """The count of the parts that each player told."""

    def amount(self, score: int) -> Message:
        return msg_n("{count} part", "{count} parts", score)

    def unit(self, score: int) -> Message:
        return msg_n("part", "parts", score)

    def headline(self) -> Text:
        return self.match.writing.title or msg("A tale well told")

    def reasons(self, seat: int) -> list[ScoreLine]:
        told = sorted(Counter(self.state.tellers).items())
        return [ScoreLine(msg("Told by {name}", name=self.name(teller)), parts) for teller, parts in told]

    def decorate(self, layout: Layout) -> None:
        page = self.state.page
        layout.lights = lit_knotwork(page.board, page.numbers, page.board, theme.GOLD)
