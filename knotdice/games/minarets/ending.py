"""The end of Minarets."""

from knotdice.core.messages import Message, Text, msg, msg_in, msg_n, sentences
from knotdice.core.nouns import points
from knotdice.games.minarets.builders import partner
from knotdice.games.minarets.rules import ROUNDS, BuildingScore, Minarets, MinaretsState, score_buildings
from knotdice.stage.layout import Layout
from knotdice.table.endings.ending import Ending, ScoreLine, Tally, lit_knotwork
from knotdice.table.surface import Surface


class MinaretsEnding(Ending[MinaretsState]):
    """The ending of Minarets: the parts of the lower building's score, or the rounds won."""

    @property
    def game(self) -> Minarets:
        assert isinstance(self.match.game, Minarets)
        return self.match.game

    def amount(self, score: int) -> Message:
        if self.game.has(ROUNDS):
            return msg_n("{count} round", "{count} rounds", score)
        return super().amount(score)

    def tally(self, seat: int) -> Tally:
        total, (other, score) = self.outcome.scores[seat], self._lower(seat)
        if self.game.has(ROUNDS):
            return Tally(
                total,
                msg_n("round won, of {played}", "rounds won, of {played}", total, played=self.state.round),
            )
        lines = (
            ScoreLine(msg("Foundations"), len(score.foundations)),
            ScoreLine(msg_in("parts of a building", "Minarets"), score.minaret_points),
            ScoreLine(msg("Tallest"), score.tallest_bonus),
            ScoreLine(msg("Widest"), score.widest_bonus),
            ScoreLine(msg_in("paths", "Unfinished"), -len(score.unfinished)),
        )
        # For translators: it follows the score, which is shown large.
        caption = msg_n("point, built with {partner}", "points, built with {partner}", total, partner=other)
        return Tally(total, caption, [each for each in lines if each.points])

    def setback(self, seat: int) -> Text:
        other, score = self._lower(seat)
        if score.unfinished:
            fault = msg(
                "Only the lower building counts: the one with {partner} lost {number} for unfinished paths.",
                partner=other,
                number=len(score.unfinished),
            )
        else:
            fault = msg(
                "Only the lower building counts: the one with {partner} had {points} in minarets.",
                partner=other,
                points=points(score.minaret_points),
            )
        return sentences(super().setback(seat), fault)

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
        """With the name of its other builder."""
        scores = score_buildings(self.state.buildings)
        building = min(self.game.buildings_of(seat), key=lambda each: scores[each].points)
        return partner(self.match, building, seat), scores[building]
