"""The result of every saved game, read off the window's thread, with an index so that each is read once."""

import json
import threading
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from knotdice import __version__
from knotdice.core.errors import KnotDiceError
from knotdice.jobs.stopping import report_progress, stop_if_unwanted
from knotdice.store import dates, files
from knotdice.store.saves import Saves
from knotdice.store.summary import DamagedSave, SavedGame


class PastSeat(NamedTuple):
    """One player's part in a finished game."""

    name: str
    kind: str
    score: int
    place: int
    has_won: bool
    help: str  # The most that they had.
    had_hints: bool


class PastGame(NamedTuple):
    """A finished, ranked game, in brief."""

    file: str
    game: str
    ended: float  # In seconds since 1970.
    seats: tuple[PastSeat, ...]
    seed: int
    options: tuple[str, ...]
    has_undo: bool = False


def in_brief(save: SavedGame | DamagedSave) -> PastGame | None:
    if isinstance(save, DamagedSave) or not (save.finished and save.ranked):
        return None
    seats = (
        PastSeat(
            *player[:2],
            save.scores[at],
            save.places[at],
            at in save.winners,
            save.help[at].value,
            at in save.hinted,
        )
        for at, player in enumerate(save.players)
    )
    return PastGame(
        save.path.name,
        save.game,
        save.saved.timestamp(),
        tuple(seats),
        save.seed,
        save.options,
        save.has_undo,
    )


_FIELDS = ",".join((*PastGame._fields, *PastSeat._fields))
_Entry = tuple[list[int], PastGame | None]  # A file's time and size, and what it held.


class History:
    """The reader of all results. Its index is only a short cut: one that is lost or damaged is made again."""

    def __init__(self, home: Path, saves: Saves) -> None:
        self._path, self._saves = home / "index.txt", saves
        self._index: dict[str, _Entry] = {}
        self._has_news = False
        self._lock = threading.Lock()  # A reading that was called off may not have stopped yet.

    def reading(self) -> Callable[[], list[PastGame]]:
        """Work for a job's thread, which gives the games newest first."""
        return partial(self._read, list(self._saves.unwritten()))

    def reading_races(self) -> Callable[[], list[SavedGame]]:
        """The same for the races alone, with their times, and whether or not they were finished."""
        unwritten = list(self._saves.unwritten())
        return lambda: self._saves.races(unwritten, {each.file: each.game for each in self._read(unwritten)})

    def keep_index(self) -> None:
        """For the window's thread, once a reading is done."""
        if self._has_news:
            self._has_news = False
            self._saves.keeper.keep(self, "", partial(self._write, dict(self._index)))

    def _read(self, unwritten: list[SavedGame]) -> list[PastGame]:
        with self._lock:
            index = self._index = self._index or self._load()
            stamps = {
                name: [*each[:2]] for name, each in files.stamps_in(self._saves.folder, ".json").items()
            }
            for done, (name, stamp) in enumerate(stamps.items()):
                if name not in index or index[name][0] != stamp:
                    stop_if_unwanted()
                    report_progress(done / len(stamps))
                    index[name] = (stamp, in_brief(self._saves.read(self._saves.folder / name)))
                    self._has_news = True
            for name in index.keys() - stamps.keys():
                del index[name]
                self._has_news = True
            # Games that ended in the same second are left in the order of their files.
            games = {name: index[name][1] for name in sorted(stamps, key=stamps.__getitem__, reverse=True)}
        games |= {save.path.name: in_brief(save) for save in unwritten}
        latest = dates.latest()
        return sorted(
            filter(None, games.values()), key=lambda game: (game.ended <= latest, game.ended), reverse=True
        )

    def _write(self, index: dict[str, _Entry]) -> None:
        body = "\n".join(json.dumps([name, *entry]) for name, entry in index.items())
        with suppress(KnotDiceError):
            files.save(self._path, f"{_seal(body)}\n{body}")

    def _load(self) -> dict[str, _Entry]:
        try:
            seal, _, body = self._path.read_text(encoding="utf-8").partition("\n")
        except (OSError, ValueError):
            return {}
        # A line at a time, since the window cannot run during one long parse.
        rows = map(json.loads, body.splitlines() if seal == _seal(body) else ())
        return {name: (stamp, _game(game) if game else None) for name, stamp, game in rows}


def _seal(body: str) -> str:
    """It holds only for these very lines, as this release wrote them."""
    return f"knotdice-index {__version__} {_FIELDS} {zlib.crc32(body.encode())}"


def _game(row: list[Any]) -> PastGame:
    return PastGame(row[0], row[1], row[2], tuple(map(PastSeat._make, row[3])), row[4], tuple(row[5]), row[6])
