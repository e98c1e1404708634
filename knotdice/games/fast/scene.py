"""Knot So Fast on the table."""

from knotdice.core.words import dice
from knotdice.engine.match import Match
from knotdice.games.fast.rules import FastState
from knotdice.games.races.ending import RaceEnding
from knotdice.games.races.picture import MatPlaces, RacePicture, rows_of
from knotdice.games.races.rules import Mat
from knotdice.games.races.scene import RacePresenter
from knotdice.games.races.seating import RacerChoices
from knotdice.stage.layout import Layout
from knotdice.stage.space import Point
from knotdice.table.furniture import QUIET, Tray
from knotdice.table.panels import Prompt
from knotdice.table.presenter import SceneParts


class FastPicture(RacePicture[FastState]):
    def lay_extras(self, layout: Layout, state: FastState, places: MatPlaces) -> list[Point]:
        full = len(self.match.first_state.centre)
        if len(rows_of(range(len(state.mats)))) == 1:
            centre = Tray("centre", 0, -1.7, full, spacing=1.06)
        else:
            centre = Tray("centre", places.extent.left - 2.4, places.extent.bottom / 2, 2, 7, 1.06)
        centre.lay(layout)
        layout.dice += self.on_tray(centre, state.centre, QUIET)
        if state.prize:
            seat, die = state.prize
            layout.dice.append(self.die_view(die, places.surfaces[seat].at(*_free_corner(state.mats[seat]))))
        return centre.corners()[:-1]


def _free_corner(mat: Mat) -> tuple[int, int]:
    width, height = mat.size
    return next((x, y) for y in range(height) for x in reversed(range(width)) if (x, y) not in mat.by_cell)


class FastEnding(RaceEnding[FastState]):
    unit = ("die", "dice")

    def score_in(self, state: FastState, seat: int) -> int:
        return state.scores[seat]


class FastPresenter(RacePresenter[FastState]):
    ending = FastEnding

    def picture_of(self, match: Match[FastState]) -> FastPicture:
        return FastPicture(match)

    def score(self, seat: int) -> str:
        return dice(self.state.scores[seat])

    def standing(self) -> Prompt:
        left = len(self.state.centre)
        if not left:
            return Prompt("Final challenge", "The leaders are tied. The first to close a knot wins the game.")
        return Prompt(
            "Knot So Fast",
            f"Join all your dice in one closed knot, then call it. The centre holds {dice(left)}.",
        )


PARTS = SceneParts(FastPicture, FastPresenter, RacerChoices)
