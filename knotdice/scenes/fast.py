"""Knot So Fast on the table."""

from knotdice.core.words import dice
from knotdice.render.layout import Layout
from knotdice.render.space import Point
from knotdice.rules.fast import Hunt
from knotdice.rules.race import Mat
from knotdice.scenes.furniture import QUIET, Tray
from knotdice.scenes.panels import Prompt
from knotdice.scenes.race import RaceScene
from knotdice.scenes.race_table import Course, rows_of


class FastScene(RaceScene[Hunt]):
    def mats(self, state: Hunt) -> dict[int, Mat]:
        return dict(enumerate(state.mats))

    def lay_extras(self, layout: Layout, state: Hunt, course: Course) -> list[Point]:
        full = len(self.match.first_state.centre)
        if len(rows_of(range(len(state.mats)))) == 1:
            centre = Tray("centre", 0, -1.7, full, spacing=1.06)
        else:
            centre = Tray("centre", course.extent.left - 2.4, course.extent.bottom / 2, 2, 7, 1.06)
        centre.lay(layout)
        layout.dice += self.on_tray(centre, state.centre, QUIET)
        if state.prize:
            seat, die = state.prize
            layout.dice.append(self.die_view(die, course.surfaces[seat].at(*_free_corner(state.mats[seat]))))
        return centre.corners()[:-1]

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


def _free_corner(mat: Mat) -> tuple[int, int]:
    width, height = mat.size
    return next((x, y) for y in range(height) for x in reversed(range(width)) if (x, y) not in mat.by_cell)
