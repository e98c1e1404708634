"""Saved games. Each is a record with a short summary, so that lists and scores need not replay it."""

import secrets
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from knotdice.core.document import field, list_field, read_document
from knotdice.core.errors import KnotDiceError, UnreadableError
from knotdice.core.words import listed, quoted
from knotdice.engine.game import Game
from knotdice.engine.match import Match, Player
from knotdice.engine.record import VERSION, replay, write_record
from knotdice.store import files


class Knot(NamedTuple):
    seat: int
    dice: int
    milliseconds: int


class Feats(NamedTuple):
    """What a save's summary holds besides the result."""

    pages: int = 0
    knots: tuple[Knot, ...] = ()


class StoredGame(Protocol):
    """What saving needs to know of a game. A game's spec is one."""

    @property
    def rules(self) -> type[Game[Any]]: ...

    @property
    def feats(self) -> Callable[[Match[Any]], Feats]: ...


@dataclass(frozen=True)
class SavedGame:
    path: Path
    game: str
    title: str
    players: tuple[Player, ...]
    options: tuple[str, ...]
    saved: datetime
    finished: bool
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    pages: int
    knots: tuple[Knot, ...]
    ranked: bool
    hinted: bool

    @property
    def who(self) -> str:
        return listed(player.name for player in self.players) + (", with hints" if self.hinted else "")

    @property
    def when(self) -> str:
        return f"{self.saved.day} {self.saved:%b %Y, %H:%M}"


class DamagedSave(NamedTuple):
    path: Path
    problem: str


def _summary(match: Match[Any], feats: Feats, ranked: bool, saved: datetime) -> dict[str, object]:
    outcome = match.outcome
    return {
        "saved": saved.isoformat(timespec="seconds"),
        "ranked": ranked,
        "finished": outcome is not None,
        "scores": list(outcome.scores) if outcome else [],
        "winners": list(outcome.winners) if outcome else [],
        "pages": feats.pages,
        "knots": [knot._asdict() for knot in feats.knots],
    }


def _described(path: Path, record: Mapping[str, object]) -> SavedGame:
    summary = field(record, "summary", dict)
    try:
        saved = datetime.fromisoformat(field(summary, "saved", str)).astimezone()
    except (ValueError, OverflowError, OSError):
        raise UnreadableError('"saved" is not a date') from None
    players = list_field(record, "players", dict)
    knots = list_field(summary, "knots", dict)
    game = SavedGame(
        path,
        field(record, "game", str),
        field(field(record, "notes", dict, {}), "title", str, ""),
        tuple(Player(field(each, "name", str), field(each, "kind", str)) for each in players),
        tuple(list_field(record, "options", str)),
        saved,
        field(summary, "finished", bool),
        tuple(list_field(summary, "scores", int)),
        tuple(list_field(summary, "winners", int)),
        field(summary, "pages", int),
        tuple(Knot(*(field(each, name, int) for name in Knot._fields)) for each in knots),
        field(summary, "ranked", bool),
        field(record, "hinted", bool, False),
    )
    seats = {*game.winners, *(knot.seat for knot in game.knots), 0}
    if not seats <= set(range(len(players))) or len(game.scores) != len(players) * game.finished:
        raise UnreadableError("its summary does not agree with its players")
    return game


