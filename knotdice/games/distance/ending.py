"""The end of Distance."""

from knotdice.core.messages import Text, msg, sentences
from knotdice.core.nouns import dice
from knotdice.games.distance.rules import DistanceState
from knotdice.stage.layout import Layout
from knotdice.table.endings.ending import Ending, ScoreLine, lit_knotwork

_CHAINS = (msg("Chain in the first game"), msg("Chain in the second game"))


class DistanceEnding(Ending[DistanceState]):
    """The ending of Distance, which counts the chain of each game."""

    def reasons(self, seat: int) -> list[ScoreLine]:
        return [ScoreLine(label, scores[seat]) for label, scores in zip(_CHAINS, self._games, strict=True)]

    def setback(self, seat: int) -> Text:
        first, second = ((scores[seat], scores[self.winner]) for scores in self._games)
        worst = min(first, second, key=lambda chains: chains[0] - chains[1])
        own, best = dice(worst[0]), worst[1]
        if worst == first:
            why = msg("The first game cost most: a chain of {dice} against {best}.", dice=own, best=best)
        else:
            why = msg("The second game cost most: a chain of {dice} against {best}.", dice=own, best=best)
        return sentences(super().setback(seat), why)

    def decorate(self, layout: Layout) -> None:
        """The winners' chains are lit, in place of the lines that counted every chain."""
        page = self.state.page
        if self.outcome.winners:
            layout.marks = []
        for seat in self.outcome.winners:
            layout.lights += lit_knotwork(page.board, page.numbers, self.state.chain(seat), self.glow(seat))

    @property
    def _games(self) -> tuple[tuple[int, ...], ...]:
        """The scores of each."""
        return (*self.state.earlier, self.state.scores)
