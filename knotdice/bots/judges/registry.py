"""Which judge each game has. A game that is not listed gets the general one."""

from typing import Any

from knotdice.bots.judges.desk import AbbeyJudge, BookJudge, KellsJudge
from knotdice.bots.judges.distance import DistanceJudge
from knotdice.bots.judges.duels import CoillteJudge, OsboxJudge, YarnJudge
from knotdice.bots.judges.judge import Judge
from knotdice.bots.judges.minarets import MinaretsJudge
from knotdice.bots.judges.snakes import SnakesJudge
from knotdice.bots.judges.story import StoryJudge

JUDGES: dict[str, type[Judge[Any]]] = {
    "kells": KellsJudge,
    "book": BookJudge,
    "abbey": AbbeyJudge,
    "yarn": YarnJudge,
    "osbox": OsboxJudge,
    "coillte": CoillteJudge,
    "snakes": SnakesJudge,
    "story": StoryJudge,
    "distance": DistanceJudge,
    "minarets": MinaretsJudge,
}
