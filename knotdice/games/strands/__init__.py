"""The lesson on strands. It is played at the table as a game is, but is not one of the games."""

from typing import TYPE_CHECKING

from knotdice.games.strands.lesson import LESSON
from knotdice.games.strands.rules import Strands

if TYPE_CHECKING:
    from knotdice.table.presenter import SceneParts

__all__ = ["LESSON", "Strands", "parts"]


def parts() -> "SceneParts":
    from knotdice.games.strands.scene import PARTS

    return PARTS
