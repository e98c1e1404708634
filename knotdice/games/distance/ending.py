"""The end of Distance."""

from knotdice.core.words import dice
from knotdice.games.distance.rules import DistanceState
from knotdice.stage.layout import Layout
from knotdice.table.endings.ending import Ending, ScoreLine, lit_knotwork

_GAMES = ("first", "second")


class DistanceEnding(Ending[DistanceState]):
    def reasons(self, seat: int) -> list[ScoreLine]:
        return [ScoreLine(f"Chain in the {game} game", scores[seat]) for game, scores in self._games.items()]

    def setback(self, seat: int) -> str:
        games, winner = self._games, self.winner
        worst = min(games, key=lambda game: games[game][seat] - games[game][winner])
        return (
            f"{super().setback(seat)} The {worst} game cost most: "
            f"a chain of {dice(games[worst][seat])} against {games[worst][winner]}."
        )

    def decorate(self, layout: Layout) -> None:
        """The winners' chains are lit, in place of the lines that counted every chain."""
        page = self.state.page
        if self.outcome.winners:
            layout.marks = []
        for seat in self.outcome.winners:
            layout.lights += lit_knotwork(page.board, page.numbers, self.state.chain(seat), self.glow(seat))

    @property
    def _games(self) -> dict[str, tuple[int, ...]]:
        return dict(zip(_GAMES, (*self.state.earlier, self.state.scores), strict=True))
