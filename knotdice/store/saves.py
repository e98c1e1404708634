"""Saved games. Each is a record with a summary. One that cannot be written yet is served from memory."""

import math
import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from knotdice.core.document import field, read_document
from knotdice.core.errors import KnotDiceError, UnreadableError
from knotdice.core.messages import Text, msg
from knotdice.core.words import quoted
from knotdice.engine.game import Game
from knotdice.engine.kinds import default_title
from knotdice.engine.match import HUMAN, Event, Match, Player, titled
from knotdice.engine.notes import Writing
from knotdice.engine.record import VERSION, replay, write_record
from knotdice.jobs.stopping import report_progress
from knotdice.store import dates, files, languages
from knotdice.store.keeper import Keeper
from knotdice.store.records import records
from knotdice.store.roster import kept_apart
from knotdice.store.summary import DamagedSave, SavedGame, StoredGame, described, summarise

_CLOCK_SLACK = timedelta(days=1)  # A file's time may be in another zone.
_MANY = 50  # Files, which take longer than a frame to read.


class _GameFile:
    """A saved game's file, as last written. If another running copy writes to it, it gets a new path."""

    def __init__(self, path: Path, ranked: bool, text: str = "") -> None:
        self.path, self.ranked, self.text = path, ranked, text
        self.stamp = files.stamp(path)
        self.names_then: tuple[datetime, tuple[Player, ...]] | None = None  # If any has been changed since.


class _FinishedGame(NamedTuple):
    """A match as it stood when it ended, and the file that holds it so."""

    file: _GameFile
    log: list[Event[Any]]
    writing: Writing
    ended: datetime
    hinted: frozenset[int]
    has_undo: bool


class SaveSlot:
    """The place where one match is saved.

    A finished game's file is left as it is: playing on from it makes an unranked copy.
    """

    def __init__(self, saves: "Saves", ranked: bool = True) -> None:
        self.file: _GameFile | None = None
        self._saves, self._ranked = saves, ranked
        self._finished: _FinishedGame | None = None
        self._moves = 0
        self.saved = dates.now()

    def resume(self, file: _GameFile, match: Match[Any], saved: datetime) -> None:
        self.file, self._moves, self.saved = file, len(match.log), saved
        finished = _FinishedGame(file, list(match.log), match.writing, saved, match.hinted, match.has_undo)
        self._finished = finished if match.outcome else None

    @property
    def is_ranked(self) -> bool:
        return self.file.ranked if self.file else self._ranked

    def save(self, match: Match[Any]) -> bool:
        """True if a copy has just been made, to leave a finished game as it was."""
        saves, finished, when = self._saves, self._finished, dates.now()
        if len(match.log) != self._moves:
            saves.keeper.wait()  # With one move in flight at a time, a kill can lose no more than one.
        is_copy = False
        # Words that were changed in a copy stay in the copy.
        may_return = finished and (self.file is finished.file or match.writing == finished.writing)
        if finished and may_return and match.log == finished.log:
            if self.file and self.file is not finished.file:
                with suppress(KnotDiceError):  # A copy that is left over does no harm.
                    saves.delete(self.file.path)
            self.file, when = finished.file, finished.ended
            # Or an undo and a redo would wipe a loss from a rating.
            match.hinted, match.has_undo = finished.hinted, finished.has_undo
        elif finished and self.file is finished.file:
            self.file, is_copy = saves.new_file(match, ranked=False), True
        self.file = self.file or saves.new_file(match, self._ranked)
        self._moves = len(match.log)
        if match.outcome:
            self.resume(self.file, match, when)
        saves.keep(self.file, match, when)
        return is_copy

    def unrank(self) -> None:
        """From its next save, the match counts in no score."""
        self._ranked = False
        if self.file and not (self._finished and self.file is self._finished.file):
            self.file.ranked = False

    def records(self, amount: Callable[[int], Text] | None) -> list[Text]:
        """Those that its finished match has just set."""
        games = [each for each in self._saves.newest_first() if isinstance(each, SavedGame)]
        own = next((each for each in games if self.file and each.path == self.file.path), None)
        # Naming an old game writes its file again, so the files' order is not the games'.
        games.sort(key=lambda each: dates.recency(each.saved.timestamp()), reverse=True)
        return records(own, (each for each in games if each is not own), amount) if own else []


