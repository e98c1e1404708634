"""A fill's page, and the tray that holds its hand."""

import math
from dataclasses import replace

from knotdice.core.cube import Die, showing
from knotdice.core.faces import TURNS
from knotdice.core.messages import msg
from knotdice.puzzles.play.picture import PuzzlePicture
from knotdice.puzzles.puzzle import Puzzle
from knotdice.puzzles.rules import PuzzleState
from knotdice.solver.flat import kind_of
from knotdice.stage.layout import DieView, Layout
from knotdice.table.furniture import Tray

FIRST_SAMPLE = 1000  # The number of the first of the six dice that stand for an endless hand.
_FROM_THE_PAGE, _SPACING = 1.45, 1.2


class HandTray:
    """The tray beside a fill, in which each die of the hand has its own place."""

    def __init__(self, puzzle: Puzzle) -> None:
        if puzzle.takes_any_face:
            dice = [
                Die(number, showing(turns[0])) for number, turns in enumerate(TURNS.values(), FIRST_SAMPLE)
            ]
        else:
            dice = sorted(PuzzleState.start(puzzle).loose, key=lambda die: kind_of(die.top))
        extent, count = puzzle.extent, max(1, len(dice))
        columns = math.ceil(count / max(3, int((extent.height + 0.6) / _SPACING)))
        tray = Tray("hand", 0, 0, columns, math.ceil(count / columns), _SPACING)
        self.tray = replace(
            tray, x=extent.right + _FROM_THE_PAGE + tray.width / 2, z=(extent.top + extent.bottom) / 2
        )
        self.dice = {die.number: die for die in dice}
        self.places = {die.number: self.tray.place(index) for index, die in enumerate(dice)}

    def holding(self, state: PuzzleState) -> list[Die]:
        loose = {die.number for die in state.loose}
        return [die for die in self.dice.values() if die.number in loose or state.puzzle.takes_any_face]


class FillPicture(PuzzlePicture):
    """A fill, with its tray until it is solved."""

    def layout(self, state: PuzzleState) -> Layout:
        if state.is_solved:
            return self.page(state)
        hand = HandTray(state.puzzle)
        layout = self.page(state, hand.tray.corners())
        hand.tray.lay(layout, msg("Any faces") if state.puzzle.takes_any_face else "")
        layout.dice += [
            DieView(die.number, hand.places[die.number], die.orientation) for die in hand.holding(state)
        ]
        return layout
