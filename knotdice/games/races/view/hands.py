"""What a racer is pointing at or holding, and the marks that their level of help adds."""

from dataclasses import dataclass, replace

from knotdice.core.board import Board
from knotdice.games.races.expert import ExpertRacer
from knotdice.games.races.racer import Racer
from knotdice.games.races.simple import SimpleRacer
from knotdice.games.races.standard import StandardRacer
from knotdice.games.races.view import marks
from knotdice.games.races.view.places import MatPlace
from knotdice.games.races.ways import misfits
from knotdice.stage.layout import Colour, DieView, Layout, faded
from knotdice.stage.space import shifted
from knotdice.ui import theme

_OVER_DICE, _OVER_THE_MAT = 1.06, 0.4  # How high a held die is carried.
_UNFIT: Colour = (0.06, 0.07, 0.06, 0.62)
_HOPEFUL, _DOOMED = faded(theme.PAPER, 0.2), faded(theme.BRIGHT_RED, 0.66)


@dataclass(frozen=True)
class HandPicture:
    """The part of a layout that shows one racer's hand."""

    layout: Layout
    place: MatPlace
    now: int
    keeps_books: bool

    def lay(self, racer: Racer) -> None:
        if isinstance(racer, ExpertRacer):
            self._on_the_mat(racer)
        elif isinstance(racer, SimpleRacer):
            self._with_a_ghost(racer)
        elif isinstance(racer, StandardRacer):
            self._with_a_grip(racer)

    def _on_the_mat(self, racer: ExpertRacer) -> None:
        mat, surface = racer.mat, self.place.surface
        at = surface.at(*racer.cursor)
        if racer.held is not None:
            at = shifted(at, y=_OVER_DICE)
            self.layout.change_dice((racer.held,), at=at)
        self.layout.marks += marks.brackets(at)
        if self.keeps_books:
            landed, loose = mat.board(self.now).items(), set(racer.loose(self.now))
            lying = Board(each for each in landed if mat.by_cell[each[0]].die.number != racer.held)
            self.layout.marks += marks.sides(
                surface, lying, [s.cell for s in mat.spots if s.die.number in loose]
            )

    def _with_a_ghost(self, racer: SimpleRacer) -> None:
        layout, surface, knot = self.layout, self.place.surface, racer.mat.knot
        fitting = {each.waiting for each in racer.fitting_dice(self.now)}
        unfit = {each.die.number for each in racer.mat.tray if each.lands <= self.now and each not in fitting}
        layout.change_dice(unfit, tint=_UNFIT)
        if aim := racer.aim(self.now):
            waiting, (cell, glyph, can_close) = aim
            ghost, tint = waiting.die.showing(glyph), _HOPEFUL if can_close else _DOOMED
            layout.ghosts.append(DieView(ghost.number, surface.at(*cell), ghost.orientation, 0.0, tint, 0.88))
            layout.marks += marks.brackets(self.place.slot(waiting.slot))
            layout.marks += marks.brackets(surface.at(*cell)) if can_close else marks.no(surface, cell)
            knot = knot.with_die(cell, glyph)
        layout.marks += map(surface.bead, knot.open_ends)

    def _with_a_grip(self, racer: StandardRacer) -> None:
        layout, surface, mat = self.layout, self.place.surface, racer.mat
        if self.keeps_books:
            ends = (end for end in mat.knot.open_ends if racer.has_settled(mat.by_cell[end[0]].die, self.now))
            layout.marks += map(surface.bead, ends)
        if held := racer.held:
            die, end = held
            lifted = replace(surface, origin=shifted(surface.origin, y=_OVER_THE_MAT))
            layout.change_dice((die.number,), at=lifted.at(*end), orientation=die.orientation, yaw=0.0)
            layout.marks += marks.brackets(lifted.at(*end))
            if self.keeps_books and racer.has_settled(die, self.now):
                layout.marks += (
                    lifted.cross((end, side)) for side in misfits(mat.knot, end, die.top, mat.goal)
                )
        elif mat.tray:
            layout.marks += marks.brackets(self.place.slot(racer.cursor.die_in(mat.tray).slot))
