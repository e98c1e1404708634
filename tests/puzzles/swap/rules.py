from dataclasses import dataclass, replace
from itertools import permutations

from knotdice.core.build import Position
from knotdice.core.messages import msg
from knotdice.engine.game import GameInfo
from knotdice.engine.moves import Move
from knotdice.puzzles.fields import read_board
from knotdice.puzzles.puzzle import Puzzle, laid_flat
from knotdice.puzzles.rules import PuzzleGame


@dataclass(frozen=True)
class SwapPuzzle(Puzzle):
    kind = "swap"
    own_fields = ("board",)
    has_par = True

    @classmethod
    def read(cls, fields):
        return cls(laid_flat(read_board(fields)))

    def written(self):
        return {"board": self.written_dice(self.dice)}


@dataclass(frozen=True, slots=True)
class Swap(Move):
    verb = "swap"
    one: Position
    other: Position


class SwapRules(PuzzleGame):
    info = GameInfo("swap", "Swap", (1,))
    move_kinds = (Swap, *PuzzleGame.move_kinds)

    def _candidates(self, state):
        return [Swap(*pair) for pair in permutations(self.puzzle.places, 2)]

    def _objection(self, state, move):
        return None if len({move.one, move.other} & state.dice.keys()) == 2 else msg("Choose two dice.")

    def _after(self, state, move):
        swapped = {move.one: state.dice[move.other], move.other: state.dice[move.one]}
        return replace(state, dice={**state.dice, **swapped}, moves=state.moves + 1)
