"""The week's dice, and the computer's score on them, which takes some seconds and so is kept."""

from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple

from knotdice import __version__
from knotdice.core.document import field, read_document, write_document
from knotdice.core.messages import msg
from knotdice.store.keeper import Keeper
from knotdice.store.kept_file import KeptFile

VERSION = 1
_FIRST_WEEK, _LAST_WEEK = 200001, 300001


def seed_of_week(day: date) -> int:
    """The ISO year and week, as in 202610. A week begins on Monday."""
    year, week, _ = day.isocalendar()
    return year * 100 + week


def monday_of(seed: int) -> date | None:
    """Of the week that has this seed, if any has."""
    with suppress(ValueError):
        return date.fromisocalendar(*divmod(seed, 100), 1) if _FIRST_WEEK <= seed < _LAST_WEEK else None
    return None


class ScoreToBeat(NamedTuple):
    """How the computer did on one deal."""

    game: str
    seed: int
    score: int
    won: bool
    release: str = __version__  # Another's computer may play differently.


def write_score(score: ScoreToBeat) -> str:
    return write_document("week", VERSION, score._asdict())


def read_score(text: str) -> ScoreToBeat:
    document = read_document(text, "week", VERSION)
    game, release = (field(document, name, str) for name in ("game", "release"))
    seed, score = (field(document, name, int) for name in ("seed", "score"))
    return ScoreToBeat(game, seed, score, field(document, "won", bool), release)


class WeekStore:
    """The store of the latest score to beat. One that cannot be read is just worked out again."""

    def __init__(self, home: Path, keeper: Keeper) -> None:
        self._file, self._keeper = KeptFile(home / "week.json", read_score, write_score), keeper
        self._known = self._file.read()

    def score_on(self, game_id: str, seed: int) -> ScoreToBeat | None:
        known = self._known
        return (
            known
            if known and (known.game, known.seed, known.release) == (game_id, seed, __version__)
            else None
        )

    def keep(self, score: ScoreToBeat) -> None:
        self._known = score
        self._file.change(self._keeper, msg("the week's score to beat"), lambda found: score)