def _stamp(path: Path) -> tuple[int, int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return (status.st_mtime_ns, status.st_size, status.st_ino)


class Slot:
    """One game's file. If another copy of the program writes to it, this one moves on to a new file."""

    def __init__(self, saves: "Saves", path: Path | None = None, text: str = "", ranked: bool = True) -> None:
        self.path = path
        self.ranked = ranked
        self._saves = saves
        self.text = text
        self._stamp = _stamp(path) if path else None

    def save(self, match: Match[Any]) -> None:
        self._saves.in_background(self, match.until(len(match.log)))

    def write(self, match: Match[Any]) -> None:
        now = datetime.now().astimezone()
        if self.path is None or _stamp(self.path) not in (self._stamp, None):
            self.path = (
                self._saves.folder / f"{match.game.info.id}-{now:%Y%m%d-%H%M%S}-{secrets.token_hex(3)}.json"
            )
            self.text = ""
        text = self._saves.text_of(match, self.ranked, now)
        files.save_keeping(self.path, text, self.text)
        self.text, self._stamp = text, _stamp(self.path)


class Saves:
    def __init__(self, home: Path, games: Mapping[str, StoredGame]) -> None:
        self.folder = home / "games"
        self._games = games
        self._writer = ThreadPoolExecutor(1, "saves")
        self._writing: Future[None] | None = None
        self._problem = ""

    def in_background(self, slot: Slot, match: Match[Any]) -> None:
        """Only one write is ever in flight, so a crash can lose no more than one move."""
        self.flush()
        self._writing = self._writer.submit(slot.write, match)

    def flush(self) -> None:
        writing, self._writing = self._writing, None
        if writing:
            try:
                writing.result()
            except KnotDiceError as error:
                self._problem = str(error)

    @property
    def is_writing(self) -> bool:
        return self._writing is not None

    def take_problem(self) -> str:
        """Why the last finished write failed, once."""
        if self._writing and self._writing.done():
            self.flush()
        problem, self._problem = self._problem, ""
        return problem

    def newest_first(self) -> Iterator[SavedGame | DamagedSave]:
        self.flush()
        paths: list[Path] = []
        with suppress(OSError):
            paths = list(self.folder.glob("*.json"))
        for path in sorted(paths, key=lambda each: _stamp(each) or (0,), reverse=True):
            try:
                yield self._read(path)
            except UnreadableError as error:
                yield DamagedSave(path, str(error))

    def open(self, path: Path) -> tuple[Match[Any], Slot]:
        """All or nothing: every move is checked by the rules."""
        self.flush()
        slot = Slot(self, path)

        def parse(text: str) -> Match[Any]:
            record = read_document(text, "record", VERSION)
            slot.ranked, slot.text = self._describe(path, record).ranked, text
            return replay(record, self._find_rules)

        return files.load(path, parse), slot

    def recover(self, path: Path) -> tuple[Match[Any], Slot]:
        """Go on from a damaged game's previous copy, in a new file. The damaged one stays as it is."""
        match, old = self.open(files.previous_copy(path))
        slot = Slot(self, ranked=old.ranked)
        slot.write(match)
        with suppress(OSError):
            files.previous_copy(path).unlink()
        return match, slot

    def rename(self, path: Path, title: str) -> None:
        match, slot = self.open(path)
        match.notes["title"] = title
        saved = self._read(path).saved
        files.save_keeping(path, self.text_of(match, slot.ranked, saved), slot.text)

    def delete(self, path: Path) -> None:
        self.flush()
        try:
            for each in (path, files.previous_copy(path)):
                each.unlink(missing_ok=True)
        except OSError as error:
            raise KnotDiceError(f"cannot delete {path}: {error.strerror}") from None

    def close(self) -> None:
        self.flush()
        self._writer.shutdown()

    def text_of(self, match: Match[Any], ranked: bool, saved: datetime) -> str:
        return write_record(match, summary=self._summarise(match, ranked, saved))

    def _summarise(self, match: Match[Any], ranked: bool, saved: datetime) -> dict[str, object]:
        return _summary(match, self._games[match.game.info.id].feats(match), ranked, saved)

    def _find_rules(self, game_id: str) -> type[Game[Any]]:
        if game_id not in self._games:
            raise UnreadableError(f"there is no game {quoted(game_id)}")
        return self._games[game_id].rules

    def _describe(self, path: Path, record: Mapping[str, object]) -> SavedGame:
        self._find_rules(field(record, "game", str))
        if "summary" not in record:
            # A plain record, such as one from a simulation, that was put among the saves.
            match, written = replay(record, self._find_rules), datetime.fromtimestamp(path.stat().st_mtime)
            record = {**record, "summary": self._summarise(match, False, written)}
        return _described(path, record)

    def _read(self, path: Path) -> SavedGame:
        return files.load(path, lambda text: self._describe(path, read_document(text, "record", VERSION)))
