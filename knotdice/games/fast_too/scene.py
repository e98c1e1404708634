"""Knot So Fast Too on the table: two mats, with the scoreboard between them."""

from knotdice.core.messages import Message, Text, msg, sentences
from knotdice.core.nouns import dice, points
from knotdice.engine.match import Match
from knotdice.games.fast_too.rules import FastTooState
from knotdice.games.races.view.cards import CardScore
from knotdice.games.races.view.ending import RaceEnding
from knotdice.games.races.view.picture import RacePicture
from knotdice.games.races.view.places import MatPlaces
from knotdice.games.races.view.scene import RacePresenter
from knotdice.games.races.view.seating import RacerChoices
from knotdice.stage.layout import Layout
from knotdice.table.furniture import SCOREBOARD_WIDTH, TrackToken, scoreboard
from knotdice.table.panels import Prompt
from knotdice.table.presenter import SceneParts


class FastTooPicture(RacePicture[FastTooState]):
    """The two mats, and the scoreboard."""

    middle = SCOREBOARD_WIDTH + 0.1

    def lay_middle(self, layout: Layout, state: FastTooState, places: MatPlaces) -> None:
        scores = state.scores
        tokens = [
            TrackToken(f"seat {seat}", self.look(seat).paint, score) for seat, score in enumerate(scores)
        ]
        if places.middle:
            scoreboard(layout, *places.middle.centre, tokens, rows=5)


class FastTooEnding(RaceEnding[FastTooState]):
    """The end of Knot So Fast Too, whose score is in points."""

    def score_in(self, state: FastTooState, seat: int) -> int:
        return state.scores[seat]


class FastTooPresenter(RacePresenter[FastTooState]):
    """Knot So Fast Too at the table, with who races whom."""

    ending = FastTooEnding

    def picture_of(self, match: Match[FastTooState]) -> FastTooPicture:
        return FastTooPicture(match)

    def score(self, seat: int) -> CardScore:
        score = self.state.scores[seat]
        return CardScore(points(score), str(score))

    def standing(self) -> Prompt:
        return Prompt(msg("Match {number}", number=self.state.matches + 1), self._pairing())

    def warm_up_text(self) -> Text:
        return sentences(self._pairing(), msg("Nothing counts yet."))

    def _pairing(self) -> Message:
        first, second = sorted(self.state.racers)
        return msg(
            "{first} ({first_dice}) races {second} ({second_dice}).",
            first=self.name(first),
            first_dice=dice(self.state.share(first)),
            second=self.name(second),
            second_dice=dice(self.state.share(second)),
        )


PARTS = SceneParts(FastTooPicture, FastTooPresenter, RacerChoices)