class Saves:
    """The store of saved games: their folder, and those that are still only in memory."""

    def __init__(self, home: Path, games: Mapping[str, StoredGame], keeper: Keeper) -> None:
        self.folder, self.keeper = home / "games", keeper
        self._games = games
        self.renamed: Callable[[str, float], str] = lambda name, when: name  # As the roster's.
        self._latest: dict[_GameFile, tuple[Match[Any], datetime]] = {}  # What the keeper was last given.
        self._listed: dict[str, tuple[object, SavedGame | DamagedSave]] = {}  # By name, with a stamp.
        self._file_count = 0  # When the folder was last looked at.

    def new_file(self, match: Match[Any], ranked: bool) -> _GameFile:
        return _GameFile(self._new_path(match), ranked)

    def keep(self, file: _GameFile, match: Match[Any], when: datetime) -> None:
        copy = match.until(len(match.log))
        if file.names_then and file.names_then[0] == when:  # A name means what it did at the file's date.
            copy.players = file.names_then[1]
        self._latest = {each: kept for each, kept in self._latest.items() if self.keeper.holds(each)}
        self._latest[file] = (copy, when)
        self.keeper.keep(
            file, msg("a game of {game}", game=match.game.info.name), partial(self._write, file, copy, when)
        )

    def unwritten(self) -> Iterator[SavedGame]:
        """Those that are only in memory, newest first."""
        for path, file in reversed(self._unwritten().items()):
            yield self._describe(
                path, read_document(self._text(file, *self._latest[file]), "record", VERSION)
            )

    def newest_first(self, since: datetime | None = None) -> Iterator[SavedGame | DamagedSave]:
        """Each is read as it is asked for. Any that were written well before `since` are left out."""
        return self._listing(list(self.unwritten()), since)

    def reading(
        self, most: int | None = None, since: datetime | None = None
    ) -> Callable[[], list[SavedGame | DamagedSave]]:
        """The same, as work for a job's thread."""
        return partial(list, islice(self._listing(list(self.unwritten()), since, report_progress), most))

    def races(self, unwritten: Sequence[SavedGame], known: Mapping[str, str]) -> list[SavedGame]:
        """Newest first, for a job's thread. A file that is known to hold another game is not opened."""
        races = {game_id for game_id, each in self._games.items() if each.rules.info.timed}
        others = {name for name, game_id in known.items() if game_id not in races}
        saves = self._listing(unwritten, None, report_progress, others)
        return [each for each in saves if isinstance(each, SavedGame) and each.game in races]

    @property
    def has_many_unread(self) -> bool:
        return self._file_count - len(self._listed) > _MANY

    def _listing(
        self,
        unwritten: Sequence[SavedGame],
        since: datetime | None,
        on_progress: Callable[[float], None] = lambda share: None,
        left_out: Set[str] = frozenset(),
    ) -> Iterator[SavedGame | DamagedSave]:
        yield from map(self._under_present_names, unwritten)
        stamps, latest = files.stamps_in(self.folder, ".json"), dates.latest() * 1e9
        self._file_count = len(stamps)
        earliest = (min(since, dates.now()) - _CLOCK_SLACK).timestamp() * 1e9 if since else -math.inf
        names = stamps.keys() - {save.path.name for save in unwritten} - left_out
        order = sorted(((stamps[name][0] <= latest, stamps[name], name) for name in names), reverse=True)
        for done, (_, stamp, name) in enumerate(each for each in order if each[1][0] >= earliest):
            on_progress(done / len(order))
            if (known := self._listed.get(name)) is None or known[0] != stamp:
                known = self._listed[name] = (stamp, self.read(self.folder / name))
            yield self._under_present_names(known[1]) if isinstance(known[1], SavedGame) else known[1]

    def _named_now(self, players: tuple[Player, ...], saved: datetime) -> tuple[Player, ...]:
        players = titled(players)
        when, names = saved.timestamp(), [each.name for each in players]
        now = [
            self.renamed(each.name, when)
            if each.kind == HUMAN
            else languages.reworded(each.name, default_title(each.kind, seat))
            for seat, each in enumerate(players)
        ]
        if now == names:
            return players
        return tuple(
            each._replace(name=name) for each, name in zip(players, kept_apart(names, now), strict=True)
        )

    def _under_present_names(self, save: SavedGame) -> SavedGame:
        players = self._named_now(save.players, save.saved)
        return save if players == save.players else replace(save, players=players)

    def opening(self, path: Path) -> Callable[[], Match[Any]]:
        """Work for a job's thread, which gives a game only to be looked at."""
        if file := self._unwritten().get(path):
            kept = self._latest[file][0]
            return partial(kept.until, len(kept.log))
        return partial(
            files.load, path, lambda text: replay(read_document(text, "record", VERSION), self._find_rules)
        )

    def open(self, path: Path) -> tuple[Match[Any], SaveSlot]:
        """All or nothing: every move is checked by the rules. Its people have their present names."""
        match, slot = self._open(path)
        if slot.file and (players := self._named_now(match.players, slot.saved)) != match.players:
            slot.file.names_then, match.players = (slot.saved, match.players), players
        return match, slot

    def _open(self, path: Path) -> tuple[Match[Any], SaveSlot]:
        slot = SaveSlot(self)
        if file := self._unwritten().get(path):
            kept, when = self._latest[file]
            slot.resume(file, kept, when)
            return kept.until(len(kept.log)), slot

        def parse(text: str) -> Match[Any]:
            record = read_document(text, "record", VERSION)
            summary, match = self._describe(path, record), replay(record, self._find_rules)
            slot.resume(_GameFile(path, summary.ranked, text), match, summary.saved)
            return match

        return files.load(path, parse), slot

    def recover(self, path: Path) -> tuple[Match[Any], SaveSlot]:
        """Go on from a damaged game's previous copy, in a new file. The damaged one stays as it is."""
        match, old = self.open(files.previous_copy(path))
        slot = SaveSlot(self, ranked=old.file is not None and old.file.ranked)
        slot.save(match)
        if not self.keeper.flush():
            with suppress(OSError):
                files.previous_copy(path).unlink()
        return match, slot

    def rename(self, path: Path, title: str) -> None:
        match, slot = self.open(path)
        match.writing = match.writing._replace(title=title)
        assert slot.file is not None
        self.keep(slot.file, match, slot.saved)

    def delete(self, path: Path) -> None:
        if file := self._unwritten().get(path):
            self.keeper.forget(file)
        try:
            for each in (path, files.previous_copy(path)):
                if files.exists(each) or each.is_symlink():
                    each.unlink()
        except OSError as error:
            raise KnotDiceError(
                msg("cannot delete {path}: {cause}", path=path, cause=files.cause_of(error))
            ) from None

    def _unwritten(self) -> dict[Path, _GameFile]:
        self.keeper.wait()
        return {file.path: file for file in self._latest if self.keeper.holds(file)}

    def _new_path(self, match: Match[Any]) -> Path:
        return (
            self.folder / f"{match.game.info.id}-{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(3)}.json"
        )

    def _write(self, file: _GameFile, match: Match[Any], when: datetime) -> None:
        if files.stamp(file.path) not in (file.stamp, None):
            file.path, file.text = self._new_path(match), ""
        text = self._text(file, match, when)
        files.save_keeping(file.path, text, file.text)
        file.text, file.stamp = text, files.stamp(file.path)

    def _text(self, file: _GameFile, match: Match[Any], when: datetime) -> str:
        return write_record(match, summary=self._summarise(match, file.ranked, when))

    def _summarise(self, match: Match[Any], ranked: bool, when: datetime) -> dict[str, object]:
        return summarise(match, self._games[match.game.info.id].stats(match), ranked, when)

    def _find_rules(self, game_id: str) -> type[Game[Any]]:
        if game_id not in self._games:
            raise UnreadableError(msg("there is no game {game}", game=quoted(game_id)))
        return self._games[game_id].rules

    def _describe(self, path: Path, record: Mapping[str, object]) -> SavedGame:
        rules = self._find_rules(field(record, "game", str))
        if "summary" not in record:
            # A plain record, such as one from a simulation, that was put among the saves.
            match, written = replay(record, self._find_rules), datetime.fromtimestamp(path.stat().st_mtime)
            record = {**record, "summary": self._summarise(match, False, written)}
        elif rules.info.has_tiebreaks and "tiebreaks" not in (summary := field(record, "summary", dict)):
            # Before version 3 a summary left them out.
            outcome = replay(record, self._find_rules).outcome
            record = {
                **record,
                "summary": {**summary, "tiebreaks": list(outcome.tiebreaks if outcome else ())},
            }
        return described(path, record)

    def read(self, path: Path) -> SavedGame | DamagedSave:
        """From the disk. Any thread may call it."""
        try:
            return files.load(path, lambda text: self._describe(path, read_document(text, "record", VERSION)))
        except files.UnreadableFileError as error:
            return DamagedSave(path, error.cause)
