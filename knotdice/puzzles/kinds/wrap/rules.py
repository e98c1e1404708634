"""A wrap's file and its rules."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Self

from knotdice.core.build import Position
from knotdice.core.cube import ORIENTATIONS, Orientation
from knotdice.core.document import field
from knotdice.engine.game import GameInfo
from knotdice.puzzles.fields import read_stack, written_stack
from knotdice.puzzles.logic.puzzle import LogicPuzzle
from knotdice.puzzles.puzzle import Dice, Fields, WrittenDice
from knotdice.puzzles.rules import DieByDieRules
from knotdice.solver.problem import Problem
from knotdice.solver.solids import solid_problem, wrappings


@dataclass(frozen=True)
class WrapPuzzle(LogicPuzzle):
    """A stack of dice, of which some are fixed."""

    kind = "wrap"
    own_fields = ("dice", "glued")
    is_solid = True

    @classmethod
    def read(cls, fields: Fields) -> Self:
        return cls(*read_stack(fields, field(fields, "glued", bool, False)))

    def written(self) -> Fields:
        hangs = any(at.level and at.below not in self.dice for at in self.dice)
        return {**({"glued": True} if hangs else {}), "dice": self.written_dice(self.dice)}

    def written_dice(self, dice: Dice) -> WrittenDice:
        return written_stack(dice, self.fixed)

    @property
    def takes_any_face(self) -> bool:
        return True

    def problem(self) -> Problem | None:
        return solid_problem(self._choices(), self.loops)

    def answers(self, like: Dice | None = None) -> Iterator[Dice]:
        return wrappings(self._choices(), self.loops, like=like)

    def _choices(self) -> dict[Position, Collection[Orientation]]:
        return {at: [self.dice[at]] if at in self.fixed else ORIENTATIONS for at in self.places}


class WrapRules(DieByDieRules):
    """The rules of a wrap, in which a die may lie any way, but stays in its place."""

    info = GameInfo(WrapPuzzle.kind, "Wrap", (1,))
