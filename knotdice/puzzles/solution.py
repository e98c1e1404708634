"""What a solver finds, and how `knotdice solve` reports it."""

from dataclasses import dataclass

from knotdice.core.messages import Text, msg
from knotdice.puzzles.puzzle import Dice, Puzzle, WrittenDice


@dataclass(frozen=True)
class Solution:
    """A count of a puzzle's answers, and the first. A kind that has a par has a subclass."""

    puzzle: Puzzle
    answers: int
    dice: Dice | None

    @property
    def par(self) -> int | None:
        """None if there is no answer, or if moves are not counted."""
        return None

    @property
    def written(self) -> WrittenDice | None:
        return None if self.dice is None else self.puzzle.written_dice(self.dice)

    def report(self) -> dict[str, object]:
        """The fields of `--json`."""
        return {"solutions": self.answers, "solution": self.written}

    def report_lines(self, most: int) -> list[Text]:
        """The same for people. Counting stopped at `most`."""
        return [*self._summary(most), *map(_line_of, self.written or ())]

    def _summary(self, most: int) -> list[Text]:
        if self.answers == most:
            return [msg("solutions: {number} or more", number=self.answers)]
        return [msg("solutions: {number}", number=self.answers)]


def _line_of(row: str | dict[str, object]) -> Text:
    if isinstance(row, str):
        return row
    return msg(
        "x {x}, z {z}, level {level}: orientation {orientation}",
        x=row["x"],
        z=row["z"],
        level=row["level"],
        orientation=row["orientation"],
    )
