"""The end of Minarets."""

from knotdice.core.messages import Message, msg_n
from knotdice.core.words import counted
from knotdice.games.minarets.picture import LETTERS
from knotdice.games.minarets.rules import ROUNDS, BuildingScore, Minarets, MinaretsState, score_buildings
from knotdice.stage.layout import Layout
from knotdice.table.endings.ending import Ending, ScoreLine, Tally, lit_knotwork
from knotdice.table.surface import Surface


class MinaretsEnding(Ending[MinaretsState]):
    @property
    def game(self) -> Minarets:
        assert isinstance(self.match.game, Minarets)
        return self.match.game

    def amount(self, score: int) -> Message:
        return (
            msg_n("{count} round", "{count} rounds", score)
            if self.game.has(ROUNDS)
            else super().amount(score)
        )

    def tally(self, seat: int) -> Tally:
        total, (letter, score) = self.outcome.scores[seat], self._lower(seat)
        if self.game.has(ROUNDS):
            return Tally(total, f"rounds won, of {self.state.round}")
        lines = (
            ScoreLine("Foundations", len(score.foundations)),
            ScoreLine("Minarets", score.minaret_points),
            ScoreLine("Tallest", score.tallest_bonus),
            ScoreLine("Widest", score.widest_bonus),
            ScoreLine("Unfinished", -len(score.unfinished)),
        )
        return Tally(
            total,
            f"{self.unit(total)}, for building {letter}",
            [each for each in lines if each.points],
        )

    def setback(self, seat: int) -> str:
        letter, score = self._lower(seat)
        if score.unfinished:
            fault = f"lost {len(score.unfinished)} for unfinished paths"
        else:
            fault = f"had {counted(score.minaret_points, 'point')} in minarets"
        return f"{super().setback(seat)} Only the lower building counts, and building {letter} {fault}."

    def decorate(self, layout: Layout) -> None:
        """The winners' buildings."""
        for number in sorted(
            {each for seat in self.outcome.winners for each in self.game.buildings_of(seat)}
        ):
            building = self.state.buildings[number]
            layout.lights += lit_knotwork(
                building.board,
                building.numbers,
                building.board,
                self.glow(self.winner),
                Surface(upright=True),
            )

    def _lower(self, seat: int) -> tuple[str, BuildingScore]:
        scores = score_buildings(self.state.buildings)
        building = min(self.game.buildings_of(seat), key=lambda each: scores[each].points)
        return LETTERS[building], scores[building]
