"""Knot So Fast Too on the table: two mats, with the scoreboard between them."""

from knotdice.core.words import counted
from knotdice.render.layout import Layout
from knotdice.render.space import Point
from knotdice.rules.fast_too import League, next_mats
from knotdice.rules.race import Mat
from knotdice.scenes.furniture import Tally, scoreboard
from knotdice.scenes.panels import Prompt
from knotdice.scenes.race import RaceScene
from knotdice.scenes.race_flow import Phase
from knotdice.scenes.race_table import Course
from knotdice.ui import theme


class FastTooScene(RaceScene[League]):
    waits_between_rounds = True

    def mats(self, state: League) -> dict[int, Mat]:
        up_next = not state.running and self.phase in (Phase.WAITING, Phase.COUNTDOWN)
        return {
            seat: mat for seat, mat in enumerate(next_mats(state) if up_next else state.mats) if mat.spots
        }

    def lay_extras(self, layout: Layout, state: League, course: Course) -> list[Point]:
        scores = self.state.scores
        tallies = [Tally(f"seat {seat}", theme.SEATS[seat].paint, score) for seat, score in enumerate(scores)]
        return scoreboard(layout, 0, -1.9, tallies, "", columns=10, rows=1)

    def score(self, seat: int) -> str:
        return counted(self.state.scores[seat], "point")

    def standing(self) -> Prompt:
        state = self.state
        first, second = (f"{self.name(seat)} ({state.share(seat)} dice)" for seat in sorted(state.racers))
        table = ", ".join(f"{self.name(seat)} has {score}" for seat, score in enumerate(state.scores))
        return Prompt(f"Match {state.matches + 1}", f"{first} races {second}. {table}.")
