"""Knot So Fast Too on the table: two mats, with the scoreboard between them."""

from knotdice.core.words import counted, does
from knotdice.engine.match import Match
from knotdice.games.fast_too.rules import FastTooState
from knotdice.games.races.view.ending import RaceEnding
from knotdice.games.races.view.picture import RacePicture
from knotdice.games.races.view.places import MatPlaces
from knotdice.games.races.view.scene import RacePresenter
from knotdice.games.races.view.seating import RacerChoices
from knotdice.stage.layout import Layout
from knotdice.table.furniture import TrackToken, scoreboard
from knotdice.table.panels import Prompt
from knotdice.table.presenter import SceneParts


class FastTooPicture(RacePicture[FastTooState]):
    middle = 2.1

    def lay_middle(self, layout: Layout, state: FastTooState, places: MatPlaces) -> None:
        scores = state.scores
        tokens = [
            TrackToken(f"seat {seat}", self.look(seat).paint, score) for seat, score in enumerate(scores)
        ]
        scoreboard(layout, *places.middles[0].centre, tokens, "", columns=2, rows=5)


class FastTooEnding(RaceEnding[FastTooState]):
    def score_in(self, state: FastTooState, seat: int) -> int:
        return state.scores[seat]


class FastTooPresenter(RacePresenter[FastTooState]):
    ending = FastTooEnding

    def picture_of(self, match: Match[FastTooState]) -> FastTooPicture:
        return FastTooPicture(match)

    def score(self, seat: int) -> str:
        return counted(self.state.scores[seat], "point")

    def standing(self) -> Prompt:
        table = ", ".join(
            f"{does(self.table.name(seat), 'have', 'has')} {score}"
            for seat, score in enumerate(self.state.scores)
        )
        return Prompt(f"Match {self.state.matches + 1}", f"{self._pairing()} {table}.")

    def warm_up_text(self) -> str:
        return f"{self._pairing()} Nothing counts yet."

    def _pairing(self) -> str:
        state = self.state
        first, second = (
            f"{self.table.name(seat)} ({state.share(seat)} dice)" for seat in sorted(state.racers)
        )
        return f"{first} races {second}."


PARTS = SceneParts(FastTooPicture, FastTooPresenter, RacerChoices)
