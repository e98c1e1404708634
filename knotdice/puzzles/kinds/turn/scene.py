"""A turn at the table."""

from functools import cached_property

from knotdice.core.board import Edge, beside
from knotdice.core.build import Position
from knotdice.core.faces import FACE_OF, Face
from knotdice.puzzles.play import keys, marks
from knotdice.puzzles.play.picture import PuzzlePicture
from knotdice.puzzles.play.presenter import PuzzlePresenter
from knotdice.puzzles.play.spinning import SpinTool
from knotdice.puzzles.rules import PuzzleState
from knotdice.stage.layout import CLEAR, Layout
from knotdice.ui.controls import Action

_FEW_ENDS = 6


def _is_settled(state: PuzzleState, at: Position) -> bool:
    return state.is_sure(at) or FACE_OF[state.dice[at].top] is Face.CROSSING


class TurnPuzzlePicture(PuzzlePicture):
    """A turn's dice, with crosses only where they tell the player something."""

    def layout(self, state: PuzzleState) -> Layout:
        """A crossing is right however it lies, so it is dimmed as if it were pinned."""
        layout = self.page(state)
        if state.loose_ends:
            untouched = (at for at in state.dice if marks.tint(state, at) == CLEAR)
            crossings = {state.dice[at].number for at in untouched if _is_settled(state, at)}
            layout.change_dice(crossings, tint=marks.PINNED)
        return layout

    def crossed_ends(self, state: PuzzleState) -> list[Edge]:
        """A muddle would be nothing but crosses, so there they mark only what the player is sure of."""
        if len(ends := state.loose_ends) <= _FEW_ENDS:
            return ends
        return [
            edge
            for edge in ends
            if all(
                _is_settled(state, Position(*cell))
                for cell in (edge[0], beside(*edge))
                if cell in state.board
            )
        ]


class TurnPuzzlePresenter(PuzzlePresenter):
    """A turn's picture and keys."""

    slots = (keys.TURN_SLOT, keys.TURN_BACK_SLOT, keys.PIN_SLOT)
    picture_type = TurnPuzzlePicture

    @cached_property
    def tool(self) -> SpinTool:
        return SpinTool(self.table)

    def play_actions(self) -> list[Action]:
        return self.tool.actions()
