"""Knot So Fast Too on the table: two mats, with the scoreboard between them."""

from knotdice.core.words import counted
from knotdice.engine.match import Match
from knotdice.games.fast_too.rules import FastTooState, next_mats
from knotdice.games.races.ending import RaceEnding
from knotdice.games.races.picture import MatPlaces, RacePicture
from knotdice.games.races.race import Phase
from knotdice.games.races.rules import Mat
from knotdice.games.races.scene import RacePresenter
from knotdice.games.races.seating import RacerChoices
from knotdice.stage.layout import Layout
from knotdice.stage.space import Point
from knotdice.table.furniture import TrackToken, scoreboard
from knotdice.table.panels import Prompt
from knotdice.table.presenter import SceneParts
from knotdice.ui import theme


class FastTooPicture(RacePicture[FastTooState]):
    def mats(self, state: FastTooState) -> dict[int, Mat]:
        up_next = not state.running and self.phase in (Phase.WAITING, Phase.COUNTDOWN)
        return {
            seat: mat for seat, mat in enumerate(next_mats(state) if up_next else state.mats) if mat.spots
        }

    def lay_extras(self, layout: Layout, state: FastTooState, places: MatPlaces) -> list[Point]:
        scores = state.scores
        tokens = [
            TrackToken(f"seat {seat}", theme.SEATS[seat].paint, score) for seat, score in enumerate(scores)
        ]
        return scoreboard(layout, 0, -1.9, tokens, "", columns=10, rows=1)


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
        state = self.state
        first, second = (
            f"{self.table.name(seat)} ({state.share(seat)} dice)" for seat in sorted(state.racers)
        )
        table = ", ".join(f"{self.table.name(seat)} has {score}" for seat, score in enumerate(state.scores))
        return Prompt(f"Match {state.matches + 1}", f"{first} races {second}. {table}.")


PARTS = SceneParts(FastTooPicture, FastTooPresenter, RacerChoices)
